"""The permutation test: if the systems are interchangeable, swapping outputs changes nothing."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Bools, Floats, Ints
from lecture_lib.significance.bootstrap import compare_paired
from lecture_lib.significance.resampling import (
    FEW,
    Options,
    batches,
    gaps,
    sampled_p,
    tie_tolerance,
)
from lecture_lib.significance.results import Alternative, Comparison
from lecture_lib.significance.samples import Metric, Sample, of_predictions, of_scores


def as_extreme(
    swapped: Floats, observed: float, alternative: Alternative, tolerance: float = 0.0
) -> Bools:
    """Which swaps give a gap at least as large as the observed one, in the direction claimed.

    >>> as_extreme(np.array([-3.0, 1.0, 2.0]), 2.0, "two-sided").tolist()
    [True, False, True]
    """
    size = {"greater": np.positive, "less": np.negative, "two-sided": np.abs}[alternative]
    smaller: Bools = size(swapped) < size(observed) - tolerance
    return ~smaller


def paired_permutation(
    y_true: Any,
    pred_a: Any,
    pred_b: Any,
    *,
    metric: Metric = "accuracy",
    n_resamples: int = 10_000,
    alternative: Alternative = "two-sided",
    confidence: float = 0.95,
    positive: object = 1,
    groups: ArrayLike | None = None,
    seed: int = 0,
) -> Comparison:
    """Compare two systems by swapping their outputs, item by item, on the toss of a coin.

    The p-value is exact when the systems differ on fewer than 25 items (or groups) and swapping
    those has at most ``n_resamples`` distinct outcomes; otherwise the swaps are sampled. Either
    way it is valid at any size. Swapping gives no interval, so the interval is that of
    `paired_bootstrap`, whose options these are.

    >>> paired_permutation([1, 1, 1, 1], [1, 1, 1, 1], [1, 0, 0, 0], alternative="greater").p_value
    0.125
    """
    options = Options(n_resamples, confidence, seed, alternative)
    sample = of_predictions(metric, positive, groups, y_true=y_true, pred_a=pred_a, pred_b=pred_b)
    return _permute(sample, options)


def paired_permutation_scores(
    scores_a: ArrayLike,
    scores_b: ArrayLike,
    *,
    metric: str = "mean",
    lengths: ArrayLike | None = None,
    n_resamples: int = 10_000,
    alternative: Alternative = "two-sided",
    confidence: float = 0.95,
    groups: ArrayLike | None = None,
    seed: int = 0,
) -> Comparison:
    """`paired_permutation` for one score per item, with `paired_bootstrap_scores`'s options.

    >>> paired_permutation_scores([0.9, 0.5, 0.7], [0.8, 0.1, 0.4]).p_value
    0.25
    """
    options = Options(n_resamples, confidence, seed, alternative)
    sample = of_scores(metric, lengths, groups, scores_a=scores_a, scores_b=scores_b)
    return _permute(sample, options)


def _permute(sample: Sample, options: Options) -> Comparison:
    result = compare_paired(sample, options)
    sizes, scores_after = sample.swaps()
    outcomes = math.prod((sizes + 1).tolist()) if sizes.sum() < FEW else math.inf
    if exact := outcomes <= options.n_resamples:
        swaps, chances = _every_swap(sizes)
        scores = np.vstack([scores_after(swaps[run]) for run in batches(len(swaps), sample.width)])
    else:
        rng = np.random.default_rng([options.seed, 1])  # a stream apart from the interval's
        runs = batches(options.n_resamples, sample.width)
        scores = np.vstack([scores_after(_random_swaps(sizes, len(run), rng)) for run in runs])
    extreme = as_extreme(
        gaps(scores), result.difference, options.alternative, tie_tolerance(scores)
    )
    notices = result.notices
    if 0 < sizes.sum() < FEW:
        rough = "With so few disagreements the p-value holds, but the interval may be too narrow."
        notices = (rough, *notices[1:])  # the first would send the reader to this very test
    return replace(
        result,
        method="Paired permutation test",
        p_value=float(chances[extreme].sum()) if exact else sampled_p(extreme),
        exact=exact,
        notices=notices,
    )


def _every_swap(sizes: Ints) -> tuple[Ints, Floats]:
    """Each possible number swapped of each kind, and its chance under fair coins."""
    swaps = np.array(list(np.ndindex(*(sizes + 1))), dtype=np.int64)
    ways = np.ones(len(swaps))
    for size, swapped in zip(sizes.tolist(), swaps.T, strict=True):
        ways *= np.array([math.comb(size, k) for k in range(size + 1)])[swapped]
    return swaps, ways / 2 ** int(sizes.sum())


def _random_swaps(sizes: Ints, count: int, rng: np.random.Generator) -> Ints:
    swaps = rng.integers(2, size=(count, len(sizes)))
    shared = sizes > 1  # a binomial draw is dearer, so it is kept for kinds with several units
    swaps[:, shared] = rng.binomial(sizes[shared], 0.5, size=(count, int(shared.sum())))
    return swaps
