"""Filters that slide along a sentence, and pooling that keeps each filter's best match."""

import numpy as np

from lecture_lib._checks import check_count
from lecture_lib.nn.layer import Array, Layer, Seed
from lecture_lib.nn.simple_layers import Linear, as_inputs


class Convolution(Layer):
    """One linear layer, applied to every window of ``width`` neighbouring vectors.

    (batch, time, n_in) becomes (batch, time − width + 1, n_filters).

    >>> Convolution(4, 6, width=3).forward(np.ones((2, 10, 4))).shape
    (2, 8, 6)
    """

    def __init__(self, n_in: int, n_filters: int, *, width: int = 3, seed: Seed = 0) -> None:
        check_count(n_in, "n_in")
        check_count(width, "width")
        self.n_in, self.width = n_in, width
        self.filters = Linear(width * n_in, n_filters, seed=seed)

    def forward(self, x: Array) -> Array:
        x = as_inputs(x, self.n_in, axes=("batch", "time"))
        n = x.shape[1] - self.width + 1
        if n < 1:
            raise ValueError(f"A window needs {self.width} positions, not {x.shape[1]}. Pad them.")
        windows = np.concatenate([x[:, k : k + n] for k in range(self.width)], axis=-1)
        return self.filters.forward(windows)

    def backward(self, d_y: Array) -> Array:
        batch, n, _ = d_y.shape
        d_x = np.zeros((batch, n + self.width - 1, self.n_in), d_y.dtype)
        for k, d_part in enumerate(np.split(self.filters.backward(d_y), self.width, axis=-1)):
            d_x[:, k : k + n] += d_part
        return d_x


class MaxOverTime(Layer):
    """Each filter's largest value: (batch, time, filters) becomes (batch, filters).

    ``lengths`` says how many positions of each row are real; the rest are padding and never win.
    ``winners`` then holds the position that each filter chose.

    >>> MaxOverTime().forward(np.array([[[1.0], [5.0], [9.0]]]), lengths=np.array([2])).tolist()
    [[5.0]]
    """

    def forward(self, x: Array, *, lengths: Array | None = None) -> Array:
        if lengths is not None:
            if np.shape(lengths) != (len(x),) or np.min(lengths) < 1:
                raise ValueError(f"lengths must be {len(x)} numbers, one per row, each 1 or more.")
            real = np.arange(x.shape[1]) < np.reshape(lengths, (-1, 1))
            x = np.where(real[:, :, None], x, -np.inf)
        self._shape = x.shape
        self.winners: Array = x.argmax(axis=1)
        return np.take_along_axis(x, self.winners[:, None], axis=1)[:, 0]

    def backward(self, d_y: Array) -> Array:
        d_x = np.zeros(self._shape, d_y.dtype)
        np.put_along_axis(d_x, self.winners[:, None], d_y[:, None], axis=1)
        return d_x
