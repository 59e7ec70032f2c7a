"""Automatic differentiation: arrays that remember how they were made.

Each operation gives its value, and a function ``back`` that turns the gradient for that value into
the gradients for its inputs. ``Tensor.backward`` calls these from the loss down: the chain rule.
A name that starts with ``d`` is a gradient, so ``d_y`` is ∂L/∂y and has the shape of ``y``.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from functools import wraps
from operator import eq, ge, gt, le, lt, ne
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Array
from lecture_lib.nn._arrays import (
    Scattered,
    added,
    as_floats,
    on_values,
    own,
    shape_error,
    shrunk,
    snapshot,
)

Back: TypeAlias = Callable[[Array], Any]
Result: TypeAlias = tuple[Any, Back]
Axis: TypeAlias = int | tuple[int, ...] | None

_RECORDING = ContextVar("recording", default=True)
IN_STEP = ContextVar("in a step of training", default=False)


def operation(function: Callable[..., Result]) -> Callable[..., "Tensor"]:
    """Make a function of tensors from one that takes arrays, and returns ``(value, back)``.

    Positional arguments are the inputs, and keywords are options. With several inputs, ``back``
    returns a tuple. A costly gradient may be a function, which is called only if it is needed.

    >>> @operation
    ... def sine(x):
    ...     return np.sin(x), lambda d_y: d_y * np.cos(x)
    >>> x = Tensor(0.0)
    >>> sine(3 * x).backward()
    >>> float(x.gradient)
    3.0
    """

    @wraps(function)
    def run(*inputs: Any, **options: Any) -> Tensor:
        like = next((x.value for x in inputs if isinstance(x, Tensor)), None)
        keep = snapshot if like is not None and _RECORDING.get() else np.asarray
        arrays = [x.value if isinstance(x, Tensor) else keep(as_floats(x, like)) for x in inputs]
        try:
            value, back = function(*arrays, **options)
        except (ValueError, IndexError) as error:
            raise shape_error(function.__name__, arrays, error) from None
        y = Tensor.__new__(Tensor)
        y.value, y._made_by = np.asarray(value), function.__name__
        if _RECORDING.get():
            y._inputs, y._back = inputs, back
        return y

    return run


class Tensor:
    """An array, ``value``, and the ``gradient`` that ``backward`` has found for it so far.

    Arithmetic and indexing follow NumPy. A plain array or number in a formula is a constant.

    >>> w = Tensor([1.0, 2.0])
    >>> (w * w + 3 * w).sum().backward()
    >>> w.gradient.tolist()  # 2w + 3
    [5.0, 7.0]
    """

    _inputs: tuple[Any, ...] = ()
    _back: Back | None = None
    _made_by = ""
    _gradient: Array | None = None

    def __init__(self, value: ArrayLike) -> None:
        self.value: Array = as_floats(value).copy()

    def backward(self, d_y: ArrayLike | None = None) -> None:
        """Add ∂self/∂x to ``x.gradient``, for every tensor x that this one was made from.

        This must be one number, such as a loss, unless ``d_y`` gives a loss's gradient for it.
        """
        flowing = {self: self._first_gradient(d_y)}
        for y in reversed(self._graph()):
            if y not in flowing:
                continue
            d_y = flowing.pop(y)  # whole by now, since all that was made from y came first
            y._gradient = added(y._gradient, d_y, y.value)
            for x, d_x in y._send_back(d_y):
                if x._back is None:  # a weight: nothing lies behind it, so add in place
                    x._gradient = added(x._gradient, d_x, x.value)
                else:
                    flowing[x] = added(flowing.get(x), d_x, x.value)

    def _graph(self) -> list["Tensor"]:
        """All that this was made from, each after its own inputs. A loop, so any depth will do."""
        order, seen, path = [], {self}, [(self, iter(self._inputs))]
        while path:
            for x in path[-1][1]:
                if isinstance(x, Tensor) and x not in seen:
                    seen.add(x)
                    path.append((x, iter(x._inputs)))
                    break
            else:
                order.append(path.pop()[0])
        return order

    def _send_back(self, d_y: Array) -> Iterator[tuple["Tensor", Array | Scattered]]:
        parts = self._back(d_y) if self._back else ()
        parts = parts if isinstance(parts, tuple) else (parts,)
        if len(parts) != len(self._inputs):
            raise ValueError(f"{self._made_by} must give a tuple with a gradient for each input.")
        for x, d_x in zip(self._inputs, parts, strict=True):
            if isinstance(x, Tensor):
                yield x, shrunk(d_x() if callable(d_x) else d_x, x.value, self._made_by)

    def _first_gradient(self, d_y: ArrayLike | None) -> Array:
        if self._made_by and not self._back:
            raise ValueError("This tensor was made inside nn.no_gradient(), so has no way back.")
        if self.value.size != 1 if d_y is None else np.shape(d_y) != self.shape:
            raise ValueError(
                f"backward starts from one number, but this tensor has shape {self.shape}. "
                "Take its .sum() or .mean(), or pass a gradient of that shape."
            )
        return np.ones_like(self.value) if d_y is None else np.array(d_y, self.value.dtype)

    @property
    def gradient(self) -> Array:
        """Zeros at first. Each ``backward`` adds to it; ``tensor.gradient = 0`` starts afresh."""
        self._gradient = own(self._gradient, self.value)
        return self._gradient

    @gradient.setter
    def gradient(self, gradient: ArrayLike) -> None:
        self.gradient[...] = gradient

    @property
    def shape(self) -> tuple[int, ...]:
        return self.value.shape

    def __add__(self, other: Any) -> "Tensor":
        return add(self, other)

    def __sub__(self, other: Any) -> "Tensor":
        return subtract(self, other)

    def __mul__(self, other: Any) -> "Tensor":
        return multiply(self, other)

    def __truediv__(self, other: Any) -> "Tensor":
        return divide(self, other)

    def __pow__(self, other: Any) -> "Tensor":
        return power(self, other)

    def __matmul__(self, other: Any) -> "Tensor":
        return matmul(self, other)

    __radd__, __rmul__ = __add__, __mul__

    def __rsub__(self, other: Any) -> "Tensor":
        return subtract(other, self)

    def __rtruediv__(self, other: Any) -> "Tensor":
        return divide(other, self)

    def __rpow__(self, other: Any) -> "Tensor":
        return power(other, self)

    def __rmatmul__(self, other: Any) -> "Tensor":
        return sparse_matmul(self, left=other) if hasattr(other, "tocsr") else matmul(other, self)

    def __neg__(self) -> "Tensor":
        return multiply(self, -1)

    def __getitem__(self, where: Any) -> "Tensor":
        if isinstance(where, Tensor):
            raise TypeError("Positions must be whole numbers, in an array or a list, not a Tensor.")
        return index(self, where=where)

    def sum(self, axis: Axis = None, *, keepdims: bool = False) -> "Tensor":
        return total(self, axis=axis, keepdims=keepdims)

    def mean(self, axis: Axis = None, *, keepdims: bool = False) -> "Tensor":
        y = self.sum(axis, keepdims=keepdims)
        return y / (self.value.size / max(y.value.size, 1))

    def max(self, axis: Axis = None, *, keepdims: bool = False) -> "Tensor":
        return largest(self, axis=axis, keepdims=keepdims)

    def reshape(self, *shape: Any) -> "Tensor":
        return reshape(self, shape=shape)

    def transpose(self, *axes: Any) -> "Tensor":
        return transpose(self, axes=axes)

    @property
    def T(self) -> "Tensor":
        return self.transpose()

    # A comparison has no slope, so it gives a plain array, for a mask such as x * (x > 0).
    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = map(on_values, (eq, ne, lt, le, gt, ge))
    __hash__ = object.__hash__

    def __len__(self) -> int:
        return len(self.value)

    def __iter__(self) -> Iterator["Tensor"]:
        return (self[position] for position in range(len(self)))

    def __bool__(self) -> bool:
        return bool(self.value)

    def __float__(self) -> float:
        return float(self.value.item())

    def __format__(self, spec: str) -> str:
        return format(self.value, spec)

    def __repr__(self) -> str:
        name = type(self).__name__
        return f"{name}({np.array2string(self.value, separator=', ', prefix=name + '(')})"

    # NumPy would lose the way back, so it gets no further than `array + tensor` and the like.
    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **more: Any) -> "Tensor":
        if ufunc.__name__ in _ARITHMETIC and method == "__call__" and not more:
            return _ARITHMETIC[ufunc.__name__](*inputs)
        return self.__array_function__(ufunc)

    def __array_function__(self, function: Any, *_: Any) -> NoReturn:
        raise TypeError(
            f"np.{function.__name__} cannot follow a Tensor's gradient. Use the functions of nn, "
            "such as nn.tanh, or pass tensor.value if you want only the numbers."
        )

    def __array__(self, *_: Any, **__: Any) -> Array:
        # SciPy hands `sparse @ tensor` over to __rmatmul__ only if it sees one opaque object.
        return np.array(_OnlyByValue())


class _OnlyByValue:
    def __repr__(self) -> str:
        return "<a Tensor: its numbers are in .value>"

    def __float__(self) -> NoReturn:
        raise TypeError("A Tensor is not an array. Its numbers are in tensor.value.")


class Parameter(Tensor):
    """A tensor that ``nn.train`` changes, if it is an attribute of the network or of its layers."""

    def __init__(self, value: ArrayLike) -> None:
        check_made_in_time("A layer with weights")
        super().__init__(value)


def check_made_in_time(what: str) -> None:
    """Refuse what is made anew for each batch, where it would pass for part of the network."""
    if IN_STEP.get() and _RECORDING.get():
        raise ValueError(
            f"{what} was made while a loss was worked out, so training cannot reach it. "
            "Make it in the network's __init__, and only call it in forward."
        )


@contextmanager
def no_gradient() -> Iterator[None]:
    """Inside this block nothing is remembered, which saves memory when a model only predicts."""
    token = _RECORDING.set(False)
    try:
        yield
    finally:
        _RECORDING.reset(token)


@operation
def add(a: Array, b: Array) -> Result:
    return a + b, lambda d: (d, d)


@operation
def subtract(a: Array, b: Array) -> Result:
    return a - b, lambda d: (d, -d)


@operation
def multiply(a: Array, b: Array) -> Result:
    return a * b, lambda d: (lambda: d * b, lambda: d * a)


@operation
def divide(a: Array, b: Array) -> Result:
    y = a / b
    return y, lambda d: (d / b, lambda: -d * y / b)


@operation
def power(a: Array, b: Array) -> Result:
    y = a**b  # a⁰ and 0ᵇ are flat: the comparisons keep 0 × ∞ out of their slopes
    return y, lambda d: (lambda: d * b * a ** (b - (b != 0)), lambda: d * y * np.log(a + (a == 0)))


@operation
def matmul(a: Array, b: Array) -> Result:
    if not (a.ndim and b.ndim) or a.shape[-1] != b.shape[-min(b.ndim, 2)]:
        raise ValueError("each row of the first must be as long as a column of the second")
    B = b[:, None] if b.ndim == 1 else b  # a vector is a matrix of one column, or of one row
    A = a.reshape(-1, a.shape[-1]) if B.ndim == 2 else np.atleast_2d(a)  # and one product is quick
    Y = A @ B

    def back(d: Array) -> Any:
        D = d.reshape(Y.shape)
        flipped = B.mT.flags.c_contiguous  # as in h @ E.T, where Aᵀ D is best made in E's layout
        return (
            lambda: shrunk(D @ B.mT, A, "matmul").reshape(a.shape),
            lambda: shrunk((D.mT @ A).mT if flipped else A.mT @ D, B, "matmul").reshape(b.shape),
        )

    batch = Y.shape[:-2] + a.shape[-2:-1] if B.ndim > 2 else a.shape[:-1]
    return Y.reshape(batch + b.shape[1:][-1:]), back


@operation
def sparse_matmul(b: Array, *, left: Any) -> Result:
    if left.shape[1:] != b.shape[:1] or b.ndim > 2:
        raise ValueError(f"the sparse matrix before it has shape {left.shape}")
    left = left if left.dtype.kind == "f" else left.astype(b.dtype)
    return left @ b, lambda d: left.T @ d


@operation
def index(x: Array, *, where: Any) -> Result:
    where = tuple(map(copy, where)) if isinstance(where, tuple) else copy(where)
    return x[where], lambda d: Scattered(where, d)


@operation
def total(x: Array, *, axis: Axis, keepdims: bool) -> Result:
    y = x.sum(axis, keepdims=True)

    def back(d: Array) -> Any:
        return np.broadcast_to(d.reshape(y.shape), x.shape)  # each term gets the whole gradient

    return y if keepdims else y.squeeze(axis), back


@operation
def largest(x: Array, *, axis: Axis, keepdims: bool) -> Result:
    y = x.max(axis, keepdims=True)

    def back(d: Array) -> Any:
        won = x == y  # equal winners share the gradient
        return won * (d.reshape(y.shape) / won.sum(axis, dtype=x.dtype, keepdims=True))

    return y if keepdims else y.squeeze(axis), back


@operation
def reshape(x: Array, *, shape: tuple[Any, ...]) -> Result:
    return x.reshape(*shape), lambda d: d.reshape(x.shape)


@operation
def transpose(x: Array, *, axes: tuple[Any, ...]) -> Result:
    order = (
        np.empty(range(x.ndim)).transpose(*axes).shape
    )  # axis i has length i, so this is the order
    return x.transpose(order), lambda d: d.transpose(np.argsort(order))


_ARITHMETIC = {f.__name__: f for f in (add, subtract, multiply, divide, power, matmul)}
