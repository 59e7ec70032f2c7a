"""The permutation test: if the systems are interchangeable, swapping outputs changes nothing."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Bools, Floats, Ints
from lecture_lib._formulas import formula
from lecture_lib.significance.counting import of_predictions, of_scores
from lecture_lib.significance.resampling import Options, batches, gaps, sampled_p, tie_tolerance
from lecture_lib.significance.results import Alternative, Comparison
from lecture_lib.significance.samples import Metric, Sample
from lecture_lib.significance.widening import Widened, widened

_FEW = 25  # units that differ, below which every swap may be tried


def swap_test(sample: Sample, options: Options) -> tuple[Callable[[Alternative], float], bool]:
    """A function from a claim to its p-value, and whether every swap was tried."""
    difference = float(gaps(np.array([sample.observed()]))[0])
    sizes, scores_after = sample.swaps()  # only what the systems differ on is worth swapping
    outcomes = math.prod((sizes + 1).tolist()) if sizes.sum() < _FEW else math.inf
    if exact := outcomes <= options.n_resamples:
        swaps, chances = _every_swap(sizes)
        scores = np.vstack([scores_after(swaps[run]) for run in batches(len(swaps), sample.width)])
    else:
        rng = np.random.default_rng([options.seed, 1])  # a stream apart from the interval's
        runs = batches(options.n_resamples, sample.width)
        scores = np.vstack([scores_after(_random_swaps(sizes, len(run), rng)) for run in runs])
    swapped, tolerance = gaps(scores), tie_tolerance(scores)

    def p_value(alternative: Alternative) -> float:
        extreme = as_extreme(swapped, difference, alternative, tolerance)
        return float(chances[extreme].sum()) if exact else sampled_p(extreme)

    return p_value, exact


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


@formula(swap_test, as_extreme)
def paired_permutation(
    y_true: Any,
    pred_a: Any,
    pred_b: Any,
    *,
    metric: Metric = "accuracy",
    n_resamples: int = 10_000,
    alternative: Alternative = "two-sided",
    confidence: float = 0.95,
    positive: object = None,
    groups: ArrayLike | None = None,
    seed: int = 0,
) -> Comparison:
    """Compare two systems by swapping their outputs, item by item, on the toss of a coin.

    The p-value is exact when the systems differ on fewer than 25 items (or groups) and swapping
    those has at most ``n_resamples`` distinct outcomes; otherwise the swaps are sampled. Either
    way it is valid at any size. Swapping gives no interval, so the interval is that of
    `compare`. The options are those of `paired_bootstrap`.

    >>> paired_permutation([1, 1, 1, 1], [1, 1, 1, 1], [1, 0, 0, 0], alternative="greater").p_value
    0.125
    """
    options = Options(n_resamples, confidence, seed, alternative)
    sample = of_predictions(metric, positive, groups, y_true=y_true, pred_a=pred_a, pred_b=pred_b)
    return permutation_test(sample, options)


@formula(swap_test, as_extreme)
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
    return permutation_test(sample, options)


def permutation_test(sample: Sample, options: Options) -> Comparison:
    """The permutation test of a sample that holds two systems."""
    method, spread = "Paired permutation test", widened(sample, options)
    return paired_result(sample, options, method, spread, *swap_test(sample, options))


def paired_result(
    sample: Sample,
    options: Options,
    method: str,
    spread: Widened,
    p_value: Callable[[Alternative], float],
    exact: bool,
) -> Comparison:
    """A test's p-value with the widened interval, which is made to agree with it about 0."""
    score_a, score_b = sample.observed()
    difference = float(gaps(np.array([[score_a, score_b]]))[0])
    low, high = spread.interval
    if p_value("two-sided") > round(1 - options.confidence, 12):
        low, high = min(low, 0.0), max(high, 0.0)
    else:
        low, high = (max(low, 0.0), high) if difference > 0 else (low, min(high, 0.0))
    n_differing = int(sample.swaps()[0].sum())
    return Comparison(
        method=method,
        metric=sample.metric,
        n=sample.n_items,
        score_a=score_a,
        score_b=score_b,
        difference=difference,
        interval=(low, high),
        confidence=options.confidence,
        p_value=p_value(options.alternative),
        alternative=options.alternative,
        exact=exact,
        n_differing=n_differing,
        notices=_too_few_to_tell(sample, options, n_differing),
        resampled=spread.plain,
    )


def _too_few_to_tell(sample: Sample, options: Options, n_differing: int) -> tuple[str, ...]:
    smallest_p = 0.5 ** (n_differing - (options.alternative == "two-sided"))
    if smallest_p <= 1 - options.confidence:
        return ()
    units = sample.so_many(n_differing)
    return (f"The systems differ on {units}: too few for any result to be significant.",)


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
