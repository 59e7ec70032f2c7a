"""The engine's bookkeeping: reading numbers, and adding gradients up without needless copies."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from lecture_lib._checks import Array, brief

_SYMBOLS = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/", "power": "**"}
_NAMES = {name: f"{name} ({symbol})" for name, symbol in _SYMBOLS.items()}
_NAMES |= {"matmul": "matmul (@)", "sparse_matmul": "matmul (@)", "total": "sum", "largest": "max"}
_SNAPSHOTS: WeakValueDictionary[int, Array] = WeakValueDictionary()


@dataclass(frozen=True)
class Scattered:
    """A gradient that is zero but for ``[where]``. Looking up one word then costs one row."""

    where: Any
    values: Array


def as_floats(values: Any, like: Array | None = None) -> Array:
    """An array of floats. Whole numbers, and single numbers, take the float type of ``like``."""
    try:
        array = np.asarray(values)
    except (TypeError, ValueError):
        array = np.array(None)
    if array.dtype.kind not in "fiub":
        raise TypeError(
            f"A tensor holds plain numbers in rows of equal length, but got {brief(values)}. To "
            "join tensors use nn.stack. A sparse matrix can stand only before @."
        )
    if like is not None and (array.ndim == 0 or array.dtype.kind != "f"):
        return array.astype(like.dtype)
    return array if array.dtype.kind == "f" else array.astype(np.float64)


def snapshot(array: Array) -> Array:
    """A copy, in case the caller refills the array. One that is used in a loop is copied once."""
    last = _SNAPSHOTS.get(address := array.__array_interface__["data"][0])
    if last is None or last.dtype != array.dtype or not np.array_equal(last, array):
        last = _SNAPSHOTS[address] = array.copy("K")
    return last


def on_values(compare: Any) -> Any:
    """A method of tensors that compares their values."""
    return lambda tensor, other: compare(tensor.value, getattr(other, "value", other))


def shape_error(name: str, arrays: list[Array], error: Exception) -> Exception:
    """NumPy's complaint, with the operation and the shapes of its inputs."""
    listed = [str(array.shape) for array in arrays]
    shapes = " and ".join(dict.fromkeys(listed) if len(listed) > 2 else listed) or "(none)"
    reason = "they do not broadcast" if name in _SYMBOLS else str(error).rstrip(". ")
    kind = IndexError if type(error) is IndexError else ValueError
    name, plural = _NAMES.get(name, name.lstrip("_")), "s" * (len(arrays) > 1)
    return kind(f"{name} cannot work on shape{plural} {shapes}: {reason}.")


def shrunk(d: Any, x: Array, name: str) -> Any:
    """The gradient for ``x``, summed over the copies that broadcasting made of it."""
    if isinstance(d, Scattered):
        return d
    d = given = np.asarray(d)
    if d.shape != x.shape and (extra := d.ndim - x.ndim) >= 0:
        ones = (extra + axis for axis, length in enumerate(x.shape) if length == 1)
        d = d.sum((*range(extra), *ones), keepdims=True)[(0,) * extra]
    if d.shape != x.shape:
        raise ValueError(f"{name} gave a gradient of shape {given.shape} for shape {x.shape}.")
    return d.astype(x.dtype, copy=False)


def own(total: Array | None, like: Array) -> Array:
    """A running total that may be changed in place. One that is shared is marked read-only."""
    if total is None:
        return np.zeros(like.shape, like.dtype)
    return total if total.flags.writeable else total.copy()


def added(total: Array | None, part: Array | Scattered, like: Array) -> Array:
    """total + part, in place if that is safe."""
    if total is None and not isinstance(part, Scattered):
        shared = np.asarray(part).view()
        shared.flags.writeable = False
        return shared
    total = own(total, like)
    if isinstance(part, Scattered):
        _add_at(total, part.where, part.values)
    else:
        total += part
    return total


def _add_at(total: Array, where: Any, values: Array) -> None:
    """total[where] += values, except that a position which occurs twice is added to twice."""
    parts = [np.asarray(part) for part in (where if isinstance(where, tuple) else [where])]
    if not any(part.ndim and part.dtype.kind in "iu" for part in parts):
        total[where] += values
    elif isinstance(where, tuple) or total.ndim != 2 or values.size < 10_000:
        np.add.at(total, where, values)
    else:  # for many rows of a table, a product with one-hot columns is three times as quick
        from scipy.sparse import csc_array

        used, which = np.unique(parts[0].ravel().astype(int) % len(total), return_inverse=True)
        one_hot = csc_array((np.ones(len(which), total.dtype), which, np.arange(len(which) + 1)))
        total[used] += one_hot @ values.reshape(len(which), -1)


def as_ids(ids: Any, n_ids: int, name: str) -> Array:
    """Whole numbers from 0 to n_ids − 1. NumPy would read a negative one from the far end."""
    array = np.asarray(ids)
    if array.size == 0:
        raise ValueError(f"{name} is empty. Pass at least one.")
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be whole numbers, but got {brief(ids)}. Number them from 0.")
    if array.min() < 0 or array.max() >= n_ids:
        raise ValueError(
            f"{name} must be from 0 to {n_ids - 1}, not {array.min()} to {array.max()}."
        )
    return array
