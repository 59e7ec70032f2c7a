"""The bootstrap: draw new test sets from the one you have, and see how much the result moves.

Options that the functions here share:

- ``metric``: a name in ``METRICS``, or any function ``metric(y_true, predictions)``, which is
  given arrays and is much slower. For ``"bleu"``, ``y_true`` holds the references.
- ``positive``: the class that ``"precision"``, ``"recall"`` and ``"f1"`` are about.
- ``groups``: each item's sentence, document or author. Whole groups are then drawn, since items
  that share one are not independent evidence.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Floats
from lecture_lib.significance.resampling import (
    FEW,
    Options,
    gaps,
    percentile_interval,
    resampled_scores,
    sampled_p,
    sided,
    tie_tolerance,
)
from lecture_lib.significance.results import Alternative, Comparison, Estimate
from lecture_lib.significance.samples import Metric, Sample, of_predictions, of_scores


def bootstrap_p(differences: Floats, alternative: Alternative) -> float:
    """The share of resamples in which the claimed winner fails to win. A tie is not a win.

    >>> bootstrap_p(np.array([0.2, 0.1, 0.0, 0.3]), "greater")
    0.4
    """
    a_wins, b_wins = differences > 0, differences < 0
    return sided(sampled_p(~a_wins), sampled_p(~b_wins), alternative)


def paired_bootstrap(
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
    """Compare two systems by scoring both on the same resamples of the test set.

    ``metric`` is a name in ``METRICS`` or a function ``metric(y_true, predictions)``; for
    ``"bleu"``, ``y_true`` holds the references. With ``groups``, whole groups are drawn.

    >>> result = paired_bootstrap([1] * 100, [1] * 90 + [0] * 10, [0] * 30 + [1] * 70)
    >>> round(result.difference, 2), result.interval[0] > 0, result.p_value < 0.01
    (0.2, True, True)
    """
    options = Options(n_resamples, confidence, seed, alternative)
    sample = of_predictions(metric, positive, groups, y_true=y_true, pred_a=pred_a, pred_b=pred_b)
    return compare_paired(sample, options)


def paired_bootstrap_scores(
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
    """`paired_bootstrap` for one score per item, such as each query's NDCG.

    ``metric`` and ``lengths`` work as in `bootstrap_interval_scores`.

    >>> paired_bootstrap_scores([0.9, 0.4, 0.7], [0.9, 0.4, 0.7]).p_value
    1.0
    """
    options = Options(n_resamples, confidence, seed, alternative)
    sample = of_scores(metric, lengths, groups, scores_a=scores_a, scores_b=scores_b)
    return compare_paired(sample, options)


def unpaired_bootstrap(
    y_true_a: Any,
    pred_a: Any,
    y_true_b: Any,
    pred_b: Any,
    *,
    metric: Metric = "accuracy",
    n_resamples: int = 10_000,
    alternative: Alternative = "two-sided",
    confidence: float = 0.95,
    positive: object = 1,
    groups_a: ArrayLike | None = None,
    groups_b: ArrayLike | None = None,
    seed: int = 0,
) -> Comparison:
    """Compare scores from two separate test sets, by resampling each on its own.

    If both systems saw the same items, use `paired_bootstrap`, which detects smaller gaps.

    >>> unpaired_bootstrap([1] * 50, [1] * 40 + [0] * 10, [1] * 40, [1, 0] * 20).p_value < 0.05
    True
    """
    options = Options(n_resamples, confidence, seed, alternative)
    a = of_predictions(metric, positive, groups_a, y_true_a=y_true_a, pred_a=pred_a)
    b = of_predictions(metric, positive, groups_b, y_true_b=y_true_b, pred_b=pred_b)
    return _compare("Unpaired bootstrap", [a, b], options, n_differing=None)


def bootstrap_interval(
    y_true: Any,
    y_pred: Any,
    *,
    metric: Metric = "accuracy",
    n_resamples: int = 10_000,
    confidence: float = 0.95,
    positive: object = 1,
    groups: ArrayLike | None = None,
    seed: int = 0,
) -> Estimate:
    """One system's score with a percentile interval. Options are as in `paired_bootstrap`.

    >>> estimate = bootstrap_interval([1] * 100, [1] * 80 + [0] * 20)
    >>> estimate.score, [round(end, 1) for end in estimate.interval]
    (0.8, [0.7, 0.9])
    """
    options = Options(n_resamples, confidence, seed)
    sample = of_predictions(metric, positive, groups, y_true=y_true, y_pred=y_pred)
    return _estimate(sample, options)


def bootstrap_interval_scores(
    scores: ArrayLike,
    *,
    metric: str = "mean",
    lengths: ArrayLike | None = None,
    n_resamples: int = 10_000,
    confidence: float = 0.95,
    groups: ArrayLike | None = None,
    seed: int = 0,
) -> Estimate:
    """`bootstrap_interval` for one score per item.

    ``"mean"`` is sum(scores) / sum(lengths), where a length is 1 unless given. ``"perplexity"``
    is e^−mean: pass each sentence's natural log-probability and its number of predicted tokens.

    >>> log_probabilities = np.log([1 / 16, 1 / 64])
    >>> estimate = bootstrap_interval_scores(log_probabilities, lengths=[2, 3], metric="perplexity")
    >>> round(estimate.score, 6)
    4.0
    """
    options = Options(n_resamples, confidence, seed)
    return _estimate(of_scores(metric, lengths, groups, scores=scores), options)


def compare_paired(sample: Sample, options: Options) -> Comparison:
    """The paired bootstrap of a sample that holds two systems."""
    return _compare("Paired bootstrap", [sample], options, int(sample.swaps()[0].sum()))


def _compare(
    method: str, samples: list[Sample], options: Options, n_differing: int | None
) -> Comparison:
    """Systems in one sample share their resamples; those in separate samples do not."""
    rng = np.random.default_rng(options.seed)
    score_a, score_b = (score for sample in samples for score in sample.observed())
    scores = np.hstack([resampled_scores(sample, options.n_resamples, rng) for sample in samples])
    differences = gaps(np.vstack([[score_a, score_b], scores]))
    difference, resampled = float(differences[0]), differences[1:]
    interval = percentile_interval(resampled, options.confidence)
    smallest = min(samples, key=lambda sample: sample.n_units)
    notices = _sample_notices(smallest, n_differing)
    if n_differing != 0:
        notices += _spread_notices(difference, interval, resampled, tie_tolerance(scores))
    return Comparison(
        method=method,
        metric=smallest.metric,
        n=sum(sample.n_items for sample in samples),
        score_a=score_a,
        score_b=score_b,
        difference=difference,
        interval=interval,
        confidence=options.confidence,
        p_value=bootstrap_p(resampled, options.alternative),
        alternative=options.alternative,
        n_differing=n_differing,
        notices=tuple(notices),
        resampled=resampled,
    )


def _estimate(sample: Sample, options: Options) -> Estimate:
    (score,) = sample.observed()
    rng = np.random.default_rng(options.seed)
    resampled = resampled_scores(sample, options.n_resamples, rng)[:, 0]
    interval = percentile_interval(resampled, options.confidence)
    spread = _spread_notices(score, interval, resampled, tie_tolerance(resampled))
    return Estimate(
        method="Bootstrap interval",
        metric=sample.metric,
        n=sample.n_items,
        score=score,
        interval=interval,
        confidence=options.confidence,
        notices=(*_sample_notices(sample, None), *spread),
        resampled=resampled,
    )


def _sample_notices(sample: Sample, n_differing: int | None) -> list[str]:
    if n_differing == 0:
        return [f"The systems score alike on every {sample.unit}: these data cannot separate them."]
    if n_differing is not None and n_differing < FEW:
        return [
            f"The systems differ on only {_so_many(n_differing, sample.unit)}. With so few "
            "disagreements the bootstrap can mislead: use the exact test, paired_permutation."
        ]
    if sample.n_units < FEW:
        units = _so_many(sample.n_units, sample.unit)
        return [f"With only {units}, a bootstrap interval tends to be too narrow."]
    return []


def _spread_notices(
    observed: float, interval: tuple[float, float], resampled: Floats, tolerance: float
) -> list[str]:
    low, high = interval
    notices = []
    if high - low <= tolerance:
        notices.append(
            "The resamples all but agree, so the interval has no width. That is not certainty: "
            "the bootstrap cannot draw what the sample lacks. For an accuracy, use wilson_interval."
        )
    elif not low - tolerance <= observed <= high + tolerance:
        notices.append(
            "The interval misses the observed value, so resampling biases this metric (rare "
            "classes do that to a macro average). Do not rely on the interval."
        )
    if undefined := int(np.sum(~np.isfinite(resampled))):
        notices.append(
            f"The metric had no value on {undefined:,} of {len(resampled):,} resamples. The "
            "interval leaves them out, and a p-value counts them against the claim."
        )
    return notices


def _so_many(count: int, unit: str) -> str:
    return f"{count} {unit}{'s' * (count != 1)}"
