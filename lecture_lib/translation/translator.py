"""Training an encoder and a decoder on pairs of sentences, and translating with them."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from lecture_lib import nn
from lecture_lib._checks import (
    Array,
    Bools,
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
from lecture_lib.lm.sampled_softmax import rival_chances, sampled_softmax
from lecture_lib.lm.vocabulary import END_ID, UNKNOWN_ID, Sentences, Vocabulary
from lecture_lib.nn.layer import restore
from lecture_lib.optim import Adam, Step
from lecture_lib.translation._sentences import as_pairs, as_sources, check_trained
from lecture_lib.translation.beam_search import MOST_WIDTH, Beam, beam_search
from lecture_lib.translation.encoder_decoder import EncoderDecoder, attend

_SCORING_TOKENS = 512
_SEARCH_PATHS = 128  # side by side


class Workings(NamedTuple):
    """The numbers behind one translation. ``h`` has a row for each source word.

    ``s``, ``a``, ``c`` and ``P`` have a row for each word written and one for ``</s>``. The
    columns of ``a`` are the source words, and it is None without attention. Those of ``P`` are
    ``target_vocabulary_``.
    """

    h: Array
    summary: Array
    s: Array
    a: Array | None
    c: Array
    P: Array


class _Batch(NamedTuple):
    rows: Ints
    source: Ints
    written: Ints
    real: Bools  # (batch, time): which places are not padding
    y: Ints  # the right word at each of those


@formula(EncoderDecoder, attend)
class Translator(SaveableNetwork):
    """A language model of the translation, which has read the source sentence first.

    A source word that it does not know is read as ``<unk>``. It never writes ``<unk>``.

    Args:
        attention: look back at the source for each word, and not only at its summary.
        size: the length of each embedding and state: an even number.
        dropout: the share of the embeddings and of the last layer that is zeroed in training.
        min_count: how often a word must occur in training to be known.

    Attributes:
        network_: the ``nn.Layer``, whose parameters are named as in the formula.
        source_vocabulary_, target_vocabulary_: each an ``lm.Vocabulary``.
        history_: the losses of ``fit``, in nats a token.
        training_: the options given to ``fit``, and the ``cpu_seconds`` that it took.

    >>> french = [["chat", "noir"], ["chien", "noir"], ["chat", "blanc"]]
    >>> english = [["black", "cat"], ["black", "dog"], ["white", "cat"]]
    >>> Translator(size=16).fit(french, english, epochs=150).predict([["chat", "blanc"]])
    [['white', 'cat']]
    """

    _KIND = "translator"

    def __init__(
        self,
        *,
        attention: bool = True,
        size: int = 64,
        dropout: float = 0.0,
        min_count: int = 1,
        seed: int = 0,
    ) -> None:
        check_choice(attention, "attention", (True, False))
        check_count(size, "size", least=2)
        if size % 2:
            raise ValueError(f"size must be even, a half for each way of reading, but got {size}.")
        check_number(dropout, "dropout", least=0, below=1)
        check_count(min_count, "min_count")
        check_count(seed, "seed", least=0)
        self.attention, self.size, self.dropout = attention, size, dropout
        self.min_count, self.seed = min_count, seed

    def fit(
        self,
        sources: Sentences,
        targets: Sentences,
        *,
        validation: tuple[Sentences, Sentences] | None = None,
        epochs: int = 10,
        batch_size: int = 512,
        learning_rate: float = 0.01,
        weight_decay: float = 0.03,
        rivals: int | None = None,
        on_step: Callable[[Step], object] | None = None,
    ) -> Self:
        """Learn to predict each word of a translation from the source and the true words before.

        It starts from new weights, and trains as the neural language models do, with the same
        options. ``validation`` is (sources, targets), and the best epoch on it is kept.
        An error leaves the model as it was. Stop ends the cell, and leaves the weights so far.
        """
        check_count(batch_size, "batch_size")
        if rivals is not None:
            check_count(rivals, "rivals")
        started, rng = time.process_time(), generator(self.seed)
        pairs, held_out = as_pairs(sources, targets), _as_validation(validation)
        before = vars(self).copy()
        try:
            known = (Vocabulary.from_sentences(side, min_count=self.min_count) for side in pairs)
            network = self._build(next(known), next(known), rng)
            numbered = self._numbered(*pairs)
            words = np.concatenate([target[1:] for target in numbered[1]])
            counts = np.bincount(words, minlength=len(self.target_vocabulary_)) + 1
            network.d.value[:] = np.log(counts / counts.sum())  # start as a unigram model
            chances = None if rivals is None else rival_chances(counts, rivals)

            def loss(batch: _Batch) -> nn.Tensor:
                o = network.hidden(batch.source, batch.written)[batch.real]
                if chances is None:
                    return nn.cross_entropy(network.scores(o), batch.y)
                return sampled_softmax(o, batch.y, network.E, network.d, chances, rng)

            def validate() -> float:
                n_tokens = sum(len(target) + 1 for target in held_out[1])
                return float(-self.log_probs(*held_out).sum() / n_tokens)

            self.history_ = nn.train(
                network,
                loss,
                lambda: _batches(*numbered, batch_size, rng),
                optimizer=Adam(learning_rate, weight_decay=weight_decay),
                epochs=epochs,
                clip=1.0,
                cooldown=0.5,
                validate=None if validation is None else validate,
                on_step=on_step,
            )
        except Exception:
            self.__dict__ = before
            raise
        self.training_ = {
            "epochs": epochs,
            "batch_size": batch_size,
            "learning_rate": learning_rate,
            "weight_decay": weight_decay,
            "rivals": rivals,
            "cpu_seconds": round(time.process_time() - started, 1),
        }
        return self

    def predict(
        self, sources: Sentences, *, width: int = 4, per_token: bool = True
    ) -> list[list[str]]:
        """Translate by beam search. A ``width`` of 1 is greedy.

        Of the last beam, it takes the highest log probability ``per_token``, or else in total,
        which favours short sentences. It writes at most twice the source's length, plus 5.
        """
        numbered = self._sources(sources)
        check_count(width, "width", most=MOST_WIDTH)
        lengths = np.array([len(source) for source in numbered])
        found: list[list[str]] = [[] for _ in numbered]
        for rows in _groups(lengths, np.full(len(lengths), width), _SEARCH_PATHS):
            *_, beam = self._search(np.stack([numbered[row] for row in rows], axis=1), width)
            n_words = (beam.paths != END_ID).sum(axis=-1)
            best = (beam.log_probs / (n_words + 1 if per_token else 1)).argmax(axis=1)
            for row, paths, place in zip(rows, beam.paths, best, strict=True):
                found[row] = self.target_vocabulary_.decode(paths[place][paths[place] != END_ID])
        return found

    def beams(self, source: Sequence[str], *, width: int = 4) -> list[dict[tuple[str, ...], float]]:
        """One sentence's beam after each word: the beginnings, and their log probabilities.

        The likeliest is first, and one that has ended has ``</s>`` as its last word.
        """
        (ids,) = self._sources([source])

        def words(path: Ints) -> tuple[str, ...]:
            return tuple(self.target_vocabulary_.decode(path[: (path != END_ID).sum() + 1]))

        return [
            {words(path): float(p) for path, p in zip(*paths, *log_p, strict=True) if p > -np.inf}
            for paths, log_p in self._search(ids[:, None], width)
        ]

    @nn.no_gradient()
    def log_probs(self, sources: Sentences, targets: Sentences) -> Floats:
        """The natural log of P(target | source) for each pair, with the target's ``</s>``."""
        check_trained(self, "network_")
        numbered = self._numbered(*as_pairs(sources, targets))
        totals = np.zeros(len(numbered[0]))
        for batch in _batches(*numbered, _SCORING_TOKENS, None):
            z = self.network_.scores(self.network_.hidden(batch.source, batch.written)[batch.real])
            log_p = z[np.arange(len(z)), batch.y] - nn.logsumexp(z)
            totals[batch.rows] = np.bincount(batch.real.nonzero()[0], log_p.value)
        return totals

    @nn.no_gradient()
    def workings(self, source: Sequence[str], target: Sequence[str]) -> Workings:
        """What the network computes when it is made to write ``target``."""
        check_trained(self, "network_")
        (source_ids,), (target_ids,) = self._numbered(*as_pairs([source], [target]))
        network = self.network_
        h, summary = network.encode(source_ids[:, None])
        s, _ = network.decode(target_ids[:-1, None], nn.stack([summary, summary]))
        s = s.transpose(1, 0, 2)
        P = nn.softmax(network.scores(network.combine(s, h, summary)))
        a, c = (part.value[0] for part in attend(s, h))
        seen = Workings(h.value[0], summary.value[0], s.value[0], a, c, P.value[0])
        return seen if self.attention else seen._replace(a=None, c=summary.value.repeat(len(c), 0))

    @property
    def n_parameters(self) -> int:
        """How many numbers the model has learned."""
        check_trained(self, "network_")
        return sum(parameter.value.size for parameter in self.network_.parameters().values())

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in options_of(self).items())
        return f"{type(self).__name__}({options})"

    def _search(self, source: Ints, width: int) -> Iterator[Beam]:
        network = self.network_
        with nn.no_gradient():
            h, summary = network.encode(source)

        @nn.no_gradient()
        def step(last: Ints, state: Array) -> tuple[Array, Array]:
            paths = state.reshape(last.size, 2, -1).swapaxes(0, 1)  # as one long batch
            s, after = network.decode(last.reshape(1, -1), paths)
            o = network.combine(s.reshape(*last.shape, -1), h, summary)
            log_p = nn.log_softmax(network.scores(o)).value
            log_p[..., UNKNOWN_ID] = -np.inf
            return log_p, after.value.swapaxes(0, 1).reshape(state.shape)

        return beam_search(
            step,
            np.stack([summary.value, summary.value], axis=1),
            start=self.target_vocabulary_.start_id,
            end=END_ID,
            width=width,
            max_length=2 * len(source) + 5,
        )

    def _sources(self, sources: Sentences) -> list[Ints]:
        check_trained(self, "network_")
        known = self.source_vocabulary_
        return [ids[1:-1] for ids in known.encode(as_sources(sources, known))]

    def _numbered(self, sources: Sentences, targets: Sentences) -> tuple[list[Ints], list[Ints]]:
        """The sources' words as numbers, and the targets' between ``<s>`` and ``</s>``."""
        bare = [ids[1:-1] for ids in self.source_vocabulary_.encode(sources)]
        return bare, list(self.target_vocabulary_.encode(targets))

    def _build(
        self, source: Vocabulary, target: Vocabulary, rng: np.random.Generator
    ) -> EncoderDecoder:
        vars(self).pop("history_", None)
        self.source_vocabulary_, self.target_vocabulary_, self.training_ = source, target, {}
        self.network_ = EncoderDecoder(
            len(source), len(target), self.size, self.attention, self.dropout, rng
        )
        return self.network_

    def _record(self) -> Record:
        check_trained(self, "network_")
        return {
            "options": options_of(self),
            "source": self.source_vocabulary_.to_record(),
            "target": self.target_vocabulary_.to_record(),
            "training": self.training_,
            "history": vars(self.history_) if hasattr(self, "history_") else None,
        } | {name: parameter.value for name, parameter in self.network_.parameters().items()}

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        model = cls(**record["options"])
        known = Vocabulary(record["source"]), Vocabulary(record["target"])
        restore(model._build(*known, generator(model.seed)), record)
        model.training_ = dict(record["training"])
        if record["history"] is not None:
            model.history_ = nn.History(**record["history"])
        return model


def _groups(lengths: Ints, costs: Ints, most: int, order: Ints | None = None) -> list[Ints]:
    """Rows whose sources have one length, and so need no padding, costing about ``most`` in all."""
    order = np.arange(len(lengths)) if order is None else order
    order = order[np.argsort(costs[order], kind="stable")]
    alike = (order[lengths[order] == length] for length in np.unique(lengths))
    return [
        group
        for rows in alike
        for group in np.array_split(rows, np.clip(round(costs[rows].sum() / most), 1, len(rows)))
    ]


def _batches(
    sources: list[Ints], targets: list[Ints], size: int, rng: np.random.Generator | None
) -> list[_Batch]:
    """Every pair once, about ``size`` target tokens to a batch; shuffled if there is an ``rng``."""
    lengths, n_predicted = np.array(
        [[len(s), len(t) - 1] for s, t in zip(sources, targets, strict=True)]
    ).T
    order = None if rng is None else rng.permutation(len(sources))
    batches = []
    for rows in _groups(lengths, n_predicted, size, order):
        real = np.arange(n_predicted[rows].max()) < n_predicted[rows, None]
        written = np.zeros(real.shape, np.int64)
        written[real] = np.concatenate([targets[row][:-1] for row in rows])
        y = np.concatenate([targets[row][1:] for row in rows])
        source = np.stack([sources[row] for row in rows], axis=1)
        batches.append(_Batch(rows, source, written.T, real, y))
    return batches if rng is None else [batches[i] for i in rng.permutation(len(batches))]


def _as_validation(validation: Any) -> tuple[list[list[str]], list[list[str]]]:
    if validation is None:
        return [], []
    if not isinstance(validation, tuple | list) or len(validation) != 2:
        raise TypeError(f"validation must be (sources, targets), but got {brief(validation)}.")
    return as_pairs(*validation)
