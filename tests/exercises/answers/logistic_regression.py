import math

import numpy as np
import scipy.special

from lecture_lib.probability import sigmoid


def my_logistic_gradient(w, x, y):
    return x * (sigmoid(w @ x) - y)
# sigmoid(w @ x) - y => y - sigmoid(w @ x) | the sign | That is x (y − P), the log-likelihood's gradient
# w @ x => w * x | no dot product | w * x gives a number per word
# sigmoid => | no sigmoid | You use the score in place of the probability
# x * ( => ( | only the error | That is the error P − y alone
# x * ( => w * ( | w for x | You multiply the error by the weights
# (sigmoid(w @ x) - y) => sigmoid(w @ x) - y | no brackets | P − y needs brackets, so that x multiplies the whole error
# sigmoid(w @ x) => int(w @ x > 0) | a hard prediction | You round P to 0 or 1, as a perceptron does
# - y) => - y) * sigmoid(w @ x) * sigmoid(-w @ x) | the gradient of the squared error | The sigmoid's slope P (1 − P) does not belong
# sigmoid(w @ x) - y => sigmoid(w @ x - y) | y inside the sigmoid | The label is inside the sigmoid

def my_logistic_gradient(w, x, y):
    p = 1 / (1 + math.exp(-sum(a * b for a, b in zip(w, x))))
    return [v * (p - y) for v in x]
# exp(-sum => exp(sum | the sigmoid is backwards | Your sigmoid is mirrored

def my_logistic_gradient(w, x, y):
    sign = 2 * y - 1
    return -sign * scipy.special.expit(-sign * np.dot(w, x)) * x

def my_sgd_epoch(w, X, y, learning_rate):
    for x, label in zip(X, y):
        w = w - learning_rate * x * (sigmoid(w @ x) - label)
    return w
# w = w - => w = w + | uphill | You step up the gradient, which raises the loss
# return w =>     return w | returns inside the loop | inside the loop
# w = w - => w -= | changes its argument | changes its argument
# learning_rate * => | no learning rate | The learning rate is missing
# - label) => - label) / len(y) | divides by n | You divide each step by the number of examples
# sigmoid => | no sigmoid | You use the score in place of the probability
# w @ x => w * x | no dot product | w * x gives a number per word
# for x, => w = np.zeros(len(w))\n    for x, | starts from zeros | You start from zeros
# w = w - => new = w - && return w => return new | keeps only the last step | Only the last example moves the weights
# * x * => * | no features | Every weight makes the same move

def my_sgd_epoch(w, X, y, learning_rate):
    w = list(w)
    for i in range(len(X)):
        error = 1 / (1 + math.exp(-sum(a * b for a, b in zip(w, X[i])))) - y[i]
        for j in range(len(w)):
            w[j] -= learning_rate * error * X[i][j]
    return w
# * X[i][j] => * (X[i][j] != 0) | treats features as 0 or 1 | You treat every feature as 0 or 1. Multiply by its value

def my_sgd_epoch(w, X, y, learning_rate):
    if len(y) == 0:
        return w
    step = learning_rate * (scipy.special.expit(X[0].dot(w)) - y[0]) * X[0]
    return my_sgd_epoch(w - step, X[1:], y[1:], learning_rate)

def my_sgd_epoch(w, X, y, learning_rate):  # one batch step | Every P comes from the starting weights
    return w - learning_rate * (sigmoid(X @ w) - y) @ X
# @ X => @ X / len(y) | one averaged batch step | That is one full-batch step on the mean gradient
