"""What every layer is: parameters, a forward pass, and a backward pass that can be checked."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from lecture_lib._checks import Floats, brief, check_count, check_weights
from lecture_lib.optim import GradientCheck, check_gradient

Array: TypeAlias = NDArray[Any]
Seed: TypeAlias = int | np.random.Generator


class Parameter:
    """A float32 array that is learned (``value``), and the loss's ``gradient`` for it."""

    def __init__(self, value: ArrayLike) -> None:
        self.value: Array = np.array(value, dtype=np.float32)
        self.gradient: Array = np.zeros_like(self.value)

    def __repr__(self) -> str:
        return f"Parameter(shape={self.value.shape})"


class Layer(ABC):
    """One step of a network. Parameters and inner layers are found among its attributes.

    ``forward`` remembers what ``backward`` needs, so call them in pairs. Names that start with
    ``d_`` are gradients: ``d_y`` is ∂L/∂y, and has the shape of ``y``.
    """

    training = False
    """True only inside ``nn.train``, between validations."""

    @abstractmethod
    def forward(self, x: Array) -> Array:
        """The output for a batch of inputs."""

    @abstractmethod
    def backward(self, d_y: Array) -> Array:
        """Add to each parameter's gradient, and return the gradient for the last input."""

    def parameters(self) -> dict[str, Parameter]:
        """Every parameter by name. One that two layers share is listed once."""
        found: dict[int, tuple[str, Parameter]] = {}
        for name, part in self._parts():
            if isinstance(part, Parameter):
                found.setdefault(id(part), (name, part))
        return dict(found.values())

    def set_training(self, training: bool) -> None:
        """Switch dropout on or off, here and in every inner layer."""
        self.training = training
        for _, part in self._parts():
            if isinstance(part, Layer):
                part.training = training

    def _parts(self, prefix: str = "") -> Iterator[tuple[str, object]]:
        for name, held in vars(self).items():
            parts = {name: held}
            if isinstance(held, list | tuple):
                parts = {f"{name}.{position}": part for position, part in enumerate(held)}
            for label, part in parts.items():
                yield prefix + label, part
                if isinstance(part, Layer):
                    yield from part._parts(f"{prefix}{label}.")


class Sequential(Layer):
    """Layers in a row. Going back through them in reverse is the chain rule: backpropagation.

    >>> from lecture_lib.nn import Linear, Tanh
    >>> network = Sequential(Linear(2, 8), Tanh(), Linear(8, 3))
    >>> network.forward(np.ones((5, 2))).shape
    (5, 3)
    """

    def __init__(self, *layers: Layer) -> None:
        for layer in layers:
            if not isinstance(layer, Layer):
                raise TypeError(f"Pass layers one by one, such as Tanh(), but got {brief(layer)}.")
        self.layers = list(layers)

    def forward(self, x: Array) -> Array:
        for layer in self.layers:
            x = layer.forward(x)
        return x

    def backward(self, d_y: Array) -> Array:
        for layer in reversed(self.layers):
            d_y = layer.backward(d_y)
        return d_y


def generator(seed: Seed) -> np.random.Generator:
    """A generator from a seed, or the same generator, so that layers can share one."""
    if not isinstance(seed, np.random.Generator):
        check_count(seed, "seed", least=0)
    return np.random.default_rng(seed)


def random_weights(shape: tuple[int, ...], scale: float, seed: Seed) -> Parameter:
    """Weights drawn from N(0, scale²)."""
    check_weights(*shape)
    return Parameter(scale * generator(seed).standard_normal(shape))


def gather(layer: Layer, dtype: DTypeLike = np.float32) -> tuple[Array, Array]:
    """Make every parameter a view of one long vector, and every gradient a view of another.

    An optimiser can then clip and step the whole network as a single array.
    """
    parameters = list(layer.parameters().values())
    weights = np.empty(sum(parameter.value.size for parameter in parameters), dtype)
    gradient, start = np.zeros_like(weights), 0
    for parameter in parameters:
        shape, span = parameter.value.shape, slice(start, start + parameter.value.size)
        weights[span] = parameter.value.ravel()
        parameter.value = weights[span].reshape(shape)
        parameter.gradient = gradient[span].reshape(shape)
        start = span.stop
    return weights, gradient


def restore(layer: Layer, stored: Mapping[str, Any]) -> None:
    """Fill the parameters from arrays stored under the names that ``parameters()`` gives."""
    for name, parameter in layer.parameters().items():
        array = stored.get(name)
        if not isinstance(array, np.ndarray) or array.shape != parameter.value.shape:
            raise ValueError(f"The weights {name} are missing or have the wrong shape.")
        if array.dtype.kind != "f" or not np.isfinite(array).all():
            raise ValueError(f"The weights {name} are not all finite numbers.")
        parameter.value[...] = array


def check_layer(layer: Layer, x: ArrayLike, *, seed: int = 0) -> GradientCheck:
    """Compare a small layer's ``backward`` with finite differences, on a float64 copy.

    Every parameter is checked, and so is ``x`` unless it holds whole numbers, such as word ids.

    >>> from lecture_lib.nn import Linear
    >>> check_layer(Linear(3, 2), [[0.5, -1.0, 2.0]])
    The gradient agrees with finite differences.
    """
    x = np.asarray(x)
    inputs = x.ravel() if x.dtype.kind == "f" else np.empty(0)

    def run(point: Floats) -> tuple[Layer, Array, Array]:
        twin = copy.deepcopy(layer)  # a fresh copy draws the same dropout mask each time
        weights, gradient = gather(twin, np.float64)
        weights[:] = point[: weights.size]
        y = twin.forward(point[weights.size :].reshape(x.shape) if inputs.size else x)
        return twin, gradient, y

    def backward(point: Floats) -> Array:
        twin, gradient, _ = run(point)
        d_x = twin.backward(d_y.copy())
        return np.append(gradient, d_x) if inputs.size else gradient

    start = np.append(gather(copy.deepcopy(layer), np.float64)[0], inputs)
    d_y = generator(seed).standard_normal(run(start)[2].shape)
    return check_gradient(lambda point: np.sum(run(point)[2] * d_y), backward, start)
