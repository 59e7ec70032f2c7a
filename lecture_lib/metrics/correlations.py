"""Does a metric rise and fall with people's ratings? Three correlations, and their intervals."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import (
    Floats,
    Ints,
    as_numbers,
    check_choice,
    check_same_length,
    encode_labels,
)
from lecture_lib._formulas import formula
from lecture_lib.significance.bootstrap import FEWEST_UNITS, percentile_interval, resampled_scores
from lecture_lib.significance.resampling import Options, gaps
from lecture_lib.significance.samples import or_nan


def pearson(x: ArrayLike, y: ArrayLike) -> float:
    """Pearson's r, how near the points lie to a line: the cosine of the centred vectors.

    >>> round(pearson([1, 2, 3], [1, 2, 9]), 3)
    0.918
    """
    x, y = _as_varying(x=x, y=y)
    x, y = x - x.mean(), y - y.mean()
    return float(np.clip(x @ y / (np.linalg.norm(x) * np.linalg.norm(y)), -1, 1))


def spearman(x: ArrayLike, y: ArrayLike) -> float:
    """Spearman's ρ: Pearson's r of the ranks. Tied values share their mean rank.

    >>> round(spearman([1, 2, 3], [1, 2, 9]), 3)
    1.0
    """
    x, y = _as_varying(x=x, y=y)
    return pearson(mean_ranks(x), mean_ranks(y))


def kendall_by_pairs(x: Floats, y: Floats) -> float:
    """τ-b as it is defined. A pair that is tied on one side is left out of that side's count."""
    x_order, y_order = np.sign(x[:, None] - x), np.sign(y[:, None] - y)
    return float(np.sum(x_order * y_order) / np.sqrt(np.sum(x_order**2) * np.sum(y_order**2)))


@formula(kendall_by_pairs)
def kendall(x: ArrayLike, y: ArrayLike) -> float:
    """Kendall's τ-b: pairs put in the same order, less pairs put in opposite orders, as a share.

    >>> round(kendall([1, 2, 3], [1, 9, 2]), 3)
    0.333
    """
    x, y = _as_varying(x=x, y=y)
    if len(x) <= 200:
        return kendall_by_pairs(x, y)
    from scipy.stats import kendalltau  # sorts, where the definition looks at every pair

    return float(kendalltau(x, y).statistic)


def mean_ranks(values: Floats) -> Floats:
    """Ranks from 1.

    >>> mean_ranks(np.array([0.3, 0.1, 0.3]))
    array([2.5, 1. , 2.5])
    """
    _, which, ties = np.unique(values, return_inverse=True, return_counts=True)
    ranks: Floats = (np.cumsum(ties) - (ties - 1) / 2)[which]
    return ranks


METHODS: dict[str, Callable[[ArrayLike, ArrayLike], float]] = {
    "pearson": pearson,
    "spearman": spearman,
    "kendall": kendall,
}


@dataclass(frozen=True)
class Correlation:
    """A correlation, or the gap between two, with its percentile bootstrap interval."""

    value: float
    interval: tuple[float, float]
    confidence: float

    def __repr__(self) -> str:
        low, high = self.interval
        return f"{self.value:.2f} ({self.confidence * 100:g}% interval {low:.2f} to {high:.2f})"


def correlation(
    ratings: ArrayLike,
    scores: ArrayLike,
    *,
    method: str = "pearson",
    baseline: ArrayLike | None = None,
    groups: Any = None,
    n_resamples: int = 1000,
    confidence: float = 0.95,
    seed: int = 0,
) -> Correlation:
    """The ``"pearson"``, ``"spearman"`` or ``"kendall"`` correlation, with an interval.

    Given ``baseline``, another metric's scores for the same items, the result is how much better
    ``scores`` correlates with the ratings than that does, on the same resamples.

    Items that share a document are not independent. ``groups`` names each item's document, or in
    two columns the two documents that it compares; documents are then resampled, not items.
    A resample in which one side does not vary has no correlation and is left out; if more than
    one in ten is like that, there is too little data, and the error says so. So does one for
    fewer than 15 items or documents; `significance.interval` takes any number.

    >>> found = correlation(range(30), [n + 9 * (n % 2) for n in range(30)], method="spearman")
    >>> round(found.value, 2), found.interval[0] > 0.7
    (0.9, True)
    """
    check_choice(method, "method", METHODS)
    Options(n_resamples, confidence, seed)
    rival = {} if baseline is None else {"baseline": baseline}
    truth, *systems = _as_varying(ratings=ratings, scores=scores, **rival)
    documents = None if groups is None else _as_documents(groups, truth)
    if (count := len(truth) if documents is None else documents.max() + 1) < FEWEST_UNITS:
        raise ValueError(
            f"The bootstrap needs at least 15 {'items' if groups is None else 'documents'}, and "
            f"has {count}. Use significance.interval(ratings, scores, metric=metrics.{method})."
        )
    metric, rng = or_nan(METHODS[method]), np.random.default_rng(seed)
    resampled = gaps(resampled_scores(truth, systems, metric, documents, n_resamples, rng))
    own, *others = (metric(truth, system) for system in systems)
    return Correlation(own - sum(others), percentile_interval(resampled, confidence), confidence)


def _as_documents(groups: Any, ratings: Floats) -> Ints:
    table = np.asarray(groups, dtype=object)
    if table.ndim == 0 or table.shape[1:] not in [(), (1,), (2,)]:
        raise ValueError(
            f"groups must have a row for each item, with one document or two, but has shape "
            f"{table.shape}."
        )
    check_same_length(ratings=ratings, groups=table)
    _, (codes,) = encode_labels(groups=table.ravel())
    return codes.reshape(len(table), -1).T


def _as_varying(**named: ArrayLike) -> list[Floats]:
    arrays = {name: as_numbers(values, name, ndim=1) for name, values in named.items()}
    check_same_length(**arrays)
    for name, values in arrays.items():
        if values.min() == values.max():
            raise ValueError(
                f"Every value of {name} is {values[0]:g}, so the correlation is undefined. "
                "Pass items that differ."
            )
    # Scaling by a power of two changes no digit, and keeps squares from overflowing or vanishing.
    return [np.ldexp(values, -np.frexp(np.abs(values).max())[1]) for values in arrays.values()]
