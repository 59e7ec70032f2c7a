"""Two ways down logistic regression's loss: all the data at each step, or a batch at a time.

Both keep the parameters in one table with a row per feature, a last row for the bias and a column
per class, because that is the order in which a sparse product reads them.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from lecture_lib._checks import Floats, Ints
from lecture_lib.classify._inputs import Matrix
from lecture_lib.classify._lbfgs import until_settled
from lecture_lib.classify._objective import loss_and_gradient
from lecture_lib.classify._scaling import Scaling, common_scale
from lecture_lib.optim import DivergenceError, minibatches


class Pass(NamedTuple):
    """The parameters after a pass over the data, their loss, and how many passes are expected."""

    weights: Floats
    bias: Floats
    loss: float
    total: int


@dataclass(frozen=True, eq=False)
class Problem:
    """Checked training data, and the penalty on each feature's weights (or one for them all)."""

    X: Matrix
    targets: Ints
    n_classes: int
    l2: Any

    @cached_property
    def mean_squares(self) -> Floats:
        """The mean of x² for each feature."""
        squares: Floats = (self.X**2).sum(axis=0) / len(self.targets)
        return squares

    def zeros(self) -> Floats:
        """The table at the start."""
        return np.zeros((self.X.shape[1] + 1, 1 if self.n_classes == 2 else self.n_classes))

    def objective(self, table: Floats) -> tuple[float, Floats]:
        """The penalised loss and its gradient, laid out like ``table``."""
        with np.errstate(all="ignore"):  # the trainers look for what is not finite
            loss, d_weights, d_bias = loss_and_gradient(
                *_split(table), self.X, self.targets, self.l2
            )
        return loss, np.vstack([d_weights.T, d_bias])


def rescaled_problem(
    X: Matrix, targets: Ints, n_classes: int, l2: float | None, *, rescale: bool
) -> tuple[Problem, Scaling, float]:
    """The problem with its columns on one scale, the way back from it, and the penalty.

    The default penalty falls evenly on the rescaled weights. One that was asked for still falls
    evenly on the original weights, so rescaling changes only the way to its minimum.
    """
    alike = common_scale(X)
    untouched = replace(alike, offsets=0 * alike.offsets, scales=alike.scales**0)
    scaling = alike.near_one() if rescale else untouched
    problem = Problem(scaling.of(X), targets, n_classes, 0.0)
    if l2 is None:
        length = scaling.squared_length if rescale else float(problem.mean_squares.sum())
        l2 = length / (10 * len(targets))
        return replace(problem, l2=l2), scaling, l2 * (alike.unit / scaling.unit) ** 2
    is_even = (scaling.scales == 1).all()
    return replace(problem, l2=l2 if is_even else l2 / scaling.scales**2), scaling, float(l2)


def full_batch(problem: Problem, *, limit: int, tolerance: float) -> Iterator[Pass]:
    """L-BFGS, until the next step would lower the loss by less than ``tolerance`` of itself.

    It searches as if every feature were centred and scaled to bend the loss equally. The minimum
    is the same, but common and rare words then settle together, in far fewer steps.
    """
    problem = replace(problem, X=_by_column(problem.X))
    means = problem.X.sum(axis=0) / len(problem.targets)
    # The floor stops rounding noise from passing for the spread of a constant feature.
    variances = np.maximum(problem.mean_squares - means**2, 1e-12 * problem.mean_squares)
    doubt = _typical_doubt(problem)
    curvature = np.vstack([np.outer(variances, doubt) + np.reshape(problem.l2, (-1, 1)), doubt])
    scales = 1 / np.sqrt(np.where(curvature > 0, curvature, 1))

    def table_at(point: Floats) -> Floats:
        table: Floats = point.reshape(scales.shape) * scales
        table[-1] -= np.einsum("i,ij", means, table[:-1])  # as with `dot`, no BLAS threads
        return table

    def objective(point: Floats) -> tuple[float, Floats]:
        loss, gradient = problem.objective(table_at(point))
        gradient[:-1] -= means[:, None] * gradient[-1]
        gradient *= scales
        return loss, gradient.ravel()

    start, advice = problem.zeros().ravel(), "Raise epochs or l2."
    for point, loss, total in until_settled(
        objective, start, tolerance=tolerance, limit=limit, advice=advice
    ):
        yield Pass(*_split(table_at(point)), loss, total)


def stochastic(
    problem: Problem, *, adaptive: bool, first_rate: float, epochs: int, batch_size: int, seed: int
) -> Iterator[Pass]:
    """A step per shuffled batch, with a learning rate that falls in a straight line to zero.

    A step touches only the features in its batch. The penalty shrinks every weight at every step,
    so a weight catches up on that when it is next needed.
    """
    table, rng = problem.zeros(), np.random.default_rng(seed)
    penalties = np.append(np.broadcast_to(problem.l2, len(table) - 1), 0.0)[:, np.newaxis]
    squares = np.zeros_like(table)  # Adagrad's sums of squared gradients
    spent, shrunk_at = 0.0, np.zeros_like(penalties)  # the sum of the rates so far, and back then

    def pace(rows: Any) -> Any:
        return 1 / (np.sqrt(squares[rows]) + 1e-8) if adaptive else 1

    def catch_up(rows: Any) -> None:
        table[rows] *= np.exp(-penalties[rows] * (spent - shrunk_at[rows]) * pace(rows))
        shrunk_at[rows] = spent

    start = loss = math.log(problem.n_classes)
    yield Pass(*_split(table), loss, epochs)
    for epoch in range(1, epochs + 1):
        batches = minibatches(len(problem.targets), batch_size, seed=rng)
        with np.errstate(all="ignore"):
            for done, batch in enumerate(batches, (epoch - 1) * len(batches)):
                X, rows = _features_present(problem.X[batch])
                catch_up(rows)
                part = Problem(X, problem.targets[batch], problem.n_classes, 0.0)
                gradient = part.objective(table[rows])[1]
                if adaptive:
                    squares[rows] += gradient**2
                rate = first_rate * (1 - done / (epochs * len(batches)))
                table[rows] -= rate * pace(rows) * gradient
                spent += rate
            catch_up(slice(None))
        loss = problem.objective(table)[0]
        # A bad patch can be recovered from as the rate falls, but not at the very end.
        if not math.isfinite(loss) or (epoch == epochs and loss > 2 * start):
            raise DivergenceError(
                f"Training diverged: the loss went from {start:.3g} to {loss:.3g} by epoch "
                f"{epoch}. Try a learning_rate well below {first_rate:g}."
            )
        yield Pass(*_split(table), loss, epochs)


def _features_present(X: Any) -> tuple[Matrix, Any]:
    """A batch without its empty columns, and the rows of the table for what is left."""
    if isinstance(X, np.ndarray):
        return X, slice(None)
    used, columns = np.unique(X.indices, return_inverse=True)
    narrow = sparse.csr_array((X.data, columns, X.indptr), shape=(X.shape[0], len(used)))
    return narrow, np.append(used, -1)


def default_learning_rate(problem: Problem, optimizer: str, batch_size: int) -> float:
    """A rate that follows the scale of the features."""
    squared_length = float(problem.mean_squares.sum())
    if optimizer == "sgd":  # past 2 / curvature, a step overshoots by more than it gains
        spread = _widest_spread(problem.X) + (1 + squared_length) / batch_size
        return 2 / (spread / 4 + 2 * float(np.min(problem.l2)))
    present = len(problem.X.nonzero()[0]) / len(problem.targets)
    return 0.3 * math.sqrt(present / squared_length) if squared_length else 0.3


def _widest_spread(X: Matrix) -> float:
    """Roughly the largest mean of (w·x + b)² for parameters of length 1, by power iteration."""
    scores = np.cos(np.arange(X.shape[0])) + 1  # any start that is not too regular
    for _ in range(10):
        scores /= np.abs(scores).max()
        before, scores = scores, X @ (X.T @ scores / len(scores)) + scores.mean()
    return float(before @ scores / (before @ before))


def _typical_doubt(problem: Problem) -> Floats:
    """A guess at the mean P(1 − P) of each column, which sets how sharply the loss bends.

    For most of a fit it is far below its starting value, and lower still for a rare class. A poor
    guess costs steps and nothing else.
    """
    k = problem.n_classes
    if k == 2:
        return np.array([0.1 / 4])
    return 0.03 * (k - 1) / k**2 * np.sqrt(k * np.bincount(problem.targets) / len(problem.targets))


def _by_column(X: Any) -> Any:
    """With X stored by column, products read the large table in order, which is a third faster."""
    return X if isinstance(X, np.ndarray) else X.tocsc()


def _split(table: Floats) -> tuple[Floats, Floats]:
    return table[:-1].T, table[-1]
