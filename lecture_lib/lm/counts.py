"""N-grams and their counts, in sorted integer arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecture_lib._checks import Bools, Floats, Ints
from lecture_lib.lm.vocabulary import Encoded

ABSENT = -1


@dataclass(frozen=True, eq=False)
class NGramIndex:
    """Gives each known n-gram a row among the n-grams of its length.

    ``keys[n]`` is sorted, and holds (row of the first n − 1 words) × ``base`` + (last word). A key
    is built from a row and not from all n words, so no order can overflow it, and the words that
    follow one context sit side by side. ``keys[0]`` is the empty n-gram; ``keys[1]`` has every
    word, so a word's row is its number.
    """

    keys: list[Ints]

    @property
    def order(self) -> int:
        return len(self.keys) - 1

    @property
    def base(self) -> int:
        return len(self.keys[1])

    def extend(self, n: int, contexts: Ints, words: Ints) -> Ints:
        """The row of each n-gram made of a context's row and one more word, or ``ABSENT``."""
        keys, wanted = self.keys[n], contexts * self.base + words
        if len(keys) == 0:
            return np.full(len(wanted), ABSENT)
        rows = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
        return np.where(keys[rows] == wanted, rows, ABSENT)

    def row(self, ngram: Sequence[int]) -> int:
        """The row of one n-gram, or ``ABSENT``."""
        row = 0
        for keys, word in zip(self.keys[1:], ngram, strict=False):
            key = row * self.base + word
            row = int(keys.searchsorted(key))
            if row == len(keys) or keys[row] != key:
                return ABSENT
        return row

    def followers(self, n: int, context: int) -> tuple[slice, Ints]:
        """The rows and last words of the n-grams that begin with one context."""
        first, last = self.keys[n].searchsorted([context * self.base, (context + 1) * self.base])
        return slice(first, last), self.keys[n][first:last] - context * self.base

    def walk(self, sentences: Encoded) -> Iterator[tuple[int, Ints, Ints]]:
        """For n = 1, 2, …: the rows of each predicted token's context, and of its n-gram."""
        targets = np.flatnonzero(sentences.predicted)
        words, ending_here = sentences.ids[targets], sentences.ids
        yield 1, np.zeros_like(words), words
        for n in range(2, self.order + 1):
            contexts = ending_here[targets - 1]
            ending_here = np.full(len(sentences.ids), ABSENT)
            ending_here[targets] = self.extend(n, contexts, words)
            yield n, contexts, ending_here[targets]

    def spelled_out(self, n: int) -> Ints:
        """Every n-gram as a row of n word numbers."""
        rows, columns = np.arange(len(self.keys[n])), []
        for keys in self.keys[n:0:-1]:
            rows, words = np.divmod(keys[rows], self.base)
            columns.append(words)
        return np.column_stack(columns[::-1])


@dataclass(frozen=True, eq=False)
class Level:
    """The n-grams (v, w) of one length as a smoother sees them: w is the last word, v the rest."""

    n: int
    V: int  # the size of the vocabulary
    counts: Ints  # c(v, w), for each n-gram
    contexts: Ints  # the row of its v
    from_start: Bools  # does its v begin with <s>?
    longest: Bools  # does it use all the context that there is, so that none backs off to it?
    endings: Ints  # for each different (n + 1)-gram, the row of the n-gram that it ends in

    def total(self, values: NDArray[Any]) -> Floats:
        """For each n-gram, the sum of ``values`` over all that share its context."""
        return np.bincount(self.contexts, weights=values).astype(np.float64)[self.contexts]


@dataclass(frozen=True, eq=False)
class NGramCounts(NGramIndex):
    """How often each n-gram occurs, and the row of what is left without its first word."""

    counts: list[Ints]
    suffixes: list[Ints]

    def up_to(self, order: int) -> "NGramCounts":
        """The counts that a lower order would have given."""
        return NGramCounts(*(part[: order + 1] for part in (self.keys, self.counts, self.suffixes)))

    def levels(self) -> Iterator[Level]:
        """The unigrams, the bigrams, and so on."""
        V, begins_with_start = self.base - 1, np.array([False])
        for n, endings in enumerate([*self.suffixes[2:], np.array([], dtype=np.int64)], start=1):
            contexts = self.keys[n] // self.base
            from_start = begins_with_start[contexts]
            longest = from_start | (n == self.order)
            yield Level(n, V, self.counts[n], contexts, from_start, longest, endings)
            begins_with_start = self.keys[1] == V if n == 1 else from_start


def count_ngrams(sentences: Encoded, order: int, n_words: int) -> NGramCounts:
    """Count every n-gram up to ``order``. None crosses a sentence, and none ends with ``<s>``.

    The counts are those of a ``Counter`` over each sentence's ``text.ngrams``, found by sorting.

    >>> from lecture_lib.lm import Vocabulary
    >>> counted = count_ngrams(Vocabulary(["la"]).encode([["la", "la", "la"]]), 2, n_words=3)
    >>> counted.spelled_out(2).tolist(), counted.counts[2].tolist()
    ([[2, 1], [2, 2], [3, 2]], [1, 2, 1])
    """
    ids, predicted, base = sentences.ids, sentences.predicted, n_words + 1
    empty = np.zeros(1, dtype=np.int64)
    keys, suffixes = [empty, np.arange(base)], [empty, np.zeros(base, dtype=np.int64)]
    counts = [empty + predicted.sum(), np.bincount(ids[predicted], minlength=base)]
    rows = ids  # of the n-gram that ends at each position
    for _ in range(2, order + 1):
        ends = np.flatnonzero(predicted[1:] & (rows[:-1] != ABSENT)) + 1
        found, which, times = tally(rows[ends - 1] * base + ids[ends])
        suffix = np.empty_like(found)
        suffix[which] = rows[ends]
        rows = np.full(len(ids), ABSENT)
        rows[ends] = which
        keys.append(found)
        counts.append(times)
        suffixes.append(suffix)
    return NGramCounts(keys, counts, suffixes)


def tally(keys: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct keys in order, each key's place among them, and how often each occurs.

    This is ``np.unique`` for keys from 0 up, but it sorts numbers that carry their position in
    their low bits. That takes a quarter off the time to fit a trigram model to Shakespeare.

    >>> [part.tolist() for part in tally(np.array([7, 3, 7]))]
    [[3, 7], [1, 0, 1], [1, 2]]
    """
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        return np.unique(keys, return_inverse=True, return_counts=True)
    packed = np.sort((keys << bits) | np.arange(len(keys)))
    ordered, which = packed >> bits, np.empty_like(keys)
    is_new = np.diff(ordered, prepend=-1) != 0
    which[packed & (2**bits - 1)] = np.cumsum(is_new) - 1
    firsts = np.flatnonzero(is_new)
    return ordered[firsts], which, np.diff(firsts, append=len(keys))


def look_up(values: Floats, rows: Ints, otherwise: Floats | float) -> Floats:
    """``values[rows]``, with ``otherwise`` wherever a row is ``ABSENT``."""
    found = values[rows] if len(values) else 0.0
    return np.where(rows == ABSENT, otherwise, found)
