import re

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lecture_lib import classify, explore, plots
from lecture_lib.explore.hidden_space import _hidden_view, _run, _unit_lines, toy_points
from lecture_lib.explore.initial_scale import signal_by_layer


def shown(explorer):
    return [float(number) for number in re.findall(r">([^<>%]+)%?</b>", explorer.text())]


@pytest.mark.parametrize(
    ("button", "solved"),
    [
        ("Reset", True),
        ("Rewind", False),
        ("No activation", False),
        ("Rings, 2 units", False),
        ("Rings, 3 units", True),
        ("XOR, 2 units", True),
        ("An unlucky start", False),
    ],
)
def test_each_preset_of_the_hidden_space_shows_what_the_lesson_says(button, solved):
    explorer = explore.hidden_space()
    explorer.press(button)
    assert shown(explorer)[0] == 100 if solved else shown(explorer)[0] < 90


@pytest.mark.parametrize("step", [0, 20, -1])
def test_the_hidden_view_puts_each_point_on_the_side_of_its_prediction(step):
    (X, _), (moments, _) = toy_points("rings"), _run("rings", 5, "ReLU", 0)
    view = _hidden_view(moments[step], moments[-1], X)
    assert_array_equal(view[:, 0] > 0, moments[step].scores(X).argmax(axis=1))


def test_a_units_line_is_where_its_input_is_zero():
    moment = _run("rings", 3, "tanh", 0)[0][-1]
    for unit, ends in enumerate(_unit_lines(moment).T.reshape(3, 3, 2)):
        assert_allclose(moment.hidden(ends[:2])[:, unit], 0, atol=1e-9)


def test_layers_that_double_double_the_signal_both_ways(rng):
    outputs, gradients = signal_by_layer(np.array([2 * np.eye(4)] * 3), np.ones((1, 4)), "ReLU")
    assert outputs[:, 0, 0].tolist() == [2, 4, 8]
    assert (gradients[:, 0, 0] / gradients[-1, 0, 0]).tolist() == [4, 2, 1]


def test_relu_needs_a_scale_of_root_two_and_saturated_tanh_blows_the_gradient_up():
    explorer = explore.initial_scale()
    explorer.press("ReLU, scale √2")
    assert shown(explorer)[:2] == pytest.approx([1, 1], rel=0.5)
    explorer.press("ReLU, scale 1")
    assert shown(explorer)[:2] == pytest.approx([2**-5] * 2, rel=0.5)
    explorer.set(activation="tanh")
    explorer.press("Too large")
    assert shown(explorer)[1] > 100
    assert shown(explorer)[2] > 50


def test_windows_are_listed_under_the_class_that_they_favour():
    model = classify.SentenceCNN(width=1, epochs=99).fit(["good", "bad"] * 2, ["up", "down"] * 2)
    explorer = explore.winning_windows(model)
    explorer.set(sentence="good bad zebra")
    assert re.search("say down.*>bad<.*say up.*>good<.*Unknown words: zebra<", explorer.text())


def test_winning_windows_names_a_model_that_it_cannot_show():
    with pytest.raises(TypeError, match="SentenceCNN"):
        explore.winning_windows(classify.MLP())
    with pytest.raises(ValueError, match="Call fit"):
        explore.winning_windows(classify.SentenceCNN())
    with pytest.raises(ValueError, match="two classes, not 3"):
        explore.winning_windows(classify.SentenceCNN(epochs=1).fit(["a"] * 3, [1, 2, 3]))


def test_unit_weights_folds_each_row_into_a_square():
    sheet = plots.unit_weights([[0, 2, -4, 0]], title="One unit").axes[0].images[0].get_array()
    assert sheet[1:3, 1:3].tolist() == [[0, 0.5], [-1, 0]]
    with pytest.raises(ValueError, match="transpose"):
        plots.unit_weights(np.ones((784, 24)), title="Sideways")


def test_a_timeline_is_in_order_of_year():
    axes = plots.timeline({"late": 2014, "early": 1997}, title="Two").axes[0]
    assert [label.get_text() for label in axes.texts] == ["early", "late"]
