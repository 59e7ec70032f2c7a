"""McNemar's test: when each item is simply right or wrong, the swaps are coin tosses."""

import math
import sys

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import check_choice
from lecture_lib.metrics._labels import paired_labels
from lecture_lib.significance.interval import z_for
from lecture_lib.significance.resampling import sided
from lecture_lib.significance.results import CLAIMS, Alternative, Comparison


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
    _, (truth, a, b) = paired_labels(y_true=y_true, pred_a=pred_a, pred_b=pred_b)
    right_a, right_b, n = a == truth, b == truth, len(truth)
    wins, losses = int(np.sum(right_a & ~right_b)), int(np.sum(right_b & ~right_a))
    centre, disagreement = (wins - losses) / (n + 2), (wins + losses + 2) / (n + 2)
    margin = z_for(confidence) * math.sqrt((disagreement - centre**2) / (n + 2))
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
