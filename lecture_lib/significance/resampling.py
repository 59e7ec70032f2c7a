"""What all the tests share: their options, and how ties, sides and missing values count."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lecture_lib._checks import MOST_DRAWS, Bools, Floats, check_choice, check_count, check_number
from lecture_lib.significance.results import CLAIMS, Alternative

_BATCH = 2**17  # numbers held at a time: small enough to stay in the processor's cache
_ROUNDING = 1e-13  # relative to the scores, a gap this small is a tie that arithmetic has blurred


@dataclass(frozen=True)
class Options:
    """The options that all resampling shares, checked."""

    n_resamples: int
    confidence: float
    seed: int
    alternative: Alternative = "two-sided"

    def __post_init__(self) -> None:
        check_count(self.n_resamples, "n_resamples", most=MOST_DRAWS)
        check_number(self.confidence, "confidence", above=0, below=1)
        check_count(self.seed, "seed", least=0)
        check_choice(self.alternative, "alternative", CLAIMS)


def batches(total: int, width: int) -> Iterator[range]:
    """0 … total − 1 in runs short enough that run × width numbers fit in little memory."""
    step = max(1, _BATCH // width)
    return (range(first, min(first + step, total)) for first in range(0, total, step))


def tie_tolerance(scores: Floats) -> float:
    """How close two gaps between such scores must be to count as equal."""
    return _ROUNDING * float(np.abs(scores[np.isfinite(scores)]).max(initial=0))


def gaps(scores: Floats) -> Floats:
    """A − B for each row of scores, or A if there is no B. A tie is 0, and infinity is NaN."""
    with np.errstate(invalid="ignore"):
        gap = scores[:, 0] - scores[:, 1:].sum(axis=1)
    if scores.shape[1] == 2:
        gap[np.abs(gap) <= tie_tolerance(scores)] = 0
    return np.where(np.isfinite(gap), gap, np.nan)


def sampled_p(against: Bools) -> float:
    """(count + 1) / (n + 1): the test set itself is one more draw, so p is never 0.

    >>> sampled_p(np.zeros(999, dtype=bool))
    0.001
    """
    return (int(against.sum()) + 1) / (len(against) + 1)


def sided(greater: float, less: float, alternative: Alternative) -> float:
    """The p-value for a claim, from those for A > B and A < B. Two sides double the smaller.

    >>> sided(0.02, 0.99, "two-sided")
    0.04
    """
    both = 2 * min(greater, less)
    return min(1.0, {"greater": greater, "less": less, "two-sided": both}[alternative])


def as_defined(values: Floats) -> Floats:
    """The resampled values that are numbers, which nine in ten must be."""
    defined = values[np.isfinite(values)]
    if (undefined := len(values) - len(defined)) > len(values) / 10:
        raise ValueError(
            f"The metric has no value on {undefined:,} of {len(values):,} resamples, so there is "
            "no trustworthy interval. That happens when a class has only one or two items, or "
            "one side of a correlation hardly varies. Test on more items."
        )
    return defined
