"""Functions of tensors, each beside its derivative."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Array
from lecture_lib.nn._arrays import as_ids
from lecture_lib.nn.tensor import Axis, Result, Tensor, operation


@operation
def exp(x: Array, /) -> Result:
    """eˣ, which is its own slope."""
    y = np.exp(x)
    return y, lambda d_y: d_y * y


@operation
def log(x: Array, /) -> Result:
    """The natural logarithm, whose slope is 1 / x."""
    return np.log(x), lambda d_y: d_y / x


@operation
def tanh(x: Array, /) -> Result:
    """y = tanh x, whose slope is 1 − y²."""
    y = np.tanh(x)
    return y, lambda d_y: d_y * (1 - y**2)


@operation
def sigmoid(x: Array, /) -> Result:
    """y = 1 / (1 + e⁻ˣ), whose slope is y (1 − y)."""
    with np.errstate(over="ignore"):  # 1 / ∞ is the right answer, 0
        y = 1 / (1 + np.exp(-x))
    return y, lambda d_y: d_y * y * (1 - y)


@operation
def relu(x: Array, /) -> Result:
    """max(x, 0), whose slope is 1 where x is positive and 0 elsewhere."""
    return np.maximum(x, 0), lambda d_y: d_y * (x > 0)


@operation
def softmax(z: Array, /, *, axis: Axis = -1) -> Result:
    """eᶻ / Σ eᶻ. A score of −∞ gets no share."""
    P, _ = _normalised(z, axis)
    return P, lambda d_P: P * (d_P - (d_P * P).sum(axis, keepdims=True))


@operation
def logsumexp(z: Array, /, *, axis: Axis = -1, keepdims: bool = False) -> Result:
    """log Σ eᶻ, without overflow. Its slope is softmax(z)."""
    P, y = _normalised(z, axis)
    return y if keepdims else y.squeeze(axis), lambda d_y: P * d_y.reshape(y.shape)


def log_softmax(z: Any, /, *, axis: Axis = -1) -> Tensor:
    """log softmax(z), which stays finite where the softmax rounds to 0."""
    log_P: Tensor = z - logsumexp(z, axis=axis, keepdims=True)
    return log_P


def cross_entropy(z: Any, y: ArrayLike) -> Tensor:
    """The mean of −log softmax(z)[y]: ``z`` has a row of scores for each class number in ``y``.

    >>> z = Tensor([[0.0, 0.0, 0.0, 0.0]])
    >>> loss = cross_entropy(z, [2])
    >>> loss.backward()
    >>> round(float(loss), 3), z.gradient.tolist()  # log 4, and P − Y
    (1.386, [[0.25, 0.25, -0.75, 0.25]])
    """
    return _cross_entropy(z, y=y)


@operation
def _cross_entropy(z: Array, *, y: ArrayLike) -> Result:
    """Softmax and its loss in one, since together their gradient is just (P − Y) / n."""
    if z.ndim == 0 or np.shape(y) != z.shape[:-1]:
        raise ValueError(f"it needs a row of scores for each label, and y has shape {np.shape(y)}")
    y = as_ids(y, z.shape[-1], "y")
    n, right = y.size, (*np.indices(y.shape, sparse=True), y)
    error, log_totals = _normalised(z, -1, 1 / n)  # P / n, and log Σ eᶻ
    error[right] -= 1 / n
    loss = np.mean(log_totals[..., 0] - z[right], dtype=np.float64).astype(z.dtype)
    return loss, lambda d: error if d == 1 else d * error


def _normalised(z: Array, axis: Axis, times: float = 1, out: Any = None) -> tuple[Array, Array]:
    """softmax(z) × ``times``, and log Σ eᶻ. Taking the top score off first prevents overflow."""
    P = np.empty_like(z) if out is None else out
    # Rows that fit in the processor's cache make a step of training several ms quicker.
    if axis == -1 and z.ndim == 2 and len(z) > (step := 1 + 2**17 // max(z.shape[1], 1)):
        blocks = (slice(first, first + step) for first in range(0, len(z), step))
        return P, np.vstack([_normalised(z[rows], -1, times, P[rows])[1] for rows in blocks])
    top = np.maximum(z.max(axis, keepdims=True), np.finfo(z.dtype).min)  # even if all are −∞
    totals = np.exp(np.subtract(z, top, out=P), out=P).sum(axis, keepdims=True)
    P *= times / np.maximum(totals, 1)
    with np.errstate(divide="ignore"):
        return P, top + np.log(totals)


def concatenate(tensors: Iterable[Any], axis: int = 0) -> Tensor:
    """Lay tensors end to end along an axis that they have."""
    return _concatenate(*tensors, axis=axis)


@operation
def _concatenate(*xs: Array, axis: int) -> Result:
    y, ends = np.concatenate(xs, axis), np.cumsum([x.shape[axis] for x in xs])
    return y, lambda d_y: tuple(np.split(d_y, ends[:-1], axis))


def stack(tensors: Iterable[Any], axis: int = 0) -> Tensor:
    """Pile tensors of one shape along a new axis."""
    return _stack(*tensors, axis=axis)


@operation
def _stack(*xs: Array, axis: int) -> Result:
    return np.stack(xs, axis), lambda d_y: tuple(np.moveaxis(d_y, axis, 0))
