import itertools
from functools import partial

import numpy as np
import pytest
from scipy import stats

from lecture_lib import metrics
from lecture_lib.significance import mcnemar, paired_permutation, paired_permutation_scores

ALTERNATIVES = ["two-sided", "greater", "less"]


@pytest.mark.parametrize("alternative", ALTERNATIVES)
@pytest.mark.parametrize("seed", range(4))
def test_the_exact_test_agrees_with_scipy_ties_included(alternative, seed):
    a, b = np.random.default_rng(seed).integers(4, size=(2, 10))
    theirs = stats.permutation_test(
        (a - b,), np.sum, permutation_type="samples", alternative=alternative
    )
    ours = paired_permutation_scores(a / 10, b / 10, alternative=alternative)
    assert ours.exact
    assert ours.p_value == pytest.approx(theirs.pvalue)


@pytest.mark.parametrize("scale", [1e-20, 1, 1e20])
def test_sums_that_differ_only_by_rounding_are_ties(scale):
    a, b = scale * np.array([[0.1, 0.2, 0, 0.4], [0, 0, 0.3, 0]])
    assert paired_permutation_scores(a, b, alternative="greater").p_value == 5 / 16


@pytest.mark.parametrize(("wins", "n", "p"), [(2, 8, 0.25), (3, 100, 0.125), (24, 99, 2**-24)])
def test_wins_without_a_loss_are_a_run_of_heads(wins, n, p):
    result = paired_permutation([1] * n, [1] * n, np.arange(n) >= wins, alternative="greater")
    assert (result.p_value, result.exact) == (p, True)
    assert "paired_permutation" not in " ".join(result.notices)


def test_a_sampled_p_is_never_zero():
    result = paired_permutation_scores([1] * 40, [0] * 40, n_resamples=999, alternative="greater")
    assert (result.p_value, result.exact) == (0.001, False)


@pytest.mark.parametrize("alternative", ALTERNATIVES)
def test_sampled_swaps_of_accuracy_approach_mcnemar(rng, alternative):
    truth, a, b = rng.integers(3, size=(3, 400))
    sampled = paired_permutation(truth, a, b, alternative=alternative, n_resamples=40_000)
    exact = mcnemar(truth, a, b, alternative=alternative)
    assert sampled.p_value == pytest.approx(exact.p_value, abs=0.01)


def test_sampled_swaps_of_scores_agree_with_scipy(rng):
    a, b = rng.normal(size=(2, 60))
    theirs = stats.permutation_test((a - b,), np.mean, permutation_type="samples", random_state=rng)
    assert paired_permutation_scores(a, b).p_value == pytest.approx(theirs.pvalue, abs=0.03)


@pytest.mark.parametrize("by_name", [True, False])
def test_whole_groups_are_swapped_as_by_brute_force(rng, by_name):
    truth, a, b = np.array(["x", "yy", "zzz"])[rng.integers(3, size=(3, 28))]
    groups = rng.permutation(28) % 7
    f1 = partial(metrics.f1, average="macro")
    swaps = [np.array(coins)[groups] for coins in itertools.product([False, True], repeat=7)]
    gaps = np.array([f1(truth, np.where(s, b, a)) - f1(truth, np.where(s, a, b)) for s in swaps])
    result = paired_permutation(
        truth, a, b, metric="macro_f1" if by_name else f1, groups=groups, n_resamples=128
    )
    assert result.p_value == np.mean(np.abs(gaps) >= abs(gaps[0]) - 1e-12)
