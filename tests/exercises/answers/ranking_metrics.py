import math

import numpy as np


def my_average_precision(relevance, n_relevant):
    hits = total = 0
    for rank, relevant in enumerate(relevance, 1):
        if relevant:
            hits += 1
            total += hits / rank
    return total / n_relevant
# / n_relevant => / hits | divides by those found | You divide by the relevant results in the list
# / n_relevant => / len(relevance) | divides by the length | You divide by the length of the list
# relevance, 1) => relevance) | ranks from 0 | Your ranks start at 0. The top result has rank 1
# hits / rank => 1 / rank | reciprocal ranks | You add 1 / rank
#     total += => total += | a precision at every rank | You add the precision at every rank
# / n_relevant => | no division | That is the sum of the precisions
# hits / rank => (hits - 1) / rank | counts the hit too late | You count only the results above each rank
# hits / rank => hits / n_relevant | recall for precision | You add the recall at each relevant rank
# total += => total = | keeps only the last | Only the last precision is kept

def my_average_precision(relevance, n_relevant):
    return (np.cumsum(relevance) / np.arange(1, len(relevance) + 1)) @ relevance / n_relevant

def my_average_precision(relevance, n_relevant):
    return sum(relevance[: i + 1].mean() for i in np.flatnonzero(relevance)) / n_relevant
# i + 1 => i | the slice stops short | Your ranks start at 0. The top result has rank 1

def my_ndcg(relevance, k):
    def dcg(grades):
        return sum(g / math.log2(i + 2) for i, g in enumerate(grades[:k]))
    return dcg(relevance) / dcg(sorted(relevance, reverse=True))
# sorted(relevance, => sorted(relevance[:k], | cuts before sorting | You cut the list at k before sorting it
# , reverse=True => | the ideal is worst first | Your ideal order has the worst grades first
# i + 2 => i + 1 | log of 1 | The top result is divided by log2(1) = 0. The discount is
# i + 2 => i + 3 | adds one twice | Your discounts start one rank late
# math.log2(i + 2) => (i + 1) | divides by the rank | The log is missing from the discount, which is log2(rank +
# g / => (2**g - 1) / | exponential gain | That uses the gain 2^grade − 1. It is a common choice, but
# grades[:k] => grades | ignores k | You ignore k. Both sums stop after the top k results
# grades[:k] => grades[: k + 1] | one too many | You take one result too many
# / dcg(sorted(relevance, reverse=True)) => | not normalised | That is DCG
# log2 => log | right

def my_ndcg(relevance, k):
    k = min(k, len(relevance))
    discounts = 1 / np.log2(np.arange(2, k + 2))
    return relevance[:k] @ discounts / (np.sort(relevance)[::-1][:k] @ discounts)
# min(k, len(relevance)) => k | k beyond the list | k may be more than the length of the list
# np.sort(relevance)[::-1][:k] @ discounts => np.sort(relevance)[::-1] @ (1 / np.log2(np.arange(len(relevance)) + 2)) | the ideal is not cut | Your ideal DCG runs over the whole list

def my_ndcg(relevance, k):
    left, found, best = list(relevance), 0, 0
    for rank in range(1, min(k, len(left)) + 1):
        found += relevance[rank - 1] / math.log(rank + 1, 2)
        best += left.pop(left.index(max(left))) / math.log(rank + 1, 2)
    return found / best

def my_ndcg(relevance, k):  # sorts the ranking itself | You always get 1: the list and its ideal are in the same
    ideal = relevance
    ideal[::-1].sort()
    dcg = lambda grades: sum(g / np.log2(i + 2) for i, g in enumerate(grades[:k]))
    return dcg(relevance) / dcg(ideal)

def my_ndcg(relevance, k):  # list.sort None | use sorted
    def dcg(grades):
        return sum(g / math.log2(i + 2) for i, g in enumerate(grades[:k]))
    return dcg(relevance) / dcg(list(relevance).sort(reverse=True))
