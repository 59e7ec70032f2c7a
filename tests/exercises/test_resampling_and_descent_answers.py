"""Right answers in other styles than the solution's pass, and slips in other styles are named."""

import numpy as np
import pytest
from scipy import special, stats

from lecture_lib import exercises


@pytest.mark.parametrize("seed", range(5))
def test_an_interval_from_any_random_stream_passes(seed):
    def attempt(values, confidence, rng):
        options = {"confidence_level": confidence, "n_resamples": 2000, "random_state": seed}
        return stats.bootstrap(
            (values,), np.mean, method="percentile", **options
        ).confidence_interval

    assert exercises.check("bootstrap_interval", attempt)


@pytest.mark.parametrize("seed", range(5))
def test_a_paired_test_from_any_random_stream_passes(seed):
    def attempt(y_true, a, b, metric, rng):
        draws = np.random.default_rng(seed).integers(len(a), size=(2000, len(a)))
        fails = sum(metric(y_true[at], a[at]) <= metric(y_true[at], b[at]) for at in draws)
        return (fails + 1) / 2001

    assert exercises.check("paired_bootstrap", attempt)


def test_shuffling_is_named_as_sampling_without_replacement():
    def attempt(values, confidence, rng):
        means = [rng.permutation(values).mean() for _ in range(50)]
        return min(means), max(means)

    assert "without replacement" in exercises.check("bootstrap_interval", attempt).diagnosis


@pytest.mark.parametrize(
    ("name", "attempt"),
    [
        ("sigmoid", lambda z: 1 / (1 + np.exp(-z))),
        ("softmax", lambda z: list(np.exp(z - special.logsumexp(z)))),
        ("negative_log_likelihood", lambda y, p: -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))),
        ("adagrad_step", lambda w, g, G, r: [w - r * g / np.sqrt(G + g * g + 1e-8), G + g * g]),
    ],
)
def test_the_textbook_form_passes(name, attempt):
    assert exercises.check(name, attempt)
