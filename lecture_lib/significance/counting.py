"""Metrics as functions of summed counts.

Accuracy, F1, BLEU and perplexity each give every item a row of counts, add the rows up and apply
a formula to the totals. A resample only changes how often each row is added, so thousands of
resamples are one matrix product and no text or label is looked at twice.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from lecture_lib._checks import (
    Floats,
    Ints,
    as_numbers,
    check_choice,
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


def count_predictions(metric: str, positive: object, **named: Any) -> tuple[list[Table], Formula]:
    """Each system's table of counts, and the metric's formula. The truth is the first argument."""
    check_choice(metric, "metric", METRICS)
    if metric == "bleu":
        return _count_ngrams(*named.values())
    labels, (truth, *guesses) = encode_labels(**named)
    check_same_length(**dict(zip(named, [truth, *guesses], strict=True)))
    average, _, name = metric.rpartition("_")
    if metric == "accuracy" or average == "micro":  # with one label per item they are the same
        return [_columns(guess == truth, np.ones(len(truth))) for guess in guesses], _mean
    formula = partial(_class_average, name=name, weighted=average == "weighted")
    if average:
        return [_class_outcomes(truth, guess, len(labels)) for guess in guesses], formula
    advice = f'Choose metric="macro_{name}", "weighted_{name}" or "accuracy".'
    chosen = positive_position(labels, positive, if_many=advice)
    real, flags = truth == chosen, [guess == chosen for guess in guesses]
    return [_columns(real & flag, ~real & flag, real & ~flag) for flag in flags], formula


def count_scores(metric: str, lengths: Any, **named: Any) -> tuple[list[Table], Formula]:
    """Each system's table of (score, length), and the formula for a mean or a perplexity."""
    check_choice(metric, "metric", ("mean", "perplexity"))
    scores = {name: as_numbers(values, name, ndim=1) for name, values in named.items()}
    check_same_length(**scores)
    if metric == "perplexity":
        _check_log_probabilities(scores, lengths)
    if lengths is None:
        lengths = np.ones(len(next(iter(scores.values()))))
    lengths = as_numbers(lengths, "lengths", ndim=1)
    check_same_length(**scores, lengths=lengths)
    if lengths.min() <= 0:
        raise ValueError(f"lengths must be above 0, but holds {lengths.min():g}. Drop empty items.")
    tables = [_columns(values, lengths) for values in scores.values()]
    return tables, _mean if metric == "mean" else _perplexity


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


def _count_ngrams(references: Any, *outputs: Any) -> tuple[list[Table], Formula]:
    from lecture_lib.metrics.bleu_score import bleu_counts, bleu_from_counts

    return [bleu_counts(output, references).astype(float) for output in outputs], bleu_from_counts


def _columns(*columns: Any) -> Floats:
    return np.array(columns, dtype=float).T


def _class_outcomes(truth: Ints, guess: Ints, k: int) -> Table:
    """k columns of true positives, then k of false positives, then k of false negatives."""
    right, wrong = np.flatnonzero(truth == guess), np.flatnonzero(truth != guess)
    rows = np.concatenate([right, wrong, wrong])
    columns = np.concatenate([truth[right], k + guess[wrong], 2 * k + truth[wrong]])
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(truth), 3 * k))


def _mean(totals: Floats) -> Floats:
    return totals[:, 0] / totals[:, 1]


def _perplexity(totals: Floats) -> Floats:
    return np.exp(-_mean(totals))


def _class_average(totals: Floats, *, name: str, weighted: bool) -> Floats:
    """As in ``metrics.f1``, a class that is neither true nor predicted anywhere is left out."""
    tp, fp, fn = np.split(totals, 3, axis=1)
    weights = tp + fn if weighted else tp + fp + fn > 0
    scores = scores_from_counts(tp, fp, fn)[name]
    return ratio((weights * scores).sum(axis=1), weights.sum(axis=1))
