import math

import numpy as np


def my_average_precision(relevance, n_relevant):
    hits = total = 0
    for rank, relevant in enumerate(relevance, 1):
        if relevant:
            hits += 1
            total += hits / rank
    return total / n_relevant
# / n_relevant => / hits | divides by those found | ?
# / n_relevant => / len(relevance) | divides by the length | ?
# relevance, 1) => relevance) | ranks from 0 | ?
# hits / rank => 1 / rank | reciprocal ranks | ?
#     total += => total += | a precision at every rank | ?
# / n_relevant => | no division | ?
# hits / rank => (hits - 1) / rank | counts the hit too late | ?
# hits / rank => hits / n_relevant | recall for precision | ?
# total += => total = | keeps only the last | ?

def my_average_precision(relevance, n_relevant):
    return (np.cumsum(relevance) / np.arange(1, len(relevance) + 1)) @ relevance / n_relevant

def my_average_precision(relevance, n_relevant):
    return sum(relevance[: i + 1].mean() for i in np.flatnonzero(relevance)) / n_relevant
# i + 1 => i | the slice stops short | ?

def my_ndcg(relevance, k):
    def dcg(grades):
        return sum(g / math.log2(i + 2) for i, g in enumerate(grades[:k]))
    return dcg(relevance) / dcg(sorted(relevance, reverse=True))
# sorted(relevance, => sorted(relevance[:k], | cuts before sorting | ?
# , reverse=True => | the ideal is worst first | ?
# i + 2 => i + 1 | log of 1 | ?
# i + 2 => i + 3 | adds one twice | ?
# math.log2(i + 2) => (i + 1) | divides by the rank | ?
# g / => (2**g - 1) / | exponential gain | ?
# grades[:k] => grades | ignores k | ?
# grades[:k] => grades[: k + 1] | one too many | ?
# / dcg(sorted(relevance, reverse=True)) => | not normalised | ?
# log2 => log | right

def my_ndcg(relevance, k):
    k = min(k, len(relevance))
    discounts = 1 / np.log2(np.arange(2, k + 2))
    return relevance[:k] @ discounts / (np.sort(relevance)[::-1][:k] @ discounts)
# min(k, len(relevance)) => k | k beyond the list | ?
# np.sort(relevance)[::-1][:k] @ discounts => np.sort(relevance)[::-1] @ (1 / np.log2(np.arange(len(relevance)) + 2)) | the ideal is not cut | ?

def my_ndcg(relevance, k):
    left, found, best = list(relevance), 0, 0
    for rank in range(1, min(k, len(left)) + 1):
        found += relevance[rank - 1] / math.log(rank + 1, 2)
        best += left.pop(left.index(max(left))) / math.log(rank + 1, 2)
    return found / best

def my_ndcg(relevance, k):  # sorts the ranking itself | ?
    ideal = relevance
    ideal[::-1].sort()
    dcg = lambda grades: sum(g / np.log2(i + 2) for i, g in enumerate(grades[:k]))
    return dcg(relevance) / dcg(ideal)
