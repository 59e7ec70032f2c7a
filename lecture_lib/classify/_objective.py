"""What logistic regression minimises, and its gradient."""

from collections.abc import Iterator

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.classify._base import MOST_SCORES
from lecture_lib.classify._inputs import Matrix
from lecture_lib.optim._sums import dot


def class_scores(weights: Floats, bias: Floats, X: Matrix) -> Floats:
    """w·x + b for each class. A single row of weights is scored against a class fixed at 0."""
    scores: Floats = X @ weights.T + bias
    return np.column_stack([np.zeros(len(scores)), scores]) if len(weights) == 1 else scores


def loss_and_gradient(
    weights: Floats, bias: Floats, X: Matrix, targets: Ints, l2: float | Floats
) -> tuple[float, Floats, Floats]:
    """Mean −log P(y | x) plus (l2 / 2) ‖w‖², and its gradients for the weights and the bias.

    Each item adds x (P − y) to the gradient, where y is 1 for its own class and 0 for the rest.

    >>> x = np.array([[1.0, 2.0, 0.0]])
    >>> loss, d_weights, _ = loss_and_gradient(np.zeros((1, 3)), np.zeros(1), x, np.array([1]), 0)
    >>> round(loss, 3), d_weights.tolist()
    (0.693, [[-0.5, -1.0, 0.0]])
    """
    d_weights, d_bias = l2 * weights, np.zeros(len(bias))
    loss = dot(d_weights, weights) / 2
    for part, right in _blocks(X, targets, len(weights)):
        total, error = _loss_and_error(class_scores(weights, bias, part), right)
        error = error[:, -len(weights) :] / len(targets)
        loss += total / len(targets)
        d_weights += (part.T @ error).T
        d_bias += error.sum(axis=0)
    return loss, d_weights, d_bias


def mean_log_loss(weights: Floats, bias: Floats, X: Matrix, targets: Ints) -> float:
    """Mean −log P(y | x), with no penalty."""
    blocks = _blocks(X, targets, len(weights))
    total = sum(_loss_and_error(class_scores(weights, bias, x), y)[0] for x, y in blocks)
    return total / len(targets)


def _blocks(X: Matrix, targets: Ints, n_classes: int) -> Iterator[tuple[Matrix, Ints]]:
    """The data in parts whose table of scores fits in memory, which is usually one part."""
    step = MOST_SCORES // n_classes
    for first in range(0, len(targets), step):
        yield X if len(targets) <= step else X[first : first + step], targets[first : first + step]


def _loss_and_error(scores: Floats, targets: Ints) -> tuple[float, Floats]:
    """The summed loss, and P − y. Scores that overflowed give NaN, for the trainer to report."""
    items = np.arange(len(targets))
    z = np.array(scores.T, order="C")  # NumPy is slow to reduce along a short last axis
    z -= z.max(axis=0)
    error = np.exp(z)
    totals = error.sum(axis=0)
    error /= totals
    error[targets, items] -= 1
    return float(np.sum(np.log(totals) - z[targets, items])), error.T
