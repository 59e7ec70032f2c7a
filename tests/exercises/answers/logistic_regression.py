import math

import numpy as np
import scipy.special

from lecture_lib.probability import sigmoid


def my_logistic_gradient(w, x, y):
    return x * (sigmoid(w @ x) - y)
# sigmoid(w @ x) - y => y - sigmoid(w @ x) | the sign | ?
# w @ x => w * x | no dot product | ?
# sigmoid => | no sigmoid | ?
# x * ( => ( | only the error | ?
# x * ( => w * ( | w for x | ?
# (sigmoid(w @ x) - y) => sigmoid(w @ x) - y | no brackets | ?
# sigmoid(w @ x) => int(w @ x > 0) | a hard prediction | ?
# - y) => - y) * sigmoid(w @ x) * sigmoid(-w @ x) | the gradient of the squared error | ?
# sigmoid(w @ x) - y => sigmoid(w @ x - y) | y inside the sigmoid | ?

def my_logistic_gradient(w, x, y):
    p = 1 / (1 + math.exp(-sum(a * b for a, b in zip(w, x))))
    return [v * (p - y) for v in x]
# exp(-sum => exp(sum | the sigmoid is backwards | ?

def my_logistic_gradient(w, x, y):
    sign = 2 * y - 1
    return -sign * scipy.special.expit(-sign * np.dot(w, x)) * x

def my_sgd_epoch(w, X, y, learning_rate):
    for x, label in zip(X, y):
        w = w - learning_rate * x * (sigmoid(w @ x) - label)
    return w
# w = w - => w = w + | uphill | ?
# return w =>     return w | returns inside the loop | ?
# w = w - => w -= | changes its argument | ?
# learning_rate * => | no learning rate | ?
# - label) => - label) / len(y) | divides by n | ?
# sigmoid => | no sigmoid | ?
# w @ x => w * x | no dot product | ?
# for x, => w = np.zeros(len(w))\n    for x, | starts from zeros | ?
# w = w - => new = w - && return w => return new | keeps only the last step | ?
# * x * => * | no features | ?

def my_sgd_epoch(w, X, y, learning_rate):
    w = list(w)
    for i in range(len(X)):
        error = 1 / (1 + math.exp(-sum(a * b for a, b in zip(w, X[i])))) - y[i]
        for j in range(len(w)):
            w[j] -= learning_rate * error * X[i][j]
    return w
# * X[i][j] => * (X[i][j] != 0) | treats features as 0 or 1 | ?

def my_sgd_epoch(w, X, y, learning_rate):
    if len(y) == 0:
        return w
    step = learning_rate * (scipy.special.expit(X[0].dot(w)) - y[0]) * X[0]
    return my_sgd_epoch(w - step, X[1:], y[1:], learning_rate)

def my_sgd_epoch(w, X, y, learning_rate):  # one batch step | ?
    return w - learning_rate * (sigmoid(X @ w) - y) @ X
# @ X => @ X / len(y) | one averaged batch step | ?
