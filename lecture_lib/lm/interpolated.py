"""Interpolation: a weighted average of what each order says."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lecture_lib.lm.counts import Level
from lecture_lib.lm.mixture import as_weights
from lecture_lib.lm.smoothing import Shares, Smoothing


@dataclass(frozen=True)
class Interpolated(Smoothing):
    """A weighted average of every order's estimate; ``weights`` run from the unigram up.

    The unigram estimate is add-one, so no word gets 0; the others are maximum likelihood. An order
    whose context was never seen drops out, and the other weights are scaled up to sum to 1.
    Without ``weights``, ``fit(train, validation=...)`` finds the best ones.
    """

    weights: Sequence[float] | None = None

    def __post_init__(self) -> None:
        if self.weights is not None:
            weights = as_weights(self.weights)
            if weights[0] == 0:
                raise ValueError("The first weight, the unigram's, must be above 0.")
            object.__setattr__(self, "weights", tuple(weights.tolist()))

    def shares(self, level: Level) -> Shares:
        if level.n == 1:
            total = level.total(level.counts) + level.n_words
            return level.counts / total, level.n_words / total
        weights = np.array(self.weights)
        # Near a sentence's start, every higher order has this same context.
        here = np.where(level.from_start, weights[level.n - 1 :].sum(), weights[level.n - 1])
        lower = weights[: level.n - 1].sum()
        estimate = level.counts / level.total(level.counts)
        return estimate * here / (here + lower), lower / (here + lower)

    def up_to(self, order: int) -> Smoothing:
        if self.weights is None:
            return self
        kept = self.weights[:order]
        return Interpolated([weight / sum(kept) for weight in kept])
