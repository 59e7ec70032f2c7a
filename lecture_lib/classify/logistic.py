"""Logistic regression, for two classes or many."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Floats, Ints, check_number
from lecture_lib.classify._base import Classifier, Matrix, MatrixLike, training_data
from lecture_lib.probability import log_softmax

__all__ = ["LogisticRegression"]


class LogisticRegression(Classifier):
    """Weights that minimise the mean negative log-likelihood plus (l2 / 2) ‖w‖².

    Args:
        l2: the strength of the penalty; the bias is not penalised. scikit-learn's ``C`` is
            1 / (l2 × rows). By default it is the mean squared length of a row over 10 × rows,
            which follows the scale of the features, so that counts and tf-idf both work untuned.

    Attributes:
        weights_: one row per class. With two classes there is one row, for ``classes_[1]``, and
            the other class's score is fixed at 0, which makes the softmax a sigmoid.
        bias_: one number per row of ``weights_``.
        l2_: the penalty that was used.

    >>> model = LogisticRegression().fit([[2, 0], [0, 2]], ["good", "bad"])
    >>> model.predict([[1, 0]]).tolist()
    ['good']
    """

    weights_: Floats
    bias_: Floats
    l2_: float

    def __init__(self, *, l2: float | None = None) -> None:
        if l2 is not None:
            check_number(l2, "l2", least=0)
        self.l2 = l2

    def __repr__(self) -> str:
        return f"LogisticRegression(l2={self.l2})"

    def fit(self, X: MatrixLike, y: ArrayLike) -> Self:
        """Find the weights with L-BFGS, a full-batch optimiser that needs no learning rate."""
        from scipy.optimize import minimize

        X, classes, targets = training_data(X, y)
        n_items, n_features = X.shape
        l2 = float((X**2).sum()) / (10 * n_items**2) if self.l2 is None else self.l2
        shape = (1 if len(classes) == 2 else len(classes), n_features + 1)

        def objective(flat: Floats) -> tuple[float, Floats]:
            table = flat.reshape(shape)
            loss, d_weights, d_bias = loss_and_gradient(table[:, :-1], table[:, -1], X, targets, l2)
            return loss, np.column_stack([d_weights, d_bias]).ravel()

        start = np.zeros(shape).ravel()
        options = {"gtol": 1e-7, "ftol": 1e-14, "maxiter": 1000}
        found = minimize(objective, start, jac=True, method="L-BFGS-B", options=options)  # type: ignore[call-overload]
        table = found.x.reshape(shape)
        self.weights_, self.bias_, self.l2_ = table[:, :-1], table[:, -1], l2
        self.classes_, self.n_features_ = classes, n_features
        return self

    def _scores(self, X: Matrix) -> Floats:
        return class_scores(self.weights_, self.bias_, X)


def class_scores(weights: Floats, bias: Floats, X: Matrix) -> Floats:
    """w·x + b for each class. A single row of weights is scored against a class fixed at 0."""
    scores: Floats = X @ weights.T + bias
    return np.column_stack([np.zeros(len(scores)), scores]) if len(weights) == 1 else scores


def loss_and_gradient(
    weights: Floats, bias: Floats, X: Matrix, targets: Ints, l2: float
) -> tuple[float, Floats, Floats]:
    """The objective, and its gradients for the weights and the bias: the mean of x (P − y)."""
    rows = np.arange(len(targets))
    log_p = log_softmax(class_scores(weights, bias, X))
    loss = -log_p[rows, targets].mean() + l2 / 2 * np.sum(weights**2)
    error = np.exp(log_p)
    error[rows, targets] -= 1
    error = error[:, -len(weights) :] / len(targets)
    return float(loss), (X.T @ error).T + l2 * weights, error.sum(axis=0)
