"""A few features and a 0/1 label, with the logistic loss on them and the way down it."""

import itertools
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecture_lib._checks import Floats, Ints, as_numbers, check_same_length
from lecture_lib.optim import minibatches
from lecture_lib.plots import palette
from lecture_lib.probability import logistic_loss, sigmoid

START: dict[str, Any] = {
    "color": palette.HANDLE,
    "ms": 14,
    "mfc": "none",
    "mew": 2.5,
    "clip_on": False,
}
"""How the ring is drawn that the hand moves to start a descent elsewhere."""


class LabelledPoints:
    """Equal rows are kept once, with their share, so that a loss is quick enough for a slider."""

    def __init__(self, y_true: ArrayLike, **features: ArrayLike) -> None:
        columns = {name: as_numbers(values, name, ndim=1) for name, values in features.items()}
        self.y = as_numbers(y_true, "y_true", ndim=1)
        check_same_length(**columns, y_true=self.y)
        if set(self.y.tolist()) != {0, 1}:
            raise ValueError("y_true must hold both 0 and 1, and nothing else.")
        self.X = np.column_stack(list(columns.values()))
        rows, counts = np.unique(np.column_stack([self.X, self.y]), axis=0, return_counts=True)
        self._X, self._y, self._shares = rows[:, :-1], rows[:, -1], counts / len(self.y)

    def loss(self, weights: ArrayLike) -> Floats:
        """The mean negative log-likelihood of each weight vector along the last axis."""
        z = np.asarray(weights) @ self._X.T
        return logistic_loss(np.broadcast_to(self._y, z.shape), z) @ self._shares

    def gradient(self, weights: Floats, rows: Ints | None = None) -> Floats:
        """The gradient of the mean loss, on the given rows or on all."""
        if rows is None:
            return (self._shares * (sigmoid(self._X @ weights) - self._y)) @ self._X
        return (sigmoid(self.X[rows] @ weights) - self.y[rows]) @ self.X[rows] / len(rows)

    def accuracy(self, weights: ArrayLike) -> float:
        """The share labelled rightly, with a score of 0 called positive."""
        return float(((self._X @ np.asarray(weights) >= 0) == self._y) @ self._shares)

    def best(self) -> Floats:
        """The weights with the lowest loss."""
        from scipy.optimize import minimize

        def loss(weights: Floats) -> float:
            return float(self.loss(weights))

        return minimize(loss, np.zeros(self.X.shape[1]), jac=self.gradient).x

    def descend(self, start: tuple[float, ...], rate: float, steps: int, batch: int = 0) -> Floats:
        """The weights at the start and after each step. A batch of 0 is all the rows."""
        epochs = (minibatches(len(self.y), batch, seed=epoch) for epoch in itertools.count())
        batches, path = itertools.chain.from_iterable(epochs), [np.array(start, dtype=float)]
        for _ in range(steps):
            path.append(path[-1] - rate * self.gradient(path[-1], next(batches) if batch else None))
        return np.array(path)

    def scattered(self, most: int = 400) -> tuple[Floats, Floats]:
        """Some rows and their labels, with the features jittered so that equal ones show."""
        rng = np.random.default_rng(0)
        rows = rng.permutation(len(self.y))[:most]
        return self.X[rows] + rng.uniform(-0.3, 0.3, self.X[rows].shape), self.y[rows]


def draw_history_frame(axes: Axes, steps: int, lowest: float) -> None:
    """Axes for the loss at each step, over a line at the lowest that it can be."""
    axes.set(xlim=(-0.02 * steps, 1.02 * steps), xticks=range(0, steps + 1, steps // 4))
    axes.set_xlabel("step")
    axes.axhline(lowest, **palette.DASHED)
    label = axes.annotate("lowest possible", (0, lowest), (2, -15), textcoords="offset points")
    label.set_color(palette.REFERENCE)
