"""Filters that slide along a sentence, and pooling that keeps each filter's best match."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Seed, check_count
from lecture_lib.nn.functions import concatenate
from lecture_lib.nn.layer import Layer
from lecture_lib.nn.simple_layers import Linear, as_sequences
from lecture_lib.nn.tensor import Tensor


class Convolution(Layer):
    """One linear layer, applied to every window of ``width`` neighbouring vectors.

    (batch, time, n_in) becomes (batch, time − width + 1, n_filters).

    >>> Convolution(4, 6, width=3)(np.ones((2, 10, 4))).shape
    (2, 8, 6)
    """

    def forward(self, x: Any) -> Tensor:
        x = as_sequences(x, self.n_in, "batch, time")
        n = x.shape[1] - self.width + 1
        if n < 1:
            raise ValueError(f"A window needs {self.width} positions, not {x.shape[1]}. Pad them.")
        windows = concatenate([x[:, k : k + n] for k in range(self.width)], axis=-1)
        return self.filters(windows)

    def __init__(self, n_in: int, n_filters: int, *, width: int = 3, seed: Seed = 0) -> None:
        check_count(n_in, "n_in")
        check_count(width, "width")
        self.n_in, self.width = n_in, width
        self.filters = Linear(width * n_in, n_filters, seed=seed)


class MaxOverTime(Layer):
    """Each filter's largest value: (batch, time, filters) becomes (batch, filters).

    ``lengths`` says how many positions of each row are real; the rest are padding and never win.

    >>> MaxOverTime()([[[1.0], [5.0], [9.0]]], lengths=[2])
    Tensor([[5.]])
    """

    def forward(self, x: Any, *, lengths: ArrayLike | None = None) -> Tensor:
        matches = x if isinstance(x, Tensor) else Tensor(x)
        if lengths is not None:
            if np.shape(lengths) != (len(x),) or np.min(lengths) < 1:
                raise ValueError(f"lengths must be {len(x)} numbers, one per row, each 1 or more.")
            real = np.arange(matches.shape[1])[:, None] < np.reshape(lengths, (-1, 1, 1))
            matches = matches + np.where(real, np.float32(0), -np.inf)
        return matches.max(axis=1)
