"""Planning an experiment: its chance of detecting a gap, and how many items it needs."""

import math
from statistics import NormalDist

from lecture_lib._checks import check_count, check_number

_NORMAL = NormalDist()


def power(n_items: int, *, gap: float, disagreement: float, alpha: float = 0.05) -> float:
    """The chance that a two-sided paired test of two accuracies reaches p ≤ ``alpha``.

    This is the normal approximation (Connor, 1987). With few disagreements the exact test is more
    cautious, and has less power than this says.

    Args:
        gap: the true difference in accuracy.
        disagreement: the share of items that exactly one of the systems gets right.

    >>> round(power(2300, gap=0.013, disagreement=0.1), 1)
    0.5
    """
    check_count(n_items, "n_items")
    needed, spread = _bar_and_spread(gap, disagreement, alpha)
    signal = abs(gap) * math.sqrt(n_items)
    return _NORMAL.cdf((signal - needed) / spread) + _NORMAL.cdf((-signal - needed) / spread)


def items_needed(
    gap: float, *, disagreement: float, power: float = 0.8, alpha: float = 0.05
) -> int:
    """The size of test set at which a true ``gap`` in accuracy is detected with chance ``power``.

    With ``power=0.5`` it is the size at which an observed gap just reaches p = ``alpha``. The
    other arguments are as in `power`.

    >>> items_needed(0.013, disagreement=0.1, power=0.5)
    2274
    """
    check_number(power, "power", least=0.5, below=1)
    needed, spread = _bar_and_spread(gap, disagreement, alpha)
    if gap == 0:
        raise ValueError("No test set can detect a gap of 0. Pass the smallest gap that matters.")
    return math.ceil(((needed + _NORMAL.inv_cdf(power) * spread) / gap) ** 2)


def _bar_and_spread(gap: float, disagreement: float, alpha: float) -> tuple[float, float]:
    """In units of 1/√n: the gap that is just significant, and the observed gap's deviation."""
    check_number(gap, "gap", above=-1, below=1)
    check_number(disagreement, "disagreement", above=0, most=1)
    check_number(alpha, "alpha", above=0, below=1)
    if abs(gap) > disagreement + 1e-12:
        raise ValueError(
            f"Systems that disagree on {disagreement:g} of the items cannot be {abs(gap):g} apart. "
            "Pass a disagreement at least as large as the gap."
        )
    return -_NORMAL.inv_cdf(alpha / 2) * math.sqrt(disagreement), math.sqrt(disagreement - gap**2)
