"""One piece of work done twice, by the library and by a peer, and the check that they agree."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from benchmarks.timing import Stopwatch


class MissingPeerError(Exception):
    """A program that a row needs is not installed."""


class DisagreementError(Exception):
    """The library and its peer gave different answers, so their times cannot be compared."""


@dataclass(frozen=True)
class Race:
    """Two ways to one answer.

    Attributes:
        check: takes our answer and the peer's, and raises `DisagreementError` if they differ.
        units: how many units of work each side does, when times are given per unit.
        timed: the two sides time themselves, and return (seconds, answer).
    """

    work: str
    peer: str
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    check: Callable[[Any, Any], None]
    units: tuple[int, int] = (1, 1)
    timed: bool = False

    def run(self, watch: Stopwatch) -> tuple[float, float]:
        """Our time and the peer's, once their answers are seen to agree."""
        (ours, answer), (theirs, reference) = (
            side() if self.timed else watch.median(side) for side in (self.ours, self.theirs)
        )
        try:
            self.check(answer, reference)
        except DisagreementError as error:
            raise DisagreementError(f"{self.work}, against {self.peer}: {error}") from None
        return ours / self.units[0], theirs / self.units[1]


Races: TypeAlias = Iterator[Race]


def agree(ours: ArrayLike, theirs: ArrayLike, *, within: float = 1e-9) -> None:
    """Refuse answers of different shapes, or with any two numbers further apart than ``within``."""
    ours, theirs = np.asarray(ours, dtype=float), np.asarray(theirs, dtype=float)
    if ours.shape != theirs.shape or ours.size == 0:
        raise DisagreementError(f"the answers have shapes {ours.shape} and {theirs.shape}.")
    gap = np.abs(ours - theirs).max()
    if not gap <= within:  # NaN fails too
        raise DisagreementError(f"the answers differ by {gap:.3g}, and {within:g} is allowed.")


def release(package: str) -> str:
    """A package's name with its installed version."""
    return f"{package} {version(package).partition('+')[0]}"
