"""Elman's recurrent network."""

from typing import Any

import numpy as np

from lecture_lib._checks import Array, Seed, check_count, generator
from lecture_lib._formulas import formula
from lecture_lib.nn.layer import Layer, random_weights, zeros
from lecture_lib.nn.simple_layers import as_sequences
from lecture_lib.nn.tensor import Result, Tensor, operation


@operation
def rnn_states(from_inputs: Array, start: Array, U: Array) -> Result:
    """hₜ = tanh(xₜW + b + hₜ₋₁U), given xₜW + b for every t. Then the way back through time."""
    h = np.empty((len(from_inputs) + 1, *from_inputs.shape[1:]), from_inputs.dtype)
    h[0] = start
    for t, from_input in enumerate(from_inputs):
        h[t + 1] = np.tanh(from_input + h[t] @ U)

    def back(d_states: Array) -> Any:
        d_z, d_h = np.empty_like(from_inputs), np.zeros_like(h[0])
        for t in reversed(range(len(d_z))):
            d_z[t] = (d_h + d_states[t]) * (1 - h[t + 1] ** 2)
            d_h = d_z[t] @ U.T
        d_U = np.tensordot(h[:-1], d_z, axes=([0, 1], [0, 1]))  # a sum over steps and sentences
        return d_z, d_h, d_U

    return h[1:], back


@formula(rnn_states)
class RNN(Layer):
    """Carry a state along a sequence: (time, batch, n_in) becomes (time, batch, size).

    Put padding at the end of a sequence, where it cannot reach the real positions.

    >>> RNN(3, 5)(np.ones((7, 2, 3))).shape
    (7, 2, 5)
    """

    def __init__(self, n_in: int, size: int, *, seed: Seed = 0) -> None:
        self.W, self.b, self.U = recurrent_weights(n_in, size, 1, seed)

    def forward(self, x: Any, *, state: Any = None) -> Tensor:
        """The hidden vector after each input, starting from ``state`` or from zeros."""
        return self.read(x, state=state)[0]

    def read(self, x: Any, *, state: Any = None) -> tuple[Tensor, Tensor]:
        """``forward``, and the last state, from which another call can carry on."""
        x = as_sequences(x, len(self.W), "time, batch")
        h = rnn_states(x @ self.W + self.b, 0 if state is None else state, self.U)
        return h, h[-1]


def recurrent_weights(n_in: int, size: int, blocks: int, seed: Seed) -> tuple[Tensor, ...]:
    """W, b and U at their start, with ``blocks`` × ``size`` columns."""
    check_count(n_in, "n_in")
    check_count(size, "size")
    rng = generator(seed)
    W = random_weights((n_in, blocks * size), n_in**-0.5, rng)
    return W, zeros(blocks * size), random_weights((size, blocks * size), 0.5 * size**-0.5, rng)
