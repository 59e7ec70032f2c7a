"""L-BFGS for smooth convex losses (Liu and Nocedal, 1989).

On 20 Newsgroups this is 4 to 5 times as fast as SciPy's version, which also handles bounds: with a
million weights that bookkeeping costs more than the gradient does.
"""

import math
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.optim import DivergenceError
from lecture_lib.optim._sums import dot

Objective: TypeAlias = Callable[[Floats], tuple[float, Floats]]  # weights to loss and gradient
Progress: TypeAlias = tuple[Floats, float, int]  # weights, their loss, and the steps expected
_Move: TypeAlias = tuple[Floats, Floats, float]  # a step, the gradient's change, and their product

OVERFLOW = "The gradient overflowed. Scale the features to about 1."
# On separable data with no penalty the loss falls for ever; below this it counts as gone.
_NEGLIGIBLE_LOSS = 1e-4


def lbfgs(
    objective: Objective, curvature: Floats, *, tolerance: float, limit: int, advice: str
) -> Iterator[Progress]:
    """Zeros, then ever better weights, until a step would save under ``tolerance`` of the loss.

    ``curvature`` is a guess at how sharply each weight bends the loss, which is never negative. The
    search is scaled as if all bent it equally. The minimum is the same, but common and rare
    features then settle together, in far fewer steps. A poor guess costs steps and nothing else.

    >>> bowl = lambda w: (1 + (w - 3) @ (w - 3), 2 * (w - 3))
    >>> *_, (w, loss, _) = lbfgs(bowl, np.ones(2), tolerance=1e-12, limit=9, advice="")
    >>> w.round(6).tolist()
    [3.0, 3.0]
    """
    if not np.isfinite(curvature).all():
        raise DivergenceError(OVERFLOW)
    scales = 1 / np.sqrt(np.where(curvature > 0, curvature, 1))
    moves: deque[_Move] = deque(maxlen=6)
    weights = np.zeros_like(scales)
    loss, gradient = objective(weights)
    gradient *= scales
    for number in range(limit + 1):
        step = _newton_step(gradient, moves)
        if not moves and (length := dot(gradient, gradient)) > 0:
            step *= min(1.0, loss / length)
        gain = -dot(step, gradient)
        if (gap := gain / max(loss, _NEGLIGIBLE_LOSS)) <= tolerance:
            yield weights, loss, number
            return
        # The gap shrinks by about the same factor at every step.
        share_done = max(math.log(gap) / math.log(tolerance), 0.02)
        yield weights, loss, min(max(math.ceil(number / share_done), number + 1), limit)
        for _ in range(40):
            new_weights = weights + step * scales
            new_loss, new_gradient = objective(new_weights)
            if new_loss < loss - 1e-4 * gain:
                break
            step /= 2
            gain /= 2
        else:
            return  # rounding hides any further gain
        new_gradient *= scales
        change = new_gradient - gradient
        if 0 < (bend := dot(step, change)) < math.inf:
            moves.append((step, change, bend))
        weights, loss, gradient = new_weights, new_loss, new_gradient
    warnings.warn(f"L-BFGS had not settled after {limit} steps. {advice}", stacklevel=4)


def _newton_step(gradient: Floats, moves: Sequence[_Move]) -> Floats:
    """−H⁻¹g, with the curvature H guessed from how the gradient changed over the last moves."""
    newton = np.negative(gradient)
    shares = []
    for step, change, bend in reversed(moves):
        shares.append(dot(step, newton) / bend)
        newton -= shares[-1] * change
    if moves:
        _, change, bend = moves[-1]
        newton *= bend / dot(change, change)
    for (step, change, bend), share in zip(moves, reversed(shares), strict=True):
        newton += (share - dot(change, newton) / bend) * step
    return newton
