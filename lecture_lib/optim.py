"""Gradient descent. Every gradient here is of the loss, so every step goes against it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecture_lib._checks import Floats, Ints, as_numbers, brief, check_count, check_number

__all__ = [
    "SGD",
    "Adagrad",
    "Adam",
    "Descent",
    "DivergenceError",
    "GradientCheck",
    "Optimizer",
    "Step",
    "check_gradient",
    "clip_gradient",
    "descend",
    "minibatches",
    "numerical_gradient",
]

Weights: TypeAlias = NDArray[np.floating[Any]]
Loss: TypeAlias = Callable[[Floats], ArrayLike]
Gradient: TypeAlias = Callable[[Floats], ArrayLike]

_EPSILON = 1e-8  # keeps 0/0 away from a weight whose gradient has always been zero
_BLOW_UP = 1e6


@dataclass(frozen=True)
class Step:
    """What a training loop tells its ``on_step`` callback. Steps and epochs count from 1."""

    number: int
    total: int
    loss: float
    epoch: int | None = None
    validation_loss: float | None = None


@dataclass(frozen=True, eq=False)
class Descent:
    """The weights (``path``) and the loss at the start and after each step."""

    path: Floats
    losses: Floats

    @property
    def weights(self) -> Floats:
        """Where the path ends."""
        return np.asarray(self.path[-1])

    def __repr__(self) -> str:
        first, last = self.losses[[0, -1]]
        return f"Descent(steps={len(self.path) - 1}, loss from {first:.4g} to {last:.4g})"


class DivergenceError(ValueError):
    """Training has blown up. From ``descend``, ``descent`` holds the finite part of the path."""

    def __init__(self, message: str, descent: Descent | None = None) -> None:
        super().__init__(message)
        self.descent = descent


class Optimizer(ABC):
    """A rule for stepping one float32 or float64 array of any shape, in place.

    An optimiser remembers the gradients it has seen, so use a new one for each array and each
    run. A schedule may set ``learning_rate`` between steps.
    """

    def __init__(self, learning_rate: float) -> None:
        self.learning_rate = learning_rate
        self.steps_taken = 0
        self._shape: tuple[int, ...] | None = None

    @property
    def learning_rate(self) -> float:
        """The size of a step, η. Zero is allowed, since that is where schedules end."""
        return self._learning_rate

    @learning_rate.setter
    def learning_rate(self, value: float) -> None:
        check_number(value, "learning_rate", least=0)
        self._learning_rate = float(value)  # a NumPy float64 would widen float32 arithmetic

    def __repr__(self) -> str:
        return f"{type(self).__name__}(learning_rate={self.learning_rate:g})"

    def step(self, weights: Weights, gradient: ArrayLike) -> None:
        """Move ``weights`` one step. A gradient that is refused changes nothing."""
        _check_weights(weights, self._shape)
        gradient = _as_gradient(gradient, weights)
        with np.errstate(all="ignore"):
            squared_length = np.vdot(gradient, gradient)
        if not np.isfinite(squared_length):  # an infinite square would freeze a weight for good
            fault = "is too large" if np.isfinite(gradient).all() else "holds NaN or infinity"
            raise DivergenceError(
                f"The gradient {fault} at step {self.steps_taken + 1}. "
                f"Try a learning rate below {self.learning_rate:g}, and check the gradient."
            )
        if self._shape is None:
            self._shape = weights.shape
            self._begin(weights)
        self.steps_taken += 1
        self._update(weights, gradient)

    @abstractmethod
    def _begin(self, weights: Weights) -> None:
        """Make the arrays that the rule keeps between steps."""

    @abstractmethod
    def _update(self, weights: Weights, gradient: Weights) -> None:
        """The rule itself."""


class SGD(Optimizer):
    """v ← momentum · v + g, then w ← w − η v. Without momentum, plain w ← w − η g.

    >>> weights = np.array([1.0, 2.0])
    >>> SGD(0.5).step(weights, [4.0, -2.0])
    >>> weights.tolist()
    [-1.0, 3.0]
    """

    def __init__(self, learning_rate: float = 0.1, *, momentum: float = 0.0) -> None:
        super().__init__(learning_rate)
        check_number(momentum, "momentum", least=0, below=1)
        self.momentum = float(momentum)

    def _begin(self, weights: Weights) -> None:
        self._velocity = np.zeros_like(weights)

    def _update(self, weights: Weights, gradient: Weights) -> None:
        self._velocity *= self.momentum
        self._velocity += gradient
        weights -= self.learning_rate * self._velocity


class Adagrad(Optimizer):
    """G ← G + g², then w ← w − η g / √G: a weight that has seen little gradient steps further.

    >>> weights = np.zeros(2)
    >>> Adagrad(0.5).step(weights, [100.0, -0.01])
    >>> weights.round(3).tolist()
    [-0.5, 0.5]
    """

    def __init__(self, learning_rate: float = 0.1) -> None:
        super().__init__(learning_rate)

    def _begin(self, weights: Weights) -> None:
        self._squares = np.zeros_like(weights)

    def _update(self, weights: Weights, gradient: Weights) -> None:
        self._squares += gradient**2
        _scaled_step(weights, self.learning_rate, gradient, self._squares, _EPSILON)


class Adam(Optimizer):
    """w ← w − η m / √v, where m and v are running means of g and g² (Kingma and Ba, 2015).

    Args:
        beta1, beta2: the share of m and of v that each step keeps.
        weight_decay: each step first shrinks the weights by η × this share, apart from the
            gradient. That is AdamW (Loshchilov and Hutter, 2019).

    >>> weights = np.zeros(2)
    >>> Adam(0.5).step(weights, [100.0, -0.01])
    >>> weights.round(3).tolist()
    [-0.5, 0.5]
    """

    def __init__(
        self,
        learning_rate: float = 0.001,
        *,
        beta1: float = 0.9,
        beta2: float = 0.999,
        weight_decay: float = 0.0,
    ) -> None:
        super().__init__(learning_rate)
        check_number(beta1, "beta1", least=0, below=1)
        check_number(beta2, "beta2", least=0, below=1)
        check_number(weight_decay, "weight_decay", least=0)
        self.beta1, self.beta2, self.weight_decay = float(beta1), float(beta2), float(weight_decay)

    def _begin(self, weights: Weights) -> None:
        self._mean, self._squares = np.zeros_like(weights), np.zeros_like(weights)

    def _update(self, weights: Weights, gradient: Weights) -> None:
        _blend(self._mean, gradient.copy(), keep=self.beta1)
        _blend(self._squares, gradient**2, keep=self.beta2)
        # Both means start at zero, so after t steps they hold only 1 − β^t of their true size.
        # Correcting the rate for that saves making a corrected copy of each array.
        mean_share = 1 - self.beta1**self.steps_taken
        root_share = math.sqrt(1 - self.beta2**self.steps_taken)
        rate = self.learning_rate * root_share / mean_share
        if self.weight_decay:
            weights *= 1 - self.learning_rate * self.weight_decay
        _scaled_step(weights, rate, self._mean, self._squares, _EPSILON * root_share)


def _blend(mean: Weights, news: Weights, *, keep: float) -> None:
    """mean ← keep × mean + (1 − keep) × news, using up ``news`` to save a temporary array."""
    mean *= keep
    news *= 1 - keep
    mean += news


def _scaled_step(
    weights: Weights, rate: float, direction: Weights, squares: Weights, epsilon: float
) -> None:
    """weights −= rate × direction / (√squares + epsilon), with one temporary array."""
    change = np.sqrt(squares, out=np.empty_like(squares))
    change += epsilon
    np.divide(direction, change, out=change)
    change *= rate
    weights -= change


def minibatches(
    n_items: int, batch_size: int, *, seed: int | np.random.Generator = 0
) -> list[Ints]:
    """One epoch: every position once, shuffled and cut into batches. The last may be short.

    Pass the same ``Generator`` at each epoch, or a different number, to get a new order.

    >>> [len(batch) for batch in minibatches(10, 4)]
    [4, 4, 2]
    """
    check_count(n_items, "n_items")
    check_count(batch_size, "batch_size")
    if not isinstance(seed, np.random.Generator):
        check_count(seed, "seed", least=0)
    order = np.random.default_rng(seed).permutation(n_items)
    return [order[first : first + batch_size] for first in range(0, n_items, batch_size)]


def clip_gradient(gradient: ArrayLike, max_norm: float) -> Weights:
    """The gradient, shortened to length ``max_norm`` if it is longer. Its direction is kept.

    The length is taken over all entries. An array that is short enough is returned, not copied.

    >>> clip_gradient([6.0, 8.0], 5).tolist()
    [3.0, 4.0]
    """
    check_number(max_norm, "max_norm", above=0)
    array = gradient if _is_float_array(gradient) else as_numbers(gradient, "gradient")
    norm = _length(array)
    return array if norm <= max_norm else array * (float(max_norm) / norm)


def descend(
    loss: Loss,
    gradient: Gradient,
    start: ArrayLike,
    *,
    optimizer: Optimizer,
    steps: int = 100,
    on_step: Callable[[Step], object] | None = None,
) -> Descent:
    """Step from ``start`` against ``gradient(weights)``, recording the path and the loss.

    Raises:
        DivergenceError: if a number stops being finite, or the loss rises a millionfold.

    >>> descend(lambda w: w**2, lambda w: 2 * w, 8, optimizer=SGD(0.25), steps=3).path.tolist()
    [8.0, 4.0, 2.0, 1.0]
    """
    check_count(steps, "steps", least=0)
    if not isinstance(optimizer, Optimizer):
        raise TypeError(f"optimizer must be one such as SGD(0.1), but got {brief(optimizer)}.")
    weights = as_numbers(start, "start").copy()
    path, losses = [weights.copy()], [_finite_loss(loss, weights)]
    ceiling = _BLOW_UP * (1 + abs(losses[0]))
    for number in range(1, steps + 1):
        with np.errstate(all="ignore"):  # an overflow is reported below, in words
            try:
                optimizer.step(weights, gradient(weights.copy()))
            except DivergenceError as error:
                error.descent = Descent(np.array(path), np.array(losses))
                raise
            value = _loss_at(loss, weights) if np.isfinite(weights).all() else math.nan
        if not -math.inf < value <= ceiling:
            raise DivergenceError(
                f"The descent diverged: the loss went from {losses[0]:.3g} to {value:.3g} by step "
                f"{number}. Try a learning rate below {optimizer.learning_rate:g}, and check the "
                "sign of the gradient.",
                Descent(np.array(path), np.array(losses)),
            )
        path.append(weights.copy())
        losses.append(value)
        if on_step is not None:
            on_step(Step(number, steps, value))
    return Descent(np.array(path), np.array(losses))


def numerical_gradient(loss: Loss, weights: ArrayLike, *, h: float = 1e-5) -> Floats:
    """(loss(w + h) − loss(w − h)) / 2h for each weight in turn: slow, but hard to get wrong.

    >>> numerical_gradient(lambda w: w[0] ** 2 * w[1], [3, 2]).round(6).tolist()
    [12.0, 9.0]
    """
    check_number(h, "h", above=0)
    weights = as_numbers(weights, "weights")
    slopes = np.zeros(weights.shape)
    for position in np.ndindex(weights.shape):
        nudge = np.zeros(weights.shape)
        nudge[position] = h
        rise = _finite_loss(loss, weights + nudge) - _finite_loss(loss, weights - nudge)
        slopes[position] = rise / (2 * h)
    return slopes


@dataclass(frozen=True, eq=False)
class GradientCheck:
    """A gradient beside its finite-difference estimate. True when the two agree.

    Attributes:
        error: the largest gap between the two, over the largest entry of either. Entries below
            0.001 count as 0.001, so that rounding noise at a minimum is not taken for a fault.
    """

    passed: bool
    error: float
    claimed: Floats
    numerical: Floats

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        if self.passed:
            return "The gradient agrees with finite differences."
        gaps = np.abs(self.claimed - self.numerical)
        worst = np.unravel_index(gaps.argmax(), gaps.shape)
        where = f"at {[int(index) for index in worst]} " if worst else ""
        return (
            f"The gradient is wrong: {where}it says {self.claimed[worst]:.4g}, "
            f"but finite differences give {self.numerical[worst]:.4g}."
        )


def check_gradient(
    loss: Loss, gradient: Gradient, weights: ArrayLike, *, h: float = 1e-5, tolerance: float = 1e-5
) -> GradientCheck:
    """Compare ``gradient(weights)`` with finite differences. Compute the loss in float64.

    >>> check_gradient(lambda w: w @ w, lambda w: w, [1, 3])
    The gradient is wrong: at [1] it says 3, but finite differences give 6.
    """
    check_number(tolerance, "tolerance", above=0)
    weights = as_numbers(weights, "weights")
    claimed = as_numbers(_as_gradient(gradient(weights.copy()), weights), "gradient").copy()
    numerical = numerical_gradient(loss, weights, h=h)
    size = max(np.abs(claimed).max(), np.abs(numerical).max(), 1e-3)
    error = float(np.abs(claimed - numerical).max() / size)
    return GradientCheck(error <= tolerance, error, claimed, numerical)


def _is_float_array(value: object) -> TypeGuard[Weights]:
    return isinstance(value, np.ndarray) and value.dtype in (np.float32, np.float64)


def _check_weights(weights: Weights, shape: tuple[int, ...] | None) -> None:
    if not _is_float_array(weights):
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


def _as_gradient(gradient: ArrayLike, weights: Weights) -> Weights:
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


def _length(gradient: Weights) -> float:
    with np.errstate(over="ignore"):
        norm = float(np.linalg.norm(gradient.ravel()))
    if math.isfinite(norm):
        return norm
    if not np.isfinite(gradient).all():
        raise DivergenceError("The gradient holds NaN or infinity. Try a lower learning rate.")
    largest = float(np.abs(gradient).max())  # only the squares overflowed
    return largest * _length(gradient / largest)


def _loss_at(loss: Loss, weights: Floats) -> float:
    value = np.asarray(loss(weights.copy()))
    if value.size != 1 or value.dtype.kind not in "fiu":
        raise TypeError(
            f"The loss must return one number, such as a mean, but gave {brief(value)}."
        )
    return float(value.item())


def _finite_loss(loss: Loss, weights: Floats) -> float:
    value = _loss_at(loss, weights)
    if not math.isfinite(value):
        raise ValueError(
            f"The loss is {value} at {brief(weights)}. Pick weights where it is finite."
        )
    return value
