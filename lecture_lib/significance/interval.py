"""How far can one score be trusted? `interval` picks a method that holds for the data."""

import math
from statistics import NormalDist, fmean
from typing import Any

from numpy.typing import ArrayLike

from lecture_lib._checks import check_count, check_number
from lecture_lib._formulas import formula
from lecture_lib.significance._reading_runs import runs_of_predictions, runs_of_scores
from lecture_lib.significance.resampling import Options
from lecture_lib.significance.results import Estimate
from lecture_lib.significance.runs import METHOD, Luck
from lecture_lib.significance.samples import Metric, Sample
from lecture_lib.significance.widening import widened


def _estimate(sample: Sample, options: Options, notices: tuple[str, ...]) -> Estimate:
    runs, n = sample.observed(), sample.n_items
    score = fmean(runs)
    if len(runs) > 1:
        method, luck = METHOD, Luck(sample, options)
        ends, resampled = luck.interval(), luck.items.plain
    elif sample.is_coin_tossing:
        method, resampled = "Clopper-Pearson interval", None
        ends = exact_interval(round(score * n), n, options.confidence)
    else:
        method, spread = "Widened bootstrap interval", widened(sample, options)
        ends, resampled = spread.interval, spread.plain
    if not all(map(math.isfinite, ends)):
        raise ValueError(
            f"The {sample.metric} is the same on every resample, so these items cannot say how "
            "far it might move. Test on more items, or give the metric by name."
        )
    return Estimate(
        method=method,
        metric=sample.metric,
        n=n,
        score=score,
        interval=ends,
        confidence=options.confidence,
        notices=notices,
        resampled=resampled,
        runs=tuple(runs) if len(runs) > 1 else (),
    )


@formula(_estimate)
def interval(
    y_true: Any,
    y_pred: Any,
    *,
    metric: Metric = "accuracy",
    n_resamples: int = 10_000,
    confidence: float = 0.95,
    positive: object = None,
    groups: ArrayLike | None = None,
    seed: int = 0,
) -> Estimate:
    """One system's score, with an interval that holds on small test sets and near a perfect score.

    It is Clopper and Pearson's exact one for the accuracy of independent items, and otherwise a
    bootstrap's, widened for what the test set may lack. Given a list or dict of runs, as in
    `compare`, the score is their mean and the interval also allows for the luck of training.

    >>> [round(end, 2) for end in interval([1] * 20, [1] * 20).interval]
    [0.83, 1.0]
    """
    options = Options(n_resamples, confidence, seed)
    sample, notices = runs_of_predictions(metric, positive, groups, y_true, y_pred=y_pred)
    return _estimate(sample, options, notices)


@formula(_estimate)
def interval_scores(
    scores: Any,
    *,
    metric: str = "mean",
    lengths: ArrayLike | None = None,
    n_resamples: int = 10_000,
    confidence: float = 0.95,
    groups: ArrayLike | None = None,
    seed: int = 0,
) -> Estimate:
    """`interval` for one score per item, with the options of `bootstrap_interval_scores`.

    >>> interval_scores([0.2, 0.9, 0.4, 0.7, 0.5, 0.3, 0.8, 0.6, 0.6, 0.5]).method
    'Widened bootstrap interval'
    """
    options = Options(n_resamples, confidence, seed)
    sample, notices = runs_of_scores(metric, lengths, groups, scores=scores)
    return _estimate(sample, options, notices)


def wilson_interval(correct: int, total: int, *, confidence: float = 0.95) -> Estimate:
    """Wilson's (1927) interval for ``correct`` out of ``total``.

    >>> [round(end, 3) for end in wilson_interval(12, 12).interval]
    [0.758, 1.0]
    """
    _check_share(correct, total)
    z, share = z_for(confidence), float(correct / total)
    centre = (correct + z**2 / 2) / (total + z**2)
    margin = z * math.sqrt(total * share * (1 - share) + z**2 / 4) / (total + z**2)
    low = 0.0 if correct == 0 else float(centre - margin)
    high = 1.0 if correct == total else float(centre + margin)
    return Estimate(
        method="Wilson interval",
        metric="accuracy",
        n=int(total),
        score=share,
        interval=(low, high),
        confidence=confidence,
    )


def exact_interval(correct: int, total: int, confidence: float) -> tuple[float, float]:
    """Clopper and Pearson's: each accuracy under which ``correct`` is in neither binomial tail.

    >>> [round(end, 3) for end in exact_interval(20, 20, 0.95)]
    [0.832, 1.0]
    """
    from scipy.special import betaincinv

    wrong, tail = total - correct, (1 - confidence) / 2
    low = betaincinv(correct, wrong + 1, tail) if correct else 0
    high = betaincinv(correct + 1, wrong, 1 - tail) if wrong else 1
    return float(low), float(high)


def z_for(confidence: float) -> float:
    """How many standard deviations either side of the mean hold this much of a normal curve."""
    check_number(confidence, "confidence", above=0, below=1)
    return -NormalDist().inv_cdf((1 - confidence) / 2)


def _check_share(correct: int, total: int) -> None:
    check_count(correct, "correct", least=0)
    check_count(total, "total")
    if correct > total:
        raise ValueError(f"correct is {correct}, above the total of {total}. Pass correct first.")
