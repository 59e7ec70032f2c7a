"""The loss to minimise, and two rules for stepping down it."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, mistake

Gradient: TypeAlias = Callable[[Floats], Floats]
Pair: TypeAlias = tuple[Floats, Floats]


def _predictions(rng: np.random.Generator) -> Cases:
    yield np.array([0]), np.array([0.2])
    yield np.array([1, 0]), np.array([0.9, 0.4])
    for size in (3, 4, 5, 8, 13, 3000):
        yield np.append(0, rng.integers(2, size=size - 1)), rng.integers(1, 100, size=size) / 100


@exercise(_predictions)
def negative_log_likelihood(y_true: Ints, p: Floats) -> float:
    """First find the probability given to each item's *true* label: p if it is 1, else 1 − p.

    `np.where(y_true == 1, p, 1 - p)` does that. Take `np.log` of each, then minus the mean.
    """
    p_true_label = np.where(y_true == 1, p, 1 - p)
    return float(-np.mean(np.log(p_true_label)))


@mistake("That is the log-likelihood, which we want high. The loss is its negative.")
def _(y_true: Ints, p: Floats) -> float:
    return -negative_log_likelihood(y_true, p)


@mistake("That is the sum. Take the mean, so that the loss does not grow with the data.")
def _(y_true: Ints, p: Floats) -> float:
    return negative_log_likelihood(y_true, p) * len(p)


@mistake("You take log p for every item. When the label is 0, its probability is 1 − p.")
def _(y_true: Ints, p: Floats) -> float:
    return float(-np.mean(np.log(p)))


@mistake("Items labelled 0 add nothing to your loss. Each should add −log(1 − p).")
def _(y_true: Ints, p: Floats) -> float:
    return float(-np.mean(y_true * np.log(p)))


@mistake("That is in bits. Use the natural logarithm, np.log.")
def _(y_true: Ints, p: Floats) -> float:
    return negative_log_likelihood(y_true, p) / float(np.log(2))


@mistake("A product of many probabilities underflows to 0. Take logs first, then add.")
def _(y_true: Ints, p: Floats) -> float:
    return float(-np.log(np.prod(np.where(y_true == 1, p, 1 - p))) / len(p))


def twice(weights: Floats) -> Floats:
    """The gradient of a bowl, the sum of the squared weights."""
    return 2 * weights


def _slopes(rng: np.random.Generator) -> Cases:
    yield np.array([3.0]), twice, 0.1
    for size in range(2, 8):
        yield rng.normal(0, 2, size).round(1), twice if size % 2 else np.tanh, size / 20


@exercise(_slopes)
def gradient_step(weights: Floats, gradient: Gradient, learning_rate: float) -> Floats:
    """`gradient` is a function: `gradient(weights)` is an array with one slope per weight.

    The gradient points uphill. Scale it by the learning rate and subtract it.
    """
    return weights - learning_rate * gradient(weights)


@mistake("You step with the gradient, which is uphill. Subtract it.")
def _(weights: Floats, gradient: Gradient, learning_rate: float) -> Floats:
    return weights + learning_rate * gradient(weights)


@mistake("The learning rate is unused. Multiply the gradient by it.")
def _(weights: Floats, gradient: Gradient, learning_rate: float) -> Floats:
    return weights - gradient(weights)


@mistake("gradient is a function. Call it on the weights to get the slopes.")
def _(weights: Floats, gradient: Any, learning_rate: float) -> Any:
    return weights - learning_rate * gradient


@mistake("That is the move alone. Return the weights after the move.")
def _(weights: Floats, gradient: Gradient, learning_rate: float) -> Floats:
    return -learning_rate * gradient(weights)


@mistake("The learning rate scales only the gradient, not the weights.")
def _(weights: Floats, gradient: Gradient, learning_rate: float) -> Floats:
    return learning_rate * (weights - gradient(weights))


def _histories(rng: np.random.Generator) -> Cases:
    yield np.array([1.0]), np.array([4.0]), np.array([9.0]), 0.5
    yield np.array([1.0, 1.0]), np.array([2.0, 0.0]), np.zeros(2), 0.5
    for size in range(2, 9):
        weights, g = rng.normal(0, 2, (2, size)).round(1)
        yield weights, g, rng.integers(1, 9, size).astype(float), size / 10


@exercise(_histories)
def adagrad_step(weights: Floats, g: Floats, G: Floats, learning_rate: float) -> Pair:
    """Update `G` first, so that it includes this step's gradient. Everything is per weight: there
    is no sum over the array.

    `G = G + g**2`, and the move is `learning_rate * g / (np.sqrt(G) + 1e-8)`.
    """
    G = G + g**2
    return weights - learning_rate * g / (np.sqrt(G) + 1e-8), G


@mistake("The square root is missing: divide by √G.")
def _(weights: Floats, g: Floats, G: Floats, learning_rate: float) -> Pair:
    return weights - learning_rate * g / (G + g**2 + 1e-8), G + g**2


@mistake("You divide by the old G. Add this step's g² to it first.")
def _(weights: Floats, g: Floats, G: Floats, learning_rate: float) -> Pair:
    return weights - learning_rate * g / (np.sqrt(G) + 1e-8), G + g**2


@mistake("Those are the right weights. Return the new G too, for the next step to use.")
def _(weights: Floats, g: Floats, G: Floats, learning_rate: float) -> Floats:
    return adagrad_step(weights, g, G, learning_rate)[0]


@mistake("You replace G, so the past is forgotten. Add g² to it.")
def _(weights: Floats, g: Floats, G: Floats, learning_rate: float) -> Pair:
    return adagrad_step(weights, g, 0 * G, learning_rate)


@mistake("You add up g² over all the weights. Each weight keeps its own total.")
def _(weights: Floats, g: Floats, G: Floats, learning_rate: float) -> Pair:
    return adagrad_step(weights, g, G + g @ g - g**2, learning_rate)


@mistake("A weight that has never had a gradient gives 0 / 0. Add 1e-8 to √G.")
def _(weights: Floats, g: Floats, G: Floats, learning_rate: float) -> Pair:
    return weights - learning_rate * g / np.sqrt(G + g**2), G + g**2


@mistake("You step with the gradient, which is uphill. Subtract it.")
def _(weights: Floats, g: Floats, G: Floats, learning_rate: float) -> Pair:
    return adagrad_step(weights, -g, G, learning_rate)
