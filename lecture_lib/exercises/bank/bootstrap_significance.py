"""The bootstrap: an interval for a mean, and a paired test for any metric."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.random import Generator

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, mistake

Metric: TypeAlias = Callable[[Ints, Ints], float]


def _samples(rng: Generator) -> Cases:
    for size, confidence in [(12, 0.5), (16, 0.6), (20, 0.8), (30, 0.95), (40, 0.7), (60, 0.9)]:
        yield rng.normal(5, 2, size).round(2), confidence, np.random.default_rng(size)


def _same_interval(actual: Any, expected: Any) -> bool:
    """Each end within a tenth of the width: several times the noise of 2,000 resamples."""
    slack = 0.1 * abs(expected[1] - expected[0]) + 1e-9
    return len(actual) == 2 and np.allclose(list(actual), expected, rtol=0, atol=slack)


def _means(values: Floats, size: int, rng: Generator) -> Floats:
    return np.asarray(rng.choice(values, (2000, size)).mean(axis=1))


def _middle(values: Floats, share: float) -> Floats:
    return np.quantile(values, [(1 - share) / 2, (1 + share) / 2])


@exercise(_samples, agree=_same_interval)
def bootstrap_interval(values: Floats, confidence: float, rng: Generator) -> tuple[float, float]:
    """One resample is `rng.choice(values, size=len(values))`. Keep the mean of each.

    A 90% interval leaves 5% out at each end: `np.quantile(means, [0.05, 0.95])`. Work out those two
    numbers from `confidence`.
    """
    means = [rng.choice(values, size=len(values), replace=True).mean() for _ in range(2000)]
    tail = (1 - confidence) / 2
    low, high = np.quantile(means, [tail, 1 - tail])
    return low, high


@mistake(
    "Your resamples are all alike. Sampling without replacement only shuffles the values: "
    "draw with replacement, afresh each time."
)
def _(values: Floats, confidence: float, rng: Generator) -> Floats:
    return np.full(2, values.mean())


@mistake("That is the spread of the values. Take quantiles of the resamples' means.")
def _(values: Floats, confidence: float, rng: Generator) -> Floats:
    return _middle(values, confidence)


@mistake("You cut 1 − confidence from each end. The two ends share it, half each.")
def _(values: Floats, confidence: float, rng: Generator) -> Floats:
    return _middle(_means(values, len(values), rng), 2 * confidence - 1)


@mistake("That is always the 95% interval. Use the confidence that is passed in.")
def _(values: Floats, confidence: float, rng: Generator) -> Floats:
    return _middle(_means(values, len(values), rng), 0.95)


@mistake("Your resamples are too small. Each must be as large as the sample itself.")
def _(values: Floats, confidence: float, rng: Generator) -> Floats:
    return _middle(_means(values, len(values) // 2, rng), confidence)


@mistake("np.percentile counts from 0 to 100. For shares from 0 to 1, use np.quantile.")
def _(values: Floats, confidence: float, rng: Generator) -> Any:
    return np.percentile(_means(values, len(values), rng), 0.5 + np.array([-1, 1]) * confidence / 2)


def accuracy(y_true: Ints, y_pred: Ints) -> float:
    return int(np.count_nonzero(np.equal(y_true, y_pred))) / len(y_true)


def recall(y_true: Ints, y_pred: Ints) -> float:
    return int(np.dot(y_true, y_pred)) / max(int(np.count_nonzero(y_true)), 1)


def _two_systems(rng: Generator) -> Cases:
    cases: list[tuple[str, str, str, Metric]] = [
        ("1010", "1001", "1001", accuracy),
        ("110100", "110100", "010100", accuracy),
        ("1111000000", "1110111000", "1000000000", recall),
        ("1010101010101010", "1010101001010101", "0101101001010101", accuracy),
        ("1010101010", "0110101010", "1000101010", accuracy),
        ("1100110011", "1100110011", "0011001100", accuracy),
    ]
    for *rows, metric in cases:
        yield *(np.array([int(digit) for digit in row]) for row in rows), metric, rng.spawn(1)[0]


def _same_p(actual: Any, expected: Any) -> bool:
    """Within five standard errors of two runs of 2,000 resamples, and 0 only where 0 is due."""
    slack = 0.01 + 5 * np.sqrt(expected * (1 - expected) / 1000)
    return bool(abs(actual - expected) <= slack and (actual == 0) == (expected == 0))


def _gaps(
    y_true: Ints, a: Ints, b: Ints, metric: Metric, rng: Generator, *, paired: bool = True
) -> Floats:
    for_a, for_b = rng.integers(len(a), size=(2, 2000, len(a)))
    pairs = zip(for_a, for_a if paired else for_b, strict=True)
    return np.array([metric(y_true[i], a[i]) - metric(y_true[j], b[j]) for i, j in pairs])


def _p(against: Any) -> float:
    return float((against.sum() + 1) / (len(against) + 1))


@exercise(_two_systems, agree=_same_p)
def paired_bootstrap(y_true: Ints, a: Ints, b: Ints, metric: Metric, rng: Generator) -> float:
    """Draw positions, not values: `rows = rng.integers(n, size=n)`. Use the same `rows` for the
    truth and for both systems.

    Count the resamples where `metric(y_true[rows], a[rows]) <= metric(y_true[rows], b[rows])`, and
    return (count + 1) / (2000 + 1).
    """
    against = 0
    for _ in range(2000):
        rows = rng.integers(len(y_true), size=len(y_true))
        against += metric(y_true[rows], a[rows]) <= metric(y_true[rows], b[rows])
    return (against + 1) / (2000 + 1)


@mistake("You count only resamples where A is behind. A tie is no win either: use <=.")
def _(*case: Any) -> float:
    return _p(_gaps(*case) < 0)


@mistake("That is the classroom pseudo-code. Count ties too, and add 1 above and below.")
def _(*case: Any) -> float:
    return float(np.mean(_gaps(*case) < 0))


@mistake("No number of resamples can show that p is 0. Return (count + 1) / (2000 + 1).")
def _(*case: Any) -> float:
    return float(np.mean(_gaps(*case) <= 0))


@mistake("A and B get different resamples, so the test is unpaired. Draw the rows once.")
def _(*case: Any) -> float:
    return _p(_gaps(*case, paired=False) <= 0)


@mistake("That is how often A wins. The p-value counts the resamples where it does not.")
def _(*case: Any) -> float:
    return _p(_gaps(*case) > 0)


@mistake("Sampling without replacement only shuffles the test set. Draw with replacement.")
def _(y_true: Ints, a: Ints, b: Ints, metric: Metric, rng: Generator) -> float:
    return _p(np.full(2000, metric(y_true, a) <= metric(y_true, b)))


@mistake("You always compare accuracies. Call the metric that is passed in.")
def _(y_true: Ints, a: Ints, b: Ints, metric: Metric, rng: Generator) -> float:
    return _p(_gaps(y_true, a, b, accuracy, rng) <= 0)
