"""The drawings of a linear model show that model's numbers, and the map shows the lessons."""

import importlib
import re

import nbformat
import numpy as np
import pytest

from lecture_lib import classify, optim, plots, text
from lecture_lib.plots.drawings.sheet import Sheet
from lecture_lib.probability import logistic_loss

TEXTS, LABELS = ["good film", "bad film", "a film"], ["positive", "negative", "neutral"]


def trained(classes):
    bag = text.BagOfWords()
    X = bag.fit_transform(TEXTS[:classes])
    return classify.LogisticRegression(l2=0.1).fit(X, LABELS[:classes]), bag


def written(figure):
    return [word[2].replace("−", "-") for sheet in figure.findobj(Sheet) for word in sheet.words]


@pytest.mark.parametrize("draw", [plots.text_to_label, plots.last_layer])
def test_the_probabilities_are_the_models_and_an_unknown_word_is_named(draw):
    model, bag = trained(3)
    shown = written(draw(model, bag, "good good zebra"))
    p = model.predict_proba(bag.transform(["good good"]))[0]
    assert [word for word in shown if re.fullmatch(r"0\.\d\d", word)] == [f"{q:.2f}" for q in p]
    assert any(word.endswith("No column for: zebra") for word in shown)
    assert draw(model, bag, "").png()
    with pytest.raises(ValueError, match="17 tokens"):
        draw(model, bag, "good " * 17)


@pytest.mark.parametrize("y", [0, 1])
def test_the_gradient_is_that_of_finite_differences(y):
    model, bag = trained(2)
    x = np.array([0, 1, 2])  # bad, film, good
    slopes = optim.numerical_gradient(
        lambda w: logistic_loss(y, w @ x + model.bias_[0]), model.weights_[0]
    )
    shown = written(plots.sentence_gradient(model, bag, "good good film", y=y))
    first = shown.index("gradient x(P - y)") + 1
    assert [float(word) for word in shown[first : first + 3]] == pytest.approx(slopes, abs=0.0051)


def test_a_drawing_refuses_the_wrong_number_of_classes():
    with pytest.raises(ValueError, match="three or more"):
        plots.last_layer(*trained(2), "good")
    with pytest.raises(ValueError, match="3 classes"):
        plots.sentence_gradient(*trained(3), "good", y=1)


def test_a_new_lesson_joins_the_map_under_its_part(tmp_path, monkeypatch):
    monkeypatch.setattr(
        importlib.import_module("lecture_lib.plots.course_map"), "NOTEBOOKS", tmp_path
    )
    opening = nbformat.v4.new_markdown_cell("# 23 · A <b> c\n\n**Why?**\n\nAbout 5 minutes.")
    nbformat.write(nbformat.v4.new_notebook(cells=[opening]), tmp_path / "23_new.ipynb")
    html = plots.course_map().html
    assert re.search(
        r'7\. The road to today.*href="23_new.ipynb".*A &lt;b&gt; c.*Why\?.*5 min', html
    )
