"""Add-k smoothing: pretend that every n-gram was seen k more times."""

from dataclasses import dataclass

from lecture_lib._checks import check_number
from lecture_lib.lm.counts import Level
from lecture_lib.lm.smoothing import Shares, Smoothing


@dataclass(frozen=True)
class AddK(Smoothing):
    """(count(context, word) + k) / (count(context) + k × vocabulary size)."""

    k: float = 1.0

    def __post_init__(self) -> None:
        check_number(self.k, "k", above=0)

    def shares(self, level: Level) -> Shares:
        counts = level.counts * level.longest  # shorter contexts count nothing, so stay uniform
        spare = 1 / (1 + level.total(counts) / self.k / level.n_words)
        return counts / (level.total(counts) + float(self.k) * level.n_words), spare
