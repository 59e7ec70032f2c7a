"""What the neural classifiers share: the cross-entropy, minimised by ``nn.train``."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from lecture_lib import nn
from lecture_lib._checks import Ints, check_count, check_number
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
    network: nn.Layer,
    training: Examples,
    held_out: Examples | None,
    *,
    optimizer: Optimizer,
    epochs: int | None,
    on_step: Callable[[Step], object] | None,
) -> pd.DataFrame:
    """Train in place, and return a row of losses for each epoch."""

    def loss(rows: Ints, examples: Examples = training) -> nn.Tensor:
        return nn.cross_entropy(network(examples.inputs(rows)), examples.targets[rows])

    def mean_loss(examples: Examples) -> float:
        total = sum(len(rows) * float(loss(rows, examples)) for rows in examples.batches())
        return total / len(examples.targets)

    steps = len(training.batches())
    return nn.train(
        network,
        loss,
        training.batches,
        optimizer=optimizer,
        epochs=epochs or max(_FEWEST_EPOCHS, math.ceil(_ENOUGH_STEPS / steps)),
        cooldown=0.5,
        validate=None if held_out is None else lambda: mean_loss(held_out),
        on_step=on_step,
    ).by_epoch()


def check_training_options(dropout: float, epochs: int | None, batch_size: int, seed: int) -> None:
    """Refuse bad options before any work, not minutes into a run."""
    check_number(dropout, "dropout", least=0, below=1)
    if epochs is not None:
        check_count(epochs, "epochs")
    check_count(batch_size, "batch_size")
    check_count(seed, "seed", least=0)
