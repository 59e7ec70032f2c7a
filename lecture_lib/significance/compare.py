"""Do two systems differ? `compare` picks a test that holds for the data it is given.

The options and results are those of the bootstrap functions. ``method`` names what was used.
"""

from dataclasses import replace
from functools import partial
from typing import Any

from numpy.typing import ArrayLike

from lecture_lib._formulas import formula
from lecture_lib.significance._reading_runs import runs_of_predictions, runs_of_scores
from lecture_lib.significance.mcnemar import sign_test
from lecture_lib.significance.permutation import paired_result, permutation_test, swap_test
from lecture_lib.significance.resampling import Options
from lecture_lib.significance.results import Alternative, Comparison
from lecture_lib.significance.runs import compare_runs
from lecture_lib.significance.samples import Metric, Sample
from lecture_lib.significance.widening import widened


def _compare(sample: Sample, options: Options) -> Comparison:
    """The test that holds for this kind of score, with the widened interval."""
    if len(sample.system_of) > 2:
        return compare_runs(sample, options)
    if sample.is_coin_tossing:
        score_a, score_b = sample.observed()
        differing, lead = int(sample.swaps()[0].sum()), round((score_a - score_b) * sample.n_items)
        tosses = partial(sign_test, (differing + lead) // 2, (differing - lead) // 2)
        spread = widened(sample, options)
        return paired_result(sample, options, "McNemar's exact test", spread, tosses, exact=True)
    if sample.is_share or not sample.on_labels:
        return permutation_test(sample, options)
    # Swapping asks if the systems are interchangeable. A precise one and a thorough one are not,
    # even when their F1 is equal, so here the resamples must show the gap as well.
    (swapping, _), spread = swap_test(sample, options), widened(sample, options)

    def p_value(claim: Alternative) -> float:
        return max(swapping(claim), spread.p_value(claim))

    method = "Permutation test and widened bootstrap"
    return paired_result(sample, options, method, spread, p_value, exact=False)


@formula(_compare)
def compare(
    y_true: Any,
    a: Any,
    b: Any,
    *,
    metric: Metric = "accuracy",
    n_resamples: int = 10_000,
    alternative: Alternative = "two-sided",
    confidence: float = 0.95,
    positive: object = None,
    groups: ArrayLike | None = None,
    seed: int = 0,
) -> Comparison:
    """Do two systems differ? A paired test and an interval that hold on test sets of any size.

    The test is McNemar's exact one for the accuracy of independent items, and otherwise the
    permutation test. The interval is a bootstrap's, widened for what the test set may lack. For a
    metric of labels other than accuracy, such as F1, p is the larger of the two methods'.

    ``a`` and ``b`` are each one run's predictions, or a list or dict of runs, as from several
    seeds. A system's score is then the mean over its runs, and the luck of training counts as well
    as that of the test set. A system given as one run is taken to have no such luck.

    >>> result = compare([1] * 200, [1] * 200, [0] * 4 + [1] * 196)
    >>> result.method, result.p_value, result.interval[0] < 0
    ("McNemar's exact test", 0.125, True)
    >>> runs = [[0] * wrong + [1] * (200 - wrong) for wrong in (2, 30, 11)]
    >>> result = compare([1] * 200, runs, [0] * 30 + [1] * 170)
    >>> result.runs_a, result.p_value < 0.05
    ((0.99, 0.85, 0.945), False)
    """
    options = Options(n_resamples, confidence, seed, alternative)
    sample, notices = runs_of_predictions(metric, positive, groups, y_true, a=a, b=b)
    result = _compare(sample, options)
    return replace(result, notices=notices + result.notices)


@formula(_compare)
def compare_scores(
    scores_a: Any,
    scores_b: Any,
    *,
    metric: str = "mean",
    lengths: ArrayLike | None = None,
    n_resamples: int = 10_000,
    alternative: Alternative = "two-sided",
    confidence: float = 0.95,
    groups: ArrayLike | None = None,
    seed: int = 0,
) -> Comparison:
    """`compare` for one score per item, with the options of `paired_bootstrap_scores`.

    Either system may be a list or dict of runs, each with a score for every item.

    >>> compare_scores([0.9, 0.5, 0.7], [0.8, 0.1, 0.4]).p_value
    0.25
    """
    options = Options(n_resamples, confidence, seed, alternative)
    sample, notices = runs_of_scores(metric, lengths, groups, scores_a=scores_a, scores_b=scores_b)
    result = _compare(sample, options)
    return replace(result, notices=notices + result.notices)
