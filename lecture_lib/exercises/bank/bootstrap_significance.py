"""The bootstrap: an interval for a mean, and a paired test for any metric."""

from collections.abc import Callable
from statistics import NormalDist
from typing import Any, TypeAlias

import numpy as np
from numpy.random import Generator

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, slips

Metric: TypeAlias = Callable[[Ints, Ints], float]


def _samples(rng: Generator) -> Cases:
    for size, confidence in [(12, 0.7), (20, 0.8), (30, 0.95), (60, 0.9)]:
        yield rng.normal(5, 2, size).round(2), confidence, np.random.default_rng(size)
    # One outlier makes the interval lopsided, which no formula of mean ± error is.
    yield np.array([1.0, 0, 1, 0, 1, 0, 1, 0, 1, 90]), 0.92, np.random.default_rng(1)


def _same_interval(actual: Any, expected: Any) -> bool:
    """Each end within a tenth of the width: several times the noise of 2,000 resamples."""
    if expected[0] == expected[1]:  # a slip whose resamples are all alike, wherever they lie
        return len(actual) == 2 and bool(np.isclose(*actual))
    slack = 0.1 * abs(expected[1] - expected[0]) + 1e-9
    return len(actual) == 2 and np.allclose(list(actual), expected, rtol=0, atol=slack)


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


def _z(confidence: float) -> Floats:
    """The ends of the middle of a standard normal curve."""
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    return np.array([-z, z])


def _interval_at_once(values: Floats, confidence: float, rng: Generator) -> Any:
    means = rng.choice(values, (2000, len(values))).mean(axis=1)
    tail = (1 - confidence) / 2
    return np.quantile(means, [tail, 1 - tail])


slips(
    """
    Your interval has no width: the resamples are all alike, or only one mean is kept. Keep every
    mean, and draw afresh each time, from the one rng: sampling without replacement only shuffles
    the values.
        return values.mean(), values.mean()
    That is the spread of the values. Take quantiles of the resamples' means.
        quantile(means => quantile(values
        len(values) => 1
    You cut 1 − confidence from each end. The two ends share it, half each.
        / 2 =>
    The whole of 1 − confidence is cut from one end. The two ends share it, half each.
        [tail, 1 - tail] => [tail, confidence]
        [tail, 1 - tail] => [2 * tail, 1 - tail]
    You cut half the confidence from each end. Cut half of what is left over, 1 − confidence.
        (1 - confidence) / 2 => confidence / 2
        (1 - confidence) / 2 => 1 - confidence / 2
    Your confidence is fixed, as at 95%. Use the one that is passed in.
        (1 - confidence) / 2 => 0.025
        (1 - confidence) / 2 => 0.05
    Your resamples are too small. Each must be as large as the sample itself.
        len(values) => len(values) // 2
    Your resamples are too large. There are 2,000 of them, each as large as the sample itself.
        return values.mean() + values.std() / 2000**0.5 * _z(confidence)
        return values.mean() + values.std() / 1000**0.5 * _z(confidence)
    np.percentile counts from 0 to 100. For shares from 0 to 1, use np.quantile.
        np.quantile => np.percentile
    You take each resample's sum. Take its mean.
        .mean( => .sum(
    You take each resample's median. Take its mean.
        rng.choice( => np.median(rng.choice( && .mean(axis=1) => , axis=1)
    You average positions. Look up the values at those positions first.
        choice(values => choice(len(values)
    That is mean ± so many standard errors, which is always symmetric. Take quantiles of the means.
        np.quantile(means, [tail, 1 - tail]) => means.mean() + means.std() * _z(confidence)
        np.quantile(means, [tail, 1 - tail]) => means.mean() + means.std() * _z(0.95)
    Your interval is mirrored about the mean. Return the quantiles of the means as they are.
        np.quantile(means, [tail, 1 - tail])
            => 2 * values.mean() - np.quantile(means, [1 - tail, tail])
    The high end comes first. Return (low, high).
        [tail, 1 - tail] => [1 - tail, tail]
    """,
    of=_interval_at_once,
)


def accuracy(y_true: Ints, y_pred: Ints) -> Any:
    right = np.equal(y_true, y_pred)
    return right.sum(axis=-1) / right.shape[-1]


def recall(y_true: Ints, y_pred: Ints) -> Any:
    positive = np.asarray(y_true)
    return (positive * y_pred).sum(axis=-1) / np.maximum(positive.sum(axis=-1), 1)


def _two_systems(rng: Generator) -> Cases:
    cases: list[tuple[str, str, str, Metric]] = [
        ("1010", "1001", "1001", accuracy),
        ("110100", "110100", "010100", accuracy),
        ("1111000000", "1110111000", "1000000000", recall),
        ("1010101010101010", "1010101001010101", "0101101001010101", accuracy),
        ("1010101010", "0110101010", "1000101010", accuracy),
        ("1100110011", "1100110011", "0011001100", accuracy),
        ("1111111000", "1110000000", "1111111111", recall),
    ]
    for *rows, metric in cases:
        yield *(np.array([int(digit) for digit in row]) for row in rows), metric, rng.spawn(1)[0]


def _same_p(actual: Any, expected: Any) -> bool:
    """Within five standard errors of two runs of 2,000 resamples, and exact where no luck is."""
    if expected > 1.01:  # a slip's count or misplaced bracket, which has luck in it too
        return bool(abs(actual - expected) <= 0.25 * expected)
    if not 1 / 1990 < expected < 1:
        return bool(np.isclose(actual, expected, rtol=1e-5, atol=1e-12))
    slack = 0.01 + 5 * np.sqrt(expected * (1 - expected) / 1000)
    return bool(abs(actual - expected) <= slack)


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


def _test_at_once(y_true: Ints, a: Ints, b: Ints, metric: Any, rng: Generator) -> float:
    i = rng.integers(len(a), size=(2000, len(a)))
    gaps = metric(y_true[i], a[i]) - metric(y_true[i], b[i])
    return float((np.sum(gaps <= 0) + 1) / 2001)


slips(
    """
    You count only resamples where A is behind. A tie is no win either: use <=.
        <= => <
    That is the classroom pseudo-code. Count ties too, and add 1 above and below.
        (np.sum(gaps <= 0) + 1) / 2001 => np.mean(gaps < 0)
    No number of resamples can show that p is 0. Return (count + 1) / (2000 + 1).
        (np.sum(gaps <= 0) + 1) / 2001 => np.mean(gaps <= 0)
        + 1) => )
    You add 1 above the line but not below it, so p can exceed 1. Divide by 2000 + 1.
        2001 => 2000
    Brackets are missing. Return (count + 1) / (2000 + 1).
        + 1) / 2001 => + 1 / 2001)
        + 1) / 2001 => + 1 / 2000 + 1)
        / 2001 => / 2000 + 1
    You divide by the number of items. Divide by the number of resamples, plus 1.
        2001 => (len(a) + 1)
        (np.sum(gaps <= 0) + 1) / 2001 => np.sum(gaps <= 0) / len(a)
    That is the count of resamples. Return (count + 1) / (2000 + 1).
        + 1) / 2001 => )
    You draw another number of resamples than 2,000.
        2000 => 1000 && 2001 => 1001
        2000 => 1000
        2000 => 10000 && 2001 => 10001
    A and B get different resamples, so the test is unpaired. Draw the rows once.
        y_true[i], b[i] => y_true[i[::-1]], b[i[::-1]]
    The labels and the predictions get different rows, so they no longer belong together. Use the
    same rows for all three.
        y_true[i] => y_true
        y_true[i] => y_true[i[::-1]]
        y_true[i], a[i] => y_true[i], a && y_true[i], b[i] => y_true[i], b
    That is how often A wins. The p-value counts the resamples where it does not.
        <= => >
        (np.sum(gaps <= 0) + 1) / 2001 => np.mean(gaps > 0)
    That tests whether B is better. Count the resamples where A's score is at most B's.
        <= => >=
    That is a two-sided p-value. Count one side only, and do not double it.
        return float( => return 2 * (
        return float( => return min(1, 2 *
    You compare each gap with the observed one. By the lesson's formula, compare it with 0.
        gaps <= 0 => gaps >= 2 * (metric(y_true, a) - metric(y_true, b))
        gaps <= 0 => gaps > 2 * (metric(y_true, a) - metric(y_true, b))
        gaps <= 0 => gaps >= metric(y_true, a) - metric(y_true, b)
        gaps <= 0 => gaps <= metric(y_true, a) - metric(y_true, b)
    You take the size of the gap, so only ties count. Keep its sign.
        gaps <= 0 => gaps == 0
    All your resamples come out alike. Draw new rows for each, inside the loop and with replacement,
    and score those rows.
        gaps <= 0 => np.full(2000, metric(y_true, a) <= metric(y_true, b))
    You always compare accuracies. Call the metric that is passed in.
        metric( => accuracy(
    The metric's arguments are swapped. The true labels come first.
        y_true[i], a[i] => a[i], y_true[i] && y_true[i], b[i] => b[i], y_true[i]
    """,
    of=_test_at_once,
)
