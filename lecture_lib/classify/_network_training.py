"""What the neural classifiers share: the cross-entropy, minimised by ``nn.train``."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lecture_lib._checks import Ints, check_count, check_number
from lecture_lib.nn.functions import SoftmaxCrossEntropy
from lecture_lib.nn.layer import Array, Layer
from lecture_lib.nn.training import train
from lecture_lib.optim import Optimizer, Step

_ENOUGH_STEPS = 1000
_FEWEST_EPOCHS = 3


@dataclass(frozen=True)
class Examples:
    """Labelled items. ``inputs`` gives the network's input for some rows, ``batches`` an epoch."""

    inputs: Callable[[Ints], Any]
    targets: Ints
    batches: Callable[[], Sequence[Ints]]


def fit_network(
    network: Layer,
    training: Examples,
    held_out: Examples | None,
    *,
    optimizer: Optimizer,
    epochs: int | None,
    on_step: Callable[[Step], object] | None,
) -> pd.DataFrame:
    """Train in place, and return a row of losses for each epoch that was begun."""
    cross_entropy = SoftmaxCrossEntropy()

    def loss(examples: Examples, rows: Ints) -> float:
        z: Array = network.forward(examples.inputs(rows))
        return cross_entropy.forward(z, examples.targets[rows])

    def backpropagate(rows: Ints) -> float:
        value = loss(training, rows)
        network.backward(cross_entropy.backward())
        return value

    def mean_loss(examples: Examples) -> float:
        total = sum(len(rows) * loss(examples, rows) for rows in examples.batches())
        return total / len(examples.targets)

    steps = len(training.batches())
    history = train(
        network,
        backpropagate,
        training.batches,
        optimizer=optimizer,
        epochs=epochs or max(_FEWEST_EPOCHS, math.ceil(_ENOUGH_STEPS / steps)),
        cooldown=0.5,
        validate=None if held_out is None else lambda: mean_loss(held_out),
        on_step=on_step,
    )
    starts = range(0, len(history.losses), steps)
    table = pd.DataFrame({"epoch": np.arange(1, len(starts) + 1)})
    table["loss"] = np.array([np.mean(history.losses[start : start + steps]) for start in starts])
    if held_out is not None:
        table["validation_loss"] = pd.Series(history.validation_losses, dtype=float)
    return table


def check_training_options(dropout: float, epochs: int | None, batch_size: int, seed: int) -> None:
    """Refuse bad options before any work, not minutes into a run."""
    check_number(dropout, "dropout", least=0, below=1)
    if epochs is not None:
        check_count(epochs, "epochs")
    check_count(batch_size, "batch_size")
    check_count(seed, "seed", least=0)
