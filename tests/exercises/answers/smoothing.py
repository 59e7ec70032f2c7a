from collections import Counter

import numpy as np


def my_add_k(counts, k):
    return (counts + k) / (counts.sum() + k * len(counts))
# k * len(counts) => k | adds k once below | ?
# k * len(counts) => len(counts) | adds V below | ?
# + k * len(counts) => | adds nothing below | ?
# len(counts) => np.count_nonzero(counts) | V is the words seen | ?
# counts + k => counts + 1 && k * len => len | always add-one | ?
# (counts + k) => counts + k | no brackets | ?
# / (counts.sum() + k * len(counts)) => | counts | ?
# counts + k => counts | adds nothing above | ?

def my_add_k(counts, k):
    more = [c + k for c in counts]
    return [c / sum(more) for c in more]
# c + k for => c or k for | only the zeros get k | ?

def my_add_k(counts, k):
    more = counts.astype(float)
    more += k
    return more / np.linalg.norm(more, 1)
# .astype(float) => .copy() | adds a float to an array of integers | ?

def my_interpolate(counts, weights):
    return weights @ (counts / counts.sum(axis=1, keepdims=True))
# axis=1 => axis=0 | normalises the columns | ?
# , keepdims=True => | no keepdims | ?
# axis=1, keepdims=True => | divides by the grand total | ?
# / counts.sum(axis=1, keepdims=True) => | mixes the counts | ?
# weights @ => weights[::-1] @ | the weights are reversed | ?
# weights @ => weights[:, None] * | the rows are not added | ?
# return => counts = counts + 1\n    return | add-one | ?

def my_interpolate(counts, weights):
    mixed = [0] * len(counts[0])
    for row, weight in zip(counts, weights):
        for j, count in enumerate(row):
            mixed[j] += weight * count / sum(row)
    return mixed
# += => = | keeps the last row | ?
# weight * count => count / len(weights) | equal weights | ?
# / sum(row) => / sum(row) / len(weights) | divides by the rows too | ?

def my_interpolate(counts, weights):
    return np.average([row / row.sum() for row in counts], axis=0, weights=weights)

def my_interpolate(counts, weights):  # mixes, then normalises | ?
    mixed = weights @ counts
    return mixed / mixed.sum()

def my_continuation_probability(bigrams, word):
    kinds = set(bigrams)
    return sum(b == word for a, b in kinds) / len(kinds)
# set(bigrams) => bigrams | counts tokens | ?
# len(kinds) => len(bigrams) | tokens below | ?
# in kinds => in bigrams | tokens above | ?
# b == word => a == word | the words that follow | ?
# / len(kinds) => | a count | ?
# len(kinds) => len({a for a, b in kinds}) | divides by the contexts | ?
# len(kinds) => len({b for a, b in kinds}) | divides by the words | ?
# b == word => word in (a, b) | either place | ?

def my_continuation_probability(bigrams, word):
    before = {}
    for previous, following in bigrams:
        before.setdefault(following, set()).add(previous)
    return len(before.get(word, ())) / sum(map(len, before.values()))
# before.get(word, ()) => before[word] | an unseen word raises | ?

def my_continuation_probability(bigrams, word):
    return np.mean(np.unique(np.array(bigrams), axis=0)[:, 1] == word)
