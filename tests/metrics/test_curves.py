import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn import metrics as oracle

from lecture_lib import metrics

CURVES = [metrics.roc_curve, metrics.pr_curve, metrics.roc_auc, metrics.average_precision]

score = st.integers(-4, 4).map(lambda n: n / 4)
scores_of_each_class = st.tuples(*[st.lists(score, min_size=1, max_size=15)] * 2)
scored = scores_of_each_class.map(
    lambda parts: (np.repeat([1, 0], [*map(len, parts)]), np.concatenate(parts))
)


def test_tied_scores_form_one_threshold():
    y_true, scores = [1, 0, 1, 0, 0, 1], [0.4, 0.4, 0.8, 0.1, 0.8, 0.4]
    curve = metrics.roc_curve(y_true, scores)
    assert_allclose(curve.fpr, [0, 1 / 3, 2 / 3, 1])
    assert_allclose(curve.tpr, [0, 1 / 3, 1, 1])
    assert metrics.roc_auc(y_true, scores) == pytest.approx(11 / 18)


@given(scored)
def test_auc_is_the_pairwise_win_rate(items):
    y_true, scores = items
    gaps = scores[y_true == 1][:, None] - scores[y_true == 0]
    assert metrics.roc_auc(*items) == pytest.approx(np.mean(np.sign(gaps) + 1) / 2)


@given(scored)
def test_curves_and_areas_agree_with_scikit_learn(items):
    assert_allclose(
        list(metrics.roc_curve(*items)), oracle.roc_curve(*items, drop_intermediate=False)
    )
    precision, recall, thresholds = oracle.precision_recall_curve(*items)
    assert_allclose(
        list(metrics.pr_curve(*items)), np.fliplr([precision[:-1], recall[:-1], thresholds])
    )
    assert metrics.roc_auc(*items) == pytest.approx(oracle.roc_auc_score(*items))
    assert metrics.average_precision(*items) == pytest.approx(
        oracle.average_precision_score(*items)
    )


@given(scored)
def test_no_threshold_beats_the_best(items):
    y_true, scores = items
    best = metrics.f1(y_true, scores >= metrics.best_threshold(*items))
    assert best == pytest.approx(max(metrics.f1(y_true, scores >= cut) for cut in set(scores)))


@pytest.mark.parametrize("y_true", [[1, 1, 1], [0, 0, 0]])
def test_one_class_has_no_auc(y_true):
    with pytest.raises(ValueError, match="only one class"):
        metrics.roc_auc(y_true, [0.2, 0.9, 0.6])


@pytest.mark.parametrize("curve", CURVES)
@pytest.mark.parametrize(
    ("scores", "complaint"),
    [
        ([0.2, np.nan], "NaN at position 1"),
        ([np.inf, 0], "infinity"),
        ([0.2], "lengths differ"),
        ([[0.2, 0.8], [0.6, 0.4]], r"proba\[:, 1\]"),
    ],
)
def test_bad_scores_are_refused_with_the_cause(curve, scores, complaint):
    with pytest.raises(ValueError, match=complaint):
        curve([0, 1], scores)
