"""Layers that carry a state along a sequence: (time, batch, n_in) becomes (time, batch, size).

The inputs' share of every step is known in advance, so it is one matrix product before the loop.
Put padding at the end of a sequence, where it cannot reach the real positions.
"""

from abc import abstractmethod

import numpy as np

from lecture_lib._checks import check_count
from lecture_lib.nn.layer import Array, Layer, Seed, generator, random_weights
from lecture_lib.nn.simple_layers import Linear, as_inputs, rows


class Recurrent(Layer):
    """What the cells share. Pass one call's final ``state`` to the next to carry on reading."""

    state: Array

    def __init__(self, n_in: int, size: int, *, blocks: int, seed: Seed) -> None:
        check_count(size, "size")
        rng = generator(seed)
        self.n_in, self.size = n_in, size
        self.input = Linear(n_in, blocks * size, seed=rng)
        self.recurrent = random_weights((size, blocks * size), 0.5 * size**-0.5, rng)

    @abstractmethod
    def forward(self, x: Array, *, state: Array | None = None) -> Array:
        """The hidden vector after each input, starting from ``state`` or from zeros."""

    def _input_scores(self, x: Array) -> Array:
        return self.input.forward(as_inputs(x, self.n_in, axes=("time", "batch")))

    def _finish_backward(self, h: Array, d_z: Array) -> Array:
        """Every step used the same weights, so their gradient is the sum over the steps."""
        self.recurrent.gradient += rows(h[:-1]).T @ rows(d_z)
        return self.input.backward(d_z)


class RNN(Recurrent):
    """Elman's network: hₜ = tanh(xₜW + hₜ₋₁U + b).

    >>> RNN(3, 5).forward(np.ones((7, 2, 3))).shape
    (7, 2, 5)
    """

    def __init__(self, n_in: int, size: int, *, seed: Seed = 0) -> None:
        super().__init__(n_in, size, blocks=1, seed=seed)

    def forward(self, x: Array, *, state: Array | None = None) -> Array:
        z = self._input_scores(x)
        h = np.zeros((len(z) + 1, z.shape[1], self.size), z.dtype)
        h[0] = 0 if state is None else state
        for t in range(len(z)):
            h[t + 1] = np.tanh(z[t] + h[t] @ self.recurrent.value)
        self._h, self.state = h, h[-1]
        return h[1:]

    def backward(self, d_y: Array) -> Array:
        h, back = self._h, self.recurrent.value.T.copy()
        d_z, d_h = np.empty_like(h[1:]), np.zeros_like(h[0])
        for t in reversed(range(len(d_y))):
            d_z[t] = (d_y[t] + d_h) * (1 - h[t + 1] ** 2)
            d_h = d_z[t] @ back
        return self._finish_backward(h, d_z)


class LSTM(Recurrent):
    """Long short-term memory: cₜ = f·cₜ₋₁ + i·g and hₜ = o·tanh cₜ.

    The input, forget and output gates (i, f, o) are sigmoids, and the candidate g is a tanh, of
    the four blocks of xₜW + hₜ₋₁U + b. The forget gate's bias starts at 1, leaning to remember.

    >>> LSTM(3, 5).forward(np.ones((7, 2, 3))).shape
    (7, 2, 5)
    """

    def __init__(self, n_in: int, size: int, *, seed: Seed = 0) -> None:
        super().__init__(n_in, size, blocks=4, seed=seed)
        self.input.bias.value[size : 2 * size] = 1

    def forward(self, x: Array, *, state: Array | None = None) -> Array:
        z = self._input_scores(x)
        h, c = np.zeros((2, len(z) + 1, z.shape[1], self.size), z.dtype)
        h[0], c[0] = (0, 0) if state is None else state
        self._steps = []
        for t in range(len(z)):
            # Copying puts each gate's numbers side by side, which speeds up all that follows.
            scores = _blocks(z[t] + h[t] @ self.recurrent.value).copy()
            (i, f, o), g = _sigmoid(scores[:3]), np.tanh(scores[3])
            c[t + 1] = f * c[t] + i * g
            squashed = np.tanh(c[t + 1])
            h[t + 1] = o * squashed
            self._steps.append((i, f, o, g, squashed))
        self._h, self._c, self.state = h, c, np.stack([h[-1], c[-1]])
        return h[1:]

    def backward(self, d_y: Array) -> Array:
        h, c = self._h, self._c
        d_z = np.empty((*d_y.shape[:2], 4 * self.size), h.dtype)
        d_h, d_c = np.zeros_like(h[0]), np.zeros_like(c[0])
        for t in reversed(range(len(d_y))):
            i, f, o, g, squashed = self._steps[t]
            d_h = d_h + d_y[t]
            d_c = d_c + d_h * o * (1 - squashed**2)
            d_scores = _blocks(d_z[t])
            d_scores[0] = d_c * g * i * (1 - i)
            d_scores[1] = d_c * c[t] * f * (1 - f)
            d_scores[2] = d_h * squashed * o * (1 - o)
            d_scores[3] = d_c * i * (1 - g**2)
            d_h = (self.recurrent.value @ d_z[t].T).T  # d_z Uᵀ, the quicker way round
            d_c = d_c * f  # the cell's gradient meets a gate, but no matrix
        return self._finish_backward(h, d_z)


def _blocks(z: Array) -> Array:
    """A view of (batch, 4 × size) as (4, batch, size)."""
    return z.reshape(len(z), 4, -1).swapaxes(0, 1)


def _sigmoid(z: Array) -> Array:
    """Unlike ``probability.sigmoid``, this stays in float32 and checks nothing."""
    with np.errstate(over="ignore"):  # 1 / ∞ is the right answer, 0
        gate: Array = 1 / (1 + np.exp(-z))
    return gate
