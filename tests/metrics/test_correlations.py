import numpy as np
import pytest
from scipy import stats

from lecture_lib import metrics
from lecture_lib.metrics.correlations import METHODS
from lecture_lib.significance.bootstrap import draw_groups

SCIPY = {"pearson": stats.pearsonr, "spearman": stats.spearmanr, "kendall": stats.kendalltau}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("size", [12, 150, 400])
def test_correlations_with_ties_equal_scipy(rng, method, size):
    x = rng.integers(5, size=size)
    y = x + rng.integers(4, size=size)
    assert METHODS[method](x, y) == pytest.approx(SCIPY[method](x, y).statistic)


def test_tied_values_share_their_mean_rank():
    assert metrics.spearman([1, 1, 1, 2, 3], [2, 1, 3, 3, 3]) == pytest.approx(5 / 8)


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_pearson_survives_extreme_scales(scale):
    assert metrics.pearson(np.array([1, 2, 3]) * scale, [1, 3, 2]) == pytest.approx(0.5)


@pytest.mark.parametrize("method", METHODS)
def test_a_constant_has_no_correlation(method):
    with pytest.raises(ValueError, match=r"Every value of x is 0\.1,"):
        METHODS[method]([0.1, 0.1, 0.1], [1, 2, 3])


def test_the_interval_is_close_to_scipys_for_normal_data(rng):
    x = rng.normal(size=400)
    y = x + rng.normal(size=400)
    expected = stats.pearsonr(x, y).confidence_interval(0.9)
    assert metrics.correlation(x, y, confidence=0.9).interval == pytest.approx(expected, abs=0.015)


def test_copies_of_an_item_do_not_narrow_the_interval_when_grouped(rng):
    x, y = rng.normal(size=(2, 30))
    copies = metrics.correlation(x.repeat(9), y.repeat(9), groups=np.arange(30).repeat(9))
    assert copies.interval == pytest.approx(metrics.correlation(x, y).interval)


def test_a_pair_appears_once_for_each_pairing_of_its_documents_draws(rng):
    documents = np.array([[0, 1, 2, 0, 0, 1], [0, 1, 2, 1, 2, 2]])
    for _ in range(20):
        a, b, c, *pairs = np.bincount(draw_groups(documents, rng), minlength=6)
        assert (a + b + c, pairs) == (3, [a * b, a * c, b * c])


def test_only_resampling_documents_covers_the_truth_when_pairs_share_them(rng):
    pairs = np.transpose(np.triu_indices(25, k=1))
    covered = np.zeros(2)
    for _ in range(40):  # ratings and scores are unrelated, but each has an effect per document
        x, y = rng.normal(size=(2, 25))[:, pairs].sum(axis=2) + rng.normal(size=(2, 300)) / 2
        for index, groups in enumerate([None, pairs]):
            low, high = metrics.correlation(x, y, groups=groups, n_resamples=100).interval
            covered[index] += low < 0 < high
    assert covered[0] <= 26
    assert covered[1] >= 34


def test_a_baseline_is_compared_on_the_same_resamples(rng):
    ratings, good, bad = rng.normal(size=(3, 60))
    good = ratings + good / 3
    assert metrics.correlation(ratings, good, baseline=good).interval == (0, 0)
    gap = metrics.correlation(ratings, good, baseline=bad)
    assert gap.value == pytest.approx(np.corrcoef([ratings, good, bad])[0] @ [0, 1, -1])
    assert 0 < gap.interval[0] < gap.value < gap.interval[1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"groups": ["a", "b"]}, "ratings has 4, groups has 2"),
        ({"groups": ["a"] * 4}, "at least 15 documents"),
        ({"groups": np.zeros((2, 4))}, "a row for each item"),
        ({"method": "tau"}, "must be one of"),
        ({"confidence": 95}, "below 1"),
        ({}, "at least 15 items"),
    ],
)
def test_bad_options_and_too_little_data_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        metrics.correlation([0, 0, 0, 1], [1, 2, 3, 4], **options)


def test_a_side_that_hardly_varies_has_no_interval():
    with pytest.raises(ValueError, match="no trustworthy interval"):
        metrics.correlation([0] * 19 + [1], range(20))


def test_an_interval_that_could_not_be_repeated_is_refused():
    with pytest.raises(TypeError, match="seed must be a whole number"):
        metrics.correlation(range(10), range(10), seed=None)
