"""The layers whose ``forward`` is a line or two."""

from typing import Any

import numpy as np

from lecture_lib._checks import Seed, brief, check_count, check_number, generator
from lecture_lib.nn._arrays import as_ids
from lecture_lib.nn.functions import relu, tanh
from lecture_lib.nn.layer import Layer, random_weights, zeros
from lecture_lib.nn.tensor import Tensor, check_made_in_time, multiply, reshape


class Linear(Layer):
    """y = xW + b. The weights start from N(0, scale²), by default with scale 1/√n_in.

    >>> Linear(3, 2)(np.zeros((1, 3)))
    Tensor([[0., 0.]])
    """

    def __init__(
        self, n_in: int, n_out: int, *, scale: float | None = None, seed: Seed = 0
    ) -> None:
        check_count(n_in, "n_in")
        check_count(n_out, "n_out")
        scale = n_in**-0.5 if scale is None else scale
        check_number(scale, "scale", least=0)
        self.weights = random_weights((n_in, n_out), scale, seed)
        self.bias = zeros(n_out)

    def forward(self, x: Any) -> Tensor:
        x = x.to_numpy() if hasattr(x, "to_numpy") else x  # a DataFrame has an @ of its own
        y: Tensor = x @ self.weights + self.bias
        return y


class Embedding(Layer):
    """Replace each id by its row of a table: a linear layer on one-hot vectors, done by look-up.

    >>> Embedding(10, 4)([[7, 7, 2]]).shape
    (1, 3, 4)
    """

    def __init__(self, n_ids: int, size: int, *, scale: float = 0.05, seed: Seed = 0) -> None:
        check_count(n_ids, "n_ids")
        check_count(size, "size")
        check_number(scale, "scale", least=0)
        self.table = random_weights((n_ids, size), scale, seed)

    def forward(self, x: Any) -> Tensor:
        return self.table[as_ids(x, len(self.table), "ids")]


class Dropout(Layer):
    """In training, zero a random share of the inputs and scale up the rest to keep the mean.

    >>> Dropout(0.5)(np.ones(3))  # not training, so nothing is dropped
    Tensor([1., 1., 1.])
    """

    def __init__(self, rate: float, *, seed: Seed = 0) -> None:
        check_number(rate, "the dropout rate", least=0, below=1)
        if rate:
            check_made_in_time("A Dropout")
        self.rate, self._rng = float(rate), generator(seed)

    def forward(self, x: Any) -> Tensor:
        if not (self.training and self.rate):
            return x if isinstance(x, Tensor) else Tensor(x)
        kept = self._rng.random(x.shape, dtype=np.float32) >= self.rate
        return multiply(x, kept * np.float32(1 / (1 - self.rate)))


class Sequential(Layer):
    """Layers, or functions of a tensor, in a row: each is given the output of the one before.

    >>> Sequential(Linear(2, 8), Tanh(), Linear(8, 3))(np.ones((5, 2))).shape
    (5, 3)
    """

    def __init__(self, *layers: Any) -> None:
        for layer in layers:
            if not callable(layer) or isinstance(layer, type):
                raise TypeError(f"Pass layers one by one, such as Tanh(), but got {brief(layer)}.")
        self.layers = list(layers)

    def forward(self, x: Any) -> Any:
        for layer in self.layers:
            x = layer(x)
        return x


class Tanh(Layer):
    """``nn.tanh`` as a layer."""

    def forward(self, x: Any) -> Tensor:
        return tanh(x)


class ReLU(Layer):
    """``nn.relu`` as a layer."""

    def forward(self, x: Any) -> Tensor:
        return relu(x)


class Flatten(Layer):
    """Lay each window's vectors end to end: (…, words, size) becomes (…, words × size)."""

    def forward(self, x: Any) -> Tensor:
        return reshape(x, shape=(*x.shape[:-2], -1))


def as_sequences(x: Any, size: int, axes: str) -> Tensor:
    """A non-empty tensor of vectors of this size, after the two ``axes`` that a layer names."""
    x = x if isinstance(x, Tensor) else Tensor(x)
    if x.shape[2:] != (size,) or x.value.size == 0:
        raise ValueError(f"This layer takes inputs of shape ({axes}, {size}), but got {x.shape}.")
    sequences: Tensor = x
    return sequences
