"""What every layer is: parameters, and a ``forward`` that uses them."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from lecture_lib._checks import Array, Floats, Seed, brief, check_weights, generator
from lecture_lib.nn.tensor import Parameter, Tensor
from lecture_lib.optim import GradientCheck, check_gradient


class Layer(ABC):
    """A network, or a part of one. Write ``forward`` in tensor operations: the gradient is free.

    Parameters and inner layers are found among its attributes, and in lists and dicts there.

    >>> class Scale(Layer):
    ...     def __init__(self):
    ...         self.w = Parameter(2.0)
    ...     def forward(self, x):
    ...         return self.w * x
    >>> layer = Scale()
    >>> layer(layer(5)).backward()  # w² × 5
    >>> float(layer.w.gradient)
    20.0
    """

    training = False
    """True only while ``nn.train`` is working out a batch's loss."""

    @abstractmethod
    def forward(self, *inputs: Any, **options: Any) -> Tensor:
        """The output for a batch of inputs."""

    def __call__(self, *inputs: Any, **options: Any) -> Tensor:
        return self.forward(*inputs, **options)

    def parameters(self) -> dict[str, Parameter]:
        """Every parameter by name, in the order they were set. One that is shared comes once."""
        return {name: part for name, part in parts_of(self) if isinstance(part, Parameter)}

    def set_training(self, training: bool) -> None:
        """Switch dropout on or off, here and in every inner layer."""
        for _, part in parts_of(self):
            if isinstance(part, Layer):
                part.training = training


def parts_of(held: Any, name: str = "", seen: set[int] | None = None) -> Iterator[tuple[str, Any]]:
    """A layer, and each tensor and layer inside it, with its name."""
    seen = seen or set()
    seen.add(id(held))
    yield name[1:], held
    inner = vars(held) if isinstance(held, Layer) else held
    if not isinstance(inner, Tensor):
        for key, part in inner.items() if isinstance(inner, dict) else enumerate(inner):
            if isinstance(part, (Tensor, Layer, dict, list, tuple)) and id(part) not in seen:
                yield from parts_of(part, f"{name}.{key}", seen)


def random_weights(shape: tuple[int, ...], scale: float, seed: Seed) -> Parameter:
    """Weights drawn from N(0, scale²), as float32, which is twice as quick as float64."""
    check_weights(*shape)
    return Parameter(np.float32(scale * generator(seed).standard_normal(shape)))


def zeros(size: int) -> Parameter:
    """A bias at its start."""
    return Parameter(np.zeros(size, np.float32))


def gather(parameters: list[Parameter], dtype: DTypeLike | None = None) -> tuple[Array, Array]:
    """Make every parameter a view of one long vector, and every gradient a view of another.

    An optimiser can then clip and step the whole network as a single array.
    """
    values = [parameter.value.ravel() for parameter in parameters]
    weights = np.concatenate([np.empty(0, np.float32), *values], dtype=dtype)
    gradient, start = np.zeros_like(weights), 0
    for parameter in parameters:
        span = slice(start, start := start + parameter.value.size)
        parameter.value = weights[span].reshape(parameter.shape)
        parameter._gradient = gradient[span].reshape(parameter.shape)
    return weights, gradient


def restore(layer: Layer, stored: Mapping[str, Any]) -> None:
    """Fill the parameters from arrays stored under the names that ``parameters()`` gives."""
    for name, parameter in layer.parameters().items():
        array = stored.get(name)
        if not isinstance(array, np.ndarray) or array.shape != parameter.shape:
            raise ValueError(f"The weights {name} are missing or have the wrong shape.")
        if array.dtype.kind != "f" or not np.isfinite(array).all():
            raise ValueError(f"The weights {name} are not all finite numbers.")
        parameter.value[...] = array


def check_layer(layer: Callable[..., Tensor], x: Any, *more: Any, seed: int = 0) -> GradientCheck:
    """Compare the gradient of a small layer, or of a function of tensors, with finite differences.

    It works in float64, and changes nothing. Every parameter that is used or held is checked, and
    so is each input that is an array of finite floats.

    >>> from lecture_lib.nn import Linear
    >>> check_layer(Linear(3, 2), [[0.5, -1.0, 2.0]])
    The gradient agrees with finite differences.
    """
    inputs = list(map(_variable, (x, *more)))
    owner = getattr(layer, "__self__", layer)  # of a method such as network.forward
    held = [part for _, part in parts_of([owner, inputs]) if isinstance(part, Tensor)]

    def run() -> Tensor:
        # A fresh copy draws the same dropout mask each time. It shares the weights.
        y = copy.deepcopy(layer, {id(part): part for part in held})(*inputs)
        if not isinstance(y, Tensor):
            raise TypeError(f"forward must return one Tensor, but gave {brief(y)}.")
        return y

    def loss(point: Floats) -> Floats:
        weights[:] = point
        return np.asarray(np.sum(run().value * d_y))

    checked = {p: vars(p).copy() for p in held + run()._graph() if isinstance(p, Parameter)}
    if not checked:
        raise ValueError("There is nothing to check: no parameter, and no input holds floats.")
    try:
        weights, gradient = gather(list(checked), np.float64)
        y = run()
        y.backward(d_y := generator(seed).standard_normal(y.shape))
        return check_gradient(loss, lambda _: gradient, weights.copy())
    finally:
        for parameter, before in checked.items():
            parameter.__dict__ = before


def _variable(x: Any) -> Any:
    try:
        array = np.asarray(x.value if isinstance(x, Tensor) else x)
    except ValueError:  # a tree, say
        return x
    return Parameter(array) if array.dtype.kind == "f" and np.isfinite(array).all() else x
