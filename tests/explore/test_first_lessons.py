"""The handles of the explorers in lessons 00 to 04, and what they show at their edges."""

import math

import numpy as np
import pandas as pd
import pytest
from markupsafe import Markup

from lecture_lib import classify, datasets, explore, text
from lecture_lib.probability import softmax

TEXTS, LABELS = ["good film", "bad film"], ["yes", "no"]
X, Y = [-3, -2, -1, -1, 1, 1, 2, 3], [0, 0, 0, 1, 0, 1, 1, 1]
CROSS = "A cross on the edge"


def words(explorer):
    return Markup(explorer.text().replace("<", " <")).striptags()


def test_one_dot_sets_both_precision_and_recall():
    explorer = explore.three_means()
    explorer.drag("dot", 0.25, 1)
    assert words(explorer) == "0.625 arithmetic 0.500 geometric 0.400 harmonic (F1)"
    explorer.drag("dot", 0, 0)
    assert "0 ÷ 0 harmonic" in words(explorer)


def test_a_word_or_its_spike_shows_its_column():
    explorer = explore.sentence_vector(["a b c d e f g h"])
    explorer.set(sentence="h zebra a")
    explorer.click("word", 0)
    assert "column 7" in explorer.svg()
    assert "column 4" not in explorer.svg()
    explorer.click("word", 1)
    assert "has no column" in explorer.svg()
    explorer.click("spike", 0.1, 1)
    assert explorer.values()["term"] == "a"


def test_the_swap_takes_whole_words_and_no_preset_undoes_another():
    explorer = explore.sentence_vector(TEXTS)
    explorer.set(sentence="Good acting, bad plot, goodbye. BAD!")
    for label in ("Add pairs", "Swap good and bad", "Weigh by rarity"):
        explorer.press(label)
    assert explorer.values()["sentence"] == "Bad acting, good plot, goodbye. GOOD!"
    assert explorer.values()["ngrams"] == 2


def test_the_midpoint_moves_the_bias_and_the_ring_turns_the_curve_about_it():
    explorer = explore.sigmoid_fit(X, Y)
    explorer.drag("midpoint", 2, 0.5)
    assert explorer.values() == {"weight": 0.25, "bias": -0.5}
    explorer.drag("steepness", 3, 1 / (1 + math.exp(-1)))
    assert explorer.values() == {"weight": 1, "bias": -2}
    explorer.press("No opinion")
    assert "midpoint" not in explorer.handles


def test_a_bar_sets_its_own_score():
    explorer = explore.softmax_triangle()
    explorer.drag("neutral", 1, -4)
    assert explorer.values() == {"positive": 2, "neutral": -4, "negative": 0, "temperature": 1}


@pytest.mark.parametrize("temperature", [0.5, 1, 5])
def test_the_point_in_the_triangle_finds_scores_at_the_present_temperature(temperature):
    explorer = explore.softmax_triangle()
    explorer.set(temperature=temperature)
    explorer.drag("point", 1 / 2 + 1 / 6, math.sqrt(3) / 6)  # a half, a third and a sixth
    *z, kept = explorer.values().values()
    assert kept == temperature
    assert softmax(np.array(z) / temperature) == pytest.approx([1 / 2, 1 / 3, 1 / 6], abs=0.03)


def test_a_descent_starts_where_the_hand_puts_it_and_presets_leave_it_there():
    curve = explore.descent_curve([2, -2], [1, 0])
    curve.drag("start", 0)
    curve.drag("step", 1)
    assert "0.500 weight w" in words(curve)
    curve.press("About right")
    assert curve.values()["start"] == 0

    contours = explore.descent_contours(np.maximum(X, 0), -np.minimum(X, 0), Y)
    contours.click("start", 3, -2)
    contours.press("Stochastic")
    contours.press("Before training")
    assert words(contours).startswith("3.00 w warm -2.00 w cold")


def test_steps_beyond_the_picture_are_marked_and_explained():
    table = datasets.warm_and_cold()
    for explorer, wild in [
        (explore.descent_curve(table.warm - table.cold, table.positive), {"rate": 12}),
        (
            explore.descent_contours(table.warm, table.cold, table.positive),
            {"rate": 20, "batch": 1},
        ),
        (explore.optimiser_race(), {"multiplier": 3}),
    ]:
        explorer.drag("step", 3)
        assert CROSS not in explorer.text()
        explorer.set(**wild)
        assert CROSS in explorer.text()


def test_pointing_at_a_word_shows_its_weight_and_every_word_counts():
    bag = text.BagOfWords()
    model = classify.NaiveBayes().fit(bag.fit_transform(TEXTS), LABELS)
    explorer = explore.word_contributions(model, bag)
    explorer.set(sentence="good bad bad zebra")
    for spot, said in enumerate(["weight +0.69", "weight -0.69", "weight -0.69", "no weight"]):
        explorer.click("word", spot)
        assert said in explorer.svg()
    explorer.set(sentence="good " * 100)
    assert words(explorer).startswith("+69.31 words")
    assert "and 20 more" in words(explorer)


def test_a_word_is_followed_as_the_penalty_is_dragged():
    table = pd.DataFrame({"text": TEXTS * 3, "label": LABELS * 3})
    explorer = explore.regularisation(datasets.Splits(table, table, table))
    explorer.click("word", 0)
    explorer.drag("penalty", 0.0011)
    assert explorer.values()["l2"] == pytest.approx(0.001)
    explorer.press("Far too much")
    assert explorer.values()["word"] in ("good", "bad")
    assert f">{explorer.values()['word']} " in explorer.svg()
