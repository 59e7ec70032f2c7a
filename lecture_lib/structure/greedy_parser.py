"""What the parsers share: what they see of a state, training on the oracle, and greedy parsing.

Only the function from what is seen to the three moves' scores differs between them.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from lecture_lib import nn
from lecture_lib._checks import (
    Array,
    Floats,
    Ints,
    as_list,
    brief,
    check_count,
    check_same_length,
    generator,
)
from lecture_lib._saving import SaveableNetwork, options_of
from lecture_lib._storage import Record
from lecture_lib.nn.layer import restore
from lecture_lib.optim import Adam, Step, minibatches
from lecture_lib.structure.arc_standard import MOVES, ParserState, oracle
from lecture_lib.text.cleaning import clean
from lecture_lib.text.numbering import frequent_words
from lecture_lib.text.tokens import as_tokens

Rows: TypeAlias = Iterable[Sequence[str]]

SLOTS = ("s3", "s2.left", "s2", "s2.right", "s1.left", "s1", "s1.right", "b1", "b2", "b3")
EMPTY = -1
MOST_WORDS = 500
_ROOT_ID, _EMPTY_ID, UNKNOWN_ID, _FIRST_ID = range(4)
_SCORING_BATCH = 2048


def slots(state: ParserState) -> tuple[int, ...]:
    """The words in view: three of the stack, three of the buffer, and four outermost dependents.

    >>> slots(ParserState.start(4).after("shift").after("shift").after("left"))
    (-1, -1, 0, -1, 1, 2, -1, 3, 4, -1)
    """
    s3, s2, s1 = (EMPTY, EMPTY, *state.stack)[-3:]
    b1, b2, b3 = (*state.buffer[:3], EMPTY, EMPTY, EMPTY)[:3]
    return s3, *_between_dependents(state, s2), *_between_dependents(state, s1), b1, b2, b3


def _between_dependents(state: ParserState, word: int) -> tuple[int, int, int]:
    if word == EMPTY or not (found := state.dependents[word]):
        return EMPTY, word, EMPTY
    return found[0] if found[0] < word else EMPTY, word, found[-1] if found[-1] > word else EMPTY


class Decision(NamedTuple):
    """A state, the probability there of each of ``MOVES``, and the move that was made."""

    state: ParserState
    probabilities: Floats
    move: str


class _Examples(NamedTuple):
    seen: Ints  # state × slot × (word, tag)
    barred: Array  # −∞ for each move that is not allowed, and otherwise 0
    moves: Ints


class GreedyParser(SaveableNetwork, ABC):
    """A parser that makes the allowed move with the best score, and never goes back.

    Attributes:
        words_, tags_: the number of each that it knows. Words are in lower case, and one that was
            seen only once in training is unknown.
        network_: the ``nn.Layer``, whose parameters are named as in the formula.
        history_: the losses of the last ``fit``.
        training_: the options given to ``fit``, and the ``cpu_seconds`` that it took.
    """

    _LEARNING_RATE: float
    network_: Any
    seed: int

    @abstractmethod
    def _network(self, rng: np.random.Generator) -> nn.Layer:
        """A new network, from `_inputs` to a score for each move."""

    def _prepare(self, seen: Ints) -> None:
        """Learn from the training states whatever is needed to make the network."""

    def _inputs(self, seen: Ints) -> Ints:
        return seen

    def fit(
        self,
        sentences: Rows,
        tags: Rows,
        heads: Iterable[Sequence[int]],
        *,
        validation: tuple[Rows, Rows, Iterable[Sequence[int]]] | None = None,
        epochs: int = 4,
        batch_size: int = 256,
        learning_rate: float | None = None,
        weight_decay: float = 0.1,
        on_step: Callable[[Step], object] | None = None,
    ) -> Self:
        """Learn the oracle's moves from new weights, with AdamW slowing over the second half.

        An error leaves the model as it was. Stop ends the cell, and leaves the weights so far.

        Args:
            sentences, tags, heads: for each sentence, a list with an entry for each word.
            validation: the same three, held out. The epoch with the least loss on them is kept.
            batch_size: how many moves are predicted in each step.
            learning_rate: by default, one that suits the kind of parser.
        """
        check_count(batch_size, "batch_size")
        rate = self._LEARNING_RATE if learning_rate is None else learning_rate
        started, rng = time.process_time(), generator(self.seed)
        words, tags = as_tagged(sentences, tags)
        if validation is not None and not (
            isinstance(validation, tuple | list) and len(validation) == 3
        ):
            raise TypeError(
                f"validation must be (sentences, tags, heads), not {brief(validation)}."
            )

        def loss(rows: Ints) -> nn.Tensor:
            z = self.network_(inputs[rows]) + train.barred[rows]
            return nn.cross_entropy(z, train.moves[rows])

        before = vars(self).copy()
        try:
            self.words_ = _numbered(frequent_words(map(_lowered, words), 2))
            self.tags_ = _numbered(frequent_words(tags, 1))
            train = self._examples(words, tags, heads)
            held_out = None if validation is None else self._examples(*validation)
            self._prepare(train.seen)
            inputs = self._inputs(train.seen)
            self.network_, self.training_ = self._network(rng), dict[str, Any]()
            self.history_ = nn.History([], [])
            self.history_ = nn.train(
                self.network_,
                loss,
                lambda: minibatches(len(inputs), batch_size, seed=rng),
                optimizer=Adam(rate, weight_decay=weight_decay),
                epochs=epochs,
                cooldown=0.5,
                validate=None if held_out is None else lambda: self._loss(held_out),
                on_step=on_step,
            )
        except BaseException as error:
            begun = vars(self).get("network_") is not before.get("network_")
            if not (isinstance(error, KeyboardInterrupt) and begun):
                self.__dict__ = before
            raise
        self.training_ = {
            "epochs": epochs,
            "batch_size": batch_size,
            "learning_rate": rate,
            "weight_decay": weight_decay,
            "cpu_seconds": round(time.process_time() - started, 1),
        }
        return self

    def predict(self, sentences: Rows, tags: Rows) -> list[list[int]]:
        """Each word's head, in each sentence. The result is always a tree with no crossing arcs."""
        ids = self._ids(sentences, tags)
        states = [ParserState.start(len(one) - 2) for one in ids]
        going = list(range(len(states)))  # in step, so that the network scores them together
        while going:
            seen = np.array([ids[n].take(slots(states[n]), axis=0) for n in going])
            z = self._scores(seen) + _barred(states[n] for n in going)
            for n, best in zip(going, z.argmax(axis=1).tolist(), strict=True):
                states[n] = states[n].after(MOVES[best])
            going = [n for n in going if states[n].allowed()]
        return [state.heads for state in states]

    def explain(self, words: Sequence[str], tags: Sequence[str]) -> list[Decision]:
        """Every decision in the parse of one sentence, in order."""
        (ids,) = self._ids([words], [tags])
        state, decisions = ParserState.start(len(ids) - 2), []
        while state.allowed():
            z = self._scores(ids.take([slots(state)], axis=0)) + _barred([state])
            P = nn.softmax(z[0].astype(np.float64)).value
            decisions.append(Decision(state, P, MOVES[z.argmax()]))
            state = state.after(decisions[-1].move)
        return decisions

    def seen(self, state: ParserState, words: Sequence[str], tags: Sequence[str]) -> Ints:
        """A row for each of ``SLOTS``: the number of the word that is there, and of its tag."""
        (ids,) = self._ids([words], [tags])
        check_same_length(words=ids[2:], state=state.heads)
        return ids.take(slots(state), axis=0)

    @property
    def n_parameters(self) -> int:
        """How many numbers the model has learned."""
        self._check_trained()
        return sum(parameter.value.size for parameter in self.network_.parameters().values())

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={brief(value)}" for name, value in options_of(self).items())
        return f"{type(self).__name__}({options})"

    @nn.no_gradient()
    def _scores(self, seen: Ints) -> Array:
        parts = np.array_split(seen, -(-len(seen) // _SCORING_BATCH))
        return np.vstack([self.network_(self._inputs(part)).value for part in parts])

    def _loss(self, examples: _Examples) -> nn.Tensor:
        return nn.cross_entropy(self._scores(examples.seen) + examples.barred, examples.moves)

    def _ids(self, sentences: Rows, tags: Rows) -> list[Ints]:
        self._check_trained()
        return self._encoded(sentences, tags)

    def _encoded(self, sentences: Rows, tags: Rows) -> list[Ints]:
        """A row for ROOT, for each word, and last for an empty slot, which is at −1."""
        words, tags = as_tagged(sentences, tags)
        new = [tag for row in tags for tag in row if tag not in self.tags_]
        if len(new) > sum(map(len, tags)) / 2:
            raise ValueError(
                f"Most of these tags were never seen in training, such as {brief(new[0])}. Tag "
                f"the words as the training set was: {brief(list(self.tags_))}."
            )
        return [
            np.column_stack([_looked_up(_lowered(one), self.words_), _looked_up(row, self.tags_)])
            for one, row in zip(words, tags, strict=True)
        ]

    def _examples(self, sentences: Rows, tags: Rows, heads: Any) -> _Examples:
        """Every state on the oracle's way to each tree."""
        ids, trees = self._encoded(sentences, tags), as_list(heads, "heads", of="lists of heads")
        check_same_length(sentences=ids, heads=trees)
        seen, barred, answers = [], [], list[int]()
        for n, (one, tree) in enumerate(zip(ids, trees, strict=True)):
            try:
                moves = oracle(tree)
                check_same_length(words=one[2:], heads=moves[::2])
            except (TypeError, ValueError) as error:
                raise type(error)(f"In sentence {n}: {error}") from None
            states = [ParserState.start(len(one) - 2)]
            for move in moves[:-1]:
                states.append(states[-1].after(move))
            seen.append(one.take([*map(slots, states)], axis=0))
            barred.append(_barred(states))
            answers += map(MOVES.index, moves)
        return _Examples(np.vstack(seen), np.vstack(barred), np.array(answers))

    def _check_trained(self) -> None:
        if not hasattr(self, "network_"):
            name = type(self).__name__
            raise ValueError(f"This {name} is not trained. Call fit(sentences, tags, heads) first.")

    def _record(self) -> Record:
        self._check_trained()
        return {
            "options": options_of(self),
            "words": list(self.words_),
            "tags": list(self.tags_),
            "training": self.training_,
            "history": vars(self.history_),
        } | {name: parameter.value for name, parameter in self.network_.parameters().items()}

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        model = cls(**record["options"])
        model._restore(record)
        return model

    def _restore(self, record: Record) -> None:
        self.words_, self.tags_ = _numbered(record["words"]), _numbered(record["tags"])
        self.training_, self.history_ = dict(record["training"]), nn.History(**record["history"])
        self.network_ = self._network(generator(self.seed))
        restore(self.network_, record)

    def _sizes(self) -> tuple[int, int]:
        """How many numbers a word can have, and how many a tag can."""
        return _FIRST_ID + len(self.words_), _FIRST_ID + len(self.tags_)


def _barred(states: Iterable[ParserState]) -> Array:
    rows = (state.allowed() for state in states)
    return np.array([[0 if move in row else -np.inf for move in MOVES] for row in rows], np.float32)


def _lowered(words: Sequence[str]) -> list[str]:
    return [clean(word, lower=True) for word in words]


def _numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names, _FIRST_ID)}


def _looked_up(names: Sequence[str], numbers: dict[str, int]) -> list[int]:
    return [_ROOT_ID, *(numbers.get(name, UNKNOWN_ID) for name in names), _EMPTY_ID]


def as_tagged(sentences: Any, tags: Any) -> tuple[list[list[str]], list[list[str]]]:
    """One or more sentences, none empty or too long, each with a tag for every word."""
    words = [as_tokens(one) for one in as_list(sentences, "sentences", of="token lists")]
    rows = [as_tokens(row, "A list of tags") for row in as_list(tags, "tags", of="lists of tags")]
    if not words:
        raise ValueError("sentences is empty. Pass at least one.")
    check_same_length(sentences=words, tags=rows)
    for n, (one, row) in enumerate(zip(words, rows, strict=True)):
        if not 0 < len(one) <= MOST_WORDS:
            cure = "Split it into sentences." if one else "Leave it out."
            raise ValueError(
                f"Sentence {n} has {len(one):,} words, and a parser takes 1 to {MOST_WORDS}. {cure}"
            )
        check_same_length(**{f"sentence {n}": one, "its list of tags": row})
    return words, rows
