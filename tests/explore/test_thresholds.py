import re

import numpy as np
import pytest
from sklearn import metrics as oracle

from lecture_lib import explore


def words(explorer):
    return " ".join(re.sub(r"<[^>]+>", " ", explorer.text()).split())


@pytest.mark.parametrize("cut", [0.0, 0.3, 0.5, 1.0])
def test_the_counts_and_scores_are_scikit_learns_even_on_a_tie(rng, cut):
    y_true, scores = rng.integers(2, size=200), rng.integers(11, size=200) / 10
    explorer = explore.threshold(y_true, scores)
    explorer.set(threshold=cut)
    tn, fp, fn, tp = oracle.confusion_matrix(y_true, scores >= cut).ravel()
    assert f"TP {tp} FN {fn} truly negative FP {fp} TN {tn}" in words(explorer)
    assert f"{oracle.f1_score(y_true, scores >= cut):.3f} F1" in words(explorer)


def test_only_the_chosen_cells_texts_are_listed_and_escaped():
    texts = ["<b>hit</b>", "missed", "alarm", "quiet"]
    explorer = explore.threshold(list("yynn"), [0.9, 0.2, 0.8, 0.1], texts=texts, positive="y")
    assert words(explorer).endswith("threshold 0.80 alarm")
    explorer.set(cell="true positives")
    assert words(explorer).endswith("threshold 0.90 &lt;b&gt;hit&lt;/b&gt;")


def test_the_histograms_and_the_highlighted_block_are_named():
    explorer = explore.threshold([0, 1], [0.2, 0.8], classes={"harsh": "red", "other": "grey"})
    explorer.set(cell="false negatives")
    labels = {text.get_text(): text for text in explorer._figure.axes[0].texts}
    assert labels.keys() == {"harsh", "other", "false negatives"}
    assert labels["harsh"].get_color() == "red"
    (x, y), (_, y_of_harsh) = (labels[name].get_position() for name in ("false negatives", "harsh"))
    assert x < 0.5 < min(y, y_of_harsh)


def test_precision_is_undefined_when_nothing_is_flagged_and_an_empty_list_says_why():
    explorer = explore.threshold([1, 0], [0.2, 0.8], texts=["missed", ""])
    assert "0.000 precision" in words(explorer)  # 0 of 1
    assert "blank or hidden" in words(explorer)
    explorer.press("Flag nothing")
    assert "0 ÷ 0 precision" in words(explorer)
    assert "At this threshold there are none" in words(explorer)


def test_the_threshold_is_dragged_in_any_panel_and_a_cell_is_clicked():
    explorer = explore.threshold([1, 0, 1, 0], [0.9, 0.7, 0.4, 0.1], texts=list("abcd"))
    explorer.drag("line", 0.803)
    assert explorer.values()["threshold"] == 0.8
    explorer.drag("pr", 1, 0.7)
    assert "TP 2 FN 0 truly negative FP 1" in words(explorer)
    explorer.drag("roc", 0.5, 0.5)
    assert "TP 1 FN 1 truly negative FP 1" in words(explorer)
    explorer.click("cell", 1)
    assert words(explorer).endswith("false negatives nearest the threshold 0.40 c")
    explorer.press("Best F1")
    assert explorer.values()["cell"] == "false negatives"


def test_classes_must_be_two_names_with_colours():
    with pytest.raises(ValueError, match="two entries of name: colour"):
        explore.threshold([0, 1], [0.2, 0.8], classes=["harsh", "other"])


@pytest.mark.parametrize("scores", [[-800, 900.5], [7, 7], [-3e-7, -1e-7], [1e9, 1e9 + 50]])
def test_the_slider_spans_scores_on_any_scale(scores):
    explorer = explore.threshold([0, 1], scores)
    explorer.press("Flag everything")
    assert "TP 1 FN 0 truly negative FP 1" in words(explorer)
    explorer.press("Flag nothing")
    assert "TP 0 FN 1 truly negative FP 0" in words(explorer)


def test_the_idealised_classifier_agrees_with_a_simulation(rng):
    explorer = explore.prevalence()
    explorer.set(separation=1.5, share=0.1)
    y_true = rng.random(200_000) < 0.1
    scores = rng.normal(1.5 * y_true)
    auc, average_precision, _ = map(float, re.findall(r"\d\.\d+", words(explorer)))
    simulated = [f(y_true, scores) for f in (oracle.roc_auc_score, oracle.average_precision_score)]
    np.testing.assert_allclose([auc, average_precision], simulated, atol=0.01)


@pytest.mark.parametrize(("p", "r", "f1"), [(0.5, 0.6, 0.55), (0.8, 0.4, 0.53), (0.51, 0.61, 0.56)])
def test_the_lectures_three_systems(p, r, f1):
    explorer = explore.three_means()
    explorer.set(precision=p, recall=r)
    arithmetic, geometric, harmonic = map(float, re.findall(r"\d\.\d+", words(explorer)))
    assert harmonic <= geometric <= arithmetic
    assert harmonic == pytest.approx(f1, abs=0.0051)
