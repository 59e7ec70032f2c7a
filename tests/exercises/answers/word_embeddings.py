import math

import numpy as np
from scipy.spatial import distance


def my_cosine(u, v):
    lengths = np.linalg.norm(u) * np.linalg.norm(v)
    if lengths == 0:
        return 0
    return u @ v / lengths
# u @ v / lengths => u @ v | dot product alone | That is the dot product, which grows with length
# u @ v / lengths => u * v / lengths | product not summed | u * v gives a number per entry
# u @ v / lengths => abs(u @ v) / lengths | sign lost | The sign is lost
# u @ v / lengths => u @ v / np.linalg.norm(u) * np.linalg.norm(v) | no brackets | a / b * c multiplies by c. Put the product of the two
# norm(u) * np => norm(u) + np | lengths added | You add the two lengths
# lengths == 0 => False | no zero check | A vector of zeros has length 0, so you divide 0 by 0. Return
# lengths == 0 => u.sum() == 0 or v.sum() == 0 | a zero sum taken for a zero vector | You take a vector whose entries add up to 0 for all zeros
# lengths == 0 => u.all() == 0 or v.all() == 0 | any zero taken for all zeros | You take a vector with one 0 in it for all zeros
# lengths == 0 => not u.any() | only u checked | A vector of zeros has length 0, so you divide 0 by 0. Return
# lengths == 0 => u == 0 or v == 0 | truth of an array | ValueError


def my_cosine(u, v):
    dot = sum(a * b for a, b in zip(u, v))
    uu, vv = sum(a * a for a in u), sum(b * b for b in v)
    return dot / math.sqrt(uu * vv) if uu and vv else 0.0
# math.sqrt(uu * vv) => (uu * vv) | no square root | You divide by the squared lengths
# uu and vv => uu or vv | zero only if both are | A vector of zeros has length 0, so you divide 0 by 0. Return


def my_cosine(u, v):
    return 1 - distance.cosine(u, v) if u.any() and v.any() else 0
# 1 - distance => distance | distance for similarity | That is the cosine distance, 1 − cosine


def my_cosine(u, v):
    return np.dot(u, v) / (np.linalg.norm(u) * np.linalg.norm(v) + 1e-12)


def my_ppmi(counts):
    P = counts / counts.sum()
    chance = P.sum(axis=1, keepdims=True) * P.sum(axis=0, keepdims=True)
    with np.errstate(divide="ignore"):
        return np.maximum(np.log2(P / chance), 0)
# log2 => log | nats | You used the natural logarithm
# log2 => log10 | base 10 | Your logs are to base 10
# np.maximum(np.log2(P / chance), 0) => np.log2(P / chance) | not clipped | That is PMI
# np.maximum(np.log2(P / chance), 0) => np.where(P > 0, np.log2(P / chance), 0) | negatives kept | Empty cells are 0, but pairs that are rarer than chance
# np.log2(P / chance) => P / chance | no log | That is the ratio of seen to expected
# np.log2(P / chance) => P * np.log2(P / chance + 1e-99) | weighted by P | You weight each score by P(w, c), as mutual information does
# counts / counts.sum() => counts | counts for probabilities | Every score is 0, so your ratios are never above 1. Divide
# counts.sum() => counts.sum(axis=1, keepdims=True) | rows normalised first | Every score is 0, so your ratios are never above 1. Divide
# , keepdims=True => | margins not made a table | The rows' and columns' totals are multiplied entry by entry
# P.sum(axis=0, keepdims=True) => 1 | no context margin | Every score is 0, so your ratios are never above 1. Divide
# counts / counts.sum() => (counts + 1) / (counts + 1).sum() | add-one smoothing | You smooth the counts


def my_ppmi(counts):
    out = np.zeros(counts.shape)
    for i, row in enumerate(counts):
        for j, n in enumerate(row):
            if n:
                out[i, j] = max(0, math.log2(n * counts.sum() / sum(row) / sum(counts[:, j])))
    return out
# np.zeros(counts.shape) => np.zeros_like(counts) | truncated to integers | Your array holds integers, which cuts off fractions
# if n: => if True: | log of zero | An empty cell has no log
# counts[:, j] => counts[j] | row total for the column's | You use the rows' totals for the contexts too


def my_ppmi(counts):
    ratio = counts * counts.sum() / np.outer(counts.sum(1), counts.sum(0))
    return np.log2(np.clip(ratio, 1, None)).tolist()
# counts.sum(1), counts.sum(0) => counts.sum(0), counts.sum(1) | margins swapped | The two totals are swapped
