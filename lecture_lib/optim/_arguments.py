"""The weights, gradients and losses that a caller supplies, checked."""

import math
from collections.abc import Callable
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecture_lib._checks import Floats, brief

Weights: TypeAlias = NDArray[np.floating[Any]]
Loss: TypeAlias = Callable[[Floats], ArrayLike]
Gradient: TypeAlias = Callable[[Floats], ArrayLike]


def is_float_array(value: object) -> TypeGuard[Weights]:
    return isinstance(value, np.ndarray) and value.dtype in (np.float32, np.float64)


def check_weights(weights: Weights, shape: tuple[int, ...] | None) -> None:
    if not is_float_array(weights):
        found = f"{type(weights).__name__} of {getattr(weights, 'dtype', 'Python values')}"
        raise TypeError(
            f"weights are changed in place, so they must be a float32 or float64 array, but got "
            f"{found}. Make one with np.array(weights, dtype=float)."
        )
    if not weights.flags.writeable:
        raise ValueError("weights are changed in place, but this array is read-only. Pass a copy.")
    if shape is not None and weights.shape != shape:
        raise ValueError(
            f"This optimiser has been stepping weights of shape {shape}, but got {weights.shape}. "
            "Use a new optimiser for each array."
        )


def as_gradient(gradient: ArrayLike, weights: Weights) -> Weights:
    array = np.asarray(gradient)
    if array.dtype.kind not in "fiu":
        raise TypeError(
            f"The gradient must be a dense array of numbers, but got {brief(gradient)}."
        )
    if array.shape != weights.shape:
        raise ValueError(
            f"The gradient has shape {array.shape} but the weights have {weights.shape}. "
            "It needs one entry per weight."
        )
    return array.astype(weights.dtype, copy=False)


def loss_at(loss: Loss, weights: Floats) -> float:
    value = np.asarray(loss(weights.copy()))
    if value.size != 1 or value.dtype.kind not in "fiu":
        raise TypeError(
            f"The loss must return one number, such as a mean, but gave {brief(value)}."
        )
    return float(value.item())


def finite_loss(loss: Loss, weights: Floats) -> float:
    value = loss_at(loss, weights)
    if not math.isfinite(value):
        raise ValueError(
            f"The loss is {value} at {brief(weights)}. Pick weights where it is finite."
        )
    return value
