"""Kneser-Ney smoothing: the takings go to the words that follow many different words."""

import warnings
from dataclasses import dataclass

import numpy as np

from lecture_lib._checks import Floats, Ints, check_number
from lecture_lib._formulas import formula
from lecture_lib.lm.absolute_discounting import discounted
from lecture_lib.lm.counts import Level
from lecture_lib.lm.smoothing import Smoothing


def kneser_ney(level: Level, lower: Floats, d: float | None) -> tuple[Floats, Floats]:
    """Absolute discounting, with continuation counts for all but the longest n-grams."""
    # How many different (n + 1)-grams end in each n-gram.
    continuations = np.bincount(level.endings, minlength=len(level.counts))
    count = np.where(level.longest, level.counts, continuations)
    return discounted(level, count, lower, d or _discount_of_each(count, level.n))


def modified_discounts(n1: int, n2: int, n3: int, n4: int) -> tuple[float, float, float]:
    """Chen and Goodman's discounts for counts of one, two, and three or more.

    ``n1`` is how many n-grams have a count of 1, and so on.

    >>> modified_discounts(100, 50, 25, 10)
    (0.5, 1.25, 2.2)
    """
    if min(n1, n2, n3) > 0 and n4 >= 0:
        y = n1 / (n1 + 2 * n2)
        discounts = 1 - 2 * y * n2 / n1, 2 - 3 * y * n3 / n2, 3 - 4 * y * n4 / n3
        if min(discounts) > 0:
            return discounts
    raise ValueError(
        f"Discounts cannot be estimated when {n1}, {n2}, {n3} and {n4} n-grams have counts of "
        "1, 2, 3 and 4. Use more text, or a fixed discount."
    )


@formula(kneser_ney, discounted)
@dataclass(frozen=True)
class KneserNey(Smoothing):
    """Absolute discounting in which a shorter n-gram counts the different words it has followed.

    ``discount=None`` is modified Kneser-Ney: each order estimates three discounts, as KenLM does.
    An order with too little text for that uses 0.5, 1 and 1.5, with a warning.
    """

    discount: float | None = None

    def __post_init__(self) -> None:
        if self.discount is not None:
            check_number(self.discount, "discount", above=0, most=1)

    def estimate(self, level: Level, lower: Floats) -> tuple[Floats, Floats]:
        return kneser_ney(level, lower, self.discount)


def _discount_of_each(count: Ints, n: int) -> Floats:
    """Modified Kneser-Ney's d for each n-gram, by whether its count is 1, 2, or 3 or more."""
    try:
        three = modified_discounts(*np.bincount(np.minimum(count, 5), minlength=5)[1:5].tolist())
    except ValueError:
        three = 0.5, 1.0, 1.5
        if len(count):
            warnings.warn(
                f"The {n}-grams have too few small counts to estimate Kneser-Ney discounts, so "
                "0.5, 1 and 1.5 are used. KneserNey(0.75) sets one discount instead.",
                stacklevel=2,
            )
    return np.array([0, *three])[np.minimum(count, 3)]
