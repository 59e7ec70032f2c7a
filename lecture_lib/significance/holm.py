"""Holm's correction: what many comparisons cost."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Floats, as_numbers


def holm(p_values: ArrayLike) -> Floats:
    """p-values adjusted for how many there are (Holm, 1979), in the order given.

    The smallest of m is multiplied by m, the next by m − 1, and so on. Accept the claims whose
    adjusted value is at most 0.05, and the chance of any false alarm among them is at most 5%.

    >>> holm([0.01, 0.04, 0.03]).round(2).tolist()
    [0.03, 0.06, 0.06]
    """
    p = _as_p_values(p_values)
    order = np.argsort(p)
    scaled = p[order] * np.arange(len(p), 0, -1)
    adjusted = np.empty_like(p)
    adjusted[order] = np.maximum.accumulate(scaled)  # a larger p never overtakes a smaller one
    return np.minimum(adjusted, 1)


def _as_p_values(p_values: ArrayLike) -> Floats:
    p = as_numbers(p_values, "p_values", ndim=1)
    if (outside := (p < 0) | (p > 1)).any():
        raise ValueError(f"p_values must lie from 0 to 1, but holds {p[outside][0]:g}.")
    return p
