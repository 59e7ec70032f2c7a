"""Descent a batch at a time, touching only the weights of the features that are in the batch.

``objective(weights, features, gold, l2)`` gives a model's loss and gradient. Each way down yields
the weights, the loss and the number of epochs: at the start, and after each epoch.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from scipy import sparse

from lecture_lib._checks import Floats, Ints
from lecture_lib.classify._lbfgs import OVERFLOW, Progress
from lecture_lib.classify.conjoined import Design
from lecture_lib.optim import DivergenceError, minibatches

Objective: TypeAlias = Callable[[Floats, Any, Ints, Any], tuple[float, Floats]]


class Plan(NamedTuple):
    """How long to train and how fast, and how to draw the batches."""

    epochs: int
    rate: float
    seed: int
    batch_size: int = 256


def with_falling_rate(
    objective: Objective, table: Floats, X: Any, gold: Ints, l2: Any, plan: Plan, *, adaptive: bool
) -> Iterator[Progress]:
    """Logistic regression's SGD or Adagrad, with a rate that falls in a straight line to zero.

    The penalty shrinks every weight at every step, so a weight catches up on that when it is next
    needed. The last row of ``table`` is the bias.
    """
    epochs, first_rate, seed, batch_size = plan
    rng = np.random.default_rng(seed)
    penalties = np.append(np.broadcast_to(l2, len(table) - 1), 0.0)[:, np.newaxis]
    squares = np.zeros_like(table)  # Adagrad's sums of squared gradients
    spent, shrunk_at = 0.0, np.zeros_like(penalties)  # the sum of the rates so far, and back then

    def pace(rows: Any) -> Any:
        return 1 / (np.sqrt(squares[rows]) + 1e-8) if adaptive else 1

    def catch_up(rows: Any) -> None:
        table[rows] *= np.exp(-penalties[rows] * (spent - shrunk_at[rows]) * pace(rows))
        shrunk_at[rows] = spent

    start = math.log(gold.max() + 1)
    yield table, start, epochs
    for epoch in range(1, epochs + 1):
        batches = minibatches(len(gold), batch_size, seed=rng)
        with np.errstate(all="ignore"):
            for done, batch in enumerate(batches, (epoch - 1) * len(batches)):
                part, used = (X[batch], None) if isinstance(X, np.ndarray) else _narrowed(X[batch])
                rows = slice(None) if used is None else np.append(used, -1)
                catch_up(rows)
                _, gradient = objective(table[rows], part, gold[batch], 0)
                if adaptive:
                    squares[rows] += gradient**2
                rate = first_rate * (1 - done / (epochs * len(batches)))
                table[rows] -= rate * pace(rows) * gradient
                spent += rate
            catch_up(slice(None))
        loss, _ = objective(table, X, gold, l2)
        # A bad patch can be recovered from as the rate falls, but not at the very end.
        if not math.isfinite(loss) or (epoch == epochs and loss > 2 * start):
            raise DivergenceError(
                f"Training diverged: the loss went from {start:.3g} to {loss:.3g} by epoch "
                f"{epoch}. Try a learning_rate well below {first_rate:g}."
            )
        yield table, loss, epochs


def default_rate(X: Any, l2: Any, *, adaptive: bool, batch_size: float) -> float:
    """A first rate that follows the scale of the features."""
    n = X.shape[0]
    squared_length = float((X**2).sum()) / n
    if adaptive:
        return 0.3 * math.sqrt(len(X.nonzero()[0]) / n / squared_length) if squared_length else 0.3
    # Power iteration finds the largest mean of (w·x + b)² for parameters of length 1.
    scores = np.cos(np.arange(n)) + 1  # any start that is not too regular
    for _ in range(10):
        scores /= np.abs(scores).max()
        before, scores = scores, X @ (X.T @ scores / n) + scores.mean()
    spread = before @ scores / (before @ before) + (1 + squared_length) / batch_size
    # Past 2 / curvature, a step overshoots by more than it gains.
    return float(2 / (spread / 4 + 2 * np.min(l2)))


def over_candidates(
    objective: Objective, f: Design, gold: Ints, l2: Floats, plan: Plan
) -> Iterator[Progress]:
    """The joint model's Adagrad. An epoch's loss is the mean over its batches."""
    epochs, rate, seed, batch_size = plan
    rng, w = np.random.default_rng(seed), np.zeros((len(l2), f.width))
    squares, occurrences = np.full_like(w, 1e-5), np.bincount(f.rows.indices)
    yield w, np.log(f.sizes).mean(), epochs
    for _ in range(epochs):
        total = 0.0
        for batch in minibatches(len(gold), batch_size, seed=rng):
            rows, used = _narrowed(f.rows_of(batch))
            # A weight pays its penalty in instalments, one each time its feature occurs.
            share = np.bincount(rows.indices) / occurrences[used] * len(gold) / len(batch)
            touched, part = w[used], Design(rows, f.sizes[batch], f.width)
            loss, gradient = objective(touched, part, gold[batch], l2[used] * share[:, None])
            squares[used] = summed = squares[used] + gradient**2
            w[used] = touched - rate * gradient / np.sqrt(summed)
            total += loss * len(batch)
        if not np.isfinite(squares).all():
            raise DivergenceError(OVERFLOW)
        yield w, total / len(gold), epochs


def _narrowed(X: sparse.csr_array) -> tuple[sparse.csr_array, Any]:
    """A batch without its empty columns, and which columns are left."""
    used, columns = np.unique(X.indices, return_inverse=True)
    return sparse.csr_array((X.data, columns, X.indptr), shape=(X.shape[0], len(used))), used
