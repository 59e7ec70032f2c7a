"""Is the gap between two systems real, and how far can one score be trusted?

`compare` and `interval` choose a method that holds for the data. The other functions are those
methods by name, and the lecture's bootstrap, which needs a test set of some size.

Every comparison reports ``difference = score_a − score_b``; ``alternative="greater"`` is the claim
that A's score is the higher. A tie counts against the claim, and a sampled p-value is
(count + 1) / (n + 1), so identical systems give 1 and nothing gives 0. Intervals are always
two-sided. The functions ending in ``_scores`` take one number per item in place of predictions.
"""

from lecture_lib.significance.bootstrap import (
    bootstrap_interval,
    bootstrap_interval_scores,
    paired_bootstrap,
    paired_bootstrap_scores,
    unpaired_bootstrap,
)
from lecture_lib.significance.compare import compare, compare_scores
from lecture_lib.significance.counting import METRICS
from lecture_lib.significance.holm import holm
from lecture_lib.significance.interval import interval, interval_scores, wilson_interval
from lecture_lib.significance.mcnemar import mcnemar
from lecture_lib.significance.permutation import paired_permutation, paired_permutation_scores
from lecture_lib.significance.power import items_needed, power
from lecture_lib.significance.results import Comparison, Estimate

__all__ = [
    "METRICS",
    "Comparison",
    "Estimate",
    "bootstrap_interval",
    "bootstrap_interval_scores",
    "compare",
    "compare_scores",
    "holm",
    "interval",
    "interval_scores",
    "items_needed",
    "mcnemar",
    "paired_bootstrap",
    "paired_bootstrap_scores",
    "paired_permutation",
    "paired_permutation_scores",
    "power",
    "unpaired_bootstrap",
    "wilson_interval",
]
