"""L-BFGS for smooth convex losses (Liu and Nocedal, 1989).

SciPy's version also handles bounds, and with a million weights that bookkeeping costs more than
the gradient does.
"""

import math
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.optim._sums import dot

Objective: TypeAlias = Callable[[Floats], tuple[float, Floats]]

_MEMORY = 6
_HALVINGS = 40
# On separable data with no penalty the loss falls for ever; below this it counts as gone.
_NEGLIGIBLE_LOSS = 1e-4


class Iterate(NamedTuple):
    """A point on the way down. ``gap`` is the share of the loss that the next step aims to save."""

    point: Floats
    loss: float
    gap: float


class _Move(NamedTuple):
    step: Floats
    gradient_change: Floats
    curvature: float


def lbfgs(objective: Objective, start: Floats) -> Iterator[Iterate]:
    """The start, then ever lower points, until rounding hides any further gain.

    ``objective`` gives a loss that is never negative, and its gradient, for a flat vector.

    >>> bowl = lambda w: (1 + (w - 3) @ (w - 3), 2 * (w - 3))
    >>> next(found for found in lbfgs(bowl, np.zeros(2)) if found.gap < 1e-12).point.round(6)
    array([3., 3.])
    """
    point = start
    loss, gradient = objective(point)
    moves: deque[_Move] = deque(maxlen=_MEMORY)
    while True:
        step = _newton_step(gradient, moves)
        if not moves and (length := dot(gradient, gradient)) > 0:
            step *= min(1.0, loss / length)
        gain = -dot(step, gradient)
        yield Iterate(point, loss, gain / max(loss, _NEGLIGIBLE_LOSS))
        for _ in range(_HALVINGS):
            new_point = point + step
            new_loss, new_gradient = objective(new_point)
            if new_loss < loss - 1e-4 * gain:
                break
            step /= 2
            gain /= 2
        else:
            return
        change = new_gradient - gradient
        if 0 < (curvature := dot(step, change)) < math.inf:
            moves.append(_Move(step, change, curvature))
        point, loss, gradient = new_point, new_loss, new_gradient


def until_settled(
    objective: Objective, start: Floats, *, tolerance: float, limit: int, advice: str
) -> Iterator[tuple[Floats, float, int]]:
    """Each point of ``lbfgs``, its loss, and a guess at the number of steps in all.

    It ends when the next step would save less than ``tolerance`` of the loss, or with a warning
    after ``limit`` steps.
    """
    for number, (point, loss, gap) in enumerate(lbfgs(objective, start)):
        if gap <= tolerance:
            yield point, loss, number
            return
        # The gap shrinks by about the same factor at every step.
        share_done = max(math.log(gap) / math.log(tolerance), 0.02)
        yield point, loss, min(max(math.ceil(number / share_done), number + 1), limit)
        if number == limit:
            warnings.warn(f"L-BFGS had not settled after {limit} steps. {advice}", stacklevel=4)
            return


def _newton_step(gradient: Floats, moves: Sequence[_Move]) -> Floats:
    """−H⁻¹g, with the curvature H guessed from how the gradient changed over the last moves."""
    step = np.negative(gradient)
    shares = []
    for move in reversed(moves):
        shares.append(dot(move.step, step) / move.curvature)
        step -= shares[-1] * move.gradient_change
    if moves:
        step *= moves[-1].curvature / dot(moves[-1].gradient_change, moves[-1].gradient_change)
    for move, share in zip(moves, reversed(shares), strict=True):
        correction = share - dot(move.gradient_change, step) / move.curvature
        step += correction * move.step
    return step
