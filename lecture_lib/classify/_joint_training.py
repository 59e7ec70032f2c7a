"""A joint-feature model's loss, and two ways down it. Both change ``weights`` in place."""

from collections.abc import Iterator

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.classify._lbfgs import until_settled
from lecture_lib.classify.conjoined import Design
from lecture_lib.optim import DivergenceError, Step, minibatches
from lecture_lib.optim._sums import dot

_OVERFLOW = "The gradient overflowed. Scale the features to about 1."
_BATCH_SIZE = 256
_MOST_STEPS = 1000
_TOLERANCE = 1e-10
_TYPICAL_DOUBT = 0.01  # a guess at the mean P(1 − P); a poor one costs steps and nothing else


def log_probabilities(scores: Floats, design: Design) -> Floats:
    """log P(y | x): a softmax over each example's own candidates."""
    starts = design.starts
    shifted = scores - np.repeat(np.maximum.reduceat(scores, starts), design.sizes)
    totals = np.add.reduceat(np.exp(shifted), starts)
    log_p: Floats = shifted - np.repeat(np.log(totals), design.sizes)
    return log_p


def loss_and_gradient(
    weights: Floats, design: Design, gold: Ints, l2: Floats | float
) -> tuple[float, Floats]:
    """The mean of −log P(gold | x) plus (l2 / 2) ‖w‖², and its gradient.

    For one example the gradient is Σ_y P(y | x) f(x, y) − f(x, gold): the features that the model
    expects, less the features of the right answer.
    """
    right = design.starts + gold
    log_p = log_probabilities(design.scores(weights), design)
    error = np.exp(log_p)
    error[right] -= 1
    pull = l2 * weights
    loss = -log_p[right].mean() + dot(pull, weights) / 2
    return float(loss), design.rows.T @ (error.reshape(-1, design.width) / len(gold)) + pull


def full_batch(weights: Floats, design: Design, gold: Ints, l2: Floats) -> Iterator[Step]:
    """L-BFGS, until the next step would save a negligible share of the loss.

    It searches as if every feature were scaled to bend the loss equally. The minimum is the same,
    but large and small features then settle together.
    """
    mean_squares = design.rows.power(2).sum(axis=0).reshape(-1, 1) / len(gold)
    if not np.isfinite(mean_squares).all():
        raise DivergenceError(_OVERFLOW)
    curvature = _TYPICAL_DOUBT * mean_squares + l2
    scales = 1 / np.sqrt(np.where(curvature > 0, curvature, 1))

    def objective(point: Floats) -> tuple[float, Floats]:
        loss, gradient = loss_and_gradient(point.reshape(weights.shape) * scales, design, gold, l2)
        return loss, (gradient * scales).ravel()

    start, advice = np.zeros(weights.size), "Raise l2."
    path = until_settled(objective, start, tolerance=_TOLERANCE, limit=_MOST_STEPS, advice=advice)
    for number, (point, loss, total) in enumerate(path):
        weights[:] = point.reshape(weights.shape) * scales
        if number:
            yield Step(number, total, loss, number)


def sparse_adagrad(
    weights: Floats, design: Design, gold: Ints, l2: Floats, *, epochs: int, rate: float, seed: int
) -> Iterator[Step]:
    """Adagrad that touches only the weights whose features occur in the batch."""
    rng, squares = np.random.default_rng(seed), np.full_like(weights, 1e-5)
    occurrences = np.bincount(design.rows.indices, minlength=len(weights))
    for epoch in range(1, epochs + 1):
        batches, total = minibatches(len(gold), _BATCH_SIZE, seed=rng), 0.0
        for batch, (part, used) in zip(batches, design.batches(batches), strict=True):
            # A weight pays its penalty in instalments, one each time its feature occurs.
            share = np.bincount(part.rows.indices) / occurrences[used] * len(gold) / len(batch)
            touched = weights[used]
            loss, gradient = loss_and_gradient(
                touched, part, gold[batch], l2[used] * share[:, None]
            )
            squares[used] = summed = squares[used] + gradient**2
            weights[used] = touched - rate * gradient / np.sqrt(summed)
            total += loss * len(batch)
        if not np.isfinite(squares).all():
            raise DivergenceError(_OVERFLOW)
        yield Step(epoch, epochs, total / len(gold), epoch)
