"""A metric given by name is resampled from counts. It must give what the plain bootstrap does."""

from functools import partial

import numpy as np
import pytest
from scipy import stats

from lecture_lib import metrics, significance
from lecture_lib.significance import bootstrap

FUNCTIONS = {
    "accuracy": metrics.accuracy,
    "f1": metrics.f1,
    "macro_recall": partial(metrics.recall, average="macro"),
}


def systems(rng, n):
    truth = rng.integers(2, size=n)
    return truth, *(np.where(rng.random(n) < q, truth, 1 - truth) for q in (0.7, 0.6))


def test_the_plain_bootstrap_is_the_lessons_loop(rng):
    truth, a, b = systems(rng, 50)
    draws = np.random.default_rng(3)
    rows = [draws.integers(50, size=50) for _ in range(200)]
    expected = np.array([(a == truth)[at].mean() - (b == truth)[at].mean() for at in rows])
    found = significance.paired_bootstrap(
        truth, a, b, metric=metrics.accuracy, n_resamples=200, seed=3, alternative="greater"
    )
    assert found.resampled == pytest.approx(expected)
    assert found.p_value == (np.sum(expected <= 0) + 1) / 201


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize(("n", "groups"), [(39, None), (120, np.arange(120) % 25)])
def test_on_a_small_set_every_resample_is_the_same(rng, name, n, groups):
    test = partial(significance.paired_bootstrap, *systems(rng, n), groups=groups, n_resamples=300)
    fast, plain = test(metric=name), test(metric=FUNCTIONS[name])
    assert fast.resampled == pytest.approx(plain.resampled)
    assert fast.p_value == plain.p_value


@pytest.mark.parametrize("name", FUNCTIONS)
def test_on_a_large_set_whole_counts_are_drawn_from_the_same_distribution(rng, name):
    test = partial(significance.paired_bootstrap, *systems(rng, 400), n_resamples=2000)
    fast, plain = (test(metric=metric).resampled.round(12) for metric in (name, FUNCTIONS[name]))
    assert stats.ks_2samp(fast, plain).statistic < 0.05


def test_the_plain_bootstrap_is_the_code_that_runs_for_a_function(rng, monkeypatch):
    monkeypatch.setattr(bootstrap, "resampled_scores", lambda *_: np.array([[0.75, 0.25]]))
    found = significance.paired_bootstrap(*systems(rng, 50), metric=metrics.accuracy)
    assert found.resampled.tolist() == [0.5]
