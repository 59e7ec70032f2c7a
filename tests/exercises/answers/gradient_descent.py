import math

import numpy as np
import scipy.stats


def my_negative_log_likelihood(y_true, p):
    return -np.mean(np.log(np.where(y_true == 1, p, 1 - p)))
# np.mean => np.sum | a sum | That is the sum
# -np.mean => np.mean | no minus | That is the log-likelihood, which we want high
# np.log => np.log2 | base 2 | That is in bits
# p, 1 - p => 1 - p, p | the labels are swapped | The labels are the wrong way round
# np.where(y_true == 1, p, 1 - p) => p | ignores the labels | You take log p for every item
# np.mean(np.log => np.log(np.mean | the log of the mean | You take the log of the mean
# np.mean(np.log => np.log(np.prod && p))) => p))) / len(p) | the product underflows | A product of many probabilities underflows to 0. Take logs
# np.mean => | no mean | Those are the items' own losses
# np.log => | no log | The log is missing

def my_negative_log_likelihood(y_true, p):
    total = 0
    for y, q in zip(y_true, p):
        total -= y * math.log(q) + (1 - y) * math.log(1 - q)
    return total / len(p)
# + (1 - y) * math.log(1 - q) => | only the positives | Items labelled 0 add nothing to your loss
# math.log(1 - q) => (1 - math.log(q)) | 1 - log p | For a label of 0 you take 1 − log p. It is log(1 − p)
# + (1 - y) => - (1 - y) | the minus reaches only one term | The minus sign reaches only one of the two terms

def my_negative_log_likelihood(y_true, p):
    return -scipy.stats.bernoulli.logpmf(y_true, p).mean()

def my_gradient_step(weights, gradient, learning_rate):
    return weights - learning_rate * gradient(weights)
# weights - => weights + | uphill | You step with the gradient, which is uphill
# gradient(weights) => gradient | never calls the gradient | gradient is a function
# learning_rate * => | no learning rate | The learning rate is unused
# weights - => - | only the step | That is the move alone
# weights - learning_rate * gradient(weights) => learning_rate * (weights - gradient(weights)) | scales the weights too | The learning rate scales only the gradient, not the weights
# gradient(weights) => gradient(weights) * weights | multiplies by the weights | You multiply the slopes by the weights
# gradient(weights) => gradient(weights).mean() | one slope for all | Every weight makes the same move

def my_gradient_step(weights, gradient, learning_rate):
    return [w - learning_rate * g for w, g in zip(weights, gradient(weights))]

def my_gradient_step(weights, gradient, learning_rate):
    new = np.array(weights, dtype=float)
    for j in range(len(new)):
        new[j] -= learning_rate * gradient(weights)[j]
    return new
# gradient(weights) => gradient(new) | the gradient at half-updated weights | You take the gradient again after moving some of the weights
# np.array(weights, dtype=float) => weights | changes its argument | You take the gradient again after moving some of the weights

def my_adagrad_step(weights, g, G, learning_rate):
    total = G + g**2
    return weights - learning_rate * g / (np.sqrt(total) + 1e-8), total
# np.sqrt(total) => np.sqrt(G) | steps with the old G | You divide by the old G. Add this step's g² to it first
# np.sqrt(total) => total | no root | The square root is missing
# + 1e-8 => | 0 / 0 | A weight that has never had a gradient gives 0 / 0. Divide
# G + g**2 => g**2 | forgets the past | You replace G, so the past is forgotten
# g**2 => g | no square | You do not add the square of g. G grows by g**2
# g**2 => g @ g | one total for all weights | You add up g² over all the weights
# , total => , G | returns the old G | You return the old G. Return the total that includes this
# , total => | only the weights | Those are the right weights
# return weights => return total, weights && 1e-8), total => 1e-8) | the pair is reversed | The right values, in reverse order
# weights - => weights + | uphill | You step with the gradient, which is uphill
# (np.sqrt(total) + 1e-8) => np.sqrt(total) + 1e-8 | the 1e-8 is outside the fraction | A weight that has never had a gradient gives 0 / 0. Divide
# total = G + g**2 => G += g**2\n    total = G | changes G | changes its argument

def my_adagrad_step(weights, g, G, learning_rate):
    totals = [t + s * s for t, s in zip(G, g)]
    return [[w - learning_rate * s / (math.sqrt(t) + 10**-8) for w, s, t in zip(weights, g, totals)], totals]

def my_adagrad_step(weights, g, G, learning_rate):
    G = np.add(G, np.square(g))
    rates = learning_rate / (G**0.5 + 1e-8)
    return np.stack([weights - rates * g, G])
