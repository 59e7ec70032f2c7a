"""The bootstrap: draw new test sets from the one you have, and see how much the result moves."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from lecture_lib._checks import Floats, Ints
from lecture_lib._formulas import formula
from lecture_lib.significance.counting import of_predictions, of_scores
from lecture_lib.significance.resampling import Options, as_defined, gaps, sided, tie_tolerance
from lecture_lib.significance.results import Alternative, Comparison, Estimate
from lecture_lib.significance.samples import CalledSample, Metric, Sample


def resampled_scores(
    y_true: NDArray[Any],
    systems: Sequence[NDArray[Any]],
    metric: Callable[[Any, Any], float],
    groups: Ints | None,
    n_resamples: int,
    rng: Generator,
) -> Floats:
    """Each system's score (columns) on each resample (rows). A gap is column A − column B."""
    n, scores = len(y_true), np.empty((n_resamples, len(systems)))
    for i in range(n_resamples):
        # One draw, for every system.
        rows = rng.integers(n, size=n) if groups is None else draw_groups(groups, rng)
        scores[i] = [metric(y_true[rows], y_pred[rows]) for y_pred in systems]
    return scores


def bootstrap_p(gaps: Floats, alternative: Alternative) -> float:
    """(resamples where the claimed winner fails to win + 1) / (resamples + 1). A tie is no win.

    >>> bootstrap_p(np.array([0.2, 0.1, 0.0, 0.3]), "greater")
    0.4
    """
    # "Not above 0" also holds for NaN: a resample on which the metric has no value is no win.
    a_fails, b_fails = int(np.sum(~(gaps > 0))), int(np.sum(~(gaps < 0)))
    return sided((a_fails + 1) / (len(gaps) + 1), (b_fails + 1) / (len(gaps) + 1), alternative)


def percentile_interval(values: Floats, confidence: float) -> tuple[float, float]:
    """The range that holds the middle ``confidence`` of the resampled values.

    >>> percentile_interval(np.arange(101.0), 0.5)
    (25.0, 75.0)
    """
    low, high = np.quantile(as_defined(values), [(1 - confidence) / 2, (1 + confidence) / 2])
    return float(low), float(high)


def draw_groups(groups: Ints, rng: Generator) -> Ints:
    """The rows of one resample of whole groups, which are numbered from 0.

    An item appears as often as its group is drawn. With two rows of ``groups`` an item compares
    two documents, and if those are drawn twice and three times it appears six times.
    """
    n, (first, second) = int(groups.max()) + 1, np.atleast_2d(groups)[[0, -1]]
    drawn = np.bincount(rng.integers(n, size=n), minlength=n)
    copies = drawn[first] * np.where(first == second, 1, drawn[second])
    return np.repeat(np.arange(len(copies)), copies)


@formula(resampled_scores, bootstrap_p)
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

    A bootstrap can draw only what the test set holds. Given a handful of items, groups or
    disagreements, this refuses: `compare` is for test sets of any size.

    Args:
        metric: a name in ``METRICS``, or any function ``metric(y_true, predictions)``, which is
            given arrays and is much slower. For ``"bleu"``, ``y_true`` holds the references.
        positive: the class that ``"precision"``, ``"recall"`` and ``"f1"`` are about.
        groups: each item's sentence, document or author. Whole groups are then drawn, since items
            that share one are not independent evidence.

    >>> result = paired_bootstrap([1] * 100, [1] * 90 + [0] * 10, [0] * 30 + [1] * 70)
    >>> round(result.difference, 2), result.interval[0] > 0, result.p_value < 0.01
    (0.2, True, True)
    """
    options = Options(n_resamples, confidence, seed, alternative)
    sample = of_predictions(metric, positive, groups, y_true=y_true, pred_a=pred_a, pred_b=pred_b)
    return _paired(sample, options, "compare")


@formula(resampled_scores, bootstrap_p)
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


@formula(resampled_scores, bootstrap_p)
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


@formula(resampled_scores, percentile_interval)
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


@formula(resampled_scores, percentile_interval)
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


# With fewer of these, resamples vary so much less than test sets do that the result means nothing.
FEWEST_UNITS, _FEWEST_DIFFERING, _FEWEST_MISTAKES = 15, 10, 5


def _resample(sample: Sample, n_resamples: int, rng: Generator) -> Floats:
    """`resampled_scores`; or, for a metric given by name, the same from counts, which is faster."""
    if not isinstance(sample, CalledSample):
        return np.concatenate([sample.scores(copies) for copies in sample.draw(n_resamples, rng)])
    groups = sample.unit_of if sample.unit == "group" else None
    return resampled_scores(sample.truth, sample.outputs, sample.score, groups, n_resamples, rng)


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
    scores = np.hstack([_resample(sample, options.n_resamples, rng) for sample in samples])
    differences = gaps(np.vstack([[score_a, score_b], scores]))
    difference, resampled = float(differences[0]), differences[1:]
    return Comparison(
        method=method,
        metric=samples[0].metric,
        n=sum(sample.n_items for sample in samples),
        score_a=score_a,
        score_b=score_b,
        difference=difference,
        interval=percentile_interval(resampled, options.confidence),
        confidence=options.confidence,
        p_value=bootstrap_p(resampled, options.alternative),
        alternative=options.alternative,
        n_differing=n_differing,
        notices=_spread_notices(difference, resampled, tie_tolerance(scores), instead),
        resampled=resampled,
    )


def _estimate(sample: Sample, options: Options, instead: str) -> Estimate:
    _check_size(sample, instead)
    (score,) = sample.observed()
    rng = np.random.default_rng(options.seed)
    resampled = _resample(sample, options.n_resamples, rng)[:, 0]
    return Estimate(
        method="Bootstrap interval",
        metric=sample.metric,
        n=sample.n_items,
        score=score,
        interval=percentile_interval(resampled, options.confidence),
        confidence=options.confidence,
        notices=_spread_notices(score, resampled, tie_tolerance(resampled), instead),
        resampled=resampled,
    )


def _refuse(cause: str, instead: str) -> NoReturn:
    raise ValueError(f"{cause}, so the bootstrap would mislead. Use significance.{instead}.")


def _check_size(sample: Sample, instead: str) -> None:
    sample.observed()  # a metric with no value is the first thing to hear of
    if sample.n_units < FEWEST_UNITS:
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
    defined = as_defined(resampled)
    noise = defined.std() * (0.5 + 4 / np.sqrt(len(defined)))
    if len(defined) >= 100 and abs(defined.mean() - observed) > noise + tolerance:
        _refuse("Resampling shifts this metric, as rare classes do to a macro average", instead)
    notices = []
    if np.ptp(defined) <= tolerance:
        notices.append(
            "Every resample gives the same, so the interval has no width. For what another test "
            f"set might give, use significance.{instead}."
        )
    if undefined := len(resampled) - len(defined):
        notices.append(
            f"The metric had no value on {undefined:,} of {len(resampled):,} resamples. The "
            "interval leaves them out, and a p-value counts them against the claim."
        )
    return tuple(notices)
