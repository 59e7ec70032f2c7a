"""The layers that treat every position alike. They act on the last axis of a batch."""

import numpy as np

from lecture_lib._checks import check_count, check_number
from lecture_lib.nn.layer import Array, Layer, Parameter, Seed, generator, random_weights


class Linear(Layer):
    """y = xW + b. The weights start from N(0, scale²), by default with scale 1/√n_in.

    >>> Linear(3, 2).forward(np.zeros((1, 3))).tolist()
    [[0.0, 0.0]]
    """

    def __init__(
        self, n_in: int, n_out: int, *, scale: float | None = None, seed: Seed = 0
    ) -> None:
        check_count(n_in, "n_in")
        check_count(n_out, "n_out")
        scale = n_in**-0.5 if scale is None else scale
        check_number(scale, "scale", least=0)
        self.weights = random_weights((n_in, n_out), scale, seed)
        self.bias = Parameter(np.zeros(n_out))

    def forward(self, x: Array) -> Array:
        self._x = as_inputs(x, len(self.weights.value))
        y: Array = rows(self._x) @ self.weights.value
        y += self.bias.value
        return y.reshape(*self._x.shape[:-1], -1)

    def backward(self, d_y: Array) -> Array:
        self.weights.gradient += rows(self._x).T @ rows(d_y)
        self.bias.gradient += rows(d_y).sum(axis=0)
        d_x: Array = rows(d_y) @ self.weights.value.T
        return d_x.reshape(self._x.shape)


class Embedding(Layer):
    """Replace each id by its row of a table: a linear layer on one-hot vectors, done by look-up.

    >>> Embedding(10, 4).forward(np.array([[7, 7, 2]])).shape
    (1, 3, 4)
    """

    def __init__(self, n_ids: int, size: int, *, scale: float = 0.05, seed: Seed = 0) -> None:
        check_count(n_ids, "n_ids")
        check_count(size, "size")
        check_number(scale, "scale", least=0)
        self.table = random_weights((n_ids, size), scale, seed)

    def forward(self, x: Array) -> Array:
        self._ids = as_ids(x, len(self.table.value), "ids")
        vectors: Array = self.table.value[self._ids]
        return vectors

    def backward(self, d_y: Array) -> Array:
        add_rows(self.table.gradient, self._ids, d_y)
        return np.zeros(self._ids.shape, d_y.dtype)  # an id cannot be nudged


class Tanh(Layer):
    """y = tanh x, whose slope is 1 − y².

    >>> Tanh().forward(np.array([-50.0, 0.0, 50.0])).tolist()
    [-1.0, 0.0, 1.0]
    """

    def forward(self, x: Array) -> Array:
        self._y: Array = np.tanh(x)
        return self._y

    def backward(self, d_y: Array) -> Array:
        d_x: Array = d_y * (1 - self._y**2)
        return d_x


class ReLU(Layer):
    """y = max(x, 0), whose slope is 1 where x is positive and 0 elsewhere.

    >>> ReLU().forward(np.array([-2.0, 3.0])).tolist()
    [0.0, 3.0]
    """

    def forward(self, x: Array) -> Array:
        self._y: Array = np.maximum(x, 0)
        return self._y

    def backward(self, d_y: Array) -> Array:
        d_x: Array = d_y * (self._y > 0)
        return d_x


class Dropout(Layer):
    """In training, zero a random share of the inputs and scale up the rest to keep the mean.

    >>> Dropout(0.5).forward(np.ones(3)).tolist()  # not training, so nothing is dropped
    [1.0, 1.0, 1.0]
    """

    def __init__(self, rate: float, *, seed: Seed = 0) -> None:
        check_number(rate, "the dropout rate", least=0, below=1)
        self.rate, self._rng = float(rate), generator(seed)

    def forward(self, x: Array) -> Array:
        self._mask: Array | None = None
        if self.training and self.rate:
            kept = self._rng.random(x.shape, dtype=np.float32) >= self.rate
            self._mask = kept * np.float32(1 / (1 - self.rate))
        return x if self._mask is None else x * self._mask

    def backward(self, d_y: Array) -> Array:
        return d_y if self._mask is None else d_y * self._mask


class Flatten(Layer):
    """Lay each window's vectors end to end: (…, words, size) becomes (…, words × size).

    >>> Flatten().forward(np.array([[[1, 2], [3, 4]]])).tolist()
    [[1, 2, 3, 4]]
    """

    def forward(self, x: Array) -> Array:
        self._shape = x.shape
        return x.reshape(*x.shape[:-2], -1)

    def backward(self, d_y: Array) -> Array:
        return d_y.reshape(self._shape)


def rows(x: Array) -> Array:
    """All the vectors of a batch as one matrix, so that a layer is one matrix product."""
    return x.reshape(-1, x.shape[-1])


def add_rows(table: Array, ids: Array, vectors: Array) -> None:
    """table[ids] += vectors, except that an id which occurs twice is added to twice."""
    from scipy import sparse

    # np.add.at does the same, but a product with one-hot columns is about three times as quick.
    used, which = np.unique(ids.ravel(), return_inverse=True)
    one_hot = sparse.csc_array((np.ones(ids.size, table.dtype), which, np.arange(ids.size + 1)))
    table[used] += one_hot @ rows(vectors)


def as_inputs(x: Array, size: int, *, axes: tuple[str, ...] | None = None) -> Array:
    """A non-empty array of vectors of this size, with the named axes before them if given."""
    x = np.asarray(x)
    if x.shape[-1:] != (size,) or x.size == 0 or (axes and x.ndim != len(axes) + 1):
        wanted = ", ".join([*(axes or ["…"]), str(size)])
        raise ValueError(f"This layer takes inputs of shape ({wanted}), but got {x.shape}.")
    return x if x.dtype.kind == "f" else x.astype(np.float32)


def as_ids(ids: Array, n_ids: int, name: str) -> Array:
    """Whole numbers from 0 to n_ids − 1. NumPy would read a negative one from the far end."""
    ids = np.asarray(ids)
    if ids.size == 0:
        raise ValueError(f"{name} is empty. Pass at least one.")
    if ids.dtype.kind not in "iu":
        raise TypeError(f"{name} must be whole numbers, but got {ids.dtype}. Number them from 0.")
    if ids.min() < 0 or ids.max() >= n_ids:
        raise ValueError(f"{name} must be from 0 to {n_ids - 1}, not {ids.min()} to {ids.max()}.")
    return ids
