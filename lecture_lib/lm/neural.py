"""What the neural language models share: training, scoring and storing.

A model reads the sentence so far into one vector, and scores every word against that vector.
Only the reading differs between models.
"""

import time
from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Self

import numpy as np

from lecture_lib import nn
from lecture_lib._checks import Array, Floats, Ints, check_count, check_number, generator
from lecture_lib._saving import SaveableNetwork, options_of
from lecture_lib._storage import Record
from lecture_lib.lm.base import LanguageModel, vocabulary_of
from lecture_lib.lm.sampled_softmax import rival_chances, sampled_softmax
from lecture_lib.lm.vocabulary import (
    Encoded,
    Sentences,
    Vocabulary,
    as_sentences,
    choose_vocabulary,
)
from lecture_lib.nn.layer import restore
from lecture_lib.optim import Adam, Step
from lecture_lib.probability import softmax

_SCORING_BATCH = 2048
_SCORING_ROWS = 256  # of the output layer at a time: few enough to stay in the processor's cache
_VERSION_1_NAMES = {
    "layers.0.layers.0.table": "E",
    "layers.0.layers.2.input.weights": "cell.W",
    "layers.0.layers.2.input.bias": "cell.b",
    "layers.0.layers.2.recurrent": "cell.U",
    "layers.0.layers.3.weights": "W",
    "layers.0.layers.3.bias": "b",
    "layers.1.bias": "c",
}


class Batch(NamedTuple):
    """The arguments for the network's ``forward``, and where in the text its rows predict."""

    inputs: tuple[Array, ...]
    positions: Ints


class NeuralLM(LanguageModel, SaveableNetwork):
    """A network that predicts the next token. Its output layer is tied to its embeddings.

    Attributes:
        network_: the ``nn.Layer``, whose parameters are named as in the formula.
        history_: the losses of the last ``fit``.
        training_: the options given to ``fit``, and the ``cpu_seconds`` that it took.
    """

    _VERSION = 2
    network_: Any

    def __init__(
        self, size: int, dropout: float, vocabulary: Iterable[str] | None, seed: int
    ) -> None:
        check_count(size, "size")
        check_number(dropout, "dropout", least=0, below=1)
        check_count(seed, "seed", least=0)
        self.size, self.dropout, self.seed = size, dropout, seed
        self.vocabulary = None if vocabulary is None else choose_vocabulary(vocabulary, ())

    @abstractmethod
    def _network(self, n_words: int, rng: np.random.Generator) -> nn.Layer:
        """A new network with ``hidden``, ``scores``, embeddings ``E`` and word biases ``c``."""

    @abstractmethod
    def _batches(self, text: Encoded, size: int, rng: np.random.Generator | None) -> list[Batch]:
        """Every prediction once, about ``size`` to a batch; shuffled if there is an ``rng``."""

    @abstractmethod
    def _read(self, history: Ints) -> nn.Tensor:
        """The vector for one history, as a matrix of one row."""

    def fit(
        self,
        sentences: Sentences,
        *,
        validation: Sentences | None = None,
        epochs: int = 5,
        batch_size: int = 512,
        learning_rate: float = 0.004,
        weight_decay: float = 0.03,
        clip: float | None = 1.0,
        rivals: int | None = None,
        patience: int | None = None,
        on_step: Callable[[Step], object] | None = None,
    ) -> Self:
        """Train from new random weights with AdamW, slowing to a stop over the second half.

        An error leaves the model as it was. Stop ends the cell, and leaves the weights so far.

        Args:
            validation: held-out sentences, scored after each epoch. The best epoch is kept.
            batch_size: about how many tokens are predicted in each step.
            rivals: train against a sample of about this many words and not the whole vocabulary,
                which is quicker. Probabilities and validation always use every word.
            clip, patience, on_step: as in ``nn.train``.
        """
        check_count(batch_size, "batch_size")
        if rivals is not None:
            check_count(rivals, "rivals")
        started, rng = time.process_time(), generator(self.seed)
        sentences = as_sentences(sentences)
        vocabulary = choose_vocabulary(self.vocabulary, sentences)
        text = vocabulary.encode(sentences)
        held_out = None
        if validation is not None:
            held_out = vocabulary.encode(as_sentences(validation, "validation"))
        counts = np.bincount(text.ids[text.predicted], minlength=len(vocabulary)) + 1
        chances = None if rivals is None else rival_chances(counts, rivals)

        def loss(batch: Batch) -> nn.Tensor:
            network, y = self.network_, text.ids[batch.positions]
            if chances is None:
                return nn.cross_entropy(network(*batch.inputs), y)
            h = network.hidden(*batch.inputs)
            return sampled_softmax(h, y, network.E, network.c, chances, rng)

        before = vars(self).copy()
        try:
            self._build(vocabulary, rng)
            self.network_.c.value[:] = np.log(counts / counts.sum())  # start as a unigram model
            self.history_ = nn.train(
                self.network_,
                loss,
                lambda: self._batches(text, batch_size, rng),
                optimizer=Adam(learning_rate, weight_decay=weight_decay),
                epochs=epochs,
                clip=clip,
                cooldown=0.5,
                validate=None if held_out is None else lambda: -self.score_ids(held_out).mean(),
                patience=patience,
                on_step=on_step,
            )
        except KeyboardInterrupt:
            vars(self).pop("history_", None)
            raise
        except BaseException:
            self.__dict__ = before
            raise
        self.training_ = {
            "epochs": epochs,
            "batch_size": batch_size,
            "learning_rate": learning_rate,
            "weight_decay": weight_decay,
            "clip": clip,
            "rivals": rivals,
            "patience": patience,
            "cpu_seconds": round(time.process_time() - started, 1),
        }
        return self

    @nn.no_gradient()
    def score_ids(self, sentences: Encoded) -> Floats:
        log_probs = np.zeros(len(sentences.ids))
        for batch in self._batches(sentences, _SCORING_BATCH, None):
            h = self.network_.hidden(*batch.inputs)
            for first in range(0, len(h), _SCORING_ROWS):
                rows = slice(first, first + _SCORING_ROWS)
                z, y = self.network_.scores(h[rows]), sentences.ids[batch.positions[rows]]
                log_probs[batch.positions[rows]] = (z[np.arange(len(y)), y] - nn.logsumexp(z)).value
        return log_probs[sentences.predicted]

    @nn.no_gradient()
    def predict_ids(self, history: Ints) -> Floats:
        return softmax(self.network_.scores(self._read(history)).value[0])

    @property
    def embeddings_(self) -> Array:
        """A copy of each word's vector, in the order of ``vocabulary_``."""
        n_words = len(vocabulary_of(self))
        return np.array(self.network_.E.value[:n_words])

    @property
    def n_parameters(self) -> int:
        """How many numbers the model has learned."""
        vocabulary_of(self)
        return sum(parameter.value.size for parameter in self.network_.parameters().values())

    def snapshot(self) -> Self:
        """A copy that further training will not change, such as one taken in ``on_step``."""
        return self._from_record(self._record())

    def _record(self) -> Record:
        return {
            "vocabulary": vocabulary_of(self).to_record(),
            "vocabulary_was_given": self.vocabulary is not None,
            "options": self._options(),
            "training": self.training_,
            "history": vars(self.history_) if hasattr(self, "history_") else None,
        } | {name: parameter.value for name, parameter in self.network_.parameters().items()}

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        if not _VERSION_1_NAMES.keys().isdisjoint(record):
            renamed = {_VERSION_1_NAMES.get(name, name): held for name, held in record.items()}
            record = {"vocabulary_was_given": False, "history": None} | renamed
        vocabulary = Vocabulary(record["vocabulary"])
        given = vocabulary if record["vocabulary_was_given"] else None
        model = cls(**record["options"], vocabulary=given)
        model._build(vocabulary, generator(model.seed))
        model.training_ = dict(record["training"])
        restore(model.network_, record)
        if record["history"] is not None:
            model.history_ = nn.History(**record["history"])
        return model

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self._options().items())
        return f"{type(self).__name__}({options})"

    def _options(self) -> dict[str, Any]:
        return {name: value for name, value in options_of(self).items() if name != "vocabulary"}

    def _build(self, vocabulary: Vocabulary, rng: np.random.Generator) -> None:
        self.network_ = self._network(len(vocabulary), rng)
        self.vocabulary_, self.training_ = vocabulary, {}
