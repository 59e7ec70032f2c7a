"""A convolutional sentence classifier, after Collobert et al. (2011) and Kim (2014)."""

import copy
from collections.abc import Callable, Container, Iterable
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin

from lecture_lib import nn
from lecture_lib._checks import (
    MOST_NGRAM,
    Array,
    Floats,
    Ints,
    Labels,
    Seed,
    as_texts,
    brief,
    check_count,
    check_number,
    check_same_length,
    generator,
)
from lecture_lib._formulas import formula
from lecture_lib._storage import Record
from lecture_lib.classify._estimator import Estimator
from lecture_lib.classify._inputs import training_labels, validation_pair, validation_targets
from lecture_lib.classify._network_training import Examples, check_training_options, fit_network
from lecture_lib.embeddings.vectors import WordVectors
from lecture_lib.nn.layer import restore
from lecture_lib.optim import Adam, Step
from lecture_lib.probability import softmax
from lecture_lib.text.numbering import UNSEEN, frequent_words, number_words
from lecture_lib.text.tokens import numbered_terms, tokens_among

_BLANK, _UNKNOWN, _FIRST_WORD = 0, 1, 2
_MOST_CELLS = 20_000  # rows × longest row, so that one long text cannot swell its whole batch


class SentenceNetwork(nn.Layer):
    """h = maxₜ ReLU([eₜ, eₜ₊₁, …] · w + b) for each filter, and then a softmax on h."""

    def forward(self, ids: Ints) -> nn.Tensor:
        h = self.matches(ids).max(axis=1)  # each filter's best window
        return self.output(self.dropout(h))

    def matches(self, ids: Ints) -> nn.Tensor:
        """A row of ids is a text between ``width − 1`` blanks on each side, and then padding."""
        matches = self.convolution(self.embedding(ids))
        n_windows = np.maximum((ids != _BLANK).sum(axis=1) + self.convolution.width - 1, 1)
        real: Array = np.arange(matches.shape[1])[:, None] < n_windows[:, None, None]
        return nn.relu(matches) * real

    def __init__(self, model: "SentenceCNN", n_words: int, n_classes: int, rng: Seed) -> None:
        self.embedding = nn.Embedding(_FIRST_WORD + n_words, model.size, seed=rng)
        self.convolution = nn.Convolution(model.size, model.filters, width=model.width, seed=rng)
        self.dropout = nn.Dropout(model.dropout, seed=rng)
        self.output = nn.Linear(model.filters, n_classes, seed=rng)


@formula(SentenceNetwork, nn.Convolution.forward)
class SentenceCNN(ClassifierMixin, Estimator):  # type: ignore[misc]
    """Texts in, labels out, by filters that each look for their own kind of short phrase.

    A text's result does not depend on the texts passed with it, beyond float32 rounding.

    Args:
        size: the length of a word's embedding, which is learned from a random start.
        vectors: pretrained ``WordVectors`` to start from, whose length then takes the place of
            ``size``. Training adjusts the words that it sees, and any other keeps its vector.
        filters, width: how many filters there are, and how many tokens each sees at once.
        min_count: rarer words share one embedding, which also serves for words never seen.
            A word in ``vectors`` always has its own.
        dropout: the share of filters that each training step zeroes.
        learning_rate: Adam's η for the first half of training; then it falls in a line to zero.
        epochs: passes over the data. By default enough for 1,000 steps, and at least 3.

    Attributes:
        terms_: the words that have an embedding of their own, sorted.
        weights_: each array of the network, by name.
        history_: as in ``MLP``.

    >>> texts = ["dog bites man", "man bites dog"] * 2
    >>> SentenceCNN(epochs=50).fit(texts, ["dull", "news"] * 2).predict(["Man bites dog"]).tolist()
    ['news']
    """

    _TAKES_TEXTS = True

    classes_: Labels
    terms_: list[str]
    weights_: dict[str, Array]
    history_: pd.DataFrame

    def __init__(
        self,
        *,
        size: int = 32,
        vectors: WordVectors | None = None,
        filters: int = 64,
        width: int = 3,
        min_count: int = 2,
        dropout: float = 0.5,
        learning_rate: float = 0.003,
        epochs: int | None = None,
        batch_size: int = 64,
        seed: int = 0,
    ) -> None:
        self.size, self.filters, self.width, self.min_count = size, filters, width, min_count
        self.vectors, self.dropout, self.learning_rate = vectors, dropout, learning_rate
        self.epochs, self.batch_size, self.seed = epochs, batch_size, seed

    def fit(
        self,
        texts: Iterable[str],
        y: ArrayLike,
        *,
        validation: tuple[Iterable[str], ArrayLike] | None = None,
        on_step: Callable[[Step], object] | None = None,
    ) -> Self:
        """Learn the vocabulary and the weights. The options are as in ``MLP``."""
        self._check_options()
        sentences = _tokenized(texts, "texts")
        classes, targets = training_labels(y)
        check_same_length(texts=sentences, y=targets)
        held_out = None if validation is None else _held_out(validation, classes)
        pretrained = self._pretrained(sentences + (held_out[0] if held_out else []))
        if not (terms := sorted({*frequent_words(sentences, self.min_count), *pretrained})):
            raise ValueError(
                f"No word occurs {self.min_count} or more times. Lower min_count or add texts."
            )
        ids, rng = numbered_terms(terms, _FIRST_WORD), np.random.default_rng(self.seed)
        network = self._new_network(len(terms), len(classes), rng)
        for word, vector in pretrained.items():
            network.embedding.table.value[ids[word]] = vector
        self.history_ = fit_network(
            network,
            self._examples(sentences, targets, ids, rng),
            None if held_out is None else self._examples(*held_out, ids, 0),
            optimizer=Adam(self.learning_rate),
            epochs=self.epochs,
            on_step=on_step,
        )
        self.weights_ = {name: held.value for name, held in network.parameters().items()}
        self.classes_, self.terms_, self._ids, self._network = classes, terms, ids, network
        return self

    @nn.no_gradient()
    def scores(self, texts: Iterable[str]) -> Floats:
        """The score of each class (columns, in the order of ``classes_``) for each text."""
        self._check_trained()
        network, encoded = self._reading(_tokenized(texts, "texts", self._ids))
        scores = np.empty((len(encoded), len(self.classes_)))
        for rows in _batches_by_length(encoded, self.batch_size, seed=0):
            scores[rows] = network(self._padded([encoded[row] for row in rows])).value
        return scores

    def predict_proba(self, texts: Iterable[str]) -> Floats:
        """P(class | text), with columns in the order of ``classes_``."""
        return softmax(self.scores(texts))

    def predict(self, texts: Iterable[str]) -> Labels:
        """The best-scoring class for each text."""
        best = self.scores(texts).argmax(axis=1)
        predictions: Labels = self.classes_[best]
        return predictions

    def embedded(self, text: str) -> pd.DataFrame:
        """What the filters slide over: a row for each token, between blanks, which are ``""``."""
        self._check_trained()
        tokens, blanks = tokens_among(text, self._ids), [""] * (self.width - 1)
        network, encoded = self._reading([tokens])
        rows = network.embedding.table.value[self._padded(encoded)[0]]
        return pd.DataFrame(rows, index=[*blanks, *(tokens or [""]), *blanks])

    def window_scores(self, text: str) -> pd.DataFrame:
        """What each window of one text adds to each class's score, through the filters it won.

        A column's sum, plus that class's bias, is the text's score.
        """
        self._check_trained()
        tokens = tokens_among(text, self._ids)
        network, encoded = self._reading([tokens])
        matches = network.matches(self._padded(encoded)).value[0]
        votes = matches.max(axis=0)[:, None] * network.output.weights.value
        ends = range(1, max(len(tokens) + self.width, 2))
        totals = np.zeros((len(ends), len(self.classes_)))
        np.add.at(totals, matches.argmax(axis=0), votes)
        phrases = [" ".join(tokens[max(end - self.width, 0) : end]) for end in ends]
        return pd.DataFrame(totals, index=pd.Index(phrases, name="window"), columns=self.classes_)

    def _new_network(self, n_words: int, n_classes: int, rng: Seed) -> SentenceNetwork:
        size = self.size if self.vectors is None else self.vectors.vectors.shape[1]
        return SentenceNetwork(copy.copy(self).set_params(size=size), n_words, n_classes, rng)

    def _pretrained(
        self, sentences: list[list[str]], but: Container[str] = ()
    ) -> dict[str, Floats]:
        if self.vectors is None:
            return {}
        words = (word for word in frequent_words(sentences, 1) if word not in but)
        return {word: self.vectors[word] for word in words if word in self.vectors}

    def _reading(self, sentences: list[list[str]]) -> tuple[SentenceNetwork, list[Ints]]:
        """The network and the words' ids, with a row added for each new word that has a vector."""
        network, ids = self._network, self._ids
        if new := self._pretrained(sentences, but=ids):
            table, network = network.embedding.table.value, copy.copy(network)
            ids = ids | {word: row for row, word in enumerate(new, len(table))}
            network.embedding = copy.copy(network.embedding)
            network.embedding.table = nn.Parameter(
                np.vstack([table, *new.values()], dtype=table.dtype)
            )
        return network, _encoded(sentences, ids)

    def _record(self) -> Record:
        record = super()._record()
        options = record["options"]["dict"]
        if (vectors := options.pop("vectors")) is not None:
            options["vectors"], record["vectors"] = vectors.words, vectors.vectors
        return record

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        if "vectors" in (options := record["options"]["dict"]):
            options["vectors"] = WordVectors(options["vectors"], record["vectors"])
        model = super()._from_record(record)
        model._ids = numbered_terms(model.terms_, _FIRST_WORD)
        model._network = model._new_network(len(model.terms_), len(model.classes_), 0)
        restore(model._network, model.weights_)
        return model

    def _check_options(self) -> None:
        check_count(self.size, "size")
        if not isinstance(self.vectors, WordVectors | None):
            raise TypeError(
                f"vectors must be embeddings.WordVectors, but got {brief(self.vectors)}. "
                "For a table, use WordVectors.from_table."
            )
        check_count(self.filters, "filters")
        check_count(self.width, "width", most=MOST_NGRAM)
        check_count(self.min_count, "min_count")
        check_number(self.learning_rate, "learning_rate", above=0)
        check_training_options(self.dropout, self.epochs, self.batch_size, self.seed)

    def _padded(self, encoded: list[Ints]) -> Ints:
        margin, longest = self.width - 1, max(1, *map(len, encoded))
        x = np.full((len(encoded), longest + 2 * margin), _BLANK)
        for row, ids in zip(x, encoded, strict=True):
            row[margin : margin + len(ids)] = ids
        return x

    def _examples(
        self, sentences: list[list[str]], targets: Ints, ids: dict[str, int], seed: Seed
    ) -> Examples:
        encoded = _encoded(sentences, ids)
        return Examples(
            lambda rows: self._padded([encoded[row] for row in rows]),
            targets,
            lambda: _batches_by_length(encoded, self.batch_size, seed=seed),
        )


def _tokenized(texts: Iterable[str], name: str, known: Container[str] = ()) -> list[list[str]]:
    return [tokens_among(text, known) for text in as_texts(texts, name)]


def _encoded(sentences: list[list[str]], known: dict[str, int]) -> list[Ints]:
    ids, starts, _ = number_words(sentences, known)
    return np.split(np.where(ids == UNSEEN, _UNKNOWN, ids), starts[1:-1])


def _batches_by_length(encoded: list[Ints], batch_size: int, *, seed: Seed) -> list[Ints]:
    """Every row once, with rows of like length together so that little time goes on padding."""
    rng = generator(seed)
    lengths = np.array([len(ids) for ids in encoded])
    left, batches = np.lexsort((rng.random(len(lengths)), -lengths)), []
    while len(left):
        fitting = int(np.clip(_MOST_CELLS // max(lengths[left[0]], 1), 1, batch_size))
        batches.append(left[:fitting])
        left = left[fitting:]
    return [batches[position] for position in rng.permutation(len(batches))]


def _held_out(validation: object, classes: Labels) -> tuple[list[list[str]], Ints]:
    texts, y = validation_pair(validation, "texts")
    sentences, targets = _tokenized(texts, "The validation texts"), validation_targets(y, classes)
    check_same_length(validation_texts=sentences, validation_y=targets)
    return sentences, targets
