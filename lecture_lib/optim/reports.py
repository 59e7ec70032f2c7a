"""What training tells its caller: each step, the whole path, or that it blew up."""

from dataclasses import dataclass

import numpy as np

from lecture_lib._checks import Floats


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
