"""When each item is simply right or wrong, a formula can stand in for resampling."""

import math
import sys
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import (
    check_choice,
    check_count,
    check_number,
    check_same_length,
    encode_labels,
)
from lecture_lib.significance.resampling import sided
from lecture_lib.significance.results import CLAIMS, Alternative, Comparison, Estimate


def sign_test(wins: int, losses: int, alternative: Alternative = "two-sided") -> float:
    """The chance that fair coins split the disagreements at least this unevenly.

    >>> round(sign_test(3, 0, "greater"), 6)
    0.125
    """
    from scipy.special import betainc

    def at_least(heads: int, tails: int) -> float:
        """The binomial tail, which is an incomplete beta function."""
        return float(betainc(heads, tails + 1, 0.5)) if heads else 1.0

    p = sided(at_least(wins, losses), at_least(losses, wins), alternative)
    return max(p, sys.float_info.min)  # too small for a float is still not impossible


def mcnemar(
    y_true: ArrayLike,
    pred_a: ArrayLike,
    pred_b: ArrayLike,
    *,
    alternative: Alternative = "two-sided",
    confidence: float = 0.95,
) -> Comparison:
    """McNemar's exact test of two accuracies: only items that just one system gets right count.

    The interval is Bonett and Price's (2012), which adds one win and one loss to the normal
    approximation, and so has some width even when the systems never disagree.

    >>> round(mcnemar([1, 1, 1, 1], [1, 1, 1, 1], [1, 0, 0, 0]).p_value, 6)
    0.25
    """
    check_choice(alternative, "alternative", CLAIMS)
    _, (truth, a, b) = encode_labels(y_true=y_true, pred_a=pred_a, pred_b=pred_b)
    check_same_length(y_true=truth, pred_a=a, pred_b=b)
    right_a, right_b, n = a == truth, b == truth, len(truth)
    wins, losses = int(np.sum(right_a & ~right_b)), int(np.sum(right_b & ~right_a))
    centre, disagreement = (wins - losses) / (n + 2), (wins + losses + 2) / (n + 2)
    margin = _z(confidence) * math.sqrt((disagreement - centre**2) / (n + 2))
    return Comparison(
        method="McNemar's test",
        metric="accuracy",
        n=n,
        score_a=float(right_a.mean()),
        score_b=float(right_b.mean()),
        difference=(wins - losses) / n,
        interval=(max(-1.0, centre - margin), min(1.0, centre + margin)),
        confidence=confidence,
        p_value=sign_test(wins, losses, alternative),
        alternative=alternative,
        exact=True,
        n_differing=wins + losses,
    )


def wilson_interval(correct: int, total: int, *, confidence: float = 0.95) -> Estimate:
    """Wilson's (1927) interval for ``correct`` out of ``total``.

    >>> [round(end, 3) for end in wilson_interval(12, 12).interval]
    [0.758, 1.0]
    """
    _check_share(correct, total)
    z, share = _z(confidence), float(correct / total)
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


def _z(confidence: float) -> float:
    """How many standard deviations either side of the mean hold this much of a normal curve."""
    check_number(confidence, "confidence", above=0, below=1)
    return -NormalDist().inv_cdf((1 - confidence) / 2)


def _check_share(correct: int, total: int) -> None:
    check_count(correct, "correct", least=0)
    check_count(total, "total")
    if correct > total:
        raise ValueError(f"correct is {correct}, above the total of {total}. Pass correct first.")
