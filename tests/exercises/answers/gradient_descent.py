import math

import numpy as np
import scipy.stats


def my_negative_log_likelihood(y_true, p):
    return -np.mean(np.log(np.where(y_true == 1, p, 1 - p)))
# np.mean => np.sum | a sum | ?
# -np.mean => np.mean | no minus | ?
# np.log => np.log2 | base 2 | ?
# p, 1 - p => 1 - p, p | the labels are swapped | ?
# np.where(y_true == 1, p, 1 - p) => p | ignores the labels | ?
# np.mean(np.log => np.log(np.mean | the log of the mean | ?
# np.mean(np.log => np.log(np.prod && p))) => p))) / len(p) | the product underflows | ?
# np.mean => | no mean | ?
# np.log => | no log | ?

def my_negative_log_likelihood(y_true, p):
    total = 0
    for y, q in zip(y_true, p):
        total -= y * math.log(q) + (1 - y) * math.log(1 - q)
    return total / len(p)
# + (1 - y) * math.log(1 - q) => | only the positives | ?
# math.log(1 - q) => (1 - math.log(q)) | 1 - log p | ?
# + (1 - y) => - (1 - y) | the minus reaches only one term | ?

def my_negative_log_likelihood(y_true, p):
    return -scipy.stats.bernoulli.logpmf(y_true, p).mean()

def my_gradient_step(weights, gradient, learning_rate):
    return weights - learning_rate * gradient(weights)
# weights - => weights + | uphill | ?
# gradient(weights) => gradient | never calls the gradient | ?
# learning_rate * => | no learning rate | ?
# weights - => - | only the step | ?
# weights - learning_rate * gradient(weights) => learning_rate * (weights - gradient(weights)) | scales the weights too | ?
# gradient(weights) => gradient(weights) * weights | multiplies by the weights | ?
# gradient(weights) => gradient(weights).mean() | one slope for all | ?

def my_gradient_step(weights, gradient, learning_rate):
    return [w - learning_rate * g for w, g in zip(weights, gradient(weights))]

def my_gradient_step(weights, gradient, learning_rate):
    new = np.array(weights, dtype=float)
    for j in range(len(new)):
        new[j] -= learning_rate * gradient(weights)[j]
    return new
# gradient(weights) => gradient(new) | the gradient at half-updated weights | ?
# np.array(weights, dtype=float) => weights | changes its argument | ?

def my_adagrad_step(weights, g, G, learning_rate):
    total = G + g**2
    return weights - learning_rate * g / (np.sqrt(total) + 1e-8), total
# np.sqrt(total) => np.sqrt(G) | steps with the old G | ?
# np.sqrt(total) => total | no root | ?
# + 1e-8 => | 0 / 0 | ?
# G + g**2 => g**2 | forgets the past | ?
# g**2 => g | no square | ?
# g**2 => g @ g | one total for all weights | ?
# , total => , G | returns the old G | ?
# , total => | only the weights | ?
# return weights => return total, weights && 1e-8), total => 1e-8) | the pair is reversed | ?
# weights - => weights + | uphill | ?
# (np.sqrt(total) + 1e-8) => np.sqrt(total) + 1e-8 | the 1e-8 is outside the fraction | ?
# total = G + g**2 => G += g**2\n    total = G | changes G | ?

def my_adagrad_step(weights, g, G, learning_rate):
    totals = [t + s * s for t, s in zip(G, g)]
    return [[w - learning_rate * s / (math.sqrt(t) + 10**-8) for w, s, t in zip(weights, g, totals)], totals]

def my_adagrad_step(weights, g, G, learning_rate):
    G = np.add(G, np.square(g))
    rates = learning_rate / (G**0.5 + 1e-8)
    return np.stack([weights - rates * g, G])
