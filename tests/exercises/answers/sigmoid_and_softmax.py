import math

import numpy as np
import scipy.special


def my_sigmoid(z):
    return 1 / (1 + np.exp(-z))
# -z => z | the minus sign is lost | The minus sign is missing, so your curve falls
# 1 + => 1 - | a minus for the plus | The bottom of the fraction is 1 plus e^−z, and you subtract
# (1 + np.exp(-z)) => 1 + np.exp(-z) | no brackets | That is 1 + e^−z, the bottom of the fraction
# np.exp => math.exp | math.exp of an array | TypeError
# np.exp(-z) => 2.72 ** -z | e is rounded | Your e is rounded
# 1 / (1 + np.exp(-z)) => 1 + np.exp(-z) | only the bottom | That is 1 + e^−z, the bottom of the fraction
# np.exp(-z) => np.e ^ -z | ^ for a power | TypeError

def my_sigmoid(z):
    return scipy.special.expit(z)

def my_sigmoid(z):
    return [1 / (1 + math.exp(-v)) if v >= 0 else math.exp(v) / (1 + math.exp(v)) for v in z]
# v >= 0 => True | math.exp overflows | math.exp raises an error on a large power

def my_sigmoid(z):  # inf / inf for a large score | e^z / (1 + e^z) overflows to inf / inf for a large z. Use 1
    return np.exp(z) / (1 + np.exp(z))

def my_sigmoid(z):  # an if on a whole array | ValueError
    if z >= 0:
        return 1 / (1 + np.exp(-z))
    return np.exp(z) / (1 + np.exp(z))

def my_softmax(scores):
    powers = np.exp(scores - np.max(scores))
    return powers / powers.sum()
# scores - np.max(scores) => scores | no shift | The formula is right, but e^z overflows for large scores
# np.max => np.min | shifts by the smallest | Far-apart scores still overflow
# np.max => np.mean | shifts by the mean | Far-apart scores still overflow
# scores - np.max => scores / np.max | divides by the largest | You divide by the largest score, which changes the gaps
# powers.sum() => np.exp(scores).sum() | shifts only the top | You shift the scores above the line but not below it
# / powers.sum() => | not normalised | These do not add up to 1. Divide the powers by their sum
# scores - np.max(scores) => np.clip(scores, -500, 500) | clips the scores | Clipping makes different large scores equal
# np.max(scores) => np.abs(scores).max() | shifts by the largest size | When every score is far below 0, all your powers are 0.
# np.max => np.argmax | shifts by a position | The formula is right, but e^z overflows for large scores
# powers = np.exp(scores - np.max(scores)) => scores -= scores.max()\n    powers = np.exp(scores) | changes its argument | changes its argument

def my_softmax(scores):
    return np.exp(scores - scipy.special.logsumexp(scores))
# np.exp => | log-probabilities | Those are the logs of the probabilities

def my_softmax(scores):
    top = max(scores)
    powers = [math.exp(s - top) for s in scores]
    return [p / sum(powers) for p in powers]
# max(scores) => max(0, *scores) | the search for the largest starts at 0 | When every score is far below 0, all your powers are 0.

def my_sigmoid(z):  # append result assigned | append works in place
    out = []
    for v in z:
        if v >= 0:
            out = out.append(1 / (1 + math.exp(-v)))
        else:
            out.append(math.exp(v) / (1 + math.exp(v)))
    return np.array(out)
