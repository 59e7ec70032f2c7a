"""Forward and backward through a multilayer perceptron."""

from itertools import pairwise
from typing import TypeAlias

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, mistake
from lecture_lib.probability import softmax

_Layers: TypeAlias = list[tuple[Floats, Floats]]
_Gradients: TypeAlias = tuple[Floats, Floats, Floats, Floats]


def _networks(rng: np.random.Generator) -> Cases:
    first, last = np.array([[1.0, -1]]), np.array([[1.0, -1], [2, 0]])
    yield np.array([[2.0]]), [(first, np.array([-1.0, 1])), (last, np.array([0.0, -1]))]
    for rows, *sizes in [(2, 2, 2, 2), *[(3, 2, 4, 3), (4, 3, 4, 4, 2), (2, 3, 5, 4, 4, 3)] * 2]:
        layers = [
            (rng.normal(size=shape).round(1), rng.normal(size=shape[1]).round(1))
            for shape in pairwise(sizes)
        ]
        yield rng.normal(size=(rows, sizes[0])).round(1), layers


@exercise(_networks)
def mlp_forward(X: Floats, layers: list[tuple[Floats, Floats]]) -> Floats:
    """Loop over `layers[:-1]`, feeding each one's output to the next. ReLU is `np.maximum(Z, 0)`.

    The last layer has no ReLU. Its `H @ W + b` goes into `probability.softmax`.
    """
    H = X
    for W, b in layers[:-1]:
        H = np.maximum(H @ W + b, 0)
    W, b = layers[-1]
    return softmax(H @ W + b)


def _scores(X: Floats, layers: _Layers) -> Floats:
    for W, b in layers[:-1]:
        X = np.maximum(X @ W + b, 0)
    return X @ layers[-1][0] + layers[-1][1]


@mistake("Those are the scores. The softmax turns them into probabilities.")
def _(X: Floats, layers: _Layers) -> Floats:
    return _scores(X, layers)


@mistake("The last layer gets no ReLU: a class's score must be free to go below 0.")
def _(X: Floats, layers: _Layers) -> Floats:
    return softmax(np.maximum(_scores(X, layers), 0))


@mistake("The ReLU is missing. Without it all the layers collapse into one.")
def _(X: Floats, layers: _Layers) -> Floats:
    for W, b in layers:
        X = X @ W + b
    return softmax(X)


@mistake("That is tanh. This network uses ReLU, max(z, 0).")
def _(X: Floats, layers: _Layers) -> Floats:
    for W, b in layers[:-1]:
        X = np.tanh(X @ W + b)
    return mlp_forward(X, layers[-1:])


@mistake("The biases are missing. Each layer computes H @ W + b.")
def _(X: Floats, layers: _Layers) -> Floats:
    return mlp_forward(X, [(W, 0 * b) for W, b in layers])


@mistake("The softmax ran over the whole batch. Each row must sum to 1 by itself.")
def _(X: Floats, layers: _Layers) -> Floats:
    return softmax(_scores(X, layers).ravel()).reshape(len(X), -1)


def _batches(rng: np.random.Generator) -> Cases:
    for rows, n_in, units, classes in [
        (1, 1, 2, 2),
        (2, 1, 2, 2),
        *[(3, 2, 3, 2), (5, 3, 4, 3)] * 3,
    ]:
        X, W1, W2, b2 = (
            rng.normal(size=shape).round(1)
            for shape in [(rows, n_in), (n_in, units), (units, classes), (classes,)]
        )
        # The last digit keeps every unit off ReLU's corner, where either slope would be right.
        b1 = rng.normal(size=units).round(1) + 0.005
        yield X, rng.integers(classes, size=rows), W1, b1, W2, b2


@exercise(_batches)
def mlp_backward(
    X: Floats, y: Ints, W1: Floats, b1: Floats, W2: Floats, b2: Floats
) -> tuple[Floats, Floats, Floats, Floats]:
    """Run forward first and keep `H`. Then `d_Z` is (P − one-hot y) / n, as in the lesson.

    ReLU's slope is `H > 0`, so `d_A = (d_Z @ W2.T) * (H > 0)`.

    A bias is added to every row, so its gradient is a sum over rows: `d_Z.sum(axis=0)`.
    """
    H = np.maximum(X @ W1 + b1, 0)
    d_Z = (softmax(H @ W2 + b2) - np.eye(len(b2))[y]) / len(X)
    d_A = (d_Z @ W2.T) * (H > 0)
    return X.T @ d_A, d_A.sum(axis=0), H.T @ d_Z, d_Z.sum(axis=0)


def _with_slope(slope: Floats, X: Floats, y: Ints, *weights: Floats) -> _Gradients:
    """The gradients, had the activation's slope been ``slope``."""
    W1, b1, W2, b2 = weights
    d_Z = (mlp_forward(X, [(W1, b1), (W2, b2)]) - np.eye(len(b2))[y]) / len(X)
    d_A = d_Z @ W2.T * slope
    return X.T @ d_A, d_A.sum(axis=0), *mlp_backward(X, y, *weights)[2:]


@mistake("ReLU's slope is missing. A unit that was off passes no gradient back.")
def _(X: Floats, y: Ints, W1: Floats, b1: Floats, W2: Floats, b2: Floats) -> _Gradients:
    return _with_slope(np.ones(1), X, y, W1, b1, W2, b2)


@mistake("1 − H² is the slope of tanh. ReLU's is 1 where H > 0, and 0 elsewhere.")
def _(X: Floats, y: Ints, W1: Floats, b1: Floats, W2: Floats, b2: Floats) -> _Gradients:
    return _with_slope(1 - np.maximum(X @ W1 + b1, 0) ** 2, X, y, W1, b1, W2, b2)


@mistake("You multiplied by ReLU's output. The chain rule wants its slope, H > 0.")
def _(X: Floats, y: Ints, W1: Floats, b1: Floats, W2: Floats, b2: Floats) -> _Gradients:
    return _with_slope(np.maximum(X @ W1 + b1, 0), X, y, W1, b1, W2, b2)


@mistake("That is the gradient of the summed loss. For the mean, divide by len(X).")
def _(X: Floats, y: Ints, W1: Floats, b1: Floats, W2: Floats, b2: Floats) -> list[Floats]:
    return [len(X) * gradient for gradient in mlp_backward(X, y, W1, b1, W2, b2)]


@mistake("Every sign is flipped. The gradient of the loss starts from P − Y.")
def _(X: Floats, y: Ints, W1: Floats, b1: Floats, W2: Floats, b2: Floats) -> list[Floats]:
    return [-gradient for gradient in mlp_backward(X, y, W1, b1, W2, b2)]


@mistake("The biases' gradients are divided by n twice. Sum over the rows.")
def _(X: Floats, y: Ints, W1: Floats, b1: Floats, W2: Floats, b2: Floats) -> _Gradients:
    d_W1, d_b1, d_W2, d_b2 = mlp_backward(X, y, W1, b1, W2, b2)
    return d_W1, d_b1 / len(X), d_W2, d_b2 / len(X)
