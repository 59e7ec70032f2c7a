"""The bootstrap: draw new test sets from the one you have, and see how much the result moves.

Options that the functions here share:

- ``metric``: a name in ``METRICS``, or any function ``metric(y_true, predictions)``, which is
  given arrays and is much slower. For ``"bleu"``, ``y_true`` holds the references.
- ``positive``: the class that ``"precision"``, ``"recall"`` and ``"f1"`` are about.
- ``groups``: each item's sentence, document or author. Whole groups are then drawn, since items
  that share one are not independent evidence.

A bootstrap can draw only what the test set holds. Given a handful of items, groups, disagreements
or mistakes, these functions refuse: `compare` and `interval` are for test sets of any size.
"""

from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Floats
from lecture_lib.significance.resampling import (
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

# With fewer of these, resamples vary so much less than test sets do that the result means nothing.
_FEWEST_UNITS, _FEWEST_DIFFERING, _FEWEST_MISTAKES = 15, 10, 5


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
    positive: object = None,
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
    return _paired(sample, options, "compare")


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

    >>> paired_bootstrap_scores([0.9, 0.4, 0.7] * 9, [0.9, 0.4, 0.7] * 9).p_value
    1.0
    """
    options = Options(n_resamples, confidence, seed, alternative)
    sample = of_scores(metric, lengths, groups, scores_a=scores_a, scores_b=scores_b)
    return _paired(sample, options, "compare_scores")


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
    positive: object = None,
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
    for sample in (a, b):
        _check_size(sample, "interval on each test set")
        _check_mistakes(sample, "interval on each test set")
    return _compare("Unpaired bootstrap", [a, b], options, None, "interval on each test set")


def bootstrap_interval(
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
    """One system's score with a percentile interval. Options are as in `paired_bootstrap`.

    >>> estimate = bootstrap_interval([1] * 100, [1] * 80 + [0] * 20)
    >>> estimate.score, [round(end, 1) for end in estimate.interval]
    (0.8, [0.7, 0.9])
    """
    options = Options(n_resamples, confidence, seed)
    sample = of_predictions(metric, positive, groups, y_true=y_true, y_pred=y_pred)
    _check_mistakes(sample, "interval")
    return _estimate(sample, options, "interval")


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

    >>> log_probabilities = np.log([1 / 16, 1 / 64] * 10)
    >>> options = {"lengths": [2, 3] * 10, "metric": "perplexity"}
    >>> round(bootstrap_interval_scores(log_probabilities, **options).score, 6)
    4.0
    """
    options = Options(n_resamples, confidence, seed)
    return _estimate(of_scores(metric, lengths, groups, scores=scores), options, "interval_scores")


def _paired(sample: Sample, options: Options, instead: str) -> Comparison:
    n_differing = int(sample.swaps()[0].sum())
    if n_differing or sample.unit == "group":  # alike on every item, p is 1 at any size
        _check_size(sample, instead)
    if 0 < n_differing < _FEWEST_DIFFERING:
        _refuse(f"The systems differ on only {sample.so_many(n_differing)}", instead)
    return _compare("Paired bootstrap", [sample], options, n_differing, instead)


def _compare(
    method: str, samples: list[Sample], options: Options, n_differing: int | None, instead: str
) -> Comparison:
    """Systems in one sample share their resamples; those in separate samples do not."""
    rng = np.random.default_rng(options.seed)
    score_a, score_b = (score for sample in samples for score in sample.observed())
    scores = np.hstack([resampled_scores(sample, options.n_resamples, rng) for sample in samples])
    differences = gaps(np.vstack([[score_a, score_b], scores]))
    difference, resampled = float(differences[0]), differences[1:]
    interval = percentile_interval(resampled, options.confidence)
    notices = _spread_notices(difference, resampled, tie_tolerance(scores), instead)
    return Comparison(
        method=method,
        metric=samples[0].metric,
        n=sum(sample.n_items for sample in samples),
        score_a=score_a,
        score_b=score_b,
        difference=difference,
        interval=interval,
        confidence=options.confidence,
        p_value=bootstrap_p(resampled, options.alternative),
        alternative=options.alternative,
        n_differing=n_differing,
        notices=notices,
        resampled=resampled,
    )


def _estimate(sample: Sample, options: Options, instead: str) -> Estimate:
    _check_size(sample, instead)
    (score,) = sample.observed()
    rng = np.random.default_rng(options.seed)
    resampled = resampled_scores(sample, options.n_resamples, rng)[:, 0]
    interval = percentile_interval(resampled, options.confidence)
    return Estimate(
        method="Bootstrap interval",
        metric=sample.metric,
        n=sample.n_items,
        score=score,
        interval=interval,
        confidence=options.confidence,
        notices=_spread_notices(score, resampled, tie_tolerance(resampled), instead),
        resampled=resampled,
    )


def _refuse(cause: str, instead: str) -> NoReturn:
    raise ValueError(f"{cause}, so the bootstrap would mislead. Use significance.{instead}.")


def _check_size(sample: Sample, instead: str) -> None:
    sample.observed()  # a metric with no value is the first thing to hear of
    if sample.n_units < _FEWEST_UNITS:
        _refuse(f"The test set has only {sample.so_many(sample.n_units)}", instead)


def _check_mistakes(sample: Sample, instead: str) -> None:
    (score,), n = sample.observed(), sample.n_items
    if sample.is_share and (rarer := round(n * min(score, 1 - score))) < _FEWEST_MISTAKES:
        _refuse(f"Of {n:,} items, {rarer} are {'wrong' if score > 0.5 else 'right'}", instead)
    if sample.on_labels and score in sample.bounds:
        _refuse(f"The {sample.metric} is {score:g} on every resample", instead)


def _spread_notices(
    observed: float, resampled: Floats, tolerance: float, instead: str
) -> tuple[str, ...]:
    """Refuse resamples that say nothing about the observed value, and remark on the rest."""
    defined = resampled[np.isfinite(resampled)]
    if (undefined := len(resampled) - len(defined)) > len(resampled) / 10:
        raise ValueError(
            f"The metric has no value on {undefined:,} of {len(resampled):,} resamples, as "
            "happens when a class has only one or two items. Test on more of them."
        )
    noise = defined.std() * (0.5 + 4 / np.sqrt(len(defined)))
    if len(defined) >= 100 and abs(defined.mean() - observed) > noise + tolerance:
        _refuse("Resampling shifts this metric, as rare classes do to a macro average", instead)
    notices = []
    if np.ptp(defined) <= tolerance:
        notices.append(
            "Every resample gives the same, so the interval has no width. For what another test "
            f"set might give, use significance.{instead}."
        )
    if undefined:
        notices.append(
            f"The metric had no value on {undefined:,} of {len(resampled):,} resamples. The "
            "interval leaves them out, and a p-value counts them against the claim."
        )
    return tuple(notices)
