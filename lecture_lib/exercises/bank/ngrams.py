"""Bigram probabilities, perplexity, and three steps towards Kneser-Ney."""

from collections import Counter
from itertools import pairwise

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.exercise import Cases, Exercise

Corpus = list[list[str]]
Bigrams = list[tuple[str, str]]


def _corpora(rng: np.random.Generator) -> Cases:
    small = [["a", "b", "a"], ["a", "c"]]
    for previous, word in [("a", "b"), ("<s>", "a"), ("a", "</s>"), ("c", "a"), ("b", "a")]:
        yield small, previous, word
    for _ in range(15):
        sentences = [rng.choice(list("abc"), size).tolist() for size in rng.integers(1, 6, size=4)]
        pairs = _pairs(sentences)
        yield sentences, *pairs[rng.integers(len(pairs))]


def bigram_probability(sentences: Corpus, previous: str, word: str) -> float:
    followers = [
        second
        for sentence in sentences
        for first, second in pairwise(["<s>", *sentence, "</s>"])
        if first == previous
    ]
    return followers.count(word) / len(followers)


def _pairs(sentences: Corpus) -> Bigrams:
    return [pair for sentence in sentences for pair in pairwise(["<s>", *sentence, "</s>"])]


def _share(pairs: Bigrams, previous: str, word: str) -> float:
    return pairs.count((previous, word)) / max(sum(first == previous for first, _ in pairs), 1)


BIGRAM_PROBABILITY = Exercise(
    "bigram_probability",
    bigram_probability,
    _corpora,
    hints=[
        'Pad each sentence first: `["<s>", *sentence, "</s>"]`. `itertools.pairwise` then gives '
        "its bigrams.",
        "Collect every token that comes straight after `previous`. What share of them is `word`?",
    ],
)


@BIGRAM_PROBABILITY.mistake(
    "You divide by the number of all bigrams, which gives P(previous, word). "
    "Divide by those that begin with `previous`."
)
def _(sentences: Corpus, previous: str, word: str) -> float:
    return _pairs(sentences).count((previous, word)) / len(_pairs(sentences))


@BIGRAM_PROBABILITY.mistake(
    "You divide by the count of `word`, which gives P(previous | word). Divide by the context's."
)
def _(sentences: Corpus, previous: str, word: str) -> float:
    return _share([pair[::-1] for pair in _pairs(sentences)], word, previous)


@BIGRAM_PROBABILITY.mistake("The sentences need <s> before them and </s> after them.")
def _(sentences: Corpus, previous: str, word: str) -> float:
    return _share([pair for sentence in sentences for pair in pairwise(sentence)], previous, word)


@BIGRAM_PROBABILITY.mistake("The sentences need <s> and </s>: without them, those bigrams count 0.")
def _(sentences: Corpus, previous: str, word: str) -> float:
    return (
        0.0
        if previous == "<s>" or word == "</s>"
        else bigram_probability(sentences, previous, word)
    )


@BIGRAM_PROBABILITY.mistake(
    "</s> is missing. Ending the sentence is one of the things that can follow."
)
def _(sentences: Corpus, previous: str, word: str) -> float:
    return _share([pair for pair in _pairs(sentences) if pair[1] != "</s>"], previous, word)


def _token_probabilities(rng: np.random.Generator) -> Cases:
    yield (np.array([0.25, 0.25]),)
    yield (np.array([0.5, 0.125]),)
    yield (np.array([1.0, 0.5, 0.25]),)
    for size in (3, 4, 6, 9, 14, 20, 600, 2000):
        yield (rng.integers(1, 30, size=size) / 100,)


def perplexity(token_probabilities: Floats) -> float:
    return float(2 ** -np.mean(np.log2(token_probabilities)))


PERPLEXITY = Exercise(
    "perplexity",
    perplexity,
    _token_probabilities,
    hints=[
        "Take logs first. A product of a few hundred probabilities is too small for a float.",
        "The cross-entropy H is the mean of `-np.log2(token_probabilities)`. Perplexity is 2 ** H.",
    ],
)


@PERPLEXITY.mistake("Your product underflows to 0 on a long text. Add logs instead.")
def _(token_probabilities: Floats) -> float:
    return float(np.prod(token_probabilities) ** (-1 / len(token_probabilities)))


@PERPLEXITY.mistake(
    "Your product underflows to 0 on a long text, and then divides. Add logs instead."
)
def _(token_probabilities: Floats) -> float:
    return float(float(np.prod(token_probabilities)) ** (-1 / len(token_probabilities)))


@PERPLEXITY.mistake("The bases are mixed: natural logs go with np.exp, not with 2 **.")
def _(token_probabilities: Floats) -> float:
    return float(2 ** -np.mean(np.log(token_probabilities)))


@PERPLEXITY.mistake("The bases are mixed: np.log2 goes with 2 **, not with np.exp.")
def _(token_probabilities: Floats) -> float:
    return float(np.exp(-np.mean(np.log2(token_probabilities))))


@PERPLEXITY.mistake("The minus sign is missing: that is 1 / perplexity.")
def _(token_probabilities: Floats) -> float:
    return 1 / perplexity(token_probabilities)


@PERPLEXITY.mistake("That is the cross-entropy H. Perplexity is 2 ** H.")
def _(token_probabilities: Floats) -> float:
    return float(np.log2(perplexity(token_probabilities)))


@PERPLEXITY.mistake("You sum the logs. Take their mean, or longer texts will always look worse.")
def _(token_probabilities: Floats) -> float:
    return float(np.exp(-np.sum(np.log(token_probabilities))))


@PERPLEXITY.mistake("You average the probabilities. Average their logs.")
def _(token_probabilities: Floats) -> float:
    return float(1 / np.mean(token_probabilities))


def _counts(rng: np.random.Generator) -> Cases:
    yield np.array([3, 1, 0]), 1.0
    yield np.array([2, 0, 0]), 0.5
    yield np.array([0, 0, 0, 0]), 0.1
    for size in range(4, 14):
        yield np.append(rng.integers(6, size=size), [1, 0]), float(rng.choice([0.01, 0.5, 2]))


def add_k(counts: Ints, k: float) -> Floats:
    return (counts + k) / (float(counts.sum()) + k * len(counts))


ADD_K = Exercise(
    "add_k",
    add_k,
    _counts,
    hints=[
        "Add k to every count, the zeros too. The result must still sum to 1.",
        "You have added k once for each word of the vocabulary, `len(counts)` times in all.",
    ],
)


@ADD_K.mistake("That sums to more than 1. What you add to the counts must be added to the total.")
def _(counts: Ints, k: float) -> Floats:
    return (counts + k) / float(counts.sum())


@ADD_K.mistake("The total grows by k for every word in the vocabulary, not by k once.")
def _(counts: Ints, k: float) -> Floats:
    return (counts + k) / (float(counts.sum()) + k)


@ADD_K.mistake("The total grows by k × V, not by V. The two agree only when k is 1.")
def _(counts: Ints, k: float) -> Floats:
    return (counts + k) / (float(counts.sum()) + len(counts))


@ADD_K.mistake("V is the whole vocabulary, not just the words seen after this context.")
def _(counts: Ints, k: float) -> Floats:
    return (counts + k) / (float(counts.sum()) + k * int(np.count_nonzero(counts)))


def _counts_by_order(rng: np.random.Generator) -> Cases:
    yield np.array([[6, 2], [0, 1]]), np.array([0.2, 0.8])
    yield np.array([[5, 3, 2], [0, 3, 1], [0, 1, 0]]), np.array([0.1, 0.3, 0.6])
    for size in range(3, 11):
        unigrams, longer = rng.integers(5, 20, size=size), rng.integers(3, size=(2, size))
        longer[:, 0] += 1
        yield np.vstack([unigrams, longer]), rng.permutation([0.1, 0.2, 0.7])


def interpolate(counts: Ints, weights: Floats) -> Floats:
    estimates: Floats = counts / counts.sum(axis=1, keepdims=True)
    return weights @ estimates


INTERPOLATE = Exercise(
    "interpolate",
    interpolate,
    _counts_by_order,
    hints=[
        "First turn each row of counts into probabilities. Only then mix the rows.",
        "`counts / counts.sum(axis=1, keepdims=True)` makes each row sum to 1. Multiply each row "
        "by its weight and add them up.",
    ],
)


@INTERPOLATE.mistake(
    "You mix the counts and then divide, so the unigram's large counts drown the rest. "
    "Turn each row into probabilities first."
)
def _(counts: Ints, weights: Floats) -> Floats:
    return weights @ counts / float((weights @ counts).sum())


@INTERPOLATE.mistake("Those are mixed counts. Turn each row into probabilities first.")
def _(counts: Ints, weights: Floats) -> Floats:
    return weights @ counts


@INTERPOLATE.mistake("The weights are back to front: weights[0] belongs to counts[0].")
def _(counts: Ints, weights: Floats) -> Floats:
    return interpolate(counts, weights[::-1])


@INTERPOLATE.mistake("The weights already sum to 1, so add the weighted rows: do not average them.")
def _(counts: Ints, weights: Floats) -> Floats:
    return interpolate(counts, weights) / len(weights)


def _bigrams(rng: np.random.Generator) -> Cases:
    yield [("a", "b"), ("a", "b"), ("a", "c"), ("b", "c")], "b"
    yield [("a", "b"), ("a", "b"), ("a", "c"), ("b", "c")], "c"
    for size in range(8, 28, 2):
        bigrams = list(pairwise(rng.choice(list("abcd"), size, p=[0.5, 0.3, 0.1, 0.1]).tolist()))
        yield bigrams, Counter(bigrams).most_common(1)[0][0][1]


def continuation_probability(bigrams: Bigrams, word: str) -> float:
    different = set(bigrams)
    return sum(second == word for _, second in different) / len(different)


CONTINUATION_PROBABILITY = Exercise(
    "continuation_probability",
    continuation_probability,
    _bigrams,
    hints=[
        "Repeats must not count, above the line or below it. `set(bigrams)` removes them.",
        "Of the different bigrams, what share has `word` in second place?",
    ],
)


@CONTINUATION_PROBABILITY.mistake(
    "That is the word's ordinary frequency. Count each different bigram only once."
)
def _(bigrams: Bigrams, word: str) -> float:
    return sum(second == word for _, second in bigrams) / len(bigrams)


@CONTINUATION_PROBABILITY.mistake("You count the words that come after it. Count those before it.")
def _(bigrams: Bigrams, word: str) -> float:
    return continuation_probability([pair[::-1] for pair in bigrams], word)


@CONTINUATION_PROBABILITY.mistake("Divide by the number of different bigrams, without repeats.")
def _(bigrams: Bigrams, word: str) -> float:
    return continuation_probability(bigrams, word) * len(set(bigrams)) / len(bigrams)
