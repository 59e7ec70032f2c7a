from collections import Counter

import numpy as np
import scipy.stats


def my_f1(y_true, y_pred):
    tp = np.sum((y_true == 1) & (y_pred == 1))
    if tp == 0:
        return 0
    p, r = tp / y_pred.sum(), tp / y_true.sum()
    return 2 * p * r / (p + r)
# 2 * p => p | no 2 | ?
# 2 * p * r / (p + r) => (p + r) / 2 | the arithmetic mean | ?
# (p + r) => p + r | no brackets | ?
# tp == 0 => False | no guard | ?
# (y_true == 1) & (y_pred == 1) => y_true == y_pred | true negatives count as hits | ?
# ) & ( => ) and ( | and on arrays | ?
# tp / y_true.sum() => tp / len(y_true) | recall over all items | ?
# tp == 0 => y_pred.sum() == 0 or y_true.sum() == 0 | guards only the empty cases | ?

def my_f1(y_true, y_pred):
    n = Counter(zip(y_true, y_pred))
    return 2 * n[1, 1] / (2 * n[1, 1] + n[0, 1] + n[1, 0]) if n[1, 1] else 0.0
# / (2 * => / ( | no 2 below | ?
# n[1, 0] => n[0, 0] | true negatives for false negatives | ?
# n[1, 1] => n[0, 0] | 0 is the positive class | ?

def my_f1(y_true, y_pred):
    return 2 * (y_true @ y_pred) / max(sum(y_true) + sum(y_pred), 1)

def my_roc_points(y_true, scores):
    points = [(0, 0)]
    for t in np.unique(scores):
        flagged = scores >= t
        points.append((flagged[y_true == 0].mean(), flagged[y_true == 1].mean()))
    return points
# [(0, 0)] => [] | no origin | ?
# >= => > | strictly above | ?
# np.unique(scores) => np.linspace(0, 1, 101) | a grid from 0 to 1 | ?
# np.unique(scores) => np.linspace(scores.min(), scores.max(), 100) | a grid over the range | ?
# return points => return [(b, a) for a, b in points] | the pairs are reversed | ?
# .mean() => .sum() | counts for rates | ?
# .mean() => .sum() / len(scores) | divides by all items | ?
# >= => <= | flags the low scores | ?
# flagged[y_true == 0].mean() => 1 - y_true[flagged].mean() | false alarms over the flagged | ?
# return points => return list(zip(*points)) | two lists | ?

def my_roc_points(y_true, scores):
    positives = [s for s, y in zip(scores, y_true) if y]
    negatives = [s for s, y in zip(scores, y_true) if not y]
    rate = lambda group, t: sum(s >= t for s in group) / len(group)
    return [(rate(negatives, t), rate(positives, t)) for t in [*scores, float("inf")]]
# float("inf") => 1.01 | takes 1.01 to be above every score | ?

def my_roc_points(y_true, scores):
    flagged = scores >= np.r_[np.inf, np.unique(scores)][:, None]
    return np.c_[flagged @ (1 - y_true) / (1 - y_true).sum(), flagged @ y_true / y_true.sum()]

def my_roc_points(y_true, scores):  # splits tied scores | ?
    y = y_true[np.argsort(-scores)]
    return [(0, 0), *zip(np.cumsum(1 - y) / np.sum(1 - y), np.cumsum(y) / np.sum(y))]

def my_roc_auc(y_true, scores):
    positives, negatives = scores[y_true == 1], scores[y_true == 0]
    wins = 0
    for p in positives:
        for n in negatives:
            wins += (p > n) + 0.5 * (p == n)
    return wins / (len(positives) * len(negatives))
# 0.5 => 0 | a tie loses | ?
# 0.5 => 1 | a tie wins | ?
# p > n => p < n | backwards | ?
# p > n => p >= n | a tie counts one and a half | ?
# ) * len => ) + len | divides by the items | ?
# (len(positives) * len(negatives)) => len(positives) * len(negatives) | no brackets | ?
# / (len(positives) * len(negatives)) => | a count | ?

def my_roc_auc(y_true, scores):
    gaps = np.subtract.outer(scores[y_true == 1], scores[y_true == 0])
    return (np.sign(gaps).mean() + 1) / 2

def my_roc_auc(y_true, scores):
    n = y_true.sum()
    ranks = scipy.stats.rankdata(scores)
    return (ranks[y_true == 1].sum() - n * (n + 1) / 2) / (n * (len(scores) - n))
# scipy.stats.rankdata(scores) => scores.argsort().argsort() + 1 | ranks ties by position | ?

def my_roc_auc(y_true, scores):  # pairs them off one to one | ?
    pairs = zip(scores[y_true == 1], scores[y_true == 0])
    return np.mean([(p > n) + (p == n) / 2 for p, n in pairs])
