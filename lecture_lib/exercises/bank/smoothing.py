"""Three steps towards Kneser-Ney."""

from collections import Counter
from itertools import pairwise

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, slips

Bigrams = list[tuple[str, str]]


def _counts(rng: np.random.Generator) -> Cases:
    yield np.array([3, 1, 0]), 1.0
    yield np.array([2, 0, 0]), 0.5
    yield np.array([0, 0, 0, 0]), 0.1
    for size in range(4, 14):
        yield np.append(rng.integers(6, size=size), [1, 0]), float(rng.choice([0.01, 0.5, 2]))


@exercise(_counts)
def add_k(counts: Ints, k: float) -> Floats:
    """Add k to every count, the zeros too. The result must still sum to 1.

    You have added k once for each word of the vocabulary, `len(counts)` times in all.
    """
    return (counts + k) / (float(counts.sum()) + k * len(counts))


slips("""
    That sums to more than 1. What you add to the counts must be added to the total.
        + k * len(counts) =>
    The total grows by k for every word in the vocabulary, not by k once.
        k * len(counts) => k
    The total grows by k × V, not by V. The two agree only when k is 1.
        k * len(counts) => len(counts)
    The total grows by k × V, not by k + V.
        k * len => k + len
    V is the whole vocabulary, not just the words seen after this context.
        len(counts) => np.count_nonzero(counts)
    V is the number of words, len(counts), and not the number of different counts.
        len(counts) => len(set(counts))
    V is the number of words, len(counts), and not the number of tokens.
        len(counts) => counts.sum()
    Your V is one out. It is len(counts).
        len(counts) => (len(counts) + 1)
        len(counts) => (len(counts) - 1)
    You add k × V to the total twice. The sum of counts + k holds it already.
        k * len => 2 * k * len
    You always add 1. Add the k that is passed in.
        return add_k(counts, 1)
    You add 1 above the line and k × V below it. Add k to each count.
        counts + k) / => counts + 1) /
    k is added to the total but not to the counts. Add it to each.
        (counts + k) / => counts /
    Only the unseen words get k. Every word does.
        more = np.where(counts, counts, k); return more / more.sum()
        (counts + k) / => np.where(counts, counts, k) /
    The unseen words get nothing. Add k to the zeros too.
        more = np.where(counts, counts + k, 0); return more / more.sum()
        (counts + k) / => np.where(counts, counts + k, 0) /
    Brackets are missing. Divide the whole of counts + k by the whole of total + k × V.
        (counts + k) / => counts + k /
        / (float(counts.sum()) + k * len(counts)) => / counts.sum() + k * len(counts)
        return counts + k / counts.sum() + k * len(counts)
        (float(counts.sum()) + k * len(counts)) => ((counts.sum() + k) * len(counts))
    Each count is divided by itself plus k × V. Divide by the total of all the counts plus k × V.
        float(counts.sum()) => counts
    Those are the smoothed counts. Divide them by their total.
        return counts + k
    You add k to the probabilities. Add it to the counts, and then divide.
        return counts / counts.sum() + k
        return add_k(counts / counts.sum(), k)
    Nothing is smoothed. Add k to each count, and k × V to the total.
        return add_k(counts, 0)
    An array of integers cannot hold fractions. Work in floats, as counts + k does.
        return add_k(counts, k).astype(int)
        return add_k(counts, int(k))
        counts += k; return counts / counts.sum()
""")


def _counts_by_order(rng: np.random.Generator) -> Cases:
    yield np.array([[6, 2], [0, 1]]), np.array([0.2, 0.8])
    yield np.array([[1, 3]]), np.array([1.0])
    yield np.array([[4, 2], [3, 1], [1, 1], [1, 0]]), np.array([0.1, 0.2, 0.3, 0.4])
    yield np.array([[5, 3, 2], [0, 3, 1], [0, 1, 0]]), np.array([0.1, 0.3, 0.6])
    for size in range(3, 11):
        unigrams, longer = rng.integers(5, 20, size=size), rng.integers(3, size=(2, size))
        longer[:, 0] += 1
        yield np.vstack([unigrams, longer]), rng.permutation([0.1, 0.2, 0.7])


@exercise(_counts_by_order)
def interpolate(counts: Ints, weights: Floats) -> Floats:
    """First turn each row of counts into probabilities. Only then mix the rows.

    `counts / counts.sum(axis=1, keepdims=True)` makes each row sum to 1. Multiply each row by its
    weight and add them up.
    """
    estimates: Floats = counts / counts.sum(axis=1, keepdims=True)
    return weights @ estimates


slips("""
    You mix the counts and then divide, so the unigram's large counts drown the rest. Turn each row
    into probabilities first.
        return weights @ counts / (weights @ counts).sum()
    Those are mixed counts. Turn each row into probabilities first.
        return weights @ counts
    You divide by the total of the whole table. Divide each row by its own total.
        axis=1, keepdims=True =>
    You make each column sum to 1. Each row is a distribution: sum along axis=1.
        axis=1 => axis=0
    The rows' totals are laid along the columns. Keep them as a column, with keepdims=True.
        , keepdims=True =>
    You divide each row by its length or its largest count. Divide it by its total.
        counts.sum(axis=1, keepdims=True) => counts.shape[1]
        counts.sum => counts.max
    Every row is divided by the first row's total. Divide each by its own.
        counts.sum => counts[:1].sum
    You add one to the counts. Here the rows are used as they are.
        return interpolate(counts + 1, weights)
    The weights are back to front: weights[0] belongs to counts[0].
        weights @ => weights[::-1] @
    The weights are not used. Multiply each row by its own.
        weights @ estimates => estimates.mean(axis=0)
        weights @ estimates => estimates.sum(axis=0)
    The weights already sum to 1, so add the weighted rows: do not average them.
        @ estimates => @ estimates / len(weights)
    Those are the weighted rows. Add them up, to get one probability for each word.
        weights @ => weights[:, None] *
    You add along each row. Add the rows together: axis=0.
        weights @ estimates => (weights[:, None] * estimates).sum(axis=1)
    The weights are laid along the words. Each belongs to a row: weights[:, None].
        weights @ estimates => (weights * estimates).sum(axis=0)
        weights @ estimates => estimates @ weights
    Only the last row counts. Add each weighted row to a total.
        weights @ estimates => weights[-1] * estimates[-1]
    You take a fixed number of rows. There may be any number.
        weights @ estimates => weights[[0, 1]] @ estimates[[0, 1]]
        weights @ estimates => weights[[0, 1, 2]] @ estimates[[0, 1, 2]]
    You multiply the rows. Interpolation adds them.
        weights @ estimates => np.prod(weights[:, None] * estimates, axis=0)
        weights @ estimates => np.prod(estimates ** weights[:, None], axis=0)
    Your array holds integers, which cuts off fractions. Make it of floats.
        @ estimates => @ estimates // 1
""")


def _bigrams(rng: np.random.Generator) -> Cases:
    yield [("a", "b"), ("a", "b"), ("a", "c"), ("b", "c")], "b"
    yield [("a", "b"), ("a", "b"), ("a", "c"), ("b", "c")], "c"
    yield [("a", "b"), ("b", "c")], "a"
    yield [("a", "b"), ("b", "c")], "z"
    yield [("a", "ab"), ("aa", "b"), ("b", "a")], "b"
    for size in range(8, 28, 2):
        bigrams = list(pairwise(rng.choice(list("abcd"), size, p=[0.5, 0.3, 0.1, 0.1]).tolist()))
        yield bigrams, Counter(bigrams).most_common(1)[0][0][1]


@exercise(_bigrams)
def continuation_probability(bigrams: Bigrams, word: str) -> float:
    """Repeats must not count, above the line or below it. `set(bigrams)` removes them.

    Of the different bigrams, what share has `word` in second place?
    """
    different = set(bigrams)
    return sum(second == word for _, second in different) / len(different)


slips("""
    That is the word's ordinary frequency. Count each different bigram only once.
        set(bigrams) => bigrams
    Repeats still count above the line. Count each different bigram only once.
        in different => in bigrams
    You count the words that come after it. Count those before it.
        _, second => second, _
    You count the word in either place. Count the bigrams that end in it.
        second == word => word in (_, second)
    Divide by the number of different bigrams, without repeats.
        len(different) => len(bigrams)
    You divide by a number of different words. Divide by the number of different bigrams.
        len(different) => len({first for first, _ in different})
        len(different) => len({second for _, second in different})
        len(different) => len(set(sum(different, ())))
    You divide by how often the word occurs. Divide by the number of different bigrams.
        len(different) => sum(second == word for _, second in bigrams)
        len(different) => max(1, sum(second == word for _, second in bigrams))
    That is the count of its contexts. Divide it by the number of different bigrams.
        / len(different) =>
    You ask only whether the word ends a bigram. Count the different words that come before it.
        sum( => any(
        sum( => any( && len(different) => len({second for _, second in different})
    A dict keeps one bigram for each first word. Use a set of the pairs.
        set(bigrams) => dict(bigrams).items()
    A word that ends no bigram breaks your function. Its probability is 0.
        sum(second == word for _, second in different)
            => dict(Counter(b for _, b in different))[word]
    You match parts of words. Compare the whole second word.
        second == word => word in second
        second == word => second.endswith(word)
""")
