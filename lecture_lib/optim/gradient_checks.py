"""Checking a gradient against finite differences."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Floats, as_numbers, check_number
from lecture_lib.optim._arguments import Gradient, Loss, as_gradient, finite_loss


def numerical_gradient(loss: Loss, weights: ArrayLike, *, h: float = 1e-5) -> Floats:
    """(loss(w + h) − loss(w − h)) / 2h for each weight in turn: slow, but hard to get wrong.

    >>> numerical_gradient(lambda w: w[0] ** 2 * w[1], [3, 2]).round(6).tolist()
    [12.0, 9.0]
    """
    check_number(h, "h", above=0)
    weights = as_numbers(weights, "weights")
    slopes = np.zeros(weights.shape)
    for position in np.ndindex(weights.shape):
        nudge = np.zeros(weights.shape)
        nudge[position] = h
        rise = finite_loss(loss, weights + nudge) - finite_loss(loss, weights - nudge)
        slopes[position] = rise / (2 * h)
    return slopes


@dataclass(frozen=True, eq=False)
class GradientCheck:
    """A gradient beside its finite-difference estimate. True when the two agree.

    Attributes:
        error: the largest gap between the two, over the largest entry of either. Entries below
            0.001 count as 0.001, so that rounding noise at a minimum is not taken for a fault.
    """

    passed: bool
    error: float
    claimed: Floats
    numerical: Floats

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        if self.passed:
            return "The gradient agrees with finite differences."
        gaps = np.abs(self.claimed - self.numerical)
        worst = np.unravel_index(gaps.argmax(), gaps.shape)
        where = f"at {[int(index) for index in worst]} " if worst else ""
        return (
            f"The gradient is wrong: {where}it says {self.claimed[worst]:.4g}, "
            f"but finite differences give {self.numerical[worst]:.4g}."
        )


def check_gradient(
    loss: Loss, gradient: Gradient, weights: ArrayLike, *, h: float = 1e-5, tolerance: float = 1e-5
) -> GradientCheck:
    """Compare ``gradient(weights)`` with finite differences. Compute the loss in float64.

    >>> check_gradient(lambda w: w @ w, lambda w: w, [1, 3])
    The gradient is wrong: at [1] it says 3, but finite differences give 6.
    """
    check_number(tolerance, "tolerance", above=0)
    weights = as_numbers(weights, "weights")
    claimed = as_numbers(as_gradient(gradient(weights.copy()), weights), "gradient").copy()
    numerical = numerical_gradient(loss, weights, h=h)
    size = max(np.abs(claimed).max(), np.abs(numerical).max(), 1e-3)
    error = float(np.abs(claimed - numerical).max() / size)
    return GradientCheck(error <= tolerance, error, claimed, numerical)
