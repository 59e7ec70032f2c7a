from collections import Counter

import numpy as np
import scipy.stats


def my_f1(y_true, y_pred):
    tp = np.sum((y_true == 1) & (y_pred == 1))
    if tp == 0:
        return 0
    p, r = tp / y_pred.sum(), tp / y_true.sum()
    return 2 * p * r / (p + r)
# 2 * p => p | no 2 | That is half of F1
# 2 * p * r / (p + r) => (p + r) / 2 | the arithmetic mean | That is the arithmetic mean of precision and recall
# (p + r) => p + r | no brackets | P + R needs brackets
# tp == 0 => False | no guard | With no true positive you divide 0 by 0. Return 0 in that
# (y_true == 1) & (y_pred == 1) => y_true == y_pred | true negatives count as hits | Your true positives include the true negatives
# ) & ( => ) and ( | and on arrays | ValueError
# tp / y_true.sum() => tp / len(y_true) | recall over all items | You divide by all the items
# tp == 0 => y_pred.sum() == 0 or y_true.sum() == 0 | guards only the empty cases | With no true positive you divide 0 by 0. Return 0 in that

def my_f1(y_true, y_pred):
    n = Counter(zip(y_true, y_pred))
    return 2 * n[1, 1] / (2 * n[1, 1] + n[0, 1] + n[1, 0]) if n[1, 1] else 0.0
# / (2 * => / ( | no 2 below | A factor 2 is missing
# n[1, 0] => n[0, 0] | true negatives for false negatives | True negatives are in one of your divisors
# n[1, 1] => n[0, 0] | 0 is the positive class | You score 0 as the positive class

def my_f1(y_true, y_pred):
    return 2 * (y_true @ y_pred) / max(sum(y_true) + sum(y_pred), 1)

def my_roc_points(y_true, scores):
    points = [(0, 0)]
    for t in np.unique(scores):
        flagged = scores >= t
        points.append((flagged[y_true == 0].mean(), flagged[y_true == 1].mean()))
    return points
# [(0, 0)] => [] | no origin | The point (0, 0) is missing
# >= => > | strictly above | The point (1, 1) is missing
# np.unique(scores) => np.linspace(0, 1, 101) | a grid from 0 to 1 | Your thresholds are a fixed grid, which misses scores that
# np.unique(scores) => np.linspace(scores.min(), scores.max(), 100) | a grid over the range | Your thresholds are a fixed grid, which misses scores that
# return points => return [(b, a) for a, b in points] | the pairs are reversed | The two rates are swapped
# .mean() => .sum() | counts for rates | Those are counts
# .mean() => .sum() / len(scores) | divides by all items | You divide by all the items
# >= => <= | flags the low scores | You flag the low scores
# flagged[y_true == 0].mean() => 1 - y_true[flagged].mean() | false alarms over the flagged | You divide by the flagged items, as precision does
# return points => return list(zip(*points)) | two lists | not in the form

def my_roc_points(y_true, scores):
    positives = [s for s, y in zip(scores, y_true) if y]
    negatives = [s for s, y in zip(scores, y_true) if not y]
    rate = lambda group, t: sum(s >= t for s in group) / len(group)
    return [(rate(negatives, t), rate(positives, t)) for t in [*scores, float("inf")]]
# float("inf") => 1.01 | takes 1.01 to be above every score | Your highest threshold is not above every score, so (0, 0)

def my_roc_points(y_true, scores):
    flagged = scores >= np.r_[np.inf, np.unique(scores)][:, None]
    return np.c_[flagged @ (1 - y_true) / (1 - y_true).sum(), flagged @ y_true / y_true.sum()]

def my_roc_points(y_true, scores):  # splits tied scores | You step one item at a time, but no threshold can separate
    y = y_true[np.argsort(-scores)]
    return [(0, 0), *zip(np.cumsum(1 - y) / np.sum(1 - y), np.cumsum(y) / np.sum(y))]

def my_roc_auc(y_true, scores):
    positives, negatives = scores[y_true == 1], scores[y_true == 0]
    wins = 0
    for p in positives:
        for n in negatives:
            wins += (p > n) + 0.5 * (p == n)
    return wins / (len(positives) * len(negatives))
# 0.5 => 0 | a tie loses | You count a tied pair as a loss
# 0.5 => 1 | a tie wins | You count a tied pair as a win
# p > n => p < n | backwards | That is 1 − AUC
# p > n => p >= n | a tie counts one and a half | A tie is counted both as a win and as a half
# ) * len => ) + len | divides by the items | You divide by a number of items
# (len(positives) * len(negatives)) => len(positives) * len(negatives) | no brackets | a / b * c multiplies by c. Put positives × negatives in
# / (len(positives) * len(negatives)) => | a count | That is a count of pairs

def my_roc_auc(y_true, scores):
    gaps = np.subtract.outer(scores[y_true == 1], scores[y_true == 0])
    return (np.sign(gaps).mean() + 1) / 2

def my_roc_auc(y_true, scores):
    n = y_true.sum()
    ranks = scipy.stats.rankdata(scores)
    return (ranks[y_true == 1].sum() - n * (n + 1) / 2) / (n * (len(scores) - n))
# scipy.stats.rankdata(scores) => scores.argsort().argsort() + 1 | ranks ties by position | You rank tied scores by their position

def my_roc_auc(y_true, scores):  # pairs them off one to one | You pair the items off one to one
    pairs = zip(scores[y_true == 1], scores[y_true == 0])
    return np.mean([(p > n) + (p == n) / 2 for p, n in pairs])

def my_f1(y_true, y_pred):  # tp counts all agreements | include the true negatives
    tp = np.sum(y_true == y_pred)
    fp = np.sum((y_true == 0) & (y_pred == 1))
    fn = np.sum((y_true == 1) & (y_pred == 0))
    if tp == 0:
        return 0
    p = tp / (tp + fp)
    r = tp / (tp + fn)
    return 2 * p * r / (p + r)

def my_roc_auc(y_true, scores):  # indexes by 0/1 rather than mask | NumPy takes for positions
    pos = scores[y_true]
    neg = scores[1 - y_true]
    wins = 0
    for p in pos:
        for n in neg:
            if p > n:
                wins += 1
            elif p == n:
                wins += 0.5
    return wins / (len(pos) * len(neg))

def my_f1(y_true, y_pred):  # precedence of & no brackets | each comparison in its own brackets
    tp = np.sum(y_true == 1 & y_pred == 1)
    fp = np.sum((y_true == 0) & (y_pred == 1))
    fn = np.sum((y_true == 1) & (y_pred == 0))
    if tp == 0:
        return 0
    p = tp / (tp + fp)
    r = tp / (tp + fn)
    return 2 * p * r / (p + r)

def my_f1(y_true, y_pred):  # len for sum | len where sum
    tp = len((y_true == 1) & (y_pred == 1))
    fp = len((y_true == 0) & (y_pred == 1))
    fn = len((y_true == 1) & (y_pred == 0))
    if tp == 0:
        return 0
    p = tp / (tp + fp)
    r = tp / (tp + fn)
    return 2 * p * r / (p + r)

def my_roc_points(y_true, scores):  # append two args | append takes one item
    points = [(0, 0)]
    for t in sorted(set(scores), reverse=True):
        flagged = scores >= t
        tp = np.sum(flagged & (y_true == 1))
        fp = np.sum(flagged & (y_true == 0))
        points.append(fp / np.sum(y_true == 0), tp / np.sum(y_true == 1))
    return points

def my_roc_auc(y_true, scores):  # ~ on ints | NumPy takes for positions
    pos = scores[y_true == 1]
    neg = scores[~y_true]
    wins = 0
    for p in pos:
        for n in neg:
            if p > n:
                wins += 1
            elif p == n:
                wins += 0.5
    return wins / (len(pos) * len(neg))

def my_roc_auc(y_true, scores):  # wins reset per positive | starts afresh on every pass
    pos = scores[y_true == 1]
    neg = scores[y_true == 0]
    wins = 0
    for p in pos:
        wins = 0
        for n in neg:
            if p > n:
                wins += 1
            elif p == n:
                wins += 0.5
    return wins / (len(pos) * len(neg))
