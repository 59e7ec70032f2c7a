"""F1, the points of a ROC curve, and the area under it."""

from typing import Any

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import METRICS, Cases, exercise, mistake
from lecture_lib.exercises.exercise import Case, Function


def _predictions(rng: np.random.Generator) -> Cases:
    yield np.array([1, 1, 1, 0]), np.array([1, 0, 0, 0])
    yield np.array([1, 1, 1, 1, 0]), np.array([1, 1, 0, 0, 1])
    yield np.array([1, 0]), np.array([0, 0])
    yield np.array([1, 0]), np.array([0, 1])
    for size in range(6, 30, 2):
        yield np.append(1, rng.integers(2, size=size)), np.append(1, rng.integers(2, size=size))


def _scored_items(rng: np.random.Generator) -> Cases:
    yield np.array([1, 0]), np.array([0.5, 0.5])
    yield np.array([1, 0, 0]), np.array([0.9, 0.6, 0.2])
    yield np.array([0, 1, 1, 0, 1]), np.array([0.1, 0.8, 0.4, 0.4, 0.7])
    for size in range(5, 25, 2):
        y_true = np.append([0, 1], rng.integers(2, size=size))
        yield y_true, (rng.integers(7, size=size + 2) + 2 * y_true) / 10


def _precision_recall(y_true: Ints, y_pred: Ints) -> tuple[float, float]:
    tp = int(y_true @ y_pred)
    return tp / max(int(y_pred.sum()), 1), tp / int(y_true.sum())


@exercise(_predictions, forbidden=METRICS)
def f1(y_true: Ints, y_pred: Ints) -> float:
    """Count the true positives first: `np.sum((y_true == 1) & (y_pred == 1))`.

    Precision divides that count by the items predicted 1, and recall by the items that are 1. F1 is
    2PR / (P + R). With no true positive, return 0 before dividing.
    """
    tp = np.sum((y_true == 1) & (y_pred == 1))
    if tp == 0:
        return 0.0
    precision, recall = tp / np.sum(y_pred == 1), tp / np.sum(y_true == 1)
    return float(2 * precision * recall / (precision + recall))


@mistake("That is the arithmetic mean of precision and recall. F1 is the harmonic mean.")
def _(y_true: Ints, y_pred: Ints) -> float:
    return sum(_precision_recall(y_true, y_pred)) / 2


@mistake("That is the geometric mean of precision and recall. F1 is the harmonic mean.")
def _(y_true: Ints, y_pred: Ints) -> float:
    return float(np.sqrt(np.prod(_precision_recall(y_true, y_pred))))


@mistake("That is half of F1: the factor 2 in 2PR / (P + R) is missing.")
def _(y_true: Ints, y_pred: Ints) -> float:
    return f1(y_true, y_pred) / 2


@mistake("That is accuracy. F1 gives no credit for true negatives.")
def _(y_true: Ints, y_pred: Ints) -> float:
    return float(np.mean(y_true == y_pred))


@mistake("With no true positive you divide 0 by 0. Return 0 in that case.")
def _(y_true: Ints, y_pred: Ints) -> float:
    return f1(y_true, y_pred) or np.nan


def _distinct_points(function: Function, case: Case) -> Any:
    points = function(*case)
    if points is None or points is ...:
        return points
    return sorted({(round(float(x), 9), round(float(y), 9)) for x, y in points})


@exercise(_scored_items, observe=_distinct_points, observed="the distinct points, in order")
def roc_points(y_true: Ints, scores: Floats) -> list[tuple[float, float]]:
    """Only a threshold at one of the scores changes anything: loop over `np.unique(scores)`.

    With `flagged = scores >= threshold`, the true positive rate is `flagged[y_true == 1].mean()`.
    Start the list with (0, 0), where nothing is flagged.
    """
    points = [(0.0, 0.0)]
    for threshold in np.unique(scores)[::-1]:
        flagged = scores >= threshold
        points.append((flagged[y_true == 0].mean(), flagged[y_true == 1].mean()))
    return points


@mistake("The two rates are swapped. The false positive rate comes first, as x.")
def _(y_true: Ints, scores: Floats) -> list[tuple[float, float]]:
    return [(tpr, fpr) for fpr, tpr in roc_points(y_true, scores)]


@mistake("The point (0, 0) is missing: a threshold above every score flags nothing.")
def _(y_true: Ints, scores: Floats) -> list[tuple[float, float]]:
    return roc_points(y_true, scores)[1:]


@mistake("The point (1, 1) is missing. A score equal to the threshold is flagged: >=.")
def _(y_true: Ints, scores: Floats) -> list[tuple[float, float]]:
    return roc_points(y_true, scores)[:-1]


@mistake("You divide by all the items. Each rate is a share of one true class.")
def _(y_true: Ints, scores: Floats) -> list[tuple[float, float]]:
    share = float(y_true.mean())
    return [(fpr * (1 - share), tpr * share) for fpr, tpr in roc_points(y_true, scores)]


@mistake("You step one item at a time, but no threshold can separate tied scores.")
def _(y_true: Ints, scores: Floats) -> list[tuple[float, float]]:
    return roc_points(y_true[np.argsort(-scores, kind="stable")], -np.arange(len(scores)) / 1)


def _tied_share(y_true: Ints, scores: Floats) -> float:
    return float(np.mean(scores[y_true == 1][:, None] == scores[y_true == 0]))


@exercise(_scored_items)
def roc_auc(y_true: Ints, scores: Floats) -> float:
    """Split the scores into `scores[y_true == 1]` and `scores[y_true == 0]`, and compare each of
    the first with each of the second.

    A pair earns 1 if the positive scores higher and ½ if they tie. Divide by the number of pairs,
    positives × negatives.
    """
    gaps = scores[y_true == 1][:, None] - scores[y_true == 0]  # one for each pair
    return float(np.mean(gaps > 0) + np.mean(gaps == 0) / 2)


@mistake("You count a tied pair as a loss. A tie is worth half.")
def _(y_true: Ints, scores: Floats) -> float:
    return roc_auc(y_true, scores) - _tied_share(y_true, scores) / 2


@mistake("You count a tied pair as a win. A tie is worth half.")
def _(y_true: Ints, scores: Floats) -> float:
    return roc_auc(y_true, scores) + _tied_share(y_true, scores) / 2


@mistake("That is 1 − AUC. Count the pairs in which the positive scores higher.")
def _(y_true: Ints, scores: Floats) -> float:
    return 1 - roc_auc(y_true, scores)
