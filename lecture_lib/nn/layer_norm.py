"""Layer normalisation (Ba et al., 2016)."""

from typing import Any

import numpy as np

from lecture_lib._checks import Array, check_count, check_number
from lecture_lib.nn.layer import Layer, zeros
from lecture_lib.nn.tensor import Parameter, Result, Tensor, operation


class LayerNorm(Layer):
    """Give each vector mean 0 and variance 1, and then a learned gain and bias.

    >>> LayerNorm(2)([[1.0, 5.0]]).value.round(3).tolist()
    [[-1.0, 1.0]]
    """

    def __init__(self, size: int, *, epsilon: float = 1e-5) -> None:
        check_count(size, "size")
        check_number(epsilon, "epsilon", above=0)
        self.gain, self.bias = Parameter(np.ones(size, np.float32)), zeros(size)
        self.epsilon = float(epsilon)

    def forward(self, x: Any) -> Tensor:
        return standardise(x, epsilon=self.epsilon) * self.gain + self.bias


@operation
def standardise(x: Array, *, epsilon: float) -> Result:
    """y = (x − mean) / √(variance + ε), along the last axis."""

    def mean_of_product(a: Array, b: Array) -> Any:
        return np.vecdot(a, b)[..., None] / x.shape[-1]

    y = x - x.mean(-1, keepdims=True)
    scale = 1 / np.sqrt(mean_of_product(y, y) + epsilon)
    y *= scale
    return y, lambda d: (d - d.mean(-1, keepdims=True) - y * mean_of_product(d, y)) * scale
