"""Scores for a ranking of two classes, over every threshold at once.

An item is predicted positive when its score is at or above the threshold, so tied scores cross
it together and make one point on a curve.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lecture_lib._checks import (
    Bools,
    Floats,
    Ints,
    as_numbers,
    brief,
    check_choice,
    check_same_length,
    encode_labels,
)
from lecture_lib.metrics._labels import positive_position
from lecture_lib.metrics.classification import scores_from_counts


@dataclass(frozen=True, eq=False)
class _Curve:
    """Columns of equal length that unpack like a tuple and display like a table."""

    def __iter__(self) -> Iterator[Floats]:
        return (getattr(self, field.name) for field in fields(self))

    def to_frame(self) -> pd.DataFrame:
        """The curve with one row per threshold."""
        return pd.DataFrame(vars(self))

    def _repr_html_(self) -> str:
        return self.to_frame().round(3).to_html(max_rows=12)


@dataclass(frozen=True, eq=False)
class ROCCurve(_Curve):
    """False and true positive rates, from the threshold +inf (no item passes) downwards."""

    fpr: Floats
    tpr: Floats
    thresholds: Floats


@dataclass(frozen=True, eq=False)
class PRCurve(_Curve):
    """Precision and recall at each distinct score, from the highest downwards."""

    precision: Floats
    recall: Floats
    thresholds: Floats


def roc_curve(y_true: ArrayLike, scores: ArrayLike, *, positive: object = None) -> ROCCurve:
    """The share of negatives and of positives that pass each threshold.

    >>> fpr, tpr, thresholds = roc_curve([1, 0, 1, 0], [0.9, 0.6, 0.6, 0.1])
    >>> fpr.tolist(), tpr.tolist()
    ([0.0, 0.0, 0.5, 1.0], [0.0, 0.5, 1.0, 1.0])
    """
    thresholds, tp, fp = _sweep(y_true, scores, positive)
    return ROCCurve(
        fpr=np.append(0, fp / fp[-1]),
        tpr=np.append(0, tp / tp[-1]),
        thresholds=np.append(np.inf, thresholds),
    )


def roc_auc(y_true: ArrayLike, scores: ArrayLike, *, positive: object = None) -> float:
    """The area under the ROC curve: the chance that a positive outscores a negative, ties half.

    >>> roc_auc([1, 0, 1, 0], [0.9, 0.6, 0.6, 0.1])
    0.875
    """
    curve = roc_curve(y_true, scores, positive=positive)
    return float(np.trapezoid(curve.tpr, curve.fpr))


def pr_curve(y_true: ArrayLike, scores: ArrayLike, *, positive: object = None) -> PRCurve:
    """Precision and recall at each threshold. No point is added for predicting nothing.

    >>> pr_curve([1, 0, 1, 0], [0.9, 0.7, 0.6, 0.1]).precision.round(2).tolist()
    [1.0, 0.5, 0.67, 0.5]
    """
    thresholds, tp, fp = _sweep(y_true, scores, positive, need_negative=False)
    return PRCurve(precision=tp / (tp + fp), recall=tp / tp[-1], thresholds=thresholds)


def average_precision(y_true: ArrayLike, scores: ArrayLike, *, positive: object = None) -> float:
    """The step-wise area under the PR curve: each gain in recall times the precision there.

    >>> round(average_precision([1, 0, 1, 0], [0.9, 0.7, 0.6, 0.1]), 3)
    0.833
    """
    curve = pr_curve(y_true, scores, positive=positive)
    return float(np.sum(np.diff(curve.recall, prepend=0) * curve.precision))


def threshold_table(
    y_true: ArrayLike, scores: ArrayLike, *, positive: object = None
) -> pd.DataFrame:
    """The confusion counts, accuracy, precision, recall and F1 at each distinct score.

    >>> threshold_table([1, 0, 1, 0], [0.9, 0.7, 0.6, 0.1]).fp.tolist()
    [0, 1, 1, 2]
    """
    thresholds, tp, fp = _sweep(y_true, scores, positive)
    fn, tn = tp[-1] - tp, fp[-1] - fp
    counts = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    return pd.DataFrame(
        {**counts, "accuracy": (tp + tn) / (tp + fp + fn + tn), **scores_from_counts(tp, fp, fn)},
        index=pd.Index(thresholds, name="threshold"),
    )


def best_threshold(
    y_true: ArrayLike, scores: ArrayLike, *, metric: str = "f1", positive: object = None
) -> float:
    """The score at which ``"f1"`` or ``"accuracy"`` peaks; of equals, the highest.

    This is tuning, so give it validation data and never the test set.

    >>> best_threshold([1, 0, 1, 0], [0.9, 0.7, 0.6, 0.1])
    0.6
    """
    check_choice(metric, "metric", ("f1", "accuracy"))
    table = threshold_table(y_true, scores, positive=positive)
    return float(table.index[int(table[metric].argmax())])


def two_classes(
    y_true: ArrayLike, scores: ArrayLike, positive: object, *, need_negative: bool = True
) -> tuple[Bools, Floats]:
    """Which items are positive, and their scores, checked for use in a curve."""
    labels, (truth,) = encode_labels(y_true=y_true)
    scores = as_numbers(scores, "scores")
    if scores.ndim != 1:
        raise ValueError(
            f"scores must have one number per item, but has shape {scores.shape}. "
            "From predict_proba, take the positive class's column, as in proba[:, 1]."
        )
    check_same_length(y_true=truth, scores=scores)
    advice = "Pass y_true == label to score one class against the rest."
    chosen = positive_position(labels, positive, if_many=advice)
    if chosen is None or (need_negative and len(labels) == 1):
        raise ValueError(
            f"y_true has only one class, {brief(labels[0])}, so there is nothing to rank it "
            "against. Include positive and negative items."
        )
    return truth == chosen, scores


def _sweep(
    y_true: ArrayLike, scores: ArrayLike, positive: object, *, need_negative: bool = True
) -> tuple[Floats, Ints, Ints]:
    """Each distinct score, highest first, with the positives and negatives at or above it."""
    is_positive, scores = two_classes(y_true, scores, positive, need_negative=need_negative)
    thresholds, items_at = np.unique(scores, return_counts=True)
    place = np.searchsorted(thresholds, np.sort(scores[is_positive]))  # sorted keys search faster
    positives_at = np.bincount(place, minlength=len(thresholds))
    tp = np.cumsum(positives_at[::-1])
    return thresholds[::-1], tp, np.cumsum(items_at[::-1]) - tp
