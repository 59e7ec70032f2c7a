"""The descent loop, and the batches and clipping that other training loops use."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import (
    Ints,
    Seed,
    as_numbers,
    brief,
    check_callback,
    check_count,
    check_number,
    generator,
)
from lecture_lib.optim._arguments import (
    Gradient,
    Loss,
    Weights,
    finite_loss,
    is_float_array,
    loss_at,
)
from lecture_lib.optim.optimizers import Optimizer
from lecture_lib.optim.reports import Descent, DivergenceError, Step

_BLOW_UP = 1e6


def descend(
    loss: Loss,
    gradient: Gradient,
    start: ArrayLike,
    *,
    optimizer: Optimizer,
    steps: int = 100,
    on_step: Callable[[Step], object] | None = None,
) -> Descent:
    """Step from ``start`` against ``gradient(weights)``, recording the path and the loss.

    Raises:
        DivergenceError: if a number stops being finite, or the loss rises a millionfold.

    >>> from lecture_lib.optim import SGD
    >>> descend(lambda w: w**2, lambda w: 2 * w, 8, optimizer=SGD(0.25), steps=3).path.tolist()
    [8.0, 4.0, 2.0, 1.0]
    """
    check_count(steps, "steps", least=0)
    check_callback(on_step)
    if not isinstance(optimizer, Optimizer):
        raise TypeError(f"optimizer must be one such as SGD(0.1), but got {brief(optimizer)}.")
    weights = as_numbers(start, "start").copy()
    path, losses = [weights.copy()], [finite_loss(loss, weights)]
    ceiling = _BLOW_UP * (1 + abs(losses[0]))
    for number in range(1, steps + 1):
        with np.errstate(all="ignore"):  # an overflow is reported below, in words
            try:
                optimizer.step(weights, gradient(weights.copy()))
            except DivergenceError as error:
                error.descent = Descent(np.array(path), np.array(losses))
                raise
            value = loss_at(loss, weights) if np.isfinite(weights).all() else math.nan
        if not -math.inf < value <= ceiling:
            raise DivergenceError(
                f"The descent diverged: the loss went from {losses[0]:.3g} to {value:.3g} by step "
                f"{number}. Try a learning rate below {optimizer.learning_rate:g}, and check the "
                "sign of the gradient.",
                Descent(np.array(path), np.array(losses)),
            )
        path.append(weights.copy())
        losses.append(value)
        if on_step is not None:
            on_step(Step(number, steps, value))
    return Descent(np.array(path), np.array(losses))


def minibatches(n_items: int, batch_size: int, *, seed: Seed = 0) -> list[Ints]:
    """One epoch: every position once, shuffled and cut into batches. The last may be short.

    Pass the same ``Generator`` at each epoch, or a different number, to get a new order.

    >>> [len(batch) for batch in minibatches(10, 4)]
    [4, 4, 2]
    """
    check_count(n_items, "n_items")
    check_count(batch_size, "batch_size")
    order = generator(seed).permutation(n_items)
    return [order[first : first + batch_size] for first in range(0, n_items, batch_size)]


def clip_gradient(gradient: ArrayLike, max_norm: float) -> Weights:
    """The gradient, shortened to length ``max_norm`` if it is longer. Its direction is kept.

    The length is taken over all entries. An array that is short enough is returned, not copied.

    >>> clip_gradient([6.0, 8.0], 5).tolist()
    [3.0, 4.0]
    """
    check_number(max_norm, "max_norm", above=0)
    array = gradient if is_float_array(gradient) else as_numbers(gradient, "gradient")
    norm = _length(array)
    return array if norm <= max_norm else array * (float(max_norm) / norm)


def _length(gradient: Weights) -> float:
    with np.errstate(over="ignore"):
        norm = float(np.linalg.norm(gradient.ravel()))
    if math.isfinite(norm):
        return norm
    if not np.isfinite(gradient).all():
        raise DivergenceError("The gradient holds NaN or infinity. Try a lower learning rate.")
    largest = float(np.abs(gradient).max())  # only the squares overflowed
    return largest * _length(gradient / largest)
