"""Absolute discounting: take the same amount from every count."""

from dataclasses import dataclass

import numpy as np

from lecture_lib._checks import Floats, Ints, check_number
from lecture_lib._formulas import formula
from lecture_lib.lm.counts import Level
from lecture_lib.lm.smoothing import Smoothing


def discounted(
    level: Level, count: Ints, lower: Floats, d: Floats | float
) -> tuple[Floats, Floats]:
    """P(w | v) for each n-gram (v, w), and the takings of its context v."""
    total = level.total(count)  # c(v): the sum over all the words w that follow v
    takings = level.total(d * (count > 0)) / total  # d · n(v) / c(v)
    return np.maximum(count - d, 0) / total + takings * lower, takings


@formula(discounted)
@dataclass(frozen=True)
class AbsoluteDiscounting(Smoothing):
    """Take ``discount`` off every count, and share the takings by the shorter context."""

    discount: float = 0.75

    def __post_init__(self) -> None:
        check_number(self.discount, "discount", above=0, most=1)

    def estimate(self, level: Level, lower: Floats) -> tuple[Floats, Floats]:
        return discounted(level, level.counts, lower, self.discount)
