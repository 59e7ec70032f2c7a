from collections import Counter

import numpy as np


def my_add_k(counts, k):
    return (counts + k) / (counts.sum() + k * len(counts))
# k * len(counts) => k | adds k once below | The total grows by k for every word in the vocabulary, not
# k * len(counts) => len(counts) | adds V below | The total grows by k × V, not by V. The two agree only when
# + k * len(counts) => | adds nothing below | That sums to more than 1. What you add to the counts must be
# len(counts) => np.count_nonzero(counts) | V is the words seen | V is the whole vocabulary, not just the words seen after
# counts + k => counts + 1 && k * len => len | always add-one | You always add 1. Add the k that is passed in
# (counts + k) => counts + k | no brackets | Brackets are missing
# / (counts.sum() + k * len(counts)) => | counts | Those are the smoothed counts
# counts + k => counts | adds nothing above | k is added to the total but not to the counts

def my_add_k(counts, k):
    more = [c + k for c in counts]
    return [c / sum(more) for c in more]
# c + k for => c or k for | only the zeros get k | Only the unseen words get k. Every word does

def my_add_k(counts, k):
    more = counts.astype(float)
    more += k
    return more / np.linalg.norm(more, 1)
# .astype(float) => .copy() | adds a float to an array of integers | An array of integers cannot hold fractions

def my_interpolate(counts, weights):
    return weights @ (counts / counts.sum(axis=1, keepdims=True))
# axis=1 => axis=0 | normalises the columns | You make each column sum to 1. Each row is a distribution
# , keepdims=True => | no keepdims | The rows' totals are laid along the columns
# axis=1, keepdims=True => | divides by the grand total | You divide by the total of the whole table
# / counts.sum(axis=1, keepdims=True) => | mixes the counts | Those are mixed counts
# weights @ => weights[::-1] @ | the weights are reversed | The weights are back to front
# weights @ => weights[:, None] * | the rows are not added | Those are the weighted rows
# return => counts = counts + 1\n    return | add-one | You add one to the counts

def my_interpolate(counts, weights):
    mixed = [0] * len(counts[0])
    for row, weight in zip(counts, weights):
        for j, count in enumerate(row):
            mixed[j] += weight * count / sum(row)
    return mixed
# += => = | keeps the last row | Only the last row counts
# weight * count => count / len(weights) | equal weights | The weights are not used
# / sum(row) => / sum(row) / len(weights) | divides by the rows too | The weights already sum to 1, so add the weighted rows

def my_interpolate(counts, weights):
    return np.average([row / row.sum() for row in counts], axis=0, weights=weights)

def my_interpolate(counts, weights):  # mixes, then normalises | You mix the counts and then divide, so the unigram's large
    mixed = weights @ counts
    return mixed / mixed.sum()

def my_continuation_probability(bigrams, word):
    kinds = set(bigrams)
    return sum(b == word for a, b in kinds) / len(kinds)
# set(bigrams) => bigrams | counts tokens | That is the word's ordinary frequency
# len(kinds) => len(bigrams) | tokens below | Divide by the number of different bigrams, without repeats
# in kinds => in bigrams | tokens above | Repeats still count above the line
# b == word => a == word | the words that follow | You count the words that come after it
# / len(kinds) => | a count | That is the count of its contexts
# len(kinds) => len({a for a, b in kinds}) | divides by the contexts | You divide by a number of different words
# len(kinds) => len({b for a, b in kinds}) | divides by the words | You divide by a number of different words
# b == word => word in (a, b) | either place | You count the word in either place

def my_continuation_probability(bigrams, word):
    before = {}
    for previous, following in bigrams:
        before.setdefault(following, set()).add(previous)
    return len(before.get(word, ())) / sum(map(len, before.values()))
# before.get(word, ()) => before[word] | an unseen word raises | A word that ends no bigram breaks your function

def my_continuation_probability(bigrams, word):
    return np.mean(np.unique(np.array(bigrams), axis=0)[:, 1] == word)

def my_interpolate(counts, weights):  # zeros of rows | The index 0 should be 1
    mix = np.zeros(counts.shape[0])
    for row, w in zip(counts, weights):
        mix += w * row / sum(row)
    return mix
