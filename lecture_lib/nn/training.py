"""The one training loop that every network in the course goes through."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from lecture_lib._checks import brief, check_callback, check_count, check_number
from lecture_lib.nn.layer import Layer, gather
from lecture_lib.optim import DivergenceError, Optimizer, Step, clip_gradient

Batch = TypeVar("Batch")


@dataclass(frozen=True, repr=False)
class History:
    """The loss at each step and, if it was measured, on validation data after each epoch."""

    losses: list[float]
    validation_losses: list[float]

    @property
    def best_epoch(self) -> int | None:
        """The epoch with the lowest validation loss, counting from 1."""
        return int(np.argmin(self.validation_losses)) + 1 if self.validation_losses else None

    def __repr__(self) -> str:
        return f"History(steps={len(self.losses)}, best_epoch={self.best_epoch})"


def train(
    network: Layer,
    backpropagate: Callable[[Batch], float],
    batches: Callable[[], Sequence[Batch]],
    *,
    optimizer: Optimizer,
    epochs: int = 1,
    clip: float | None = None,
    cooldown: float = 0.0,
    validate: Callable[[], float] | None = None,
    patience: int | None = None,
    on_step: Callable[[Step], object] | None = None,
) -> History:
    """Take one step against the gradient for each batch, epoch after epoch.

    Args:
        backpropagate: runs a batch forward and backward through ``network``; returns its loss.
        batches: gives one epoch's batches, the same number each time.
        optimizer: a new one from ``lecture_lib.optim``.
        clip: the greatest length allowed for the gradient of all the weights together.
        cooldown: over this last share of the steps, the learning rate falls in a line to zero.
        validate: gives the validation loss. The weights of the best epoch are kept.
        patience: stop after this many epochs in a row without a new best.
        on_step: called after each step with dropout off, so it may use the network.

    >>> from lecture_lib import nn, optim
    >>> x, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
    >>> network = nn.Sequential(nn.Linear(2, 8), nn.Tanh(), nn.Linear(8, 2))
    >>> cross_entropy = nn.SoftmaxCrossEntropy()
    >>> def backpropagate(rows):
    ...     loss = cross_entropy.forward(network.forward(x[rows]), y[rows])
    ...     network.backward(cross_entropy.backward())
    ...     return loss
    >>> train(network, backpropagate, lambda: [range(4)], optimizer=optim.Adam(0.1), epochs=99)
    History(steps=99, best_epoch=None)
    >>> network.forward(x).argmax(axis=1).tolist()
    [0, 1, 1, 0]
    """
    _check_settings(optimizer, epochs, clip, cooldown, validate, patience, on_step)
    weights, gradient = gather(network)
    full_rate, best = optimizer.learning_rate, None
    losses: list[float] = []
    held_out: list[float] = []

    def step(batch: Batch, share_left: float) -> float:
        gradient.fill(0)
        network.set_training(True)
        with np.errstate(over="ignore", invalid="ignore"):  # reported below, in words
            loss = _finite(backpropagate(batch), full_rate)
            optimizer.learning_rate = full_rate * (min(1, share_left / cooldown) if cooldown else 1)
            optimizer.step(weights, gradient if clip is None else clip_gradient(gradient, clip))
        network.set_training(False)
        return loss

    try:
        for epoch in range(1, epochs + 1):
            todo = batches()
            if len(todo) == 0:
                raise ValueError("batches() gave no batches. It must give them anew each epoch.")
            total = epochs * len(todo)
            for position, batch in enumerate(todo, 1):
                losses.append(step(batch, max(0, 1 - len(losses) / total)))
                checked = None
                if validate is not None and position == len(todo):
                    checked = _finite(validate(), full_rate)
                    if checked < min(held_out, default=math.inf):
                        best = weights.copy()
                    held_out.append(checked)
                if on_step is not None:
                    on_step(Step(len(losses), total, losses[-1], epoch, checked))
            if patience is not None and epoch - 1 - np.argmin(held_out) >= patience:
                break
    finally:
        network.set_training(False)
        optimizer.learning_rate = full_rate
    if best is not None:
        weights[:] = best
    return History(losses, held_out)


def _finite(loss: float, learning_rate: float) -> float:
    if loss is None:
        raise TypeError("backpropagate and validate must return a loss, but one returned None.")
    if not math.isfinite(loss):
        raise DivergenceError(
            f"Training diverged: the loss became {loss}. Try a learning rate below "
            f"{learning_rate:g}."
        )
    return float(loss)


def _check_settings(
    optimizer: object,
    epochs: int,
    clip: float | None,
    cooldown: float,
    validate: object,
    patience: int | None,
    on_step: object,
) -> None:
    if not isinstance(optimizer, Optimizer):
        raise TypeError(f"optimizer must be one such as Adam(0.001), but got {brief(optimizer)}.")
    check_count(epochs, "epochs")
    check_number(cooldown, "cooldown", least=0, most=1)
    if clip is not None:
        check_number(clip, "clip", above=0)
    if patience is not None:
        check_count(patience, "patience")
        if validate is None:
            raise ValueError("patience needs validation data to judge by. Pass some, or drop it.")
    check_callback(on_step)
