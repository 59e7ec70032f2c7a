"""Scoring a choice on data that did not make it, and resampling runs as well as items."""

from typing import Any

import numpy as np
from numpy.random import Generator

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, slips


def _searches(rng: Generator) -> Cases:
    yield (np.array([[0.9, 0.6, 0.7], [0.5, 0.8, 0.75]]),)
    for shape in [(3, 2), (3, 4), (4, 4), (6, 3), (12, 5), (5, 5), (5, 6), (8, 4)]:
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


slips("""
    That is the winner's own mean: each fold helps to choose the setting that it scores.
        np.delete(scores, fold, axis=1) => scores
    Each fold picks its own best score, which flatters most of all. Choose on the others.
        np.delete(scores, fold, axis=1) => scores[:, [fold]]
    You report the winner's mean on the folds that chose it. Score it on the one left out.
        scores[winner, fold] => np.delete(scores[winner], fold).mean()
    You report the winner's mean on all the folds. Score it on the one left out.
        winner, fold] => winner].mean()
    You leave out a setting at a time. Settings are the rows, and folds are the columns.
        return held_out_choice(scores.T)
        fold, axis=1 => fold, axis=0
    You loop over the settings. The folds are the columns: scores.shape[1].
        scores.shape[1] => len(scores)
    You average over the settings. Each setting's mean is along its row: axis=1.
        mean(axis=1) => mean(axis=0)
    The row and the column are swapped. The winner's score is scores[winner, fold].
        winner, fold => fold, winner
    You choose the setting with the best single fold. Choose by the mean of the other folds.
        mean(axis=1) => max(axis=1)
    You choose by the median of the other folds. Choose by their mean.
        np.delete(scores, fold, axis=1).mean(axis=1) => np.median(np.delete(scores, fold, 1), 1)
    You choose the worst setting. Higher scores are better.
        argmax => argmin
    You choose on the earlier or the later folds only. Use all the others.
        np.delete(scores, fold, axis=1).mean => scores[:, fold + 1 :].sum
        np.delete(scores, fold, axis=1).mean => scores[:, :fold].sum
    You look the winner's score up in the smaller table. The fold left out is only in `scores`.
        scores[winner, fold] => np.delete(scores, fold, axis=1)[winner, fold]
    The last fold is skipped. range(n) already stops at n − 1.
        scores.shape[1] => scores.shape[1] - 1
    Those are the folds' scores. Return their mean.
        float(np.mean(earned)) => earned
    You divide by the number of settings. There is one score for each fold.
        np.mean(earned) => sum(earned) / len(scores)
    You report one fold's score. Return the mean over the folds.
        np.mean(earned) => max(earned)
        np.mean(earned) => earned[-1]
    That is the mean of the whole table. Take only each fold's chosen setting.
        return scores.mean()
    You average the winners' row numbers. Average their scores.
        scores[winner, fold] => winner
""")


def _runs(rng: Generator) -> Cases:
    """Runs of unequal merit, on items whose difficulty the two methods share."""
    for n, merits_a, merits_b in [
        (8, [0.4, 1], [0.2, 0.8]),
        (40, [0.55, 0.6, 0.65], [0.45, 0.5, 0.55]),
        (90, [0.3, 0.5, 0.7, 0.9], [0.4, 0.5]),
        (60, [0.7, 0.75], [0.2, 0.3, 0.8]),
    ]:
        difficulty = rng.permutation(n) / n
        a, b = (np.greater.outer(merits, difficulty).astype(int) for merits in (merits_a, merits_b))
        b[:, ::13] = 1 - b[:, ::13]
        yield a, b, rng.spawn(1)[0]


def _same_spread(actual: Any, expected: Any) -> bool:
    """Within 9%: four standard errors of the ratio of two runs of 2,000 resamples."""
    return bool(np.ndim(actual) == 0 and abs(actual - expected) <= 0.09 * abs(expected) + 1e-12)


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


def _luck_at_once(a: Ints, b: Ints, rng: Generator) -> float:
    items = _shares(a.shape[1], rng)
    of_a = np.sum(_shares(len(a), rng) @ a * items, axis=1)
    of_b = np.sum(_shares(len(b), rng) @ b * items, axis=1)
    return float(np.std(of_a - of_b))


slips(
    """
    That is the luck of the items alone. Resample each method's runs as well, with replacement.
        _shares(len(a), rng) @ a => a.mean(axis=0) && _shares(len(b), rng) @ b => b.mean(axis=0)
    That is the luck of the seeds alone. Resample the items as well, with replacement.
        _shares(a.shape[1], rng) => 1 / a.shape[1]
    Only one method's runs are resampled. Draw those of both.
        _shares(len(a), rng) @ a => a.mean(axis=0)
        _shares(len(b), rng) @ b => b.mean(axis=0)
    All your resamples give the same gap. Draw afresh each time, with replacement.
        return 0
    A and B get different items. They sat the same test, so draw the columns once for both.
        @ b * items => @ b * _shares(a.shape[1], rng)
    A and B get the same rows. Their runs are not pairs, so draw each method's on its own.
        of_a = np.sum(_shares(len(a), rng) @ a => rows = _shares(len(a), rng);
            of_a = np.sum(rows @ a && _shares(len(b), rng) @ b => rows @ b[np.arange(len(a))]
        k = min(len(a), len(b)); return _luck_at_once(a[:k] - b[:k], 0 * b, rng)
    You take A and B to have as many runs. Draw len(right_a) rows for A, and len(right_b) for B.
        _shares(len(b), rng) @ b => _shares(len(a), rng) @ b[np.arange(len(a))]
        of_a - of_b => of_a - of_b + 0 * np.sum(a - b)
    You draw one run of each method. Draw as many as it has, with replacement.
        _shares(len(a), rng) @ a => rng.choice(a, 2000) && _shares(len(b), rng) @ b
            => rng.choice(b, 2000)
    You resample single cells, as if they were independent. Draw whole rows and whole columns.
        return np.sqrt(a.var() / a.size + b.var() / b.size)
    You take the size of each gap. Keep its sign.
        of_a - of_b => abs(of_a - of_b)
    That is the spread of one method's accuracy. Take that of the gap, A's minus B's.
        of_a - of_b => of_a
        of_a - of_b => of_b
    You add the two accuracies. The gap is A's minus B's.
        of_a - of_b => of_a + of_b
    That is the variance of the gaps. Return their standard deviation.
        np.std => np.var
    That is the mean of the gaps. Return their standard deviation.
        return a.mean() - b.mean()
    You divide by √2000. The gaps' standard deviation is the standard error already.
        np.std(of_a - of_b) => np.std(of_a - of_b) / np.sqrt(2000)
    Your accuracies are percentages. They should run from 0 to 1.
        of_a - of_b => 100 * (of_a - of_b)
    """,
    of=_luck_at_once,
)


def _shares(n: int, rng: Generator) -> Floats:
    """The share of each of n things in 2,000 resamples."""
    return rng.multinomial(n, np.full(n, 1 / n), 2000) / n
