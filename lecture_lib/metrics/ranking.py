"""Scores for one ranked list, given the relevance of each result from the top down.

Relevance is 0 for a result that is no use, and higher for better ones. Precision and average
precision count every grade above 0 as relevant. A query with nothing relevant to find has no
average precision or NDCG: as in trec_eval it scores 0, and here it also gives a warning.
"""

import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import (
    Floats,
    Ints,
    as_numbers,
    brief,
    check_choice,
    check_count,
    check_same_length,
)

Gain: TypeAlias = Literal["linear", "exponential"]

_LARGEST_EXPONENT = 1000


def precision_at_k(relevance: ArrayLike, *, k: int) -> float:
    """The share of the top ``k`` places that hold a relevant result. An empty place is a miss.

    >>> precision_at_k([1, 0, 1, 1, 0], k=4)
    0.75
    """
    check_count(k, "k")
    hits = as_relevance(relevance) > 0
    return float(np.sum(hits[:k]) / k)


def ranked_average_precision(relevance: ArrayLike, *, n_relevant: int | None = None) -> float:
    """The mean, over the relevant documents, of the precision at each one's rank.

    ``n_relevant`` is how many there are in all, by default those in the list. One that was never
    retrieved counts with a precision of 0.

    >>> round(ranked_average_precision([1, 0, 1, 1, 0, 1, 0, 0]), 4)
    0.7708
    """
    hits = as_relevance(relevance) > 0
    precision = np.cumsum(hits) / np.arange(1, len(hits) + 1)  # P@k, for every k
    R = _as_n_relevant(int(hits.sum()), n_relevant)
    return _share(np.sum(precision[hits]), of=R)


def mean_average_precision(
    rankings: Iterable[ArrayLike], *, n_relevant: Iterable[int] | None = None
) -> float:
    """MAP: the mean average precision of several queries, each with its list of relevance.

    >>> mean_average_precision([[1, 0], [0, 1]])
    0.75
    """
    queries = _as_queries(rankings, n_relevant)
    return float(np.mean([ranked_average_precision(row, n_relevant=n) for row, n in queries]))


def dcg(
    relevance: ArrayLike,
    *,
    k: int | None = None,
    gain: Gain = "linear",
    scores: ArrayLike | None = None,
) -> float:
    """Discounted cumulative gain: each of the top ``k`` gains over log2(rank + 1), summed.

    A result's gain is its relevance, or 2^relevance − 1 if ``gain="exponential"``. With ``scores``,
    the results are first sorted by them, and tied results share their gains equally.

    >>> round(dcg([1, 0, 1, 1]), 2)
    1.93
    """
    gains = _top_gains(relevance, k, gain, scores)
    ranks = np.arange(1, len(gains) + 1)
    return float(np.sum(gains / np.log2(ranks + 1)))


def ndcg(
    relevance: ArrayLike,
    *,
    k: int | None = None,
    gain: Gain = "linear",
    scores: ArrayLike | None = None,
    judged: ArrayLike | None = None,
) -> float:
    """DCG as a share of the DCG of the best possible ranking.

    ``judged`` is every grade for the query, retrieved or not. Without it the ideal is made from
    the list alone, which forgives whatever the list left out.

    >>> round(ndcg([1, 0, 1, 1, 0, 1, 0, 0]), 3)
    0.893
    """
    relevance = as_relevance(relevance)
    ideal = np.sort(_as_judged(relevance, judged))[::-1]
    return _share(dcg(relevance, k=k, gain=gain, scores=scores), of=dcg(ideal, k=k, gain=gain))


def as_relevance(values: ArrayLike, name: str = "relevance") -> Floats:
    """One query's grades, none of them negative."""
    grades = as_numbers(values, name, ndim=1)
    if grades.min() < 0:
        raise ValueError(
            f"{name} holds the negative grade {grades.min():g}. Use 0 for what is not relevant."
        )
    return grades


def ties(scores: Floats) -> tuple[Ints, Ints]:
    """Each item's group of equal scores, counted from the highest, and the size of each group."""
    _, group, sizes = np.unique(-scores, return_inverse=True, return_counts=True)
    return group, sizes


def shared_among_ties(values: Floats, scores: Floats) -> Floats:
    """The value to expect at each rank, if tied items are put in random order.

    >>> shared_among_ties(np.array([0.0, 3.0, 1.0]), np.array([0.2, 0.2, 0.9])).tolist()
    [1.0, 1.5, 1.5]
    """
    group, sizes = ties(scores)
    return np.repeat(np.bincount(group, weights=values) / sizes, sizes)


def _top_gains(relevance: ArrayLike, k: int | None, gain: Gain, scores: ArrayLike | None) -> Floats:
    check_choice(gain, "gain", ("linear", "exponential"))
    if k is not None:
        check_count(k, "k")
    gains = as_relevance(relevance)
    if gain == "exponential":
        if gains.max() > _LARGEST_EXPONENT:
            raise ValueError(f'2 to the power {gains.max():g} is too large. Use gain="linear".')
        gains = 2**gains - 1
    if scores is not None:
        scores = as_numbers(scores, "scores", ndim=1, infinite=True)
        check_same_length(relevance=gains, scores=scores)
        gains = shared_among_ties(gains, scores)
    return gains[:k]


def _as_n_relevant(retrieved: int, n_relevant: int | None) -> int:
    if n_relevant is None:
        return retrieved
    check_count(n_relevant, "n_relevant", least=0)
    if n_relevant < retrieved:
        raise ValueError(
            f"n_relevant is {n_relevant}, but the list alone has {retrieved} relevant results. "
            "Count all the relevant documents, retrieved or not."
        )
    return n_relevant


def _as_judged(relevance: Floats, judged: ArrayLike | None) -> Floats:
    if judged is None:
        return relevance
    grades = as_relevance(judged, "judged")
    if lacking := Counter(relevance[relevance > 0].tolist()) - Counter(grades.tolist()):
        raise ValueError(
            f"The list has more results of grade {max(lacking):g} than judged does. Pass every "
            "grade for the query in judged, those of the retrieved results included."
        )
    return grades


def _as_queries(
    rankings: Iterable[ArrayLike], n_relevant: Iterable[int] | None
) -> list[tuple[ArrayLike, int | None]]:
    if isinstance(rankings, str | Mapping) or not isinstance(rankings, Iterable):
        raise TypeError(f"rankings must be a list of lists of relevance, not {brief(rankings)}.")
    if not isinstance(n_relevant, Iterable | None):
        raise TypeError(f"n_relevant must hold one count per query, not {brief(n_relevant)}.")
    rows = list(np.asarray(rankings) if hasattr(rankings, "columns") else rankings)
    if not rows:
        raise ValueError("rankings is empty. Pass one list of relevance per query.")
    totals: list[int | None] = [None] * len(rows) if n_relevant is None else list(n_relevant)
    check_same_length(rankings=rows, n_relevant=totals)
    return list(zip(rows, totals, strict=True))


def _share(part: float, *, of: float) -> float:
    if of == 0:
        warnings.warn(
            "Nothing is relevant to this query, so its score is undefined and is counted as 0. "
            "Leave such queries out, or say what the list missed (n_relevant= or judged=).",
            stacklevel=3,
        )
        return 0.0
    return min(float(part / of), 1.0)  # sharing among ties can round a hair above 1
