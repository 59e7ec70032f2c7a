"""The one training loop that every network in the course goes through."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from lecture_lib._checks import brief, check_callback, check_count, check_number
from lecture_lib.nn._slips import check_first_loss, check_twins
from lecture_lib.nn.layer import Layer, gather, parts_of
from lecture_lib.nn.tensor import IN_STEP, Tensor, no_gradient
from lecture_lib.optim import DivergenceError, Optimizer, Step, clip_gradient

Batch = TypeVar("Batch")


@dataclass(frozen=True, repr=False)
class History:
    """The loss at each step and, if it was measured, on validation data after each epoch."""

    losses: list[float]
    validation_losses: list[float]
    epochs: int = 1

    @property
    def best_epoch(self) -> int | None:
        """The epoch with the lowest validation loss, counting from 1."""
        return int(np.argmin(self.validation_losses)) + 1 if self.validation_losses else None

    def by_epoch(self) -> pd.DataFrame:
        """A row per ``epoch``: the mean ``loss`` of its batches, and any ``validation_loss``."""
        means = [part.mean() for part in np.array_split(np.array(self.losses), self.epochs)]
        table = pd.DataFrame({"epoch": np.arange(1, self.epochs + 1), "loss": means})
        held_out = self.validation_losses
        return table.assign(validation_loss=held_out) if held_out else table

    def __repr__(self) -> str:
        return f"History(steps={len(self.losses)}, best_epoch={self.best_epoch})"


def train(
    network: Layer,
    loss: Callable[[Batch], Tensor],
    batches: Sequence[Batch] | Callable[[], Sequence[Batch]],
    *,
    optimizer: Optimizer,
    epochs: int = 1,
    clip: float | None = None,
    cooldown: float = 0.0,
    validate: Callable[[], float | Tensor] | None = None,
    patience: int | None = None,
    on_step: Callable[[Step], object] | None = None,
) -> History:
    """Take one step against the gradient for each batch, epoch after epoch.

    Args:
        loss: gives the loss of one batch, as a tensor made with ``network``.
        batches: a list of them, or a function that gives each epoch's, as many each time.
        optimizer: a new one from ``lecture_lib.optim``.
        clip: the greatest length allowed for the gradient of all the weights together.
        cooldown: over this last share of the steps, the learning rate falls in a line to zero.
        validate: gives the validation loss. The weights of the best epoch are kept.
        patience: stop after this many epochs in a row without a new best.
        on_step: called after each step with dropout off, so it may use the network.

    >>> from lecture_lib import nn, optim
    >>> x, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
    >>> network = nn.Sequential(nn.Linear(2, 8), nn.Tanh(), nn.Linear(8, 2))
    >>> def loss(rows):
    ...     return nn.cross_entropy(network(x[rows]), y[rows])
    >>> train(network, loss, [[0, 1, 2, 3]], optimizer=optim.Adam(0.1), epochs=99)
    History(steps=99, best_epoch=None)
    >>> network(x).value.argmax(axis=1).tolist()
    [0, 1, 1, 0]
    """
    _check_settings(network, optimizer, epochs, clip, cooldown, validate, patience, on_step)
    held = {part: name for name, part in parts_of(network) if isinstance(part, Tensor)}
    weights, gradient = gather(list(network.parameters().values()))
    full_rate, best = optimizer.learning_rate, None
    losses: list[float] = []
    held_out: list[float] = []

    def step(batch: Batch, share_left: float) -> float:
        gradient.fill(0)
        with _training(network), np.errstate(over="ignore", invalid="ignore"):  # told below
            L = loss(batch)
            if not losses:
                check_first_loss(L, held)
            L.backward()
            if not losses:
                check_twins(network)
            value = _finite(L, full_rate)
            optimizer.learning_rate = full_rate * (min(1, share_left / cooldown) if cooldown else 1)
            optimizer.step(weights, gradient if clip is None else clip_gradient(gradient, clip))
        return value

    try:
        for epoch in range(1, epochs + 1):
            todo = _as_batches(batches() if callable(batches) else batches)
            total = epochs * len(todo)
            for position, batch in enumerate(todo, 1):
                losses.append(step(batch, max(0, 1 - len(losses) / total)))
                checked = None
                if validate is not None and position == len(todo):
                    with no_gradient():
                        checked = _finite(validate(), full_rate)
                    if checked < min(held_out, default=math.inf):
                        best = weights.copy()
                    held_out.append(checked)
                if on_step is not None:
                    on_step(Step(len(losses), total, losses[-1], epoch, checked))
            if patience is not None and epoch - 1 - np.argmin(held_out) >= patience:
                break
    finally:
        optimizer.learning_rate = full_rate
    if best is not None:
        weights[:] = best
    return History(losses, held_out, epoch)


def _as_batches(batches: Any) -> Any:
    if not hasattr(batches, "__len__") or len(batches) == 0:
        raise ValueError(f"An epoch needs a list of one or more batches, not {brief(batches)}.")
    return batches


@contextmanager
def _training(network: Layer) -> Iterator[None]:
    token = IN_STEP.set(True)
    try:
        network.set_training(True)
        yield
    finally:
        network.set_training(False)
        IN_STEP.reset(token)


def _finite(loss: Any, learning_rate: float) -> float:
    if loss is None:
        raise TypeError("validate must return a loss, but returned None.")
    if not math.isfinite(loss):
        raise DivergenceError(
            f"Training diverged: the loss became {float(loss)}. Try a learning rate below "
            f"{learning_rate:g}."
        )
    return float(loss)


def _check_settings(
    network: object,
    optimizer: object,
    epochs: int,
    clip: float | None,
    cooldown: float,
    validate: object,
    patience: int | None,
    on_step: object,
) -> None:
    if not isinstance(network, Layer):
        raise TypeError(f"network must be an nn.Layer, but got {brief(network)}.")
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
