"""Drawing resamples a batch at a time, and reading an interval or a p-value off them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lecture_lib._checks import (
    MOST_DRAWS,
    Bools,
    Floats,
    Ints,
    check_choice,
    check_count,
    check_number,
)
from lecture_lib.significance.results import CLAIMS, Alternative
from lecture_lib.significance.samples import Sample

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


def resampled_scores(sample: Sample, n_resamples: int, rng: np.random.Generator) -> Floats:
    """Each system's score (columns) on each bootstrap resample (rows)."""
    draws = draw_copies(sample, n_resamples, rng)
    return np.concatenate([sample.scores(copies) for copies in draws])


def draw_copies(sample: Sample, n_resamples: int, rng: np.random.Generator) -> Iterator[Ints]:
    """How many units of each kind turn up when all are drawn afresh, with replacement."""
    sizes, width = sample.sizes, sample.width
    n, kinds = int(sizes.sum()), len(sizes)
    if kinds * 10 <= n:  # drawing a kind's whole count costs about as much as drawing ten units
        for batch in batches(n_resamples, width):
            yield rng.multinomial(n, sizes / n, size=len(batch))
        return
    # Units are drawn by position, so the result is the same if rounding tells two alike apart.
    for batch in batches(n_resamples, max(width, n)):
        drawn = rng.integers(n, size=(len(batch), n))
        if kinds < n:
            drawn = sample.kind_of[drawn]
        drawn += kinds * np.arange(len(batch))[:, np.newaxis]  # a separate run of bins for each row
        yield np.bincount(drawn.ravel(), minlength=len(batch) * kinds).reshape(-1, kinds)


def tie_tolerance(scores: Floats) -> float:
    """How close two gaps between such scores must be to count as equal."""
    return _ROUNDING * float(np.abs(scores[np.isfinite(scores)]).max(initial=0))


def gaps(scores: Floats) -> Floats:
    """A − B for each row of scores: exactly 0 for a tie, and NaN if either is not finite."""
    with np.errstate(invalid="ignore"):
        gap = scores[:, 0] - scores[:, 1]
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


def percentile_interval(values: Floats, confidence: float) -> tuple[float, float]:
    """The range that holds the middle ``confidence`` of the resampled values.

    >>> percentile_interval(np.arange(101.0), 0.5)
    (25.0, 75.0)
    """
    defined = values[np.isfinite(values)]
    if len(defined) == 0:
        raise ValueError("The metric has no value on any resample. Use more items or resamples.")
    low, high = np.quantile(defined, [(1 - confidence) / 2, (1 + confidence) / 2])
    return float(low), float(high)
