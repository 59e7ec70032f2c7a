"""Average precision and NDCG of one ranked list."""

import numpy as np

from lecture_lib._checks import Ints
from lecture_lib.exercises.bank import METRICS, Cases, exercise, mistake


def _lists_and_totals(rng: np.random.Generator) -> Cases:
    yield np.array([0, 1]), 1
    yield np.array([1, 0]), 2
    yield np.array([1, 0, 1]), 4
    yield np.array([0, 0, 0]), 1
    for size in range(4, 16):
        relevance = rng.permutation(np.append(1, rng.integers(2, size=size)))
        yield relevance, int(relevance.sum() + rng.integers(3))


def _graded_lists(rng: np.random.Generator) -> Cases:
    yield np.array([0, 1]), 2
    yield np.array([1, 2]), 1
    yield np.array([1, 3, 0]), 2
    yield np.array([2, 0, 1]), 5
    for size in range(4, 16):
        yield rng.permutation(np.append(2, rng.integers(4, size=size))), int(rng.integers(1, size))


@exercise(_lists_and_totals, forbidden=METRICS)
def average_precision(relevance: Ints, n_relevant: int) -> float:
    """Walk down the list with `enumerate(relevance, start=1)`, counting the relevant results.

    At each relevant result, add (relevant so far) / rank to a total. Divide the total by
    `n_relevant`, so that what was never retrieved counts as 0.
    """
    found, total = 0, 0.0
    for rank, relevant in enumerate(relevance, start=1):
        if relevant:
            found += 1
            total += found / rank
    return total / n_relevant


@mistake(
    "You divide by the relevant results in the list. Divide by n_relevant: a document that was "
    "never retrieved counts too, with a precision of 0."
)
def _(relevance: Ints, n_relevant: int) -> float:
    return average_precision(relevance, max(int(relevance.sum()), 1))


@mistake("You divide by the length of the list. Divide by n_relevant.")
def _(relevance: Ints, n_relevant: int) -> float:
    return average_precision(relevance, len(relevance))


@mistake("You average the precision at every rank. Use only the relevant ranks.")
def _(relevance: Ints, n_relevant: int) -> float:
    return float(np.mean(np.cumsum(relevance) / np.arange(1, len(relevance) + 1)))


@mistake("You add the precision at every rank. Add it only at relevant ranks.")
def _(relevance: Ints, n_relevant: int) -> float:
    return float(np.sum(np.cumsum(relevance) / np.arange(1, len(relevance) + 1)) / n_relevant)


@mistake("You add 1 / rank. The precision there is (relevant so far) / rank.")
def _(relevance: Ints, n_relevant: int) -> float:
    return float(np.sum(relevance / np.arange(1, len(relevance) + 1)) / n_relevant)


@mistake("You count only the results above each rank. P@k includes result k.")
def _(relevance: Ints, n_relevant: int) -> float:
    above = np.cumsum(relevance) - relevance
    return float(np.sum(relevance * above / np.arange(1, len(relevance) + 1)) / n_relevant)


@mistake("That is recall, which ignores the order of the results.")
def _(relevance: Ints, n_relevant: int) -> float:
    return float(relevance.sum() / n_relevant)


def _dcg(grades: Ints, *, offset: int = 1) -> float:
    return float(np.sum(grades / np.log2(np.arange(1, len(grades) + 1) + offset)))


def _ideal(relevance: Ints) -> Ints:
    return np.sort(relevance)[::-1]


@exercise(_graded_lists)
def ndcg(relevance: Ints, k: int) -> float:
    """You need DCG@k twice: of the list as it is, and of the same grades in the best order.

    The best order is `np.sort(relevance)[::-1]`. Sort the whole list first, and only then keep the
    top k.
    """
    discounts = 1 / np.log2(np.arange(1, len(relevance) + 1) + 1)
    ideal = np.sort(relevance)[::-1]
    return float(np.sum((relevance * discounts)[:k]) / np.sum((ideal * discounts)[:k]))


@mistake(
    "You cut the list at k before sorting it. The ideal top k may hold results from further down."
)
def _(relevance: Ints, k: int) -> float:
    return _dcg(relevance[:k]) / (_dcg(_ideal(relevance[:k])) or 1)


@mistake("Your ideal order has the worst grades first. Sorting goes upwards: reverse it.")
def _(relevance: Ints, k: int) -> float:
    return float(np.divide(_dcg(relevance[:k]), _dcg(np.sort(relevance)[:k])))


@mistake("Your ideal DCG runs over the whole list. Cut it at k too.")
def _(relevance: Ints, k: int) -> float:
    return _dcg(relevance[:k]) / _dcg(_ideal(relevance))


@mistake("You ignore k. Both sums stop after the top k results.")
def _(relevance: Ints, k: int) -> float:
    return ndcg(relevance, len(relevance))


@mistake("That is DCG. Divide it by the DCG of the best order.")
def _(relevance: Ints, k: int) -> float:
    return _dcg(relevance[:k])


@mistake("Your discounts start one rank late. Rank 1 is divided by log2(1 + 1) = 1.")
def _(relevance: Ints, k: int) -> float:
    return _dcg(relevance[:k], offset=2) / _dcg(_ideal(relevance)[:k], offset=2)


@mistake("That uses the gain 2^grade − 1. It is a common choice, but here use the grade.")
def _(relevance: Ints, k: int) -> float:
    return ndcg(2**relevance - 1, k)
