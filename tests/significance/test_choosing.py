import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from benchmarks import promises
from lecture_lib import metrics, significance


def record(wins, losses, n):
    rest = [1] * (n - wins - losses)
    return [1] * n, [1] * wins + [0] * losses + rest, [0] * wins + [1] * losses + rest


@pytest.mark.parametrize(("right", "n"), [(0, 7), (19, 20), (20, 20), (640, 1000)])
def test_an_accuracy_gets_clopper_and_pearsons_interval(right, n):
    found = significance.interval([1] * n, np.arange(n) < right)
    assert found.method == "Clopper-Pearson interval"
    assert found.interval == pytest.approx(proportion_confint(right, n, method="beta"))


def test_widening_a_recall_gives_that_same_interval():
    found = significance.interval([1] * 20 + [0] * 80, np.arange(100) < 18, metric="recall")
    assert found.interval == pytest.approx(proportion_confint(18, 20, method="beta"), abs=0.01)


@pytest.mark.parametrize(
    ("wins", "losses", "n"), [(4, 0, 200), (1, 0, 1), (30, 14, 90), (2, 9, 50)]
)
def test_accuracies_get_the_exact_sign_test(wins, losses, n):
    result = significance.compare(*record(wins, losses, n))
    assert result.p_value == pytest.approx(stats.binomtest(wins, wins + losses).pvalue)
    low, high = result.interval
    assert low <= result.difference <= high
    assert (low < 0 < high) == (result.p_value > 0.05)


def test_five_groups_that_all_favour_one_system_are_five_heads():
    result = significance.compare(*record(100, 0, 200), groups=np.arange(200) % 5)
    assert (result.method, result.p_value) == ("Paired permutation test", 2 / 32)
    assert "too few" in result.notices[0]


def test_ten_perfect_groups_are_ten_pieces_of_evidence():
    found = significance.interval([1] * 200, [1] * 200, groups=np.arange(200) // 20)
    assert found.interval == pytest.approx(proportion_confint(10, 10, method="beta"), abs=0.02)


def test_systems_that_never_disagree_may_still_differ():
    low, high = significance.compare(*record(0, 0, 50)).interval
    assert (-low, high) == pytest.approx([1 - 0.025 ** (1 / 50)] * 2, abs=0.006)


@pytest.mark.parametrize("metric", ["f1", "macro_f1", metrics.cohen_kappa])
@pytest.mark.parametrize("groups", [None, np.arange(600) % 30])
def test_a_real_gap_is_found_and_the_interval_is_near_the_bootstraps(rng, metric, groups):
    truth = rng.integers(2, size=600)
    a, b = (np.where(rng.random(600) < right, truth, 1 - truth) for right in (0.9, 0.75))
    options = {"metric": metric, "groups": groups, "n_resamples": 400}
    ours = significance.compare(truth, a, b, **options)
    plain = significance.paired_bootstrap(truth, a, b, **options)
    assert ours.p_value < 0.01
    assert 0.9 < np.ptp(ours.interval) / np.ptp(plain.interval) < 1.5


def test_a_perfect_auc_is_not_certain_and_never_passes_one():
    truth = np.arange(20) % 2
    found = significance.interval(truth, truth + np.arange(20) / 99, metric=metrics.roc_auc)
    assert found.interval[0] < 0.9
    assert found.interval[1] == 1


def test_scores_that_never_vary_are_refused():
    with pytest.raises(ValueError, match="same on every resample"):
        significance.interval_scores([0.5] * 9)


@pytest.mark.parametrize(
    ("row", "world"),
    [
        ("Gap in accuracy", "n=50, wins 0.02, losses 0"),
        ("Accuracy, in groups", "n=200, 5 groups, accuracies [0.95], correlation 0.2"),
        ("Gap in accuracy, in groups", "n=200, 10 groups, accuracies [0.8, 0.8], correlation 0.2"),
        ("Gap in F1, precise against thorough", "n=200, positives 0.3, 0.9 and 0.5"),
        ("Macro F1", "n=200, 20 classes, rarest 0.01, 0.6 × 1"),
        ("Gap in mean score", "n=5, normal"),
    ],
)
def test_the_promises_are_kept_in_worlds_where_the_bootstrap_breaks_them(row, world):
    found = promises.simulate(next(w for w in promises.ROWS[row]() if w.name == world), 400)
    assert found["refused"] == 0
    assert found["missed"] <= 0.09
    assert found.get("alarms", 0) <= 0.06
