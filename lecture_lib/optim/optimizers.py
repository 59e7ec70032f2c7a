"""The optimisers: rules that turn a gradient into a step."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import check_number
from lecture_lib.optim._arguments import Weights, as_gradient, check_weights
from lecture_lib.optim._sums import dot
from lecture_lib.optim.reports import DivergenceError

_EPSILON = 1e-8  # keeps 0/0 away from a weight whose gradient has always been zero
_BLOCK = 2**16


class Optimizer(ABC):
    """A rule for stepping one float32 or float64 array of any shape, in place.

    An optimiser remembers the gradients it has seen, so use a new one for each array and each
    run. A schedule may set ``learning_rate`` between steps.
    """

    _ARRAYS_KEPT = 1

    def __init__(self, learning_rate: float = 0.1) -> None:
        self.learning_rate = learning_rate
        self.steps_taken = 0
        self._shape: tuple[int, ...] | None = None

    @property
    def learning_rate(self) -> float:
        """The size of a step, η. Zero is allowed, since that is where schedules end."""
        return self._learning_rate

    @learning_rate.setter
    def learning_rate(self, value: float) -> None:
        check_number(value, "learning_rate", least=0)
        self._learning_rate = float(value)  # a NumPy float64 would widen float32 arithmetic

    def __repr__(self) -> str:
        return f"{type(self).__name__}(learning_rate={self.learning_rate:g})"

    def step(self, weights: Weights, gradient: ArrayLike) -> None:
        """Move ``weights`` one step. A gradient that is refused changes nothing."""
        check_weights(weights, self._shape)
        gradient = as_gradient(gradient, weights)
        with np.errstate(all="ignore"):
            squared_length = dot(gradient, gradient)
        if not math.isfinite(squared_length):  # an infinite square would freeze a weight for good
            fault = "is too large" if np.isfinite(gradient).all() else "holds NaN or infinity"
            raise DivergenceError(
                f"The gradient {fault} at step {self.steps_taken + 1}. "
                f"Try a learning rate below {self.learning_rate:g}, and check the gradient."
            )
        if self._shape is None:
            self._shape = weights.shape
            self._memory = [np.zeros_like(weights) for _ in range(self._ARRAYS_KEPT)]
        self.steps_taken += 1
        for block in _in_blocks(weights, gradient, *self._memory):
            self._update(*block)

    @abstractmethod
    def _update(self, *arrays: Any, **_: Any) -> None:
        """The rule itself, given the weights, the gradient and the arrays that it keeps."""


class SGD(Optimizer):
    """v ← momentum · v + g, then w ← w − η v. Without momentum, plain w ← w − η g.

    >>> weights = np.array([1.0, 2.0])
    >>> SGD(0.5).step(weights, [4.0, -2.0])
    >>> weights.tolist()
    [-1.0, 3.0]
    """

    def _update(self, w: Weights, g: Weights, v: Weights) -> None:
        v *= self.momentum
        v += g
        w -= self.learning_rate * v

    def __init__(self, learning_rate: float = 0.1, *, momentum: float = 0.0) -> None:
        super().__init__(learning_rate)
        check_number(momentum, "momentum", least=0, below=1)
        self.momentum = float(momentum)


class Adagrad(Optimizer):
    """G ← G + g², then w ← w − η g / √G: a weight that has seen little gradient steps further.

    >>> weights = np.zeros(2)
    >>> Adagrad(0.5).step(weights, [100.0, -0.01])
    >>> weights.round(3).tolist()
    [-0.5, 0.5]
    """

    def _update(self, w: Weights, g: Weights, G: Weights) -> None:
        G += g**2
        w -= g / (np.sqrt(G) + _EPSILON) * self.learning_rate


class Adam(Optimizer):
    """w ← w − η m / √s, where m and s are running means of g and g² (Kingma and Ba, 2015).

    Args:
        beta1, beta2: the share of m and of s that each step keeps.
        weight_decay: each step first shrinks the weights by η × this share, apart from the
            gradient. That is AdamW (Loshchilov and Hutter, 2019).

    >>> weights = np.zeros(2)
    >>> Adam(0.5).step(weights, [100.0, -0.01])
    >>> weights.round(3).tolist()
    [-0.5, 0.5]
    """

    _ARRAYS_KEPT = 2

    def _update(self, w: Weights, g: Weights, m: Weights, s: Weights) -> None:
        m *= self.beta1
        m += (1 - self.beta1) * g
        s *= self.beta2
        s += (1 - self.beta2) * g**2
        if self.weight_decay:
            w *= 1 - self.learning_rate * self.weight_decay
        # Both means start at zero, so after t steps they hold only 1 − β^t of their true size.
        # Correcting the rate for that saves making a corrected copy of each array.
        root_share = math.sqrt(1 - self.beta2**self.steps_taken)
        rate = self.learning_rate * root_share / (1 - self.beta1**self.steps_taken)
        w -= m / (np.sqrt(s) + _EPSILON * root_share) * rate

    def __init__(
        self,
        learning_rate: float = 0.001,
        *,
        beta1: float = 0.9,
        beta2: float = 0.999,
        weight_decay: float = 0.0,
    ) -> None:
        super().__init__(learning_rate)
        check_number(beta1, "beta1", least=0, below=1)
        check_number(beta2, "beta2", least=0, below=1)
        check_number(weight_decay, "weight_decay", least=0)
        self.beta1, self.beta2, self.weight_decay = float(beta1), float(beta2), float(weight_decay)


def _in_blocks(*arrays: Weights) -> Iterator[Sequence[Weights]]:
    """Matching views of each array, small enough to stay in the processor's cache for a step."""
    if arrays[0].ndim != 1:
        yield arrays
        return
    for first in range(0, len(arrays[0]), _BLOCK):
        yield [array[first : first + _BLOCK] for array in arrays]
