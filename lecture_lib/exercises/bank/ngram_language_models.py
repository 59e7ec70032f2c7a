"""Bigram probabilities, and perplexity."""

from itertools import pairwise

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.exercises.bank import Cases, exercise, mistake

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


def _pairs(sentences: Corpus) -> Bigrams:
    return [pair for sentence in sentences for pair in pairwise(["<s>", *sentence, "</s>"])]


def _share(pairs: Bigrams, previous: str, word: str) -> float:
    return pairs.count((previous, word)) / max(sum(first == previous for first, _ in pairs), 1)


@exercise(_corpora)
def bigram_probability(sentences: Corpus, previous: str, word: str) -> float:
    """Pad each sentence first: `["<s>", *sentence, "</s>"]`. `itertools.pairwise` then gives its
    bigrams.

    Collect every token that comes straight after `previous`. What share of them is `word`?
    """
    followers = [
        second
        for sentence in sentences
        for first, second in pairwise(["<s>", *sentence, "</s>"])
        if first == previous
    ]
    return followers.count(word) / len(followers)


@mistake(
    "You divide by the number of all bigrams, which gives P(previous, word). "
    "Divide by those that begin with `previous`."
)
def _(sentences: Corpus, previous: str, word: str) -> float:
    return _pairs(sentences).count((previous, word)) / len(_pairs(sentences))


@mistake(
    "You divide by the count of `word`, which gives P(previous | word). Divide by the context's."
)
def _(sentences: Corpus, previous: str, word: str) -> float:
    return _share([pair[::-1] for pair in _pairs(sentences)], word, previous)


@mistake("The sentences need <s> before them and </s> after them.")
def _(sentences: Corpus, previous: str, word: str) -> float:
    return _share([pair for sentence in sentences for pair in pairwise(sentence)], previous, word)


@mistake("The sentences need <s> and </s>: without them, those bigrams count 0.")
def _(sentences: Corpus, previous: str, word: str) -> float:
    has_marker = previous == "<s>" or word == "</s>"
    return 0.0 if has_marker else bigram_probability(sentences, previous, word)


@mistake("</s> is missing. Ending the sentence is one of the things that can follow.")
def _(sentences: Corpus, previous: str, word: str) -> float:
    return _share([pair for pair in _pairs(sentences) if pair[1] != "</s>"], previous, word)


def _token_probabilities(rng: np.random.Generator) -> Cases:
    yield (np.array([0.25, 0.25]),)
    yield (np.array([0.5, 0.125]),)
    yield (np.array([1.0, 0.5, 0.25]),)
    for size in (3, 4, 6, 9, 14, 20, 600, 2000):
        yield (rng.integers(1, 30, size=size) / 100,)


@exercise(_token_probabilities)
def perplexity(token_probabilities: Floats) -> float:
    """Take logs first. A product of a few hundred probabilities is too small for a float.

    The cross-entropy H is the mean of `-np.log2(token_probabilities)`. Perplexity is 2 ** H.
    """
    return float(2 ** -np.mean(np.log2(token_probabilities)))


@mistake("Your product underflows to 0 on a long text. Add logs instead.")
def _(token_probabilities: Floats) -> float:
    return float(np.prod(token_probabilities) ** (-1 / len(token_probabilities)))


@mistake("Your product underflows to 0 on a long text, and then divides. Add logs instead.")
def _(token_probabilities: Floats) -> float:
    return float(float(np.prod(token_probabilities)) ** (-1 / len(token_probabilities)))


@mistake("The bases are mixed: natural logs go with np.exp, not with 2 **.")
def _(token_probabilities: Floats) -> float:
    return float(2 ** -np.mean(np.log(token_probabilities)))


@mistake("The bases are mixed: np.log2 goes with 2 **, not with np.exp.")
def _(token_probabilities: Floats) -> float:
    return float(np.exp(-np.mean(np.log2(token_probabilities))))


@mistake("The minus sign is missing: that is 1 / perplexity.")
def _(token_probabilities: Floats) -> float:
    return 1 / perplexity(token_probabilities)


@mistake("That is the cross-entropy H. Perplexity is 2 ** H.")
def _(token_probabilities: Floats) -> float:
    return float(np.log2(perplexity(token_probabilities)))


@mistake("You sum the logs. Take their mean, or longer texts will always look worse.")
def _(token_probabilities: Floats) -> float:
    return float(np.exp(-np.sum(np.log(token_probabilities))))


@mistake("You average the probabilities. Average their logs.")
def _(token_probabilities: Floats) -> float:
    return float(1 / np.mean(token_probabilities))
