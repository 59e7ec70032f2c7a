"""F1, the points of a ROC curve, and the area under it."""

from typing import Any

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import METRICS, Cases, exercise, slips
from lecture_lib.exercises.exercise import Case, Function


def _predictions(rng: np.random.Generator) -> Cases:
    yield np.array([1, 1, 1, 0]), np.array([1, 0, 0, 0])
    yield np.array([1, 1, 1, 1, 0]), np.array([1, 1, 0, 0, 1])
    yield np.array([1, 0]), np.array([0, 0])
    yield np.array([1, 0]), np.array([0, 1])
    yield np.array([0, 0]), np.array([0, 0])
    yield np.array([0, 0]), np.array([1, 0])
    yield np.array([1, 0]), np.array([1, 0])
    for size in range(6, 30, 2):
        yield np.append(1, rng.integers(2, size=size)), np.append(1, rng.integers(2, size=size))


def _scored_items(rng: np.random.Generator) -> Cases:
    yield np.array([1, 0]), np.array([0.55, 0.55])
    yield np.array([1, 0, 0]), np.array([0.95, 0.65, 0.25])
    yield np.array([0, 1, 1, 0, 1]), np.array([0.15, 0.85, 0.45, 0.45, 0.75])
    yield np.array([1, 0, 1, 0]), np.array([7.0, 3, -2, -5])
    yield np.array([1, 0, 1, 0]), np.array([0.85, 0.450002, 0.450001, 0.15])
    for size in range(5, 25, 2):
        y_true = np.append([0, 1], rng.integers(2, size=size))
        yield y_true, (rng.integers(7, size=size + 2) + 2 * y_true + 0.5) / 10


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


slips("""
    That is the arithmetic mean of precision and recall. F1 is the harmonic mean.
        2 * precision * recall / (precision + recall) => (precision + recall) / 2
    That is the geometric mean of precision and recall. F1 is the harmonic mean.
        2 * precision * recall / (precision + recall) => np.sqrt(precision * recall)
    That is half of F1: the factor 2 in 2PR / (P + R) is missing.
        2 * precision => precision
    P + R needs brackets: divide 2PR by the whole sum.
        (precision + recall) => precision + recall
    The division by P + R is missing. F1 is 2PR / (P + R).
        / (precision + recall) =>
        2 * precision * recall / (precision + recall) => precision * recall
    The sum and the product are in the wrong places. F1 is 2PR / (P + R).
        precision * recall / (precision + recall) => (precision + recall) / (precision * recall)
        2 * precision * recall / (precision + recall)
            => (precision + recall) / (2 * precision * recall)
        precision * recall / => precision + recall /
    That is precision alone. F1 combines it with recall, whose divisor is the items that are 1.
        tp / np.sum(y_true == 1) => tp / np.sum(y_pred == 1)
    That is recall alone. F1 combines it with precision, whose divisor is the items predicted 1.
        tp / np.sum(y_pred == 1) => tp / np.sum(y_true == 1)
    That is accuracy. F1 gives no credit for true negatives.
        return np.mean(y_true == y_pred)
    Your true positives include the true negatives. A hit needs both labels to be 1.
        (y_true == 1) & (y_pred == 1) => y_true == y_pred
        tp = np.sum(y_true == y_pred); return 2 * tp / max(2 * tp + np.sum(y_true != y_pred), 1)
    Your true positives are the items where either label is 1. A hit needs both: use &.
        ) & ( => ) | (
    You score 0 as the positive class. Here it is 1.
        return f1(1 - y_true, 1 - y_pred)
    That is the mean of both classes' F1. Here only 1 is the positive class.
        return (f1(y_true, y_pred) + f1(1 - y_true, 1 - y_pred)) / 2
    You divide by all the items. Precision is a share of those predicted 1, and recall of those that
    are 1.
        np.sum(y_true == 1) => len(y_true)
        np.sum(y_pred == 1) => len(y_true)
        np.sum(y_true == 1) => len(y_true) && np.sum(y_pred == 1) => len(y_true)
    True negatives are in one of your divisors. Precision is TP / (TP + FP), and recall TP / (TP +
    FN).
        np.sum(y_true == 1) => (tp + np.sum(y_true + y_pred == 0))
        np.sum(y_pred == 1) => (tp + np.sum(y_true + y_pred == 0))
        np.sum(y_true == 1) => (tp + np.sum(y_pred == 0))
    TP is missing from your divisors, or lacks brackets. Precision is TP / (TP + FP), and recall TP
    / (TP + FN).
        np.sum(y_true == 1) => np.sum(y_true > y_pred) && np.sum(y_pred == 1)
            => np.sum(y_pred > y_true)
        tp / np.sum(y_true == 1) => 1 + np.sum(y_true > y_pred) && tp / np.sum(y_pred == 1)
            => 1 + np.sum(y_pred > y_true)
    A factor 2 is missing. From the counts, F1 is 2 TP / (2 TP + FP + FN).
        2 * precision * recall / (precision + recall) => 2 * tp / np.sum(y_true | y_pred)
        2 * precision * recall / (precision + recall) => tp / np.sum(y_true | y_pred)
    With no true positive you divide 0 by 0. Return 0 in that case.
        tp == 0 => False
        tp == 0 => y_pred.sum() == 0
        tp == 0 => y_pred.sum() == 0 or y_true.sum() == 0
        return 2 * (y_true @ y_pred) / (y_true.sum() + y_pred.sum())
    With no true positive F1 is 0, and you give 1.
        return 0.0 => return 1.0
        return 0.0 => return float(not (y_true | y_pred).any())
""")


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


slips("""
    The two rates are swapped. The false positive rate comes first, as x.
        return points => return [point[::-1] for point in points]
    The point (0, 0) is missing: a threshold above every score flags nothing.
        [(0.0, 0.0)] => []
    The point (1, 1) is missing. A score equal to the threshold is flagged: >=.
        >= => >
    Both ends are missing. Flag a score equal to the threshold too, and start from (0, 0).
        return points => return points[1:-1]
        return points => return [p for p in points if p not in [(0, 0), (1, 1)]]
    Your highest threshold is not above every score, so (0, 0) can be missing. Scores may be any
    numbers.
        [(0.0, 0.0)] => [(0.0, 0.0)] * int(scores.max() < 1)
    Your thresholds are a fixed grid, which misses scores that are close together or beyond its
    ends. Use the scores themselves.
        np.unique(scores) => np.linspace(0, 1, 101)
        np.unique(scores) => np.linspace(0, 1, 101) && [(0.0, 0.0)] => []
        np.unique(scores) => np.linspace(0, 1, 101) && [(0.0, 0.0)] => [(0, 0), (1, 1)]
        np.unique(scores) => np.linspace(scores.min(), scores.max(), 100)
        np.unique(scores) => np.linspace(scores.min(), scores.max(), 100) && [(0.0, 0.0)] => []
    You use the one threshold 0.5. The curve has a point for every threshold.
        np.unique(scores) => [0.5] && [(0.0, 0.0)] => []
        np.unique(scores) => [0.5] && [(0.0, 0.0)] => [(0, 0), (1, 1)]
    You flag the low scores. An item is flagged when its score is at or above the threshold.
        >= => <=
        >= => <
    You flag only the scores equal to the threshold. Flag those above it too.
        >= => ==
    You divide by all the items. Each rate is a share of one true class.
        .mean() => .sum() / len(scores)
    Those are counts. Divide each by the size of its true class, to get a rate.
        .mean() => .sum()
    The divisors are swapped. False positives are a share of the negatives, and true positives of
    the positives.
        0].mean() => 0].sum() / y_true.sum() && 1].mean() => 1].sum() / np.sum(y_true == 0)
    Both counts are divided by the same class. False positives are a share of the negatives, and
    true positives of the positives.
        0].mean() => 0].sum() / y_true.sum()
        1].mean() => 1].sum() / np.sum(y_true == 0)
    You divide by the flagged items, as precision does. Each rate is a share of one true class.
        flagged[y_true == 0].mean() => 1 - y_true[flagged].mean()
        flagged[y_true == 1].mean() => y_true[flagged].mean()
        flagged[y_true == 1].mean() => y_true[flagged].mean() && flagged[y_true == 0].mean()
            => 1 - y_true[flagged].mean()
    Those are points of the precision-recall curve. ROC plots the false positive rate and recall.
        flagged[y_true == 1].mean() => y_true[flagged].mean() && y_true == 0 => y_true == 1
        flagged[y_true == 0].mean() => y_true[flagged].mean()
    Your first number is the true negative rate. The false positive rate is 1 minus that.
        flagged[y_true == 0].mean() => 1 - flagged[y_true == 0].mean()
        return points => return [(1 - x, y) for x, y in points]
    You step one item at a time, but no threshold can separate tied scores.
        return roc_points(y_true[np.argsort(-scores, kind="stable")], -np.arange(len(scores)))
        return roc_points(y_true[np.argsort(-scores)], -np.arange(len(scores)))
        return roc_points(y_true[np.argsort(scores, kind="stable")], np.arange(len(scores)))
        return roc_points(y_true[np.argsort(scores)], np.arange(len(scores)))
        return roc_points(y_true[np.lexsort((y_true, scores))], np.arange(len(scores)))
    You take the items in the order given. It is their scores that decide which are flagged.
        return roc_points(y_true, -np.arange(len(scores)))
    You sort the scores but not the labels, so they no longer belong together.
        return roc_points(y_true, np.sort(scores))
        return roc_points(y_true, np.sort(scores)[::-1])
""")


@exercise(_scored_items)
def roc_auc(y_true: Ints, scores: Floats) -> float:
    """Split the scores into `scores[y_true == 1]` and `scores[y_true == 0]`, and compare each of
    the first with each of the second.

    A pair earns 1 if the positive scores higher and ½ if they tie. Divide by the number of pairs,
    positives × negatives.
    """
    gaps = scores[y_true == 1][:, None] - scores[y_true == 0]  # one for each pair
    return float(np.mean(gaps > 0) + np.mean(gaps == 0) / 2)


slips("""
    You count a tied pair as a loss. A tie is worth half.
        + np.mean(gaps == 0) / 2 =>
    You count a tied pair as a win. A tie is worth half.
        / 2 =>
    A tie is counted both as a win and as a half. A win needs >, not >=.
        gaps > 0 => gaps >= 0
    You leave the tied pairs out. Each is worth half, and is one of the pairs.
        np.mean(gaps > 0) + np.mean(gaps == 0) / 2 => np.sum(gaps > 0) / np.sum(gaps != 0)
    The wins are halved as well. Only a tie is worth half.
        np.mean(gaps > 0) => np.mean(gaps > 0) / 2
    You take scores that are merely close for a tie. Compare them exactly.
        float(np.mean(gaps > 0) + np.mean(gaps == 0) / 2) => np.mean(np.sign(gaps.round(4)) + 1) / 2
    That is 1 − AUC. Count the pairs in which the positive scores higher.
        gaps > 0 => gaps < 0
    You count the pairs in which the positive scores lower, and ties are not halved. Count wins as 1
    and ties as ½.
        gaps > 0 => gaps < 0 && / 2 =>
        gaps > 0 => gaps < 0 && / 2 => * 0
    That is a count of pairs. Divide it by positives × negatives.
        np.mean => np.sum
    You divide by a number of items. Divide by the number of pairs, positives × negatives.
        np.mean => 1 / len(scores) * np.sum
        np.mean => 1 / len(gaps) * np.sum
        np.mean => 1 / len(gaps.T) * np.sum
    You divide by all the pairs of items. Only those of one positive and one negative count.
        np.mean => 1 / len(scores) ** 2 * np.sum
        np.mean => 1 / math.comb(len(scores), 2) * np.sum
        np.mean => 1 / math.perm(len(scores), 2) * np.sum
    a / b * c multiplies by c. Put positives × negatives in brackets.
        np.mean => len(gaps.T) / len(gaps) * np.sum
        np.mean => len(gaps) / len(gaps.T) * np.sum
    You pair the items off one to one. Compare each positive with every negative.
        [:, None] - scores[y_true == 0] => [:, None] - scores[y_true == 0]; gaps = gaps.diagonal()
    You index the scores with 0s and 1s, which NumPy takes for positions. A mask is True or False:
    scores[y_true == 1] and scores[y_true == 0].
        y_true == 1 => y_true && y_true == 0 => 1 - y_true
        y_true == 1 => y_true && y_true == 0 => ~y_true
        y_true == 0 => ~y_true
    You compare each positive with all the items. Compare it with the negatives only.
        scores[y_true == 0] => scores
    You rank tied scores by their position. A tied pair is worth half.
        return roc_auc(y_true, scores.argsort(kind="stable").argsort())
        return roc_auc(y_true, scores.argsort().argsort())
        return roc_auc(y_true, -(-scores).argsort(kind="stable").argsort())
    You cut the scores at 0.5 first. AUC uses no threshold: compare the scores themselves.
        return roc_auc(y_true, (scores >= 0.5) * 1)
        return np.mean((scores >= 0.5) == y_true)
    You count each different score once. Items with equal scores each make their own pairs.
        scores[y_true == 1] => np.unique(scores[y_true == 1]) && scores[y_true == 0]
            => np.unique(scores[y_true == 0])
""")
