import math

import numpy as np
import scipy.special


def my_sigmoid(z):
    return 1 / (1 + np.exp(-z))
# -z => z | the minus sign is lost | ?
# 1 + => 1 - | a minus for the plus | ?
# (1 + np.exp(-z)) => 1 + np.exp(-z) | no brackets | ?
# np.exp => math.exp | math.exp of an array | ?
# np.exp(-z) => 2.72 ** -z | e is rounded | ?
# 1 / (1 + np.exp(-z)) => 1 + np.exp(-z) | only the bottom | ?
# np.exp(-z) => np.e ^ -z | ^ for a power | ?

def my_sigmoid(z):
    return scipy.special.expit(z)

def my_sigmoid(z):
    return [1 / (1 + math.exp(-v)) if v >= 0 else math.exp(v) / (1 + math.exp(v)) for v in z]
# v >= 0 => True | math.exp overflows | ?

def my_sigmoid(z):  # inf / inf for a large score | ?
    return np.exp(z) / (1 + np.exp(z))

def my_sigmoid(z):  # an if on a whole array | ?
    if z >= 0:
        return 1 / (1 + np.exp(-z))
    return np.exp(z) / (1 + np.exp(z))

def my_softmax(scores):
    powers = np.exp(scores - np.max(scores))
    return powers / powers.sum()
# scores - np.max(scores) => scores | no shift | ?
# np.max => np.min | shifts by the smallest | ?
# np.max => np.mean | shifts by the mean | ?
# scores - np.max => scores / np.max | divides by the largest | ?
# powers.sum() => np.exp(scores).sum() | shifts only the top | ?
# / powers.sum() => | not normalised | ?
# scores - np.max(scores) => np.clip(scores, -500, 500) | clips the scores | ?
# np.max(scores) => np.abs(scores).max() | shifts by the largest size | ?
# np.max => np.argmax | shifts by a position | ?
# powers = np.exp(scores - np.max(scores)) => scores -= scores.max()\n    powers = np.exp(scores) | changes its argument | ?

def my_softmax(scores):
    return np.exp(scores - scipy.special.logsumexp(scores))
# np.exp => | log-probabilities | ?

def my_softmax(scores):
    top = max(scores)
    powers = [math.exp(s - top) for s in scores]
    return [p / sum(powers) for p in powers]
# max(scores) => max(0, *scores) | the search for the largest starts at 0 | ?
