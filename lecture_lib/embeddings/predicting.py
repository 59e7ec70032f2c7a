"""Word vectors by predicting: skip-gram with negative sampling (Mikolov et al., 2013)."""

import math
from collections.abc import Callable

import numpy as np
from scipy.special import expit

from lecture_lib import nn
from lecture_lib._checks import Array, Floats, Ints, check_count, check_number, generator
from lecture_lib._formulas import formula
from lecture_lib.embeddings._corpus import Corpus
from lecture_lib.embeddings.vectors import WordVectors
from lecture_lib.lm.vocabulary import Sentences
from lecture_lib.nn.tensor import Result
from lecture_lib.optim import Adagrad, Step

_SHARING = 16
"""How many pairs share their noise words, which saves looking most of them up."""


def negative_sampling(w: Array, c: Array, noise: Array) -> tuple[float, Array, Array, Array]:
    """−log σ(w·c) − Σ log σ(−w·n), summed over pairs; then its gradients for the three inputs.

    Row i of ``w`` and of ``c`` are a word and a context seen together. Every word is also set
    against every row n of ``noise``. Any leading axes hold separate groups of this kind.

    >>> loss, d_w, d_c, d_noise = negative_sampling([[0, 0]], [[2, 0]], [[0, 4]])
    >>> round(loss, 3), d_w.tolist()  # 2 log 2
    (1.386, [[-1.0, 2.0]])
    """
    w, c, noise = _as_groups(w, c, noise)
    real, fake = np.vecdot(w, c)[..., None], w @ noise.mT
    loss = _softplus(-real).sum() + _softplus(fake).sum()
    d_real, d_fake = expit(real) - 1, expit(fake)  # prediction − label, as in logistic regression
    return float(loss), d_real * c + d_fake @ noise, d_real * w, d_fake.mT @ w


@formula(negative_sampling)
def skip_gram(
    sentences: Sentences,
    *,
    size: int = 50,
    window: int = 4,
    min_count: int = 10,
    negatives: int = 5,
    subsample: float | None = 1e-4,
    epochs: int = 5,
    learning_rate: float = 0.2,
    seed: int = 0,
    on_step: Callable[[Step], object] | None = None,
) -> WordVectors:
    """Learn vectors that tell a word's real neighbours from words drawn at random.

    Each word has one vector as a word and one as a context, and the result is their sum, less the
    mean of all the sums.

    Args:
        window: how far either side a context may stand. Nearer ones are used more often.
        min_count: rarer words are removed first.
        negatives: noise words for each real pair, drawn in proportion to count^0.75.
        subsample: in each epoch, a word that makes up a share f of the text is kept with
            probability √(subsample / f). Pass None for a tiny text, in which every word is common.
        learning_rate: Adagrad's.
        on_step: is told each batch's mean loss per pair.

    >>> sentences = [["owls", "hunt"], ["cats", "hunt"], ["rain", "falls"]] * 50
    >>> skip_gram(sentences, size=8, subsample=None)
    WordVectors(5 words, 8 numbers each)
    """
    _check_settings(window, negatives, subsample, learning_rate)
    corpus, rng = Corpus.of(sentences, min_count), generator(seed)
    n_words = len(corpus.words)
    table = nn.Embedding(2 * n_words, size, seed=rng)  # words, and then contexts

    def loss(ids: Ints) -> nn.Tensor:
        return _mean_loss(table(ids))

    batches = _Batches(corpus, window, negatives, subsample, rng)
    optimizer = Adagrad(learning_rate)
    nn.train(table, loss, batches, optimizer=optimizer, epochs=epochs, on_step=on_step)
    vectors = table.table.value[:n_words] + table.table.value[n_words:]
    return WordVectors(corpus.words, vectors - vectors.mean(axis=0))


@nn.operation
def _mean_loss(vectors: Array) -> Result:
    """``negative_sampling`` for each pair, of groups that hold words, contexts and then noise."""
    loss, *gradients = negative_sampling(*np.split(vectors, [_SHARING, 2 * _SHARING], axis=1))
    n = len(vectors) * _SHARING
    return loss / n, lambda d: np.concatenate(gradients, axis=1) * float(d / n)


def training_pairs(corpus: Corpus, window: int, keep: Floats, rng: np.random.Generator) -> Ints:
    """One epoch's (word, context) rows, shuffled, with word i kept with probability ``keep[i]``."""
    thinned = corpus.keeping(rng.random(len(corpus.ids)) < keep[corpus.ids])
    found = [np.empty((0, 2), np.int64)]
    for gap, (left, right) in enumerate(thinned.pairs(window)):
        for pair in (left, right), (right, left):
            found.append(np.column_stack(pair)[rng.random(len(left)) >= gap / window])
    pairs = np.concatenate(found)
    return pairs.take(rng.permutation(len(pairs)), axis=0)


class _Batches:
    """Gives each epoch's batches. A row holds ids of words, then their contexts, then noise."""

    def __init__(
        self,
        corpus: Corpus,
        window: int,
        negatives: int,
        subsample: float | None,
        rng: np.random.Generator,
    ) -> None:
        shares = np.bincount(corpus.ids) / len(corpus.ids)
        self._keep = np.sqrt((subsample or 1) / shares)
        self._noise = shares**0.75 / np.sum(shares**0.75)
        self._corpus, self._window, self._negatives, self._rng = corpus, window, negatives, rng
        self._groups = 0

    def __call__(self) -> list[Ints]:
        pairs = training_pairs(self._corpus, self._window, self._keep, self._rng)
        if len(pairs) == 0:
            raise ValueError("Subsampling left no pair of words. Pass subsample=None or more text.")
        # Every epoch is as long as the first: a few pairs are left over, or used twice.
        self._groups = self._groups or math.ceil(len(pairs) / _SHARING)
        groups = np.resize(pairs, (self._groups, _SHARING, 2))
        n_words = len(self._noise)
        noise = self._rng.choice(n_words, (self._groups, self._negatives), p=self._noise)
        ids = np.hstack([groups[..., 0], n_words + groups[..., 1], n_words + noise])
        # A step passes over the whole table. With as many pairs in a batch as there are words,
        # that is a fixed cost per pair, however large the vocabulary.
        per_batch = math.ceil(n_words / _SHARING)
        return np.array_split(ids, math.ceil(self._groups / per_batch))


def _softplus(z: Array) -> Array:
    """−log σ(−z), without overflow, and in float32 if z is."""
    result: Array = np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))
    return result


def _as_groups(*arrays: Array) -> list[Array]:
    w, c, noise = map(np.asarray, arrays)
    alike = w.shape == c.shape and w.ndim == noise.ndim >= 2
    if not alike or (w.shape[:-2], w.shape[-1]) != (noise.shape[:-2], noise.shape[-1]):
        raise ValueError(
            "w and c need shape (pairs, size), and noise (negatives, size), but they have "
            f"{w.shape}, {c.shape} and {noise.shape}."
        )
    return [w, c, noise]


def _check_settings(window: int, negatives: int, subsample: float | None, rate: float) -> None:
    check_count(window, "window")
    check_count(negatives, "negatives", most=1_000)
    check_number(rate, "learning_rate", above=0)
    if subsample is not None:
        check_number(subsample, "subsample", above=0, most=1)
