"""The gated recurrent unit of Cho et al. (2014). No way back is written: the tensors find it."""

from typing import Any

import numpy as np

from lecture_lib._checks import Seed, check_count, generator
from lecture_lib.nn.functions import concatenate, sigmoid, stack, tanh
from lecture_lib.nn.layer import Layer
from lecture_lib.nn.simple_layers import Linear, as_sequences
from lecture_lib.nn.tensor import Tensor


class GRU(Layer):
    """Carry a state through two gates: (time, batch, n_in) becomes (time, batch, size).

    >>> GRU(3, 5)(np.ones((7, 2, 3))).shape
    (7, 2, 5)
    """

    def gates(self, x: Any, h: Any) -> tuple[Tensor, Tensor, Tensor]:
        """The reset gate r, the update gate z and the candidate g, for rows of x and h."""
        both = concatenate([x, h], axis=1)
        r, z = sigmoid(self.reset(both)), sigmoid(self.update(both))
        return r, z, tanh(self.candidate(concatenate([x, r * h], axis=1)))

    def step(self, x: Any, h: Any) -> Tensor:
        """The next state: a share z of the old one, and the rest from the candidate."""
        _, z, g = self.gates(x, h)
        new: Tensor = z * h + (1 - z) * g
        return new

    def forward(self, x: Any, *, state: Any = None) -> Tensor:
        """The hidden vector after each input, starting from ``state`` or from zeros."""
        return self.read(x, state=state)[0]

    def read(self, x: Any, *, state: Any = None) -> tuple[Tensor, Tensor]:
        """``forward``, and the last state, from which another call can carry on."""
        x = as_sequences(x, self.n_in, "time, batch")
        h = [np.zeros((x.shape[1], self.size), x.value.dtype) if state is None else state]
        for x_t in x:
            h.append(self.step(x_t, h[-1]))
        states = stack(h[1:])
        return states, states[-1]

    def __init__(self, n_in: int, size: int, *, seed: Seed = 0) -> None:
        check_count(n_in, "n_in")
        check_count(size, "size")
        self.n_in, self.size, rng = n_in, size, generator(seed)
        self.reset, self.update, self.candidate = (
            Linear(n_in + size, size, seed=rng) for _ in range(3)
        )
