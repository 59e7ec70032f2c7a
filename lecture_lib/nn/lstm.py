"""The long short-term memory of Hochreiter and Schmidhuber (1997), with a forget gate."""

from typing import Any

import numpy as np

from lecture_lib._checks import Array, Seed
from lecture_lib._formulas import formula
from lecture_lib.nn.layer import Layer
from lecture_lib.nn.rnn import recurrent_weights
from lecture_lib.nn.simple_layers import as_sequences
from lecture_lib.nn.tensor import Result, Tensor, operation


def lstm_step(from_input: Array, h: Array, m: Array, U: Array) -> tuple[Array, Array, Any]:
    """The next hidden state h and cell m, and what the way back needs. from_input is xₜW + b."""
    z = _four_blocks(from_input + h @ U).copy()  # a gate's numbers side by side are quicker
    (i, f, o), g = 1 / (1 + np.exp(-z[:3])), np.tanh(z[3])
    new_m = f * m + i * g
    shown = np.tanh(new_m)
    return o * shown, new_m, (i, f, o, g, m, shown)


@operation
def lstm_states(from_inputs: Array, start: Array, U: Array) -> Result:
    """Every h, and then the last m. The whole loop is one operation, with its own way back."""
    h = np.empty((len(from_inputs) + 2, from_inputs.shape[1], len(U)), from_inputs.dtype)
    h[0], m = np.broadcast_to(start, h[:2].shape)
    steps = []
    with np.errstate(over="ignore"):  # 1 / ∞ is the right gate, 0
        for t, from_input in enumerate(from_inputs):
            h[t + 1], m, step = lstm_step(from_input, h[t], m, U)
            steps.append(step)
    h[-1] = m

    def back(d_states: Array) -> Any:
        d_z, d_h, d_m = np.empty_like(from_inputs), 0, d_states[-1]
        for t, (i, f, o, g, old_m, shown) in reversed(list(enumerate(steps))):
            d_h = d_states[t] + d_h
            d_m = d_m + d_h * o * (1 - shown**2)
            d_i, d_f, d_o, d_g = _four_blocks(d_z[t])
            d_i[:] = d_m * g * i * (1 - i)
            d_f[:] = d_m * old_m * f * (1 - f)
            d_o[:] = d_h * shown * o * (1 - o)
            d_g[:] = d_m * i * (1 - g**2)
            d_h = (U @ d_z[t].T).T  # d_z Uᵀ, the quicker way round
            d_m = d_m * f  # the cell's gradient meets a gate, but no matrix
        d_U = h[:-2].reshape(-1, len(U)).T @ d_z.reshape(-1, 4 * len(U))  # a sum over the steps
        return d_z, np.stack([d_h, d_m]), d_U

    return h[1:], back


@formula(lstm_step, lstm_states)
class LSTM(Layer):
    """mₜ = f·mₜ₋₁ + i·g and hₜ = o·tanh mₜ: (time, batch, n_in) becomes (time, batch, size).

    The input, forget and output gates (i, f, o) are sigmoids, and the candidate g is a tanh, of
    the four blocks of xₜW + hₜ₋₁U + b. The forget gate's bias starts at 1, leaning to remember.

    >>> LSTM(3, 5)(np.ones((7, 2, 3))).shape
    (7, 2, 5)
    """

    def __init__(self, n_in: int, size: int, *, seed: Seed = 0) -> None:
        self.W, self.b, self.U = recurrent_weights(n_in, size, 4, seed)
        self.b.value[size : 2 * size] = 1

    def forward(self, x: Any, *, state: Any = None) -> Tensor:
        """The hidden vector after each input, starting from ``state`` or from zeros."""
        return self.read(x, state=state)[0]

    def read(self, x: Any, *, state: Any = None) -> tuple[Tensor, Tensor]:
        """``forward``, and the last state (h and m, stacked), from which a call can carry on."""
        x = as_sequences(x, len(self.W), "time, batch")
        if state is not None and getattr(state, "shape", ())[:-2] != (2,):
            raise ValueError("An LSTM's state is nn.stack([h, m]), each of shape (batch, size).")
        states = lstm_states(x @ self.W + self.b, 0 if state is None else state, self.U)
        return states[:-1], states[-2:]


def _four_blocks(z: Array) -> Array:
    """A view of (batch, 4 × size) as (4, batch, size)."""
    return z.reshape(len(z), 4, -1).swapaxes(0, 1)
