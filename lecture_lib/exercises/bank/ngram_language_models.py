"""Bigram probabilities, and perplexity."""

from itertools import pairwise

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.exercises.bank import Cases, exercise, slips

Corpus = list[list[str]]
Bigrams = list[tuple[str, str]]


def _corpora(rng: np.random.Generator) -> Cases:
    small = [["a", "b", "a"], ["a", "c"]]
    for previous, word in [("a", "b"), ("<s>", "a"), ("a", "</s>"), ("c", "a"), ("b", "a")]:
        yield small, previous, word
    yield [["a", "b", "a", "b"], ["a"]], "a", "b"
    yield [["a"], ["b"]], "a", "b"
    yield [["ab", "b"], ["a", "bc"], ["a", "b"]], "a", "b"
    for _ in range(15):
        sentences = [rng.choice(list("abc"), size).tolist() for size in rng.integers(1, 6, size=4)]
        pairs = _pairs(sentences)
        yield sentences, *pairs[rng.integers(len(pairs))]


def _pairs(sentences: Corpus) -> Bigrams:
    return [pair for sentence in sentences for pair in pairwise(["<s>", *sentence, "</s>"])]


@exercise(_corpora)
def bigram_probability(sentences: Corpus, previous: str, word: str) -> float:
    """Pad each sentence first: `["<s>", *sentence, "</s>"]`. `zip(padded, padded[1:])` gives its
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


slips("""
    You divide by the number of all bigrams, which gives P(previous, word). Divide by those that
    begin with `previous`.
        len(followers) => len(_pairs(sentences))
        len(followers) => sum(map(len, sentences))
        len(followers) => sum(len(sentence) + 2 for sentence in sentences)
    You divide by the count of `word`. Divide by the context's, that of `previous`.
        len(followers) => sum(["<s>", *s, "</s>"].count(word) for s in sentences)
    `previous` and `word` are the wrong way round. Count `word` straight after `previous`.
        for first, second in => for second, first in && len(followers)
            => sum(["<s>", *s].count(previous) for s in sentences)
        return bigram_probability(sentences, word, previous)
    That is the bigram's count. Divide it by the count of `previous`.
        / len(followers) =>
    You divide by the different words that follow. Divide by how often `previous` occurs.
        len(followers) => len(set(followers))
    You divide by the number of sentences. Divide by how often `previous` occurs.
        len(followers) => len(sentences)
    You count `word` wherever it occurs. Count it only straight after `previous`.
        followers.count(word) => sum(second == word for _, second in _pairs(sentences))
        first == previous => True
    The sentences need <s> before them and </s> after them.
        ["<s>", *sentence, "</s>"] => sentence
        ["<s>", *sentence, "</s>"] => sentence && len(followers) => max(len(followers), 1)
        ["<s>", *sentence, "</s>"] => sentence && len(followers)
            => sum(sentences, []).count(previous)
        return bigram_probability(sentences, previous, word) * (previous != "<s>" != word != "</s>")
    <s> is missing. It is the context of each sentence's first word.
        "<s>", =>
        "<s>", => && len(followers) => max(len(followers), 1)
    </s> is missing, or your loop stops before it. Ending the sentence is one of the things that can
    follow.
        , "</s>" =>
        , "</s>" => && len(followers) => max(len(followers), 1)
        return bigram_probability(sentences, previous, word) * (word != "</s>")
    A bigram model needs one <s> before each sentence, and you put two.
        "<s>", => "<s>", "<s>",
    You join the sentences into one text. Each needs its own <s> and </s>.
        in sentences => in [sum(sentences, [])]
        in sentences => in [sum(sentences, [])] && ["<s>", *sentence, "</s>"] => sentence
    Only the first sentence counts. Count in them all.
        in sentences => in sentences[:1]
    Only the last sentence counts. Start your counts before the loop over sentences.
        in sentences => in sentences[-1:]
    You count a bigram once for each sentence that has it. Count every occurrence.
        pairwise(["<s>", *sentence, "</s>"]) => set(pairwise(["<s>", *sentence, "</s>"]))
        pairwise(["<s>", *sentence, "</s>"]) => set(pairwise(["<s>", *sentence, "</s>"]))
            && len(followers) => sum(["<s>", *s].count(previous) for s in sentences)
    You look only at the first `previous` of each sentence. Count every occurrence.
        pairwise(["<s>", *sentence, "</s>"])
            => dict([*pairwise(["<s>", *sentence, "</s>"])][::-1]).items()
    Repeats are lost, so every follower is equally likely. Count every occurrence.
        followers.count(word) / len(followers) => (word in followers) / len(set(followers))
    A bigram that never occurs breaks your function. Its probability is 0.
        followers.count(word) => dict(Counter(followers))[word]
    You smooth the counts. Here the probability is the plain share.
        followers.count(word) / len(followers)
            => (followers.count(word) + 1) / (len(followers) + len({*sum(sentences, [])}) + 1)
        followers.count(word) / len(followers)
            => (followers.count(word) + 1) / (len(followers) + len({*sum(sentences, [])}) + 2)
        followers.count(word) / len(followers)
            => (followers.count(word) + 1) / (len(followers) + len({*sum(sentences, [])}))
""")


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


slips("""
    Your product underflows to 0 on a long text. Add logs instead.
        return np.prod(token_probabilities) ** (-1 / len(token_probabilities))
        return float(np.prod(token_probabilities)) ** (-1 / len(token_probabilities))
        return math.exp(-math.log(np.prod(token_probabilities)) / len(token_probabilities))
    The bases are mixed: natural logs go with np.exp, not with 2 **.
        log2 => log
    The bases are mixed: np.log2 goes with 2 **, not with np.exp.
        2 ** => np.e **
    The bases are mixed: np.log10 goes with 10 **.
        log2 => log10
        log2 => log10 && 2 ** => np.e **
    The minus sign is missing: that is 1 / perplexity.
        -np.mean => np.mean
    The minus sign is outside the power. It is 2 ** −mean.
        2 ** - => -2 **
    That is the cross-entropy H. Perplexity is 2 ** H.
        2 ** =>
    That is the cross-entropy in natural logs. Perplexity is np.exp of it.
        2 ** => && log2 => log
    That is the mean log probability. Perplexity is the exponential of minus that.
        2 ** - =>
        2 ** - => && log2 => log
    You square the cross-entropy, or double it. Perplexity is 2 to the power H.
        2 ** -np.mean(np.log2(token_probabilities)) => np.mean(np.log2(token_probabilities)) ** 2
        2 ** => 2 *
    You sum the logs. Take their mean, or longer texts will always look worse.
        np.mean => np.sum
    You divide by the number of tokens after the power. Divide inside it, in brackets.
        np.mean => np.sum && float( => 1 / len(token_probabilities) * (
    You divide by one token too few or too many. Take the mean of the logs.
        np.mean => 1 / (len(token_probabilities) - 1) * np.sum && 2 ** - => np.exp2(- && ))) => ))))
        np.mean => 1 / (len(token_probabilities) + 1) * np.sum && 2 ** - => np.exp2(- && ))) => ))))
    You average the probabilities. Average their logs.
        return 1 / np.mean(token_probabilities)
        np.log2 =>
        np.log2 => && 2 ** => np.e **
    You average the inverses. Perplexity is their geometric mean: average the logs.
        return np.mean(1 / token_probabilities)
    You weight each log by its probability, as in an entropy. Here each token counts the same.
        np.mean(np.log2 => np.sum(token_probabilities * np.log2
        np.log2 => token_probabilities * np.log2
""")
