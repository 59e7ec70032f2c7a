"""Metrics as functions of summed counts.

Accuracy, F1, BLEU and perplexity each give every item a row of counts, add the rows up and apply
a formula to the totals. A resample only changes how often each row is added, so thousands of
resamples are one matrix product and no text or label is looked at twice.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from lecture_lib._checks import (
    Floats,
    Ints,
    as_numbers,
    check_choice,
    check_classes,
    check_same_length,
    encode_labels,
)
from lecture_lib.metrics._labels import positive_position
from lecture_lib.metrics.classification import ratio, scores_from_counts

Table: TypeAlias = Any  # one row of counts per item: a float array, or a sparse one if wide
Formula: TypeAlias = Callable[[Floats], Floats]  # rows of totals -> a score for each row

_PER_CLASS = ("precision", "recall", "f1")

METRICS = (
    "accuracy",
    *_PER_CLASS,
    *(f"{average}_{name}" for average in ("macro", "micro", "weighted") for name in _PER_CLASS),
    "bleu",
)
"""The names that ``metric=`` accepts."""


@dataclass(frozen=True)
class Counts:
    """A test set as rows of counts.

    Attributes:
        tables: a table for each system.
        unseen: likewise, for items as bad or as good as any that the test set might have held.
        outcomes: how each system fared on each item: right or wrong, or its score.
        bounds: the lowest and highest score there can be.
        on_labels: whether the rows count right and wrong labels, and do not measure anything.
        missed: the share of the classes in a macro average that the test set may have missed.
    """

    tables: list[Table]
    formula: Formula
    unseen: list[Floats]
    outcomes: list[Any]
    bounds: tuple[float, float] = (0.0, 1.0)
    on_labels: bool = True
    missed: float = 0.0


def count_predictions(metric: str, positive: object, **named: Any) -> Counts:
    """The counts behind a metric. The truth comes first, and then each system's output."""
    check_choice(metric, "metric", METRICS)
    if metric == "bleu":
        return _count_ngrams(*named.values())
    labels, (truth, *guesses) = encode_labels(**named)
    check_same_length(**dict(zip(named, [truth, *guesses], strict=True)))
    average, _, name = metric.rpartition("_")
    if metric == "accuracy" or average == "micro":  # with one label per item they are the same
        return _count_right([guess == truth for guess in guesses])
    formula = partial(_class_average, name=name, weighted=average == "weighted")
    if average:
        check_classes(labels, len(truth))
        return _count_classes(truth, guesses, len(labels), formula, average)
    advice = f'Choose metric="macro_{name}", "weighted_{name}" or "accuracy".'
    chosen = positive_position(labels, positive, if_many=advice)
    real, flags = truth == chosen, [guess == chosen for guess in guesses]
    tables = [_columns(real & flag, ~real & flag, real & ~flag) for flag in flags]
    right, wrong = [[1, 0, 0], [0, 0, 0]], [[0, 0, 1], [0, 1, 0]]  # on a positive, on a negative
    unseen = _either_way(right, wrong, len(tables))
    return Counts(tables, formula, unseen, [flag == real for flag in flags])


def count_scores(metric: str, lengths: Any, **named: Any) -> Counts:
    """Each system's table of (score, length), and the formula for a mean or a perplexity."""
    check_choice(metric, "metric", ("mean", "perplexity"))
    scores = {name: as_numbers(values, name, ndim=1) for name, values in named.items()}
    check_same_length(**scores)
    if metric == "perplexity":
        _check_log_probabilities(scores, lengths)
    if lengths is None:
        if all(np.isin(values, (0, 1)).all() for values in scores.values()):
            return _count_right(list(scores.values()))
        lengths = np.ones(len(next(iter(scores.values()))))
    lengths = as_numbers(lengths, "lengths", ndim=1)
    check_same_length(**scores, lengths=lengths)
    if lengths.min() <= 0:
        raise ValueError(f"lengths must be above 0, but holds {lengths.min():g}. Drop empty items.")
    tables = [_columns(values, lengths) for values in scores.values()]
    formula, least = (mean_of_totals, -math.inf) if metric == "mean" else (_perplexity, 1.0)
    unseen, outcomes = _extreme_scores(tables), list(scores.values())
    return Counts(tables, formula, unseen, outcomes, (least, math.inf), on_labels=False)


def _either_way(good: Any, bad: Any, n_systems: int) -> list[Floats]:
    """Unseen items on which one system does well, and then badly. A second does the opposite."""
    return [np.vstack(rows, dtype=float) for rows in [(good, bad), (bad, good)][:n_systems]]


def _count_right(right: list[Any]) -> Counts:
    tables = [_columns(marks, np.ones(len(marks))) for marks in right]
    return Counts(tables, mean_of_totals, _either_way([[1, 1]], [[0, 1]], len(tables)), right)


def _count_classes(truth: Ints, guesses: list[Ints], k: int, formula: Formula, how: str) -> Counts:
    tables = [_class_outcomes(truth, guess, k) for guess in guesses]
    sizes = np.bincount(truth, minlength=k)
    rarest = np.argsort(sizes, kind="stable")[np.sort(sizes) > 0][:20]  # these move a score most
    right, wrong = (_class_outcomes(rarest, g, k).toarray() for g in (rarest, np.roll(rarest, 1)))
    wrong[:, k : 2 * k] *= len(rarest) > 1
    wrong[:, :k], wrong[:, 2 * k :] = 0, right[:, :k]
    # Classes seen once betray others never seen: Chao's estimate, or two each if that is more.
    once, twice = np.sum(sizes == 1), np.sum(sizes == 2)
    never = max(2 * once, once * (once + 1) / (2 * (twice + 1)))
    missed = (never + np.sum(sizes == 0)) / (never + k) if how == "macro" else 0
    unseen = _either_way(right, wrong, len(tables))
    return Counts(
        tables, formula, unseen, [guess == truth for guess in guesses], missed=float(missed)
    )


def _extreme_scores(tables: list[Floats]) -> list[Floats]:
    """A score has no known limit, so the most extreme items stand in for the unseen ones."""
    if len(tables) == 2 and (gaps := np.abs(tables[0] - tables[1])[:, 0]).any():
        return _either_way(tables[0][[gaps.argmax()]], tables[1][[gaps.argmax()]], 2)
    scores, lengths = tables[0].T
    surplus = scores - lengths * scores.sum() / lengths.sum()
    return _either_way(tables[0][[surplus.argmax()]], tables[0][[surplus.argmin()]], len(tables))


def _check_log_probabilities(scores: dict[str, Floats], lengths: Any) -> None:
    if lengths is None:
        raise ValueError(
            "A perplexity needs lengths=, the number of tokens predicted in each item."
        )
    for name, values in scores.items():
        if values.max() > 1e-6:
            raise ValueError(
                f"{name} holds {values.max():g}, but a log-probability is never above 0. "
                "Pass the natural log of each item's probability."
            )


def _count_ngrams(references: Any, *outputs: Any) -> Counts:
    from lecture_lib.metrics.bleu_score import ORDER, bleu_counts, bleu_from_counts

    tables = [bleu_counts(output, references).astype(float) for output in outputs]
    length = tables[0][:, 1].mean()
    grams = np.maximum(length - np.arange(ORDER), 0)
    perfect, hopeless = ([[length, length, *matches, *grams]] for matches in (grams, 0 * grams))
    unseen, outcomes = _either_way(perfect, hopeless, len(tables)), map(bleu_from_counts, tables)
    return Counts(tables, bleu_from_counts, unseen, list(outcomes), on_labels=False)


def _columns(*columns: Any) -> Floats:
    return np.array(columns, dtype=float).T


def _class_outcomes(truth: Ints, guess: Ints, k: int) -> Table:
    """k columns of true positives, then k of false positives, then k of false negatives."""
    right, wrong = np.flatnonzero(truth == guess), np.flatnonzero(truth != guess)
    rows = np.concatenate([right, wrong, wrong])
    columns = np.concatenate([truth[right], k + guess[wrong], 2 * k + truth[wrong]])
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(truth), 3 * k))


def mean_of_totals(totals: Floats) -> Floats:
    """The summed scores over the summed lengths."""
    return totals[:, 0] / totals[:, 1]


def _perplexity(totals: Floats) -> Floats:
    return np.exp(-mean_of_totals(totals))


def _class_average(totals: Floats, *, name: str, weighted: bool) -> Floats:
    """As in ``metrics.f1``, a class that is neither true nor predicted anywhere is left out."""
    tp, fp, fn = np.split(totals, 3, axis=1)
    weights = tp + fn if weighted else tp + fp + fn > 0
    scores = scores_from_counts(tp, fp, fn)[name]
    return ratio((weights * scores).sum(axis=1), weights.sum(axis=1))
