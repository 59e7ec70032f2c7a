import numpy as np
import pandas as pd
import pytest
from nltk.metrics import AnnotationTask, binary_distance, interval_distance
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from lecture_lib import metrics

# The worked example of Krippendorff (2011), "Computing Krippendorff's alpha-reliability".
PUBLISHED = pd.DataFrame(
    {
        "A": [1, 2, 3, 3, 2, 1, 4, 1, 2, None, None, None],
        "B": [1, 2, 3, 3, 2, 2, 4, 1, 2, 5, None, 3],
        "C": [None, 3, 3, 3, 2, 3, 4, 2, 2, 5, 1, None],
        "D": [1, 2, 3, 3, 2, 4, 4, 1, 2, 5, 1, None],
    }
)


@pytest.mark.parametrize("weights", [None, "linear", "quadratic"])
def test_kappa_equals_scikit_learn(rng, weights):
    a = rng.integers(-2, 3, 200)
    b = np.clip(a + rng.integers(-1, 2, 200), -2, 2)
    expected = cohen_kappa_score(a, b, weights=weights)
    assert metrics.cohen_kappa(a, b, weights=weights) == pytest.approx(expected)


def test_weighted_kappa_keeps_the_width_of_an_unused_point_of_the_scale():
    a, b = [1, 2, 5, 5, 1, 2], [1, 5, 5, 2, 2, 2]
    whole_scale = cohen_kappa_score(a, b, weights="linear", labels=[1, 2, 3, 4, 5])
    assert metrics.cohen_kappa(a, b, weights="linear") == pytest.approx(whole_scale)
    assert cohen_kappa_score(a, b, weights="linear") != pytest.approx(whole_scale)


@pytest.mark.parametrize(
    ("level", "expected"), [("nominal", 0.743), ("ordinal", 0.815), ("interval", 0.849)]
)
def test_alpha_equals_krippendorffs_worked_example(level, expected):
    ragged = pd.Series([row.dropna().tolist() for _, row in PUBLISHED.iterrows()])
    for table in [PUBLISHED, PUBLISHED.astype("Int64"), PUBLISHED.to_numpy().tolist(), ragged]:
        assert metrics.krippendorff_alpha(table, level=level) == pytest.approx(expected, abs=5e-4)


@pytest.mark.parametrize(
    ("level", "distance"), [("nominal", binary_distance), ("interval", interval_distance)]
)
def test_alpha_equals_nltk_with_missing_ratings(rng, level, distance):
    table = rng.integers(4, size=(40, 1)) + rng.integers(2, size=(40, 4)) / 2
    table[rng.random(table.shape) < 0.3] = np.nan
    rated = [(rater, item, table[item, rater]) for item, rater in np.argwhere(~np.isnan(table))]
    expected = AnnotationTask(rated, distance=distance).alpha()
    assert metrics.krippendorff_alpha(table, level=level) == pytest.approx(expected)


def test_nominal_alpha_is_statsmodels_fleiss_kappa_corrected_for_sample_size(rng):
    table = rng.choice(["good", "bad", "None"], size=(30, 5))
    kappa = fleiss_kappa(aggregate_raters(table)[0])
    assert metrics.krippendorff_alpha(table) == pytest.approx(kappa + (1 - kappa) / table.size)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: metrics.cohen_kappa([1, 1], [1, 1]), "undefined"),
        (lambda: metrics.cohen_kappa([1, 0], [1]), "lengths differ"),
        (lambda: metrics.cohen_kappa(["a", "b"], ["a", "b"], weights="linear"), "no order"),
        (lambda: metrics.krippendorff_alpha([[2, 2], [1, None]]), "undefined"),
        (lambda: metrics.krippendorff_alpha([[1], [2]]), "No item has two ratings"),
        (lambda: metrics.krippendorff_alpha([1, 2, 1]), "a row of ratings for each item"),
        (lambda: metrics.krippendorff_alpha([[1, "x"], [2, 2]]), "mix strings and numbers"),
        (lambda: metrics.krippendorff_alpha([[1, np.inf]], level="interval"), "infinity"),
    ],
)
def test_undefined_agreement_is_refused(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
