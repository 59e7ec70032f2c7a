"""Absolute discounting: take the same amount from every count."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lecture_lib._checks import Ints, check_number
from lecture_lib.lm.counts import Level
from lecture_lib.lm.smoothing import Shares, Smoothing


def discounted(level: Level, counts: Ints, discounts: Sequence[float]) -> Shares:
    """Take ``discounts`` off counts of one, two, and three or more."""
    taken = np.array([0, *discounts])[np.minimum(counts, 3)]
    total = level.total(counts)
    return (counts - taken) / total, level.total(taken) / total


@dataclass(frozen=True)
class AbsoluteDiscounting(Smoothing):
    """Take ``discount`` off every count, and share the takings by the shorter context."""

    discount: float = 0.75

    def __post_init__(self) -> None:
        check_number(self.discount, "discount", above=0, most=1)

    def shares(self, level: Level) -> Shares:
        return discounted(level, level.counts, [self.discount] * 3)
