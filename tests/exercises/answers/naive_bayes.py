import math
from collections import Counter

import numpy as np
import scipy.stats


def my_coin_log_likelihood(tosses, p):
    heads, tails = tosses.count("H"), tosses.count("T")
    return heads * np.log(p) + tails * np.log(1 - p)
# heads * np.log(p) + tails * np.log(1 - p) => np.log(p**heads * (1 - p) ** tails) | the product underflows | ?
# heads * np.log(p) + tails * np.log(1 - p) => p**heads * (1 - p) ** tails | no log | ?
# + tails * np.log(1 - p) => | only the heads | ?
# heads, tails = => tails, heads = | heads and tails are swapped | ?
# np.log => np.log10 | base 10 | ?
# + tails => * tails | multiplies the logs | ?
# np.log(1 - p) => (1 - np.log(p)) | 1 - log p | ?
# np.log => | adds probabilities | ?

def my_coin_log_likelihood(tosses, p):
    return sum(math.log(p if toss == "H" else 1 - p) for toss in tosses)
# return sum => return -sum | negated | ?
# in tosses) => in tosses) / len(tosses) | a mean | ?
# "H" => "h" | looks for a small h | ?

def my_coin_log_likelihood(tosses, p):
    return scipy.stats.bernoulli.logpmf([toss == "H" for toss in tosses], p).sum()

def my_coin_log_likelihood(tosses, p):  # any order | ?
    return scipy.stats.binom.logpmf(Counter(tosses)["H"], len(tosses), p)

def my_naive_bayes_scores(counts, prior, word_probabilities):
    return np.log(prior) + np.log(word_probabilities) @ counts
# np.log(prior) + => | no prior | ?
# np.log(prior) => prior | no log of the prior | ?
# + => * | multiplies by the log prior | ?
# @ counts => @ (counts > 0) | each word once | ?
# np.log(word_probabilities) @ counts => np.log(word_probabilities @ counts) | the log of a sum | ?
# np.log(word_probabilities) @ counts => np.log(np.prod(word_probabilities**counts, axis=1)) | underflows | ?
# np.log(word_probabilities) @ counts => np.sum(np.log(word_probabilities) * counts) | sums over classes too | ?
# np.log(word_probabilities) @ counts => np.log(word_probabilities).sum(axis=1) | ignores the counts | ?
# np.log(word_probabilities) => word_probabilities | no log of the words | ?
# np.log(word_probabilities) @ counts => counts @ np.log(word_probabilities) | the wrong way round | ?

def my_naive_bayes_scores(counts, prior, word_probabilities):
    scores = []
    for p, row in zip(prior, word_probabilities):
        scores.append(math.log(p) + sum(n * math.log(q) for n, q in zip(counts, row) if n))
    return scores
# n * math.log(q) => math.log(n * q) | the count is inside the log | ?
# return scores => return np.argmax(scores) | the best class | ?

def my_naive_bayes_scores(counts, prior, word_probabilities):
    words = np.repeat(np.arange(len(counts)), counts.astype(int))
    return np.log(np.c_[prior, word_probabilities[:, words]]).sum(axis=1)
