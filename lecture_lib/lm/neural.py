"""What the neural language models share: training, scoring and storing.

A model reads the sentence so far into one vector, and scores every word against that vector.
Only the reading differs between models.
"""

import copy
import time
from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from lecture_lib import nn
from lecture_lib._checks import Bools, Floats, Ints, check_count, check_number
from lecture_lib._storage import PathLike, read_record, rebuilding, write_record
from lecture_lib.lm.base import LanguageModel, vocabulary_of
from lecture_lib.lm.sampled_softmax import WordScores, full_softmax, rival_chances, sampled_softmax
from lecture_lib.lm.vocabulary import (
    Encoded,
    Sentences,
    Vocabulary,
    as_sentences,
    choose_vocabulary,
)
from lecture_lib.nn.layer import Array, generator, restore
from lecture_lib.optim import Adam, Step
from lecture_lib.probability import softmax

_FORMAT = 1
_SCORING_BATCH = 2048
_SCORING_ROWS = 256  # of the output layer at a time: few enough to stay in the processor's cache


class Batch(NamedTuple):
    """Inputs, which of their outputs are not padding, and where in the text those predict."""

    inputs: Ints
    real: Bools
    positions: Ints


class NeuralLM(LanguageModel):
    """A network that predicts the next token. Its output layer is tied to its embeddings.

    Attributes:
        network_: the layers: first the ones that read, then the output layer.
        history_: the losses of the last ``fit``.
        training_: the options given to ``fit``, and the ``cpu_seconds`` that it took.
    """

    _KIND: ClassVar[str]
    _OPTIONS: ClassVar[tuple[str, ...]]

    def __init__(
        self, size: int, dropout: float, vocabulary: Iterable[str] | None, seed: int
    ) -> None:
        check_count(size, "size")
        check_number(dropout, "dropout", least=0, below=1)
        check_count(seed, "seed", least=0)
        self.size, self.dropout, self.seed = size, dropout, seed
        self.vocabulary = None if vocabulary is None else choose_vocabulary(vocabulary, ())

    @abstractmethod
    def _reading_layers(self, rng: np.random.Generator) -> list[nn.Layer]:
        """The layers that turn embedded tokens into one vector for each prediction."""

    @abstractmethod
    def _batches(self, text: Encoded, size: int, rng: np.random.Generator | None) -> list[Batch]:
        """Every prediction once, about ``size`` to a batch; shuffled if there is an ``rng``."""

    @abstractmethod
    def _read(self, history: Ints) -> Array:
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

        def backpropagate(batch: Batch) -> float:
            hidden, y = self._reader.forward(batch.inputs), text.ids[batch.positions]
            h, d_hidden = hidden[batch.real], np.zeros_like(hidden)
            if chances is None:
                loss, d_h = full_softmax(self._output, h, y)
            else:
                loss, d_h = sampled_softmax(self._output, h, y, chances=chances, rng=rng)
            d_hidden[batch.real] = d_h
            self._reader.backward(d_hidden)
            return loss

        before = vars(self).copy()
        try:
            self._build(vocabulary, rng)
            self._output.bias.value[:] = np.log(counts / counts.sum())  # start as a unigram model
            self.history_ = nn.train(
                self.network_,
                backpropagate,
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

    def score_ids(self, sentences: Encoded) -> Floats:
        log_probs, cross_entropy = np.zeros(len(sentences.ids)), nn.SoftmaxCrossEntropy()
        for batch in self._batches(sentences, _SCORING_BATCH, None):
            h = self._reader.forward(batch.inputs)[batch.real]
            for first in range(0, len(h), _SCORING_ROWS):
                positions = batch.positions[first : first + _SCORING_ROWS]
                z = self._output.forward(h[first : first + _SCORING_ROWS])
                cross_entropy.forward(z, sentences.ids[positions], overwrite=True)
                log_probs[positions] = -cross_entropy.losses
        return log_probs[sentences.predicted]

    def predict_ids(self, history: Ints) -> Floats:
        return softmax(self._output.forward(self._read(history))[0])

    @property
    def embeddings_(self) -> Array:
        """A copy of each word's vector, in the order of ``vocabulary_``."""
        n_words = len(vocabulary_of(self))
        return self._embedding.table.value[:n_words].copy()

    @property
    def n_parameters(self) -> int:
        """How many numbers the model has learned."""
        vocabulary_of(self)
        return sum(parameter.value.size for parameter in self.network_.parameters().values())

    def snapshot(self) -> Self:
        """A copy that further training will not change, such as one taken in ``on_step``."""
        twin = copy.copy(self)
        twin._build(vocabulary_of(self), generator(self.seed))
        restore(twin.network_, {k: p.value for k, p in self.network_.parameters().items()})
        return twin

    def save(self, path: PathLike, *, half: bool = False) -> None:
        """Write the options, vocabulary and weights. ``half`` rounds the weights to float16."""
        record: dict[str, Any] = {
            "vocabulary": vocabulary_of(self).to_record(),
            "options": self._options(),
            "training": self.training_,
            "vocabulary_was_given": self.vocabulary is not None,
        }
        if hasattr(self, "history_"):
            record["history"] = vars(self.history_)
        for name, parameter in self.network_.parameters().items():
            if half and np.abs(parameter.value).max() > np.finfo(np.float16).max:
                raise ValueError("Some weights are too large for float16. Save with half=False.")
            record[name] = parameter.value.astype(np.float16 if half else np.float32)
        write_record(path, record, kind=self._KIND, version=_FORMAT)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Read what ``save`` wrote. A damaged or newer file is refused, with the reason."""
        record = read_record(path, kind=cls._KIND, version=_FORMAT)
        with rebuilding(path):
            vocabulary = Vocabulary(record["vocabulary"])
            given = record.get("vocabulary_was_given", False)
            model = cls(**record["options"], vocabulary=vocabulary if given else None)
            model._build(vocabulary, generator(model.seed))
            model.training_ = dict(record["training"])
            restore(model.network_, record)
            if "history" in record:
                model.history_ = nn.History(**record["history"])
        return model

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self._options().items())
        return f"{type(self).__name__}({options})"

    def _options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._OPTIONS}

    def _build(self, vocabulary: Vocabulary, rng: np.random.Generator) -> None:
        self._embedding = nn.Embedding(len(vocabulary) + 1, self.size, seed=rng)  # and <s>
        self._reader = nn.Sequential(
            self._embedding,
            nn.Dropout(self.dropout, seed=rng),
            *self._reading_layers(rng),
            nn.Dropout(self.dropout, seed=rng),
        )
        self._output = WordScores(self._embedding, len(vocabulary))
        self.network_ = nn.Sequential(self._reader, self._output)
        self.vocabulary_, self.training_ = vocabulary, {}
