"""Two kinds of luck: which items are in the test set, and how each run of training went.

A system's score is the mean over its k runs, whose scores have the variance s². The two lucks are
independent, so their margins add as squares (Banerjee, 1961):

    margin² = (the test set's margin)² + Σ over systems max(0, t² s² − z² w) / k

The test set's margin is the widened bootstrap's, with every run scored on the same resamples. t is
Student's, for k − 1 degrees of freedom, since a few runs say little about s². Runs also differ by
which items each happens to get right. That part of s² is w, and the resamples have counted it.
"""

import math

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.significance.resampling import Options, gaps, sided
from lecture_lib.significance.results import Alternative, Comparison
from lecture_lib.significance.samples import Sample
from lecture_lib.significance.widening import degrees_of_freedom, possible_range, widened

METHOD = "Widened bootstrap of items and Student's t of runs"


class Luck:
    """How far one system's mean score, or two systems' gap, may be from the ``observed`` one."""

    def __init__(self, sample: Sample, options: Options) -> None:
        self.sample, self.options, self.items = sample, options, widened(sample, options)
        scores = np.array([sample.observed()])
        self.observed = float(gaps(sample.means(scores))[0])
        self._tail, self._freedom = (1 - options.confidence) / 2, degrees_of_freedom(sample)
        systems = zip(sample.by_system(scores), sample.by_system(self.items.each_run), strict=True)
        self._variances = [
            (runs.size, float(runs.var(ddof=1)), _counted_already(resampled))
            for runs, resampled in systems
            if runs.size > 1
        ]

    def margin(self, tail: float, end: int) -> float:
        """The distance to the lower (0) or upper (1) end, past which lies a chance of ``tail``."""
        from_items = abs(self.items.interval[end] - self.observed)
        from_items *= _t(self._freedom, tail) / _t(self._freedom, self._tail)
        from_runs = sum(
            max(0, _t(k - 1, tail) ** 2 * s2 - _t(math.inf, tail) ** 2 * w) / k
            for k, s2, w in self._variances
        )
        return math.sqrt(from_items**2 + from_runs)

    def interval(self) -> tuple[float, float]:
        """The observed value, less and plus its margins."""
        least, most = possible_range(self.sample)
        below, above = (self.margin(self._tail, end) for end in (0, 1))
        return max(self.observed - below, least), min(self.observed + above, most)

    def p_value(self, alternative: Alternative) -> float:
        """The tail at which the margin just reaches 0, but no less than the resamples can show."""
        from scipy.optimize import brentq

        def beyond_zero(tail: float) -> float:
            return self.margin(tail, end=int(self.observed < 0)) - abs(self.observed)

        tail, almost_half = 1 / (self.options.n_resamples + 1), 0.5 - 1e-9
        if self.observed == 0 or beyond_zero(almost_half) >= 0:
            return 1.0
        if beyond_zero(tail) > 0:
            tail = float(brentq(beyond_zero, tail, almost_half))
        greater, less = (tail, 1 - tail) if self.observed > 0 else (1 - tail, tail)
        return sided(greater, less, alternative)


def compare_runs(sample: Sample, options: Options) -> Comparison:
    """The gap between two systems' mean scores, when at least one has several runs."""
    luck, (a, b) = Luck(sample, options), sample.by_system(np.array(sample.observed()))
    return Comparison(
        method=METHOD,
        metric=sample.metric,
        n=sample.n_items,
        score_a=float(a.mean()),
        score_b=float(b.mean()),
        difference=luck.observed,
        interval=luck.interval(),
        confidence=options.confidence,
        p_value=luck.p_value(options.alternative),
        alternative=options.alternative,
        resampled=luck.items.plain,
        runs_a=tuple(a.tolist()) if len(a) > 1 else (),
        runs_b=tuple(b.tolist()) if len(b) > 1 else (),
    )


def _counted_already(resampled: Floats) -> float:
    """w: the variance between runs (columns) in how a resample (rows) moves their scores."""
    defined = resampled[np.isfinite(resampled).all(axis=1)]
    return float((defined - defined.mean(axis=0)).var(axis=1, ddof=1).mean())


def _t(freedom: float, tail: float) -> float:
    """How many standard errors leave this much in a tail. With infinite freedom it is z."""
    from scipy.special import ndtri, stdtrit

    return -float(ndtri(tail) if math.isinf(freedom) else stdtrit(freedom, tail))
