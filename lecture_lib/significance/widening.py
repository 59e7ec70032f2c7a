"""An interval that allows for what a test set lacks.

A bootstrap cannot draw a mistake that it never saw, so on a small test set, or near a perfect
score, its interval is too narrow. Here the lower end is read from resamples that also draw on one
more item, the worst there could be, and the upper end from those with the best. For an accuracy
that is Clopper and Pearson's exact interval, and for a gap in accuracy it excludes 0 just when
McNemar's exact test does. `docs/statistics.md` measures its coverage.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from scipy import sparse

from lecture_lib._checks import Floats
from lecture_lib.significance.counting import CountedSample
from lecture_lib.significance.resampling import Options, as_defined, batches, gaps, sampled_p, sided
from lecture_lib.significance.results import Alternative
from lecture_lib.significance.samples import Sample


@dataclass(frozen=True)
class Widened:
    """One system's score, or two systems' gap, on each resample: as drawn, and either way out.

    ``each_run`` has the scores behind ``plain``, with a column for each run.
    """

    plain: Floats
    pessimistic: Floats
    optimistic: Floats
    interval: tuple[float, float]
    each_run: Floats

    def p_value(self, alternative: Alternative) -> float:
        """How far out the interval for a gap must go to reach 0."""
        greater, less = sampled_p(~(self.pessimistic > 0)), sampled_p(~(self.optimistic < 0))
        return sided(greater, less, alternative)


def widened(sample: Sample, options: Options) -> Widened:
    """Resample with the worst and with the best unseen item, and read an end off each."""
    observed = float(gaps(sample.means(np.array([sample.observed()])))[0])
    resampled = _resampled(sample, options)
    plain, with_worst, with_best = (gaps(sample.means(scores)) for scores in resampled)
    tail, centre = (1 - options.confidence) / 2, float(as_defined(plain).mean())
    stretched = (_stretch(sample, tail) - 1) * (plain - centre)
    # If resamples score lower than the test set, the test set scores lower than the world does.
    bias = centre - observed
    pessimistic = with_worst + stretched - 2 * max(bias, 0)
    optimistic = with_best + stretched - 2 * min(bias, 0)
    low = min(float(np.nanquantile(pessimistic, tail)), observed)
    high = max(float(np.nanquantile(optimistic, 1 - tail)), observed)
    # Where classes were missed, the ones that were seen are themselves only a sample.
    low, high = (observed + (end - observed) / (1 - sample.missed) for end in (low, high))
    return Widened(plain, pessimistic, optimistic, _within_bounds(sample, low, high), resampled[0])


def possible_range(sample: Sample) -> tuple[float, float]:
    """The lowest and highest that one system's score, or two systems' gap, can be."""
    least, most = sample.bounds
    return (least - most, most - least) if any(sample.system_of) else (least, most)


def degrees_of_freedom(sample: Sample) -> float:
    """How well the units show their own spread.

    Right and wrong labels show it exactly, as their share fixes it. Groups of unequal size count
    as fewer groups of equal size.
    """
    if sample.on_labels and sample.n_units == sample.n_items:
        return math.inf
    sizes = np.bincount(sample.unit_of).astype(float)
    return float(max(sizes.sum() ** 2 / (sizes @ sizes), 1.5) - 1)


def _within_bounds(sample: Sample, low: float, high: float) -> tuple[float, float]:
    least, most = possible_range(sample)
    if high - low <= 1e-9 * abs(high) or (sample.n_units == 1 and not sample.on_labels):
        return least, most  # nothing varies, so nothing is known
    return max(low, least), min(high, most)


def _resampled(sample: Sample, options: Options) -> list[Floats]:
    """The scores on each resample as it is, with the worst unseen item, and with the best."""
    # A group that goes wrong does so on several of its items; or on all of them, for all we know,
    # unless the test set has groups that are only partly right.
    size = sample.n_items / sample.n_units
    burst = max(math.sqrt(size), size / (1 + sample.n_mixed))
    with np.errstate(all="ignore"):
        tried = sample.scores_with(sample.sizes[np.newaxis], [burst], range(sample.n_unseen))
        effects = gaps(sample.means(np.vstack(tried)))
        chosen = [int(np.nan_to_num(sign * effects, nan=-np.inf).argmax()) for sign in (-1, 1)]
        parts = [
            [sample.scores(copies), *sample.scores_with(copies, burst * extra, chosen)]
            for copies, extra in _weights(sample, options)
        ]
    return [np.vstack(column) for column in zip(*parts, strict=True)]


def _weights(sample: Sample, options: Options) -> Iterator[tuple[Any, Any]]:
    """How much of each kind of unit, and of the unseen item, is in each resample.

    Counts can be weighted smoothly, so that no rare class drops out (Rubin's Bayesian bootstrap).
    A function needs whole items.
    """
    rng = np.random.default_rng(options.seed)
    if not isinstance(sample, CountedSample):
        for copies in sample.draw(options.n_resamples, rng):
            yield copies, rng.poisson(1, len(copies))
        return
    units = np.arange(sample.n_units)
    members: Any = sparse.csr_array((np.ones(len(units)), (units, sample.kind_of)))
    for batch in batches(options.n_resamples, sample.width):
        if len(sample.sizes) * 10 <= sample.n_units:
            weights = rng.gamma(sample.sizes, size=(len(batch), len(sample.sizes)))
        else:  # by position, as in `Sample.draw`
            weights = rng.exponential(size=(len(batch), sample.n_units)) @ members
        yield weights, rng.exponential(size=len(batch))


def _stretch(sample: Sample, tail: float) -> float:
    """Student's allowance for a spread that is itself estimated from a few units."""
    from scipy.special import stdtrit

    if math.isinf(freedom := degrees_of_freedom(sample)):
        return 1.0
    t_over_z = float(stdtrit(freedom, tail)) / NormalDist().inv_cdf(tail)
    return t_over_z * math.sqrt((freedom + 2) / freedom)
