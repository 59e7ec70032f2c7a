"""Elman's recurrent network."""

from typing import Any

import numpy as np

from lecture_lib._checks import check_count
from lecture_lib._formulas import formula
from lecture_lib.nn.functions import stack, tanh
from lecture_lib.nn.layer import Layer, Seed, generator, random_weights, zeros
from lecture_lib.nn.simple_layers import as_sequences
from lecture_lib.nn.tensor import Tensor


def rnn_states(x: Tensor, h: Any, W: Tensor, U: Tensor, b: Tensor) -> Tensor:
    """hₜ = tanh(xₜW + hₜ₋₁U + b) for each input xₜ. The engine finds the way back through time."""
    states = []
    for from_input in x @ W + b:  # known in advance, so one product serves for all the steps
        h = tanh(from_input + h @ U)
        states.append(h)
    return stack(states)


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
        start = np.zeros((x.shape[1], len(self.U)), np.float32) if state is None else state
        h = rnn_states(x, start, self.W, self.U, self.b)
        return h, h[-1]


def recurrent_weights(n_in: int, size: int, blocks: int, seed: Seed) -> tuple[Tensor, ...]:
    """W, b and U at their start, with ``blocks`` × ``size`` columns."""
    check_count(n_in, "n_in")
    check_count(size, "size")
    rng = generator(seed)
    W = random_weights((n_in, blocks * size), n_in**-0.5, rng)
    return W, zeros(blocks * size), random_weights((size, blocks * size), 0.5 * size**-0.5, rng)
