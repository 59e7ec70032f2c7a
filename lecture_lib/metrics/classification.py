"""Scores for predicted labels. Wherever a class's score would be 0/0, it is 0."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from lecture_lib._checks import Floats, Ints, check_choice, check_classes
from lecture_lib.metrics._labels import (
    chosen_positions,
    paired_labels,
    positions_in,
    positive_position,
)

Average: TypeAlias = Literal["binary", "macro", "micro", "weighted"]


def confusion_matrix(
    y_true: ArrayLike, y_pred: ArrayLike, *, labels: ArrayLike | None = None
) -> pd.DataFrame:
    """How often each true label (row) met each predicted label (column).

    ``labels`` sets the order, which is otherwise sorted. It must name every label in the data.

    >>> confusion_matrix(["a", "a", "b"], ["a", "b", "b"]).to_numpy().tolist()
    [[1, 1], [0, 1]]
    """
    names, (truth, guess) = paired_labels(y_true=y_true, y_pred=y_pred)
    if labels is not None:
        names, position = positions_in(labels, names)
        truth, guess = position[truth], position[guess]
    k = len(names)
    check_classes(names, len(truth))
    counts = np.bincount(truth * k + guess, minlength=k * k).reshape(k, k)
    return pd.DataFrame(
        counts, index=pd.Index(names, name="true"), columns=pd.Index(names, name="predicted")
    )


def accuracy(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The share of items whose label is predicted rightly.

    >>> accuracy([1, 0, 1, 1], [1, 0, 0, 1])
    0.75
    """
    _, (truth, guess) = paired_labels(y_true=y_true, y_pred=y_pred)
    return float(np.mean(truth == guess))


def precision(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    positive: object = None,
    average: Average = "binary",
    labels: Iterable[Any] | None = None,
) -> float:
    """Of the items predicted positive, the share that are: TP / (TP + FP), or 0 for 0/0.

    ``average`` and ``labels`` work as in `f1`.

    >>> round(precision([1, 1, 1, 1, 0], [1, 1, 0, 0, 1]), 2)
    0.67
    """
    tp, fp, _, weights = _outcomes(y_true, y_pred, positive, average, labels)
    return _mean(ratio(tp, tp + fp), weights)


def recall(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    positive: object = None,
    average: Average = "binary",
    labels: Iterable[Any] | None = None,
) -> float:
    """Of the positive items, the share that are found: TP / (TP + FN), or 0 for 0/0.

    ``average`` and ``labels`` work as in `f1`.

    >>> recall([1, 1, 1, 1, 0], [1, 1, 0, 0, 1])
    0.5
    """
    tp, _, fn, weights = _outcomes(y_true, y_pred, positive, average, labels)
    return _mean(ratio(tp, tp + fn), weights)


def f1(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    positive: object = None,
    average: Average = "binary",
    labels: Iterable[Any] | None = None,
) -> float:
    """The harmonic mean of precision and recall: 2 TP / (2 TP + FP + FN), or 0 for 0/0.

    ``average`` is ``"binary"`` for the ``positive`` class of two; ``"macro"`` for the plain mean
    over the classes in either argument; ``"weighted"`` for the mean weighted by true class size;
    or ``"micro"`` to add up the counts of all classes first. ``labels`` names the classes to
    average over, so as to leave out one such as "O". Mistaking them for it still counts.

    >>> round(f1([1, 1, 1, 1, 0], [1, 1, 0, 0, 1]), 2)
    0.57
    >>> truth, guess = ["O", "O", "PER", "LOC"], ["O", "LOC", "PER", "O"]
    >>> f1(truth, guess, average="micro", labels=["PER", "LOC"])
    0.5
    """
    tp, fp, fn, weights = _outcomes(y_true, y_pred, positive, average, labels)
    # 2PR / (P + R), with P = TP / (TP + FP) and R = TP / (TP + FN) put in, is:
    return _mean(ratio(2 * tp, 2 * tp + fp + fn), weights)


def class_report(y_true: ArrayLike, y_pred: ArrayLike) -> pd.DataFrame:
    """Precision, recall, F1 and the number of true items, one row per class.

    >>> class_report(["a", "a", "b"], ["a", "b", "b"]).loc["a"].round(2).to_dict()
    {'precision': 1.0, 'recall': 0.5, 'f1': 0.67, 'support': 2.0}
    """
    labels, (truth, guess) = paired_labels(y_true=y_true, y_pred=y_pred)
    tp, fp, fn = _per_class(truth, guess, len(labels))
    return pd.DataFrame(
        {**scores_from_counts(tp, fp, fn), "support": tp + fn}, index=pd.Index(labels, name="class")
    )


def ratio(top: NDArray[Any], bottom: NDArray[Any]) -> Floats:
    """top / bottom, and 0 where bottom is 0."""
    result: Floats = np.divide(top, bottom, out=np.zeros(np.shape(top)), where=bottom != 0)
    return result


def scores_from_counts(tp: NDArray[Any], fp: NDArray[Any], fn: NDArray[Any]) -> dict[str, Floats]:
    """Precision, recall and F1 for arrays of counts, element by element."""
    return {
        "precision": ratio(tp, tp + fp),
        "recall": ratio(tp, tp + fn),
        "f1": ratio(2 * tp, 2 * tp + fp + fn),
    }


def _mean(scores: Floats, weights: Floats) -> float:
    return float(np.average(scores, weights=weights)) if weights.any() else 0.0


def _per_class(truth: Ints, guess: Ints, k: int) -> tuple[Ints, Ints, Ints]:
    tp = np.bincount(truth[truth == guess], minlength=k)
    return tp, np.bincount(guess, minlength=k) - tp, np.bincount(truth, minlength=k) - tp


def _outcomes(
    y_true: ArrayLike, y_pred: ArrayLike, positive: object, average: Average, labels: Any
) -> tuple[Ints, Ints, Ints, Floats]:
    """TP, FP and FN for each class, and the weight of each class in the average."""
    check_choice(average, "average", ("binary", "macro", "micro", "weighted"))
    found, (truth, guess) = paired_labels(y_true=y_true, y_pred=y_pred)
    tp, fp, fn = _per_class(truth, guess, len(found))
    if labels is not None:
        if average == "binary":
            raise ValueError('With labels, choose average="micro", "macro" or "weighted".')
        places = chosen_positions(labels, found)
        tp, fp, fn = (np.where(places < 0, 0, counts[places]) for counts in (tp, fp, fn))
    k = len(tp)
    if average == "micro":
        return tp.sum(keepdims=True), fp.sum(keepdims=True), fn.sum(keepdims=True), np.ones(1)
    if average == "macro":
        return tp, fp, fn, np.ones(k)
    if average == "weighted":
        return tp, fp, fn, (tp + fn).astype(float)
    advice = 'Choose average="macro", "micro" or "weighted", or see class_report.'
    chosen = positive_position(found, positive, if_many=advice)
    return tp, fp, fn, (np.arange(k) == chosen).astype(float)
