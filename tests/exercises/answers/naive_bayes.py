import math
from collections import Counter

import numpy as np
import scipy.stats


def my_coin_log_likelihood(tosses, p):
    heads, tails = tosses.count("H"), tosses.count("T")
    return heads * np.log(p) + tails * np.log(1 - p)
# heads * np.log(p) + tails * np.log(1 - p) => np.log(p**heads * (1 - p) ** tails) | the product underflows | You multiply first, and a long product underflows to 0. Add
# heads * np.log(p) + tails * np.log(1 - p) => p**heads * (1 - p) ** tails | no log | That is the likelihood itself
# + tails * np.log(1 - p) => | only the heads | The tails are missing
# heads, tails = => tails, heads = | heads and tails are swapped | Heads and tails are swapped
# np.log => np.log10 | base 10 | You use logs to base 10
# + tails => * tails | multiplies the logs | You multiply the logs
# np.log(1 - p) => (1 - np.log(p)) | 1 - log p | A tail adds 1 − log p in your sum
# np.log => | adds probabilities | You add the probabilities themselves

def my_coin_log_likelihood(tosses, p):
    return sum(math.log(p if toss == "H" else 1 - p) for toss in tosses)
# return sum => return -sum | negated | That is the loss, the negative log-likelihood
# in tosses) => in tosses) / len(tosses) | a mean | That is the mean for one toss
# "H" => "h" | looks for a small h | Every toss is taken for a tail

def my_coin_log_likelihood(tosses, p):
    return scipy.stats.bernoulli.logpmf([toss == "H" for toss in tosses], p).sum()

def my_coin_log_likelihood(tosses, p):  # any order | That is the chance of so many heads in any order
    return scipy.stats.binom.logpmf(Counter(tosses)["H"], len(tosses), p)

def my_naive_bayes_scores(counts, prior, word_probabilities):
    return np.log(prior) + np.log(word_probabilities) @ counts
# np.log(prior) + => | no prior | The prior is missing
# np.log(prior) => prior | no log of the prior | You add the prior itself
# + => * | multiplies by the log prior | You multiply by the prior or its log
# @ counts => @ (counts > 0) | each word once | You count each word once
# np.log(word_probabilities) @ counts => np.log(word_probabilities @ counts) | the log of a sum | You take the log of a sum
# np.log(word_probabilities) @ counts => np.log(np.prod(word_probabilities**counts, axis=1)) | underflows | You multiply first, and a long product underflows to 0. Add
# np.log(word_probabilities) @ counts => np.sum(np.log(word_probabilities) * counts) | sums over classes too | You add the words up over all the classes together
# np.log(word_probabilities) @ counts => np.log(word_probabilities).sum(axis=1) | ignores the counts | The counts are not used
# np.log(word_probabilities) => word_probabilities | no log of the words | You add the words' probabilities themselves
# np.log(word_probabilities) @ counts => counts @ np.log(word_probabilities) | the wrong way round | two sides of @ are swapped

def my_naive_bayes_scores(counts, prior, word_probabilities):
    scores = []
    for p, row in zip(prior, word_probabilities):
        scores.append(math.log(p) + sum(n * math.log(q) for n, q in zip(counts, row) if n))
    return scores
# n * math.log(q) => math.log(n * q) | the count is inside the log | The count is inside the log
# return scores => return np.argmax(scores) | the best class | That is the winner alone

def my_naive_bayes_scores(counts, prior, word_probabilities):
    words = np.repeat(np.arange(len(counts)), counts.astype(int))
    return np.log(np.c_[prior, word_probabilities[:, words]]).sum(axis=1)
