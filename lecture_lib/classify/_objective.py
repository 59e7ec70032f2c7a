"""What logistic regression minimises, and its gradient."""

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.classify._base import Matrix
from lecture_lib.optim._sums import dot


def class_scores(weights: Floats, bias: Floats, X: Matrix) -> Floats:
    """w·x + b for each class. A single row of weights is scored against a class fixed at 0."""
    scores: Floats = X @ weights.T + bias
    return np.column_stack([np.zeros(len(scores)), scores]) if len(weights) == 1 else scores


def loss_and_gradient(
    weights: Floats, bias: Floats, X: Matrix, targets: Ints, l2: float
) -> tuple[float, Floats, Floats]:
    """Mean −log P(y | x) plus (l2 / 2) ‖w‖², and its gradients for the weights and the bias.

    Each item adds x (P − y) to the gradient, where y is 1 for its own class and 0 for the rest.

    >>> x = np.array([[1.0, 2.0, 0.0]])
    >>> loss, d_weights, _ = loss_and_gradient(np.zeros((1, 3)), np.zeros(1), x, np.array([1]), 0)
    >>> round(loss, 3), d_weights.tolist()
    (0.693, [[-0.5, -1.0, 0.0]])
    """
    loss, error = _loss_and_error(class_scores(weights, bias, X), targets)
    error = error[:, -len(weights) :] / len(targets)
    d_weights = (X.T @ error).T
    d_weights += l2 * weights
    return loss + l2 / 2 * dot(weights, weights), d_weights, error.sum(axis=0)


def mean_log_loss(weights: Floats, bias: Floats, X: Matrix, targets: Ints) -> float:
    """Mean −log P(y | x), with no penalty."""
    return _loss_and_error(class_scores(weights, bias, X), targets)[0]


def _loss_and_error(scores: Floats, targets: Ints) -> tuple[float, Floats]:
    """The mean loss, and P − y. Scores that have overflowed give NaN, for the trainer to report."""
    items = np.arange(len(targets))
    z = np.array(scores.T, order="C")  # NumPy is slow to reduce along a short last axis
    z -= z.max(axis=0)
    error = np.exp(z)
    totals = error.sum(axis=0)
    error /= totals
    error[targets, items] -= 1
    return float(np.mean(np.log(totals) - z[targets, items])), error.T
