"""Scoring a choice on data that did not make it, and resampling runs as well as items."""

from typing import Any

import numpy as np
from numpy.random import Generator

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, mistake


def _searches(rng: Generator) -> Cases:
    yield (np.array([[0.9, 0.6, 0.7], [0.5, 0.8, 0.75]]),)
    for shape in [(3, 2), (3, 4), (4, 4), (6, 3), (12, 5)]:
        yield (rng.uniform(0.6, 0.9, shape).round(4),)


@exercise(_searches)
def held_out_choice(scores: Floats) -> float:
    """Loop over the folds, which are the columns. `np.delete(scores, fold, axis=1)` is the table
    without one of them.

    In that smaller table, `.mean(axis=1).argmax()` is the row of the winner. Look up its score in
    the column that you left out, and average those scores.
    """
    earned = []
    for fold in range(scores.shape[1]):
        winner = np.delete(scores, fold, axis=1).mean(axis=1).argmax()
        earned.append(scores[winner, fold])
    return float(np.mean(earned))


def _without_each_fold(scores: Floats) -> Floats:
    return np.asarray((scores.sum(axis=1, keepdims=True) - scores) / (scores.shape[1] - 1))


@mistake("That is the winner's own mean: each fold helps to choose the setting that it scores.")
def _(scores: Floats) -> float:
    return float(scores.mean(axis=1).max())


@mistake("Each fold picks its own best score, which flatters most of all. Choose on the others.")
def _(scores: Floats) -> float:
    return float(scores.max(axis=0).mean())


@mistake("You report the winner's mean on the folds that chose it. Score it on the one left out.")
def _(scores: Floats) -> float:
    return float(_without_each_fold(scores).max(axis=0).mean())


@mistake("You leave out a setting at a time. Settings are the rows, and folds are the columns.")
def _(scores: Floats) -> float:
    return held_out_choice(scores.T)


@mistake("You choose the setting with the best single fold. Choose by the mean of the other folds.")
def _(scores: Floats) -> float:
    folds = range(scores.shape[1])
    return float(np.mean([scores[np.delete(scores, f, 1).max(axis=1).argmax(), f] for f in folds]))


def _runs(rng: Generator) -> Cases:
    """Runs of unequal merit, on items whose difficulty the two methods share."""
    for runs_a, runs_b, n, spread in [(2, 2, 8, 0.3), (3, 3, 40, 0.15), (4, 2, 150, 0.1)]:
        difficulty = rng.random(n)
        a, b = (
            (difficulty < 0.6 + spread * np.linspace(-1, 1, runs)[:, np.newaxis]).astype(int)
            for runs in (runs_a, runs_b)
        )
        b[:, ::7] = 1 - b[:, ::7]
        yield a, b, rng.spawn(1)[0]


def _same_spread(actual: Any, expected: Any) -> bool:
    """Within 9%: four standard errors of the ratio of two runs of 2,000 resamples."""
    return bool(np.ndim(actual) == 0 and abs(actual - expected) <= 0.09 * expected + 1e-12)


@exercise(_runs, agree=_same_spread)
def luck_of_a_gap(right_a: Ints, right_b: Ints, rng: Generator) -> float:
    """Each resample needs three draws with replacement: A's runs, B's runs, and the items.

    The two methods met the same items, so both get the same columns. A's first run has nothing to
    do with B's first, so each gets its own rows: `right_a[rows_a][:, items].mean()`.
    """
    gaps = []
    for _ in range(2000):
        items = rng.integers(right_a.shape[1], size=right_a.shape[1])
        a = right_a[rng.integers(len(right_a), size=len(right_a))]
        b = right_b[rng.integers(len(right_b), size=len(right_b))]
        gaps.append(a[:, items].mean() - b[:, items].mean())
    return float(np.std(gaps))


def _shares(n: int, rng: Generator) -> Floats:
    """The share of each of n things in 2,000 resamples."""
    return rng.multinomial(n, np.full(n, 1 / n), 2000) / n


def _resampled_runs(right: Ints, rng: Generator) -> Floats:
    return _shares(len(right), rng) @ right


@mistake("That is the luck of the items alone. Resample each method's runs as well.")
def _(a: Ints, b: Ints, rng: Generator) -> float:
    return float(np.std(_shares(a.shape[1], rng) @ (a.mean(axis=0) - b.mean(axis=0))))


@mistake("That is the luck of the seeds alone. Resample the items as well.")
def _(a: Ints, b: Ints, rng: Generator) -> float:
    return float(np.std((_resampled_runs(a, rng) - _resampled_runs(b, rng)).mean(axis=1)))


@mistake("A and B get different items. They sat the same test, so draw the columns once for both.")
def _(a: Ints, b: Ints, rng: Generator) -> float:
    for_a, for_b = (_resampled_runs(x, rng) * _shares(x.shape[1], rng) for x in (a, b))
    return float(np.std((for_a - for_b).sum(axis=1)))


@mistake("A and B get the same rows. Their runs are not pairs, so draw each method's on its own.")
def _(a: Ints, b: Ints, rng: Generator) -> float:
    if len(a) != len(b):
        return luck_of_a_gap(a, b, rng)
    return float(np.std((_resampled_runs(a - b, rng) * _shares(a.shape[1], rng)).sum(axis=1)))


@mistake("That is the variance of the gaps. Return their standard deviation.")
def _(a: Ints, b: Ints, rng: Generator) -> float:
    return luck_of_a_gap(a, b, rng) ** 2
