"""The tokens that a language model knows, and sentences as arrays of their numbers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self, TypeAlias

import numpy as np

from lecture_lib._checks import Bools, Ints, brief
from lecture_lib.text.numbering import frequent_words, number_words
from lecture_lib.text.tokens import as_tokens as as_strings

UNKNOWN, END, START = "<unk>", "</s>", "<s>"
UNKNOWN_ID, END_ID = 0, 1

Sentences: TypeAlias = Iterable[Sequence[str]]


@dataclass(frozen=True, eq=False)
class Encoded:
    """Sentences end to end as numbers, each between its ``<s>`` and its ``</s>``.

    Sentence i is ``ids[starts[i]:starts[i + 1]]``, and iterating yields those slices.
    """

    ids: Ints
    starts: Ints

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __iter__(self) -> Iterator[Ints]:
        return (self.ids[start:end] for start, end in pairwise(self.starts.tolist()))

    @property
    def predicted(self) -> Bools:
        """Which of ``ids`` a model must predict: all but each ``<s>``."""
        mask = np.ones(len(self.ids), dtype=bool)
        mask[self.starts[:-1]] = False
        return mask

    @property
    def n_predicted(self) -> Ints:
        """How many tokens are predicted in each sentence: its words and ``</s>``."""
        return np.diff(self.starts) - 1

    @property
    def n_before(self) -> Ints:
        """For each predicted token, how many come before it in its sentence, ``<s>`` included."""
        return np.flatnonzero(self.predicted) - np.repeat(self.starts[:-1], self.n_predicted)


class Vocabulary:
    """Everything a model can predict: ``<unk>`` (number 0), ``</s>`` (1), then the given words.

    ``<s>`` is never predicted, so it is not in ``words`` or the length. Its number, ``start_id``,
    comes after all the others. A word is any string, so single characters will do.

    >>> vocabulary = Vocabulary(["owls", "hunt"])
    >>> vocabulary.words
    ('<unk>', '</s>', 'owls', 'hunt')
    >>> vocabulary.encode([["owls", "nap"]]).ids.tolist()
    [4, 2, 0, 1]
    """

    def __init__(self, words: Iterable[str]) -> None:
        if isinstance(words, Set | Mapping):
            words = sorted(words) if isinstance(words, Set) else list(words)
        listed = map(str, as_strings(words, "vocabulary"))
        self.words = tuple(dict.fromkeys([UNKNOWN, END, *(w for w in listed if w != START)]))
        self.start_id = len(self.words)
        self._ids = {word: number for number, word in enumerate([*self.words, START])}

    @classmethod
    def from_sentences(cls, sentences: Sentences, *, min_count: int = 1) -> Self:
        """Every token seen at least ``min_count`` times, in sorted order."""
        sentences = as_sentences(sentences)
        try:
            return cls(frequent_words(sentences, min_count))
        except TypeError:
            _check_each(sentences)
            raise

    def to_record(self) -> list[str]:
        """What to store; ``Vocabulary(stored)`` gives the same words the same numbers."""
        return list(self.words[2:])

    def id(self, word: str) -> int:
        """The word's number, or that of ``<unk>``."""
        return self._ids.get(word, UNKNOWN_ID)

    def encode(self, sentences: Sentences) -> Encoded:
        """Number the tokens, adding ``<s>`` and ``</s>`` to each sentence."""
        sentences = as_sentences(sentences)
        try:
            ids, starts, _ = number_words(sentences, self._ids)
            # Only a token that is not an ordinary known word can be at fault.
            odd = np.flatnonzero((ids <= END_ID) | (ids == self.start_id))
            rows = np.searchsorted(starts, odd, side="right") - 1
            places = zip(rows.tolist(), (odd - starts[rows]).tolist(), strict=True)
            as_tokens([sentences[row][column] for row, column in places], "sentences")
        except (TypeError, ValueError):
            _check_each(sentences)
            raise
        edges, marks = starts.repeat(2)[1:-1], np.tile([self.start_id, END_ID], len(sentences))
        ids = np.insert(np.maximum(ids, UNKNOWN_ID), edges, marks)
        return Encoded(ids, starts + 2 * np.arange(len(starts)))

    def encode_history(self, context: Iterable[str], name: str = "context") -> Ints:
        """``<s>`` and the numbers of a sentence's first words."""
        return np.array([self.start_id, *map(self.id, as_tokens(context, name))], dtype=np.int64)

    def decode(self, ids: Iterable[int]) -> list[str]:
        """The tokens with these numbers."""
        return [START if number == self.start_id else self.words[number] for number in ids]

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self._ids and word != START

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vocabulary) and self.words == other.words

    def __hash__(self) -> int:
        return hash(self.words)

    def __repr__(self) -> str:
        return f"Vocabulary({len(self) - 2:,} words, {UNKNOWN} and {END})"


def choose_vocabulary(given: Iterable[str] | None, sentences: Sentences) -> Vocabulary:
    """A model's ``vocabulary=`` option; without one, every token of its training sentences."""
    if given is None:
        return Vocabulary.from_sentences(sentences)
    return given if isinstance(given, Vocabulary) else Vocabulary(given)


def as_sentences(sentences: Any, name: str = "sentences") -> list[Sequence[str]]:
    """A non-empty list of token lists. The tokens themselves are checked as they are encoded."""
    if (
        isinstance(sentences, str | bytes | Mapping)
        or not isinstance(sentences, Iterable)
        or hasattr(sentences, "columns")
    ):
        raise TypeError(
            f"{name} must be a list of token lists, such as [['to', 'be']], "
            f"but got {brief(sentences)}."
        )
    listed = [
        sentence if type(sentence) is list else as_strings(sentence, f"Item {row} of {name}")
        for row, sentence in enumerate(sentences)
    ]
    if not listed:
        raise ValueError(f"{name} is empty. Pass at least one list of tokens.")
    return list(listed)


def as_tokens(tokens: Any, name: str) -> list[str]:
    """One list of tokens, perhaps empty, with no sentence boundary symbol in it."""
    listed = as_strings(tokens, name)
    if START in listed or END in listed:
        raise ValueError(
            f"{name} holds the reserved token {START if START in listed else END}. Leave it out: "
            f"{START} and {END} are added for you."
        )
    return listed


def _check_each(sentences: Sentences) -> None:
    """Name the sentence that holds a bad token."""
    for row, sentence in enumerate(sentences):
        as_tokens(sentence, f"sentence {row}")
