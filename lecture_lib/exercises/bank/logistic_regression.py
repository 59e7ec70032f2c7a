"""Logistic regression's gradient, and one epoch of SGD."""

from typing import Any

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, mistake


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


@mistake("That is x (y − P), the log-likelihood's gradient. The loss's is its negative.")
def _(w: Floats, x: Floats, y: int) -> Any:
    return -logistic_gradient(w, x, y)


@mistake("You use the score in place of the probability. Take its sigmoid first.")
def _(w: Floats, x: Floats, y: int) -> Any:
    return x * (w @ x - y)


@mistake("That is the error P − y alone. Multiply it by x: one entry per weight.")
def _(w: Floats, x: Floats, y: int) -> Any:
    return 1 / (1 + np.exp(-w @ x)) - y


@mistake("w * x gives a number per word. The score is their sum, w @ x.")
def _(w: Floats, x: Floats, y: int) -> Any:
    return x * (1 / (1 + np.exp(-w * x)) - y)


@mistake("Your sigmoid is mirrored. It is 1 / (1 + exp(−z)), with a minus sign.")
def _(w: Floats, x: Floats, y: int) -> Any:
    return logistic_gradient(-w, x, y)


@mistake("You round P to 0 or 1, as a perceptron does. Keep the probability.")
def _(w: Floats, x: Floats, y: int) -> Any:
    return x * (float(w @ x >= 0) - y)


def _training_sets(rng: np.random.Generator) -> Cases:
    yield np.zeros(2), np.array([[1.0, 0], [1, 1]]), np.array([1, 0]), 0.5
    for size in range(3, 13):
        X, y = rng.integers(3, size=(size, 3)) / 1, rng.integers(2, size=size)
        yield rng.normal(size=3).round(1), X, y, round(rng.uniform(0.1, 0.9), 1)


def _summed_gradient(w: Floats, X: Floats, y: Ints) -> Any:
    return X.T @ (1 / (1 + np.exp(-X @ w)) - y)


@exercise(_training_sets)
def sgd_epoch(w: Floats, X: Floats, y: Ints, learning_rate: float) -> Floats:
    """Loop with `for x, label in zip(X, y)`, and change w inside the loop.

    Each step is w ← w − η x (P − y), where P comes from the newest w.
    """
    for x, label in zip(X, y, strict=True):
        p = 1 / (1 + np.exp(-w @ x))
        w = w - learning_rate * x * (p - label)
    return w


@mistake("You step up the gradient, which raises the loss. Subtract it.")
def _(w: Floats, X: Floats, y: Ints, learning_rate: float) -> Any:
    return sgd_epoch(w, X, y, -learning_rate)


@mistake("Every P comes from the starting weights. In SGD each example sees the newest w.")
def _(w: Floats, X: Floats, y: Ints, learning_rate: float) -> Any:
    return w - learning_rate * _summed_gradient(w, X, y)


@mistake("That is one full-batch step on the mean gradient. SGD steps after each example.")
def _(w: Floats, X: Floats, y: Ints, learning_rate: float) -> Any:
    return w - learning_rate * _summed_gradient(w, X, y) / len(y)


@mistake("The learning rate is missing. Multiply each gradient by it.")
def _(w: Floats, X: Floats, y: Ints, learning_rate: float) -> Any:
    return sgd_epoch(w, X, y, 1)


@mistake("You stop after the first example. Is your return inside the loop?")
def _(w: Floats, X: Floats, y: Ints, learning_rate: float) -> Any:
    return sgd_epoch(w, X[:1], y[:1], learning_rate)
