"""A reference solution to assignment 2."""

import numpy as np


def my_outcome_counts(gold, flagged):
    tp = np.sum((gold == 1) & (flagged == 1))
    fp = np.sum((gold == 0) & (flagged == 1))
    fn = np.sum((gold == 1) & (flagged == 0))
    return tp, fp, fn, len(gold) - tp - fp - fn


def my_precision_recall_f(tp, fp, fn, beta):
    if tp == 0:
        return 0, 0, 0
    p, r = tp / (tp + fp), tp / (tp + fn)
    return p, r, (1 + beta**2) * p * r / (beta**2 * p + r)


def my_pr_points(gold, scores):
    points = []
    for threshold in sorted(set(scores), reverse=True):
        tp, fp, fn, _ = my_outcome_counts(gold, (scores >= threshold).astype(int))
        precision, recall, _ = my_precision_recall_f(tp, fp, fn, 1)
        points.append((threshold, precision, recall))
    return points


def my_curve_area(gold, scores):
    area, before = 0, 0
    for _, precision, recall in my_pr_points(gold, scores):
        area += precision * (recall - before)
        before = recall
    return area


def my_tuned_threshold(gold, scores, beta):
    def f_at(threshold):
        tp, fp, fn, _ = my_outcome_counts(gold, (scores >= threshold).astype(int))
        return my_precision_recall_f(tp, fp, fn, beta)[2]

    return max(sorted(set(scores)), key=f_at)


def my_paired_table(gold, a, b):
    table = np.zeros((2, 2, 2), dtype=int)
    for cell in zip(gold, a, b, strict=True):
        table[cell] += 1
    return table


def my_f1_gap(table):
    a, b = table.sum(axis=2), table.sum(axis=1)
    f1_a = my_precision_recall_f(a[1, 1], a[0, 1], a[1, 0], 1)[2]
    f1_b = my_precision_recall_f(b[1, 1], b[0, 1], b[1, 0], 1)[2]
    return f1_a - f1_b


def my_bootstrap_gaps(table, n, rng):
    size = table.sum()
    draws = rng.multinomial(size, table.ravel() / size, n)
    return [my_f1_gap(counts.reshape(2, 2, 2)) for counts in draws]


def my_referee(gold, a, b, rng):
    gaps = my_bootstrap_gaps(my_paired_table(gold, a, b), 500, rng)
    low, high = np.percentile(gaps, [2.5, 97.5])
    if low > 0:
        return "A"
    return "B" if high < 0 else "neither"
