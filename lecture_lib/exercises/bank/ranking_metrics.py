"""Average precision and NDCG of one ranked list."""

import numpy as np

from lecture_lib._checks import Ints
from lecture_lib.exercises.bank import METRICS, Cases, exercise, slips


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


slips("""
    You divide by the relevant results in the list. Divide by n_relevant: a document that was never
    retrieved counts too, with a precision of 0.
        / n_relevant => / max(found, 1)
        / n_relevant => / found
    You divide by the length of the list. Divide by n_relevant.
        n_relevant => len(relevance)
    You divide by n_relevant or the length, whichever is less. Always divide by n_relevant.
        n_relevant => min(n_relevant, len(relevance))
    That is the sum of the precisions. Divide it by n_relevant.
        / n_relevant =>
    You average the precision at every rank. Use only the relevant ranks.
        if relevant => if True && found += 1 => found += relevant && n_relevant => len(relevance)
    You add the precision at every rank. Add it only at relevant ranks.
        if relevant => if True && found += 1 => found += relevant
    You add 1 / rank. The precision there is (relevant so far) / rank.
        found / rank => 1 / rank
    You count only the results above each rank. P@k includes result k.
        found / rank => (found - 1) / rank
    Your count of relevant results is one too many. Start it at 0.
        found / rank => (found + 1) / rank
    Your ranks start at 0. The top result has rank 1.
        start=1 => start=0
        start=1 => start=0 && found / rank => np.divide(found, rank)
        found / rank => relevance[: rank - 1].mean()
    Your ranks start at 2. The top result has rank 1.
        start=1 => start=2
    found / i + 1 adds 1 after dividing. Put the rank, i + 1, in brackets.
        found / rank => found / (rank - 1) + 1
        found / rank => np.divide(found, rank - 1) + 1
    You add the recall at each relevant rank. Add the precision: divide by the rank.
        found / rank => found / n_relevant
    Each precision is divided by the whole list's length. Divide it by its own rank.
        found / rank => found / len(relevance)
    Your precision is upside down. It is (relevant so far) / rank.
        found / rank => rank / found
    // rounds each precision down. Use /.
        found / rank => found // rank
    Only the last precision is kept. Add each to the total.
        total += => total =
    You stop at the first relevant result. Every relevant result adds its precision.
        total += found / rank => total += found / rank; break
        total += found / rank => return 1 / rank
    You read the list from the bottom. relevance[0] is the top result.
        (relevance, => (relevance[::-1],
    That is recall, which ignores the order of the results.
        total / => found /
    That is the precision of the whole list, which ignores the order of the results.
        return relevance.mean()
    With no relevant result in the list you divide by 0. The answer there is 0.
        / n_relevant => / found * found / n_relevant
""")


@exercise(_graded_lists)
def ndcg(relevance: Ints, k: int) -> float:
    """You need DCG@k twice: of the list as it is, and of the same grades in the best order.

    The best order is `np.sort(relevance)[::-1]`. Sort the whole list first, and only then keep the
    top k.
    """
    discounts = 1 / np.log2(np.arange(1, len(relevance) + 1) + 1)
    ideal = np.sort(relevance)[::-1]
    return float(np.sum((relevance * discounts)[:k]) / np.sum((ideal * discounts)[:k]))


slips("""
    You cut the list at k before sorting it. The ideal top k may hold results from further down.
        (ideal * discounts)[:k] => np.sort(relevance[:k])[::-1] * discounts[:k]
        return ndcg(relevance[:k], k) if relevance[:k].any() else 0
    Your ideal order has the worst grades first. Sorting goes upwards: reverse it.
        [::-1] =>
    Your ideal is the list reversed. Sort it, best grades first.
        np.sort(relevance) => relevance
    You sort the worst k grades. The ideal top k holds the best: sort, reverse, and then cut.
        (ideal * discounts)[:k] => np.sort(relevance)[:k][::-1] * discounts[:k]
    You always get 1: the list and its ideal are in the same order. Sort a copy, for the ideal only.
        return 1
    Your ideal DCG runs over the whole list. Cut it at k too.
        (ideal * discounts)[:k] => ideal * discounts
    Your DCG runs over the whole list, though the ideal stops at k. Cut both.
        (relevance * discounts)[:k] => relevance * discounts
    You ignore k. Both sums stop after the top k results.
        [:k] =>
    You take one result too many. The top k are [:k].
        [:k] => [: k + 1]
    You take one result too few. The top k are [:k], at ranks 1 to k.
        [:k] => [: k - 1]
    k may be more than the length of the list. Stop at whichever comes first.
        [:k] => [range(k)]
        [:k] => [:k] * np.ones(k)
    That is DCG. Divide it by the DCG of the best order.
        / np.sum((ideal * discounts)[:k]) =>
    You divide by k. Divide by the DCG of the best order.
        np.sum((ideal * discounts)[:k]) => k
    Your ideal is not discounted. It is a DCG too, of the best order.
        ideal * discounts => ideal
    Your ideal has the same grade at every rank. It is the list's own grades, in the best order.
        ideal * discounts => discounts
        ideal * discounts => ideal[0] * discounts
    The fraction is upside down. Divide the list's DCG by the ideal's.
        return np.divide(1, ndcg(relevance, k))
    Your discounts start one rank late. Rank 1 is divided by log2(1 + 1) = 1.
        + 1) + 1) => + 1) + 2)
    The top result is divided by log2(1) = 0. The discount is log2(rank + 1), with ranks from 1.
        + 1) + 1) => + 1))
    You leave rank 1 undivided and divide rank 2 by log2(2). Here the discount is log2(rank + 1).
        + 1) + 1) => + 1).clip(2))
    The 1 is added after the log. The discount is log2(rank + 1).
        1 / np.log2( => 1 / (np.log2( && + 1) + 1) => + 1)) + 1)
    The log is missing from the discount, which is log2(rank + 1).
        np.log2 =>
        np.log2 => && + 1) + 1) => + 1))
    There is no discount. Divide each grade by log2(rank + 1).
        * discounts =>
    You multiply by log2(rank + 1). Divide by it, so that later ranks count less.
        * discounts => / discounts
    Your two sums use logs to different bases. Use np.log2 in both.
        ideal * discounts => ideal * discounts / np.log(2)
        relevance * discounts => relevance * discounts / np.log(2)
    That uses the gain 2^grade − 1. It is a common choice, but here use the grade.
        return ndcg(2**relevance - 1, k)
    You treat every grade as 0 or 1. The gain is the grade itself.
        return ndcg(np.sign(relevance), k)
""")
