"""Logistic regression's gradient, and one epoch of SGD."""

from typing import Any

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, slips


def _examples(rng: np.random.Generator) -> Cases:
    yield np.array([1.0, 0]), np.array([2.0, 0]), 1
    yield np.array([0.5, -1]), np.array([1.0, 3]), 0
    for size in range(3, 15):
        yield rng.normal(size=size).round(1) / 2, rng.integers(3, size=size) / 1, size % 2


@exercise(_examples)
def logistic_gradient(w: Floats, x: Floats, y: int) -> Any:
    """First the score, `w @ x`, then its sigmoid, P.

    The error P − y is one number. Each weight's share of it is its own feature's value.
    """
    p = 1 / (1 + np.exp(-w @ x))
    return x * (p - y)


slips("""
    That is x (y − P), the log-likelihood's gradient. The loss's is its negative.
        p - y => y - p
    You use the score in place of the probability. Take its sigmoid first.
        1 / (1 + np.exp(-w @ x)) => w @ x
    That is the error P − y alone. Multiply it by x: one entry per weight.
        x * ( => (
    w * x gives a number per word. The score is their sum, w @ x.
        w @ x => w * x
    Your sigmoid is mirrored. It is 1 / (1 + exp(−z)), with a minus sign.
        -w @ x => w @ x
    Your sigmoid lacks its brackets. It is 1 / (1 + exp(−z)).
        (1 + np.exp(-w @ x)) => 1 + np.exp(-w @ x)
    You round P to 0 or 1, as a perceptron does. Keep the probability.
        1 / (1 + np.exp(-w @ x)) => float(w @ x >= 0)
        1 / (1 + np.exp(-w @ x)) => float(w @ x > 0)
    You multiply the error by the weights. Multiply it by the features, x.
        x * ( => w * (
        x * ( => w * x * (
    P − y needs brackets, so that x multiplies the whole error.
        (p - y) => p - y
        x * (p - y) => p - y * x
    The label is not used. The error is P − y.
        p - y => p
    That is the gradient for one of the labels only. The error is P − y.
        p - y => p - 1
        p - y => 1 - p
        p - y => y * (p - 1)
    You add the label. The error is P − y.
        p - y => p + y
    The label is inside the sigmoid. Take the sigmoid of the score, and then subtract y.
        p - y => sigmoid(w @ x - y)
    You treat the labels as −1 and 1. Here they are 0 and 1, and the error is P − y.
        p - y => p - (2 * y - 1)
    The sigmoid's slope P (1 − P) does not belong: the log in the loss cancels it.
        p - y => (p - y) * p * (1 - p)
        p - y => 2 * (p - y) * p * (1 - p)
        p - y => p * (1 - p)
    The score leaves out the features or the weights. It is w @ x.
        w @ x => w.sum()
        w @ x => x.sum()
        w @ x => w
        w @ x => x
    You treat every feature as 0 or 1. Multiply by its value.
        x * ( => (x != 0) * (
    You divide by the number of features. This is one example, so there is nothing to average.
        (p - y) => (p - y) / len(x)
    You add the slopes up. Return one for each weight.
        x * ( => x.sum() * (
    Those are the weights after a step. Return the gradient itself.
        return x => return w - x
    That is the loss. Return its gradient, x (P − y).
        x * (p - y) => -np.log(p if y else 1 - p)
""")


def _training_sets(rng: np.random.Generator) -> Cases:
    yield np.zeros(2), np.array([[1.0, 0], [1, 1]]), np.array([1, 0]), 0.5
    for size in range(3, 13):
        X, y = rng.integers(3, size=(size, 3)) / 1, rng.integers(2, size=size)
        yield rng.normal(size=3).round(1), X, y, round(rng.uniform(0.1, 0.9), 1)


@exercise(_training_sets)
def sgd_epoch(w: Floats, X: Floats, y: Ints, learning_rate: float) -> Floats:
    """Loop with `for x, label in zip(X, y)`, and change w inside the loop.

    Each step is w ← w − η x (P − y), where P comes from the newest w.
    """
    for x, label in zip(X, y, strict=True):
        p = 1 / (1 + np.exp(-w @ x))
        w = w - learning_rate * x * (p - label)
    return w


slips("""
    You step up the gradient, which raises the loss. Subtract it.
        w = w - => w = w +
    Every P comes from the starting weights. In SGD each example sees the newest w.
        return w - learning_rate * (sigmoid(X @ w) - y) @ X
    That is one full-batch step on the mean gradient. SGD steps after each example.
        return w - learning_rate * (sigmoid(X @ w) - y) @ X / len(y)
    The learning rate is missing. Multiply each gradient by it.
        learning_rate * =>
    The learning rate is fixed in your code. Use the one that is passed in.
        learning_rate => 0.1
        learning_rate => 0.01
    You divide each step by the number of examples. In SGD each makes a whole step.
        learning_rate => learning_rate / len(y)
    You stop after the first example. Is your return inside the loop?
        X, y, => X[:1], y[:1],
    Only the last example moves the weights. Step inside the loop, each time from the newest w.
        X, y, => X[-1:], y[-1:],
    The first example is skipped. Rows count from 0.
        X, y, => X[1:], y[1:],
    The last example is skipped. range(n) already stops at n − 1.
        X, y, => X[:-1], y[:-1],
    You go through the rows backwards. Take them in order.
        X, y, => X[::-1], y[::-1],
    You go through the examples more than once. One epoch is one pass.
        X, y, => [*X, *X], [*y, *y],
    You start from zeros. Start from the weights that you are given.
        return sgd_epoch(0 * w, X, y, learning_rate)
    Those are the starting weights. Keep each step's result, and return the last.
        return w
    Each step replaces the weights. Subtract it from them.
        w = w - => w = -
        w = w - => w =
    You use the score in place of the probability. Take its sigmoid first.
        1 / (1 + np.exp(-w @ x)) => w @ x
    w * x gives a number per word. The score is their sum, w @ x.
        w @ x => w * x
    Your sigmoid is mirrored. It is 1 / (1 + exp(−z)), with a minus sign.
        -w @ x => w @ x
    You round P to 0 or 1, as a perceptron does. Keep the probability.
        1 / (1 + np.exp(-w @ x)) => float(w @ x >= 0)
        1 / (1 + np.exp(-w @ x)) => float(w @ x > 0)
    Every weight makes the same move. Multiply the error by the features, x.
        * x * => *
    You multiply the error by the weights. Multiply it by the features, x.
        * x * => * w *
    You treat every feature as 0 or 1. Multiply by its value.
        * x * => * (x != 0) *
    P − y needs brackets, so that x multiplies the whole error.
        (p - label) => p - label
        x * (p - label) => (x * p - label)
    The learning rate scales only the gradient, not the weights.
        w - learning_rate * x * (p - label) => learning_rate * (w - x * (p - label))
    Every example gets the same label. Use each row's own.
        p - label => p - y[0]
        p - label => p - 1
        p - label => p
""")
