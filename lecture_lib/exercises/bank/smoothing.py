"""Three steps towards Kneser-Ney."""

from collections import Counter
from itertools import pairwise

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, mistake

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


@mistake("That sums to more than 1. What you add to the counts must be added to the total.")
def _(counts: Ints, k: float) -> Floats:
    return (counts + k) / float(counts.sum())


@mistake("The total grows by k for every word in the vocabulary, not by k once.")
def _(counts: Ints, k: float) -> Floats:
    return (counts + k) / (float(counts.sum()) + k)


@mistake("The total grows by k × V, not by V. The two agree only when k is 1.")
def _(counts: Ints, k: float) -> Floats:
    return (counts + k) / (float(counts.sum()) + len(counts))


@mistake("V is the whole vocabulary, not just the words seen after this context.")
def _(counts: Ints, k: float) -> Floats:
    return (counts + k) / (float(counts.sum()) + k * int(np.count_nonzero(counts)))


def _counts_by_order(rng: np.random.Generator) -> Cases:
    yield np.array([[6, 2], [0, 1]]), np.array([0.2, 0.8])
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


@mistake(
    "You mix the counts and then divide, so the unigram's large counts drown the rest. "
    "Turn each row into probabilities first."
)
def _(counts: Ints, weights: Floats) -> Floats:
    return weights @ counts / float((weights @ counts).sum())


@mistake("Those are mixed counts. Turn each row into probabilities first.")
def _(counts: Ints, weights: Floats) -> Floats:
    return weights @ counts


@mistake("The weights are back to front: weights[0] belongs to counts[0].")
def _(counts: Ints, weights: Floats) -> Floats:
    return interpolate(counts, weights[::-1])


@mistake("The weights already sum to 1, so add the weighted rows: do not average them.")
def _(counts: Ints, weights: Floats) -> Floats:
    return interpolate(counts, weights) / len(weights)


def _bigrams(rng: np.random.Generator) -> Cases:
    yield [("a", "b"), ("a", "b"), ("a", "c"), ("b", "c")], "b"
    yield [("a", "b"), ("a", "b"), ("a", "c"), ("b", "c")], "c"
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


@mistake("That is the word's ordinary frequency. Count each different bigram only once.")
def _(bigrams: Bigrams, word: str) -> float:
    return sum(second == word for _, second in bigrams) / len(bigrams)


@mistake("You count the words that come after it. Count those before it.")
def _(bigrams: Bigrams, word: str) -> float:
    return continuation_probability([pair[::-1] for pair in bigrams], word)


@mistake("Divide by the number of different bigrams, without repeats.")
def _(bigrams: Bigrams, word: str) -> float:
    return continuation_probability(bigrams, word) * len(set(bigrams)) / len(bigrams)
