"""Scores for predicted probabilities."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Floats, Ints, as_numbers, brief, check_same_length, encode_labels
from lecture_lib.metrics._labels import positions_in


def log_loss(y_true: ArrayLike, proba: ArrayLike, *, labels: ArrayLike | None = None) -> float:
    """The mean of −log P(true label), in nats.

    ``proba`` has one column per class, in the order of ``labels`` (by default the sorted labels
    of ``y_true``). A single column is the probability of the second of two classes. Nothing is
    clipped: a true label that was given probability 0 makes the loss infinite.

    >>> round(log_loss(["spam", "ham"], [[0.9, 0.1], [0.2, 0.8]], labels=["spam", "ham"]), 3)
    0.164
    """
    truth, proba = _as_columns(y_true, proba, labels)
    with np.errstate(divide="ignore"):
        return float(np.mean(0.0 - np.log(proba[np.arange(len(truth)), truth])))


def _as_columns(
    y_true: ArrayLike, proba: ArrayLike, labels: ArrayLike | None
) -> tuple[Ints, Floats]:
    """Each item's true column, and a matrix whose rows are distributions."""
    names, (truth,) = encode_labels(y_true=y_true)
    if labels is not None:
        names, position = positions_in(labels, names)
        truth = position[truth]
    proba = as_numbers(proba, "proba")
    if proba.min() < 0 or proba.max() > 1:
        raise ValueError(
            f"proba runs from {proba.min():g} to {proba.max():g}, outside 0 to 1. "
            "Put scores through sigmoid or softmax first."
        )
    if proba.ndim == 1 or proba.shape[1:] == (1,):
        proba = np.column_stack([1 - proba, proba])
    if proba.shape[1:] != (len(names),):
        raise ValueError(
            f"proba has shape {proba.shape}, but the classes are {brief(names)}. "
            "Pass labels= with the class of each column."
        )
    check_same_length(y_true=truth, proba=proba)
    totals = proba.sum(axis=1)
    if (off := np.abs(totals - 1) > 1e-3).any():
        row = int(off.argmax())
        raise ValueError(f"Each row of proba must sum to 1, but row {row} sums to {totals[row]:g}.")
    return truth, proba
