"""GELU (Hendrycks and Gimpel, 2016): the smooth ReLU of published transformers."""

import math

import numpy as np

from lecture_lib._checks import Array
from lecture_lib.nn.tensor import Result, operation


@operation
def gelu(x: Array, /) -> Result:
    """x Φ(x), where Φ is the normal distribution's share below x. BERT uses it."""
    from scipy.special import ndtr

    share = ndtr(x)
    return x * share, lambda d_y: d_y * (share + x * np.exp(-x * x / 2) / math.sqrt(2 * math.pi))


@operation
def tanh_gelu(x: Array, /) -> Result:
    """The same with Φ(x) ≈ (1 + tanh(ax + bx³)) / 2. GPT-2 uses it."""
    a = math.sqrt(2 / math.pi)
    b = 0.044715 * a
    t = np.tanh(x * (a + b * x * x))
    y = x * (1 + t) / 2
    return y, lambda d_y: d_y * (1 + t + x * (1 - t * t) * (a + 3 * b * x * x)) / 2
