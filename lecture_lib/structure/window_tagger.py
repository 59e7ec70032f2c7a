"""A network that scores each word's tags from a window, under a CRF (Collobert et al., 2011)."""

import time
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any, Self

import numpy as np
import pandas as pd

from lecture_lib import nn
from lecture_lib._checks import (
    MOST_NGRAM,
    Array,
    Floats,
    Ints,
    brief,
    check_choice,
    check_count,
    check_number,
    generator,
)
from lecture_lib._formulas import formula
from lecture_lib._saving import SaveableNetwork, options_of
from lecture_lib._storage import Record
from lecture_lib.nn.layer import restore
from lecture_lib.optim import Adam, Step
from lecture_lib.structure._window_features import (
    EDGE,
    FIRST_FEATURE,
    POS,
    WORD,
    features_of,
    numbered,
    tagged,
)
from lecture_lib.structure.trellis import (
    by_length,
    check_tag_count,
    log_totals,
    marginals,
    scores_of,
    viterbi_batch,
)
from lecture_lib.text.numbering import frequent_words
from lecture_lib.text.tokens import numbered_terms

_SCORING_BATCH = 2048
_HIDDEN_WORDS, _HIDDEN_POS = 0.1, 0.2  # shares of the tokens, and of the sentences


class WindowNetwork(nn.Layer):
    """hₜ = ReLU([eₜ₋₂, …, eₜ₊₂] W + b), and the emissions are Eₜ = hₜ V + c."""

    def forward(self, ids: Ints) -> nn.Tensor:
        return self.output(self.dropout(self.hidden(self.embedded(ids))))

    def embedded(self, ids: Ints) -> nn.Tensor:
        """A token's e is the sum of its features' vectors. Blanks pad both ends of a sentence."""
        margin = self.window.width // 2
        padded = np.pad(ids, [(0, 0), (margin, margin), (0, 0)], constant_values=EDGE)
        return self.embedding(padded).sum(axis=2)

    def hidden(self, e: nn.Tensor) -> nn.Tensor:
        return nn.relu(self.window(self.dropout(e)))

    def loss(self, ids: Ints, y: Ints) -> nn.Tensor:
        """−log P(y | x), summed over the sentences."""
        E = self(ids)
        if self.A is None:  # a softmax for each word
            return nn.cross_entropy(E, y) * y.size
        # One softmax over all paths: log Z, less the score of the true path.
        losses: nn.Tensor = log_totals(E, self.A) - scores_of(E, self.A, y)
        return losses.sum()

    def __init__(self, model: "WindowTagger", rng: np.random.Generator) -> None:
        n_tags = len(model.classes_)
        self.embedding = nn.Embedding(FIRST_FEATURE + len(model.features_), model.size, seed=rng)
        self.window = nn.Convolution(model.size, model.hidden, width=model.window, seed=rng)
        self.dropout = nn.Dropout(model.dropout, seed=rng)
        self.output = nn.Linear(model.hidden, n_tags, seed=rng)
        self.A = nn.Parameter(np.zeros((n_tags, n_tags), np.float32)) if model.crf else None


@formula(WindowNetwork, scores_of, log_totals)
class WindowTagger(SaveableNetwork):
    """Tags for each sentence, from a network that sees a few words at a time.

    A sentence is a list of words, or of pairs (word, part of speech). The network is given each
    word in lower case, its last three letters, its shape and any part of speech. Training hides a
    tenth of the words, and the parts of speech of a fifth of the sentences, so that the model can
    do without them. A feature that it does not know counts as hidden.

    Args:
        crf: also learn a score for each tag after each other, and choose the best whole sequence.
            Without it, each word's tag is chosen alone.
        window: how many tokens it sees at once: an odd number.
        size, hidden: the length of a token's vector, and the number of hidden units.
        min_count: rarer features get no vector of their own.

    Attributes:
        classes_, features_: the tags and the known features, sorted.
        network_: the ``nn.Layer``.
        history_: the losses of ``fit``, in nats a token.
        training_: the options given to ``fit``, and the ``cpu_seconds`` that it took.

    >>> sentences, tags = [["dogs", "bark"], ["cats", "purr"]] * 2, [["N", "V"]] * 4
    >>> WindowTagger().fit(sentences, tags, epochs=20).predict([["cats", "bark"]])
    [['N', 'V']]
    """

    _KIND = "window tagger"

    classes_: list[str]
    features_: list[str]
    network_: WindowNetwork

    def __init__(
        self,
        *,
        crf: bool = True,
        window: int = 5,
        size: int = 32,
        hidden: int = 64,
        dropout: float = 0.2,
        min_count: int = 2,
        seed: int = 0,
    ) -> None:
        check_choice(crf, "crf", (True, False))
        check_count(window, "window", most=MOST_NGRAM)
        if window % 2 == 0:
            raise ValueError(f"window must be odd, to have a word in its middle, but got {window}.")
        check_count(size, "size")
        check_count(hidden, "hidden")
        check_number(dropout, "dropout", least=0, below=1)
        check_count(min_count, "min_count")
        check_count(seed, "seed", least=0)
        self.crf, self.window, self.size, self.hidden = crf, window, size, hidden
        self.dropout, self.min_count, self.seed = dropout, min_count, seed

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in options_of(self).items())
        return f"WindowTagger({options})"

    def fit(
        self,
        sentences: Iterable[Any],
        tags: Iterable[Sequence[str]],
        *,
        validation: tuple[Iterable[Any], Iterable[Sequence[str]]] | None = None,
        epochs: int = 5,
        batch_size: int = 512,
        learning_rate: float = 0.01,
        on_step: Callable[[Step], object] | None = None,
    ) -> Self:
        """Train from new random weights with Adam, slowing to a stop over the second half.

        The transitions start as log P(tag | the tag before), counted with add-one smoothing.
        An error leaves the model as it was. Stop ends the cell, and leaves the weights so far.

        Args:
            validation: held-out (sentences, tags), scored after each epoch. The best is kept.
            batch_size: at most about this many tokens in a step, from sentences of one length.
        """
        check_count(batch_size, "batch_size")
        check_number(learning_rate, "learning_rate", above=0)
        started, rng, before = time.process_time(), generator(self.seed), vars(self).copy()
        features, rows = tagged(sentences, tags, "sentences")
        known = frequent_words(chain.from_iterable(features), self.min_count)
        try:
            self._build(sorted({*chain.from_iterable(rows)}), [name for name in known if name], rng)
            x, y, network = numbered(features, self._ids), self._tag_numbers(rows), self.network_
            if network.A is not None:
                network.A.value[:] = _counted_transitions(y, len(self.classes_))

            def loss(batch: Ints) -> nn.Tensor:
                ids = _partly_hidden(_stacked(x, batch), rng)
                return network.loss(ids, _stacked(y, batch)) / batch_size

            history = nn.train(
                network,
                loss,
                lambda: _shuffled_batches(x, batch_size, rng),
                optimizer=Adam(learning_rate),
                epochs=epochs,
                cooldown=0.5,
                validate=None if validation is None else self._validator(validation),
                on_step=on_step,
            )
        except Exception:
            self.__dict__ = before
            raise
        self.history_ = history
        self.training_ = {
            "epochs": epochs,
            "batch_size": batch_size,
            "learning_rate": learning_rate,
            "cpu_seconds": round(time.process_time() - started, 1),
        }
        return self

    def predict(self, sentences: Iterable[Any]) -> list[list[str]]:
        """The tags of each sentence's best path."""
        tables = self.emissions(sentences)
        found = iter(viterbi_batch([E for E in tables if len(E)], self.transitions_))
        return [[self.classes_[j] for j in next(found)[0]] if len(E) else [] for E in tables]

    def predict_proba(self, sentences: Iterable[Any]) -> pd.DataFrame:
        """P(tag | sentence, position): a column per tag, and a row per token, end to end."""
        A = self.transitions_
        rows = [marginals(E, A) for E in self.emissions(sentences) if len(E)]
        return pd.DataFrame(np.vstack([np.empty((0, len(A))), *rows]), columns=self.classes_)

    @nn.no_gradient()
    def emissions(self, sentences: Iterable[Any]) -> list[Floats]:
        """For each sentence, the network's scores: positions × tags, ordered as ``classes_``."""
        self._check_trained()
        x = numbered(features_of(sentences), self._ids)
        tables = [np.empty((len(ids), len(self.classes_))) for ids in x]
        for batch in _batches(x, _SCORING_BATCH):
            for row, E in zip(batch, self.network_(_stacked(x, batch)).value, strict=True):
                tables[row][:] = E
        return tables

    @nn.no_gradient()
    def activations(self, sentence: Iterable[Any]) -> tuple[Array, Array]:
        """Each token's e, between the blanks that fill the first and last windows, and its h."""
        self._check_trained()
        (ids,) = numbered(features_of([sentence]), self._ids)
        if not len(ids):
            raise ValueError("The sentence is empty. Pass at least one token.")
        e = self.network_.embedded(ids[None])
        return e.value[0], self.network_.hidden(e).value[0]

    @property
    def transitions_(self) -> pd.DataFrame:
        """The score for going from the row's tag to the column's. Without the CRF, all are 0."""
        self._check_trained()
        A, tags = self.network_.A, pd.Index(self.classes_)
        scores = np.zeros((len(tags), len(tags))) if A is None else A.value.astype(float)
        return pd.DataFrame(scores, index=tags.rename("from"), columns=tags.rename("to"))

    def _validator(self, validation: Any) -> Callable[[], float]:
        if not (isinstance(validation, tuple | list) and len(validation) == 2):
            raise TypeError(f"validation must be (sentences, tags), but got {brief(validation)}.")
        features, rows = tagged(validation[0], validation[1], "validation")
        x, y = numbered(features, self._ids), self._tag_numbers(rows)
        batches = [(_stacked(x, b), _stacked(y, b)) for b in _batches(x, _SCORING_BATCH)]
        return lambda: sum(float(self.network_.loss(*b)) for b in batches) / sum(map(len, y))

    def _tag_numbers(self, rows: list[list[str]]) -> list[Ints]:
        numbers = numbered_terms(self.classes_, 0)
        if unknown := sorted({*chain.from_iterable(rows)} - numbers.keys()):
            raise ValueError(f"validation has tags that training has not: {brief(unknown)}.")
        return [np.array([numbers[tag] for tag in row]) for row in rows]

    def _build(self, classes: list[str], features: list[str], rng: np.random.Generator) -> None:
        check_tag_count(classes)
        self.classes_, self.features_ = classes, features
        self._ids = numbered_terms(features, FIRST_FEATURE)
        self.network_ = WindowNetwork(self, rng)
        self.history_ = nn.History([], [])
        self.training_ = {}

    def _record(self) -> Record:
        self._check_trained()
        return {
            "options": options_of(self),
            "tags": self.classes_,
            "features": self.features_,
            "training": self.training_,
            "history": vars(self.history_),
        } | {name: parameter.value for name, parameter in self.network_.parameters().items()}

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        model = cls(**record["options"])
        model._build(record["tags"], record["features"], generator(model.seed))
        restore(model.network_, record)
        model.training_, model.history_ = record["training"], nn.History(**record["history"])
        return model

    def _check_trained(self) -> None:
        if not hasattr(self, "network_"):
            raise ValueError("This WindowTagger is not trained. Call fit(sentences, tags) first.")


def _counted_transitions(y: list[Ints], n_tags: int) -> Array:
    counts = np.ones((n_tags, n_tags))
    for path in y:
        np.add.at(counts, (path[:-1], path[1:]), 1)
    log_P: Array = np.log(counts / counts.sum(axis=1, keepdims=True))
    return log_P


def _partly_hidden(ids: Ints, rng: np.random.Generator) -> Ints:
    ids[rng.random(ids.shape[:2]) < _HIDDEN_WORDS, WORD] = WORD
    ids[rng.random(len(ids)) < _HIDDEN_POS, :, POS] = POS
    return ids


def _stacked(sentences: list[Ints], batch: Ints) -> Ints:
    return np.stack([sentences[row] for row in batch])


def _batches(x: list[Ints], size: int) -> list[Ints]:
    """Every sentence with a token in it, once, beside others of its own length."""
    return [
        batch
        for rows in by_length(x)
        if (n_tokens := len(rows) * len(x[rows[0]]))
        for batch in np.array_split(np.array(rows), min(len(rows), -(-n_tokens // size)))
    ]


def _shuffled_batches(x: list[Ints], size: int, rng: np.random.Generator) -> list[Ints]:
    order = rng.permutation(len(x))
    batches = _batches([x[row] for row in order], size)
    return [order[batches[i]] for i in rng.permutation(len(batches))]
