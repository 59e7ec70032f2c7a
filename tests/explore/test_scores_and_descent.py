import re

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from lecture_lib import datasets, explore, text


@pytest.fixture(scope="module")
def table():
    return datasets.warm_and_cold()


def figure(explorer, name):
    return float(re.search(f">([^<>]*)</b><br>{name}<", explorer.text())[1])


def test_warm_and_cold_words_are_chosen_on_the_training_sentences_alone(table):
    data = datasets.sentiment(classes=2)
    assert table.text.tolist() == data.validation.text.tolist()
    words, positive = data.train.text.map(text.tokenize), data.train.label == "positive"
    for kind, sign in [("warm", 1), ("cold", -1)]:
        assert (table[f"{kind}_words"].str.split().map(len) == table[kind]).all()
        for word in " ".join(table[f"{kind}_words"]).split()[:20]:
            labels = positive[[word in sentence for sentence in words]]
            assert len(labels) >= 10
            assert sign * (labels.mean() - positive.mean()) >= 0.15


def test_the_best_sigmoid_is_the_one_scikit_learn_finds(table):
    x = table.warm - table.cold
    oracle = LogisticRegression(C=1e9).fit(x.to_frame(), table.positive)
    explorer = explore.sigmoid_fit(x, table.positive)
    explorer.press("Best fit")
    expected = {"weight": oracle.coef_.item(), "bias": oracle.intercept_.item()}
    assert explorer.values() == pytest.approx(expected, abs=0.006)


def test_labels_other_than_0_and_1_are_refused():
    with pytest.raises(ValueError, match="both 0 and 1"):
        explore.sigmoid_fit([1, 2], [1, -1])


def test_the_worked_softmax_survives_any_shift_that_the_sliders_allow():
    explorer = explore.softmax_triangle()
    explorer.press("8, 5, 0")
    assert all(power in explorer.text() for power in ("2,981.0", "148.4", "3,130.4"))
    for _ in range(4):
        explorer.press("Add 1 to all")
        assert all(share in explorer.text() for share in ("0.9523", "0.0474", "0.0003"))
    assert explorer.values()["positive"] == 10


def test_one_step_moves_against_the_slope():
    explorer = explore.descent_curve([2, -2], [1, 0])
    explorer.set(start=0, rate=0.5, step=1)  # the slope at 0 is (½ − 1) × 2
    assert figure(explorer, "weight w") == 0.5


def test_only_the_right_learning_rate_settles(table):
    explorer = explore.descent_curve(table.warm - table.cold, table.positive)
    for preset, settles in [("Too small", False), ("About right", True), ("Too large", False)]:
        explorer.press(preset)
        assert (abs(figure(explorer, "slope")) < 0.01) == settles


def test_batch_and_mini_batch_descent_reach_scikit_learns_loss(table):
    X, y = table[["warm", "cold"]], table.positive
    lowest = log_loss(y, LogisticRegression(C=1e9, fit_intercept=False).fit(X, y).predict_proba(X))
    explorer = explore.descent_contours(table.warm, table.cold, y)
    for preset in ("Batch", "Mini-batch"):
        explorer.press(preset)
        assert figure(explorer, "loss") == pytest.approx(lowest, abs=0.005)


def test_each_valley_has_the_winner_that_the_lesson_names():
    explorer = explore.optimiser_race()

    def steps(preset):
        explorer.press(preset)
        cells = re.findall(r">([^<>]+)</td>", explorer.text())[-4:]
        return [int(cell) if cell.isdigit() else np.inf for cell in cells]

    narrow, tilted, bowl, hasty = map(
        steps, ["Reset", "Tilt the valley", "A round bowl", "Rates × 3"]
    )
    assert [np.argmin(race) for race in (narrow, tilted, bowl)] == [2, 1, 0]
    assert tilted[1] == narrow[1]  # momentum treats all directions alike
    assert np.isfinite(hasty).tolist() == [False, False, True, True]
