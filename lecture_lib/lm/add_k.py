"""Add-k smoothing: pretend that every n-gram was seen k more times than it was."""

from dataclasses import dataclass

from lecture_lib._checks import Floats, Ints, check_number
from lecture_lib._formulas import formula
from lecture_lib.lm.counts import Level
from lecture_lib.lm.smoothing import Smoothing


def add_k(count: Ints | int, total: Floats, k: float, V: int) -> Floats:
    """P(w | v), from count = c(v, w) and total = c(v), for a vocabulary of V words.

    >>> add_k(count=2, total=3, k=1, V=7)
    0.3
    """
    return (count + k) / (total + k * V)


@formula(add_k)
@dataclass(frozen=True)
class AddK(Smoothing):
    """(count(context, word) + k) / (count(context) + k × vocabulary size)."""

    k: float = 1.0

    def __post_init__(self) -> None:
        check_number(self.k, "k", above=0)

    def estimate(self, level: Level, lower: Floats) -> tuple[Floats, Floats]:
        count = level.counts * level.longest  # shorter contexts count nothing, so lower is 1 / V
        total, V = level.total(count), level.V
        k = min(float(self.k), 1e100)  # a larger k changes no digit, until k * V overflows
        return add_k(count, total, k, V), add_k(0, total, k, V) * V
