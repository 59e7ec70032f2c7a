"""A dot product that never waits for another thread."""

import string

import numpy as np

from lecture_lib.optim._arguments import Weights


def dot(a: Weights, b: Weights) -> float:
    """The sum of a × b, without BLAS.

    BLAS shares a long sum among threads. Beside a busy program, waiting for them takes far longer
    than the sum, and an optimiser needs one or more at every step.

    >>> dot(np.array([[1.0, 2.0]]), np.array([[3.0, 4.0]]))
    11.0
    """
    axes = string.ascii_letters[: a.ndim]
    return float(np.einsum(f"{axes},{axes}->", a, b))
