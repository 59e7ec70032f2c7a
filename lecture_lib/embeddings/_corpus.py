"""Running text as word numbers, and the pairs of words that stand near each other in it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np

from lecture_lib._checks import Bools, Ints
from lecture_lib.lm.vocabulary import Sentences, as_sentences
from lecture_lib.text.numbering import UNSEEN, frequent_words, number_words
from lecture_lib.text.tokens import as_tokens


@dataclass(frozen=True, eq=False)
class Corpus:
    """``words``, commonest first, and for each token its word's number and its sentence's."""

    words: tuple[str, ...]
    ids: Ints
    sentence: Ints

    @classmethod
    def of(cls, sentences: Sentences, min_count: int) -> Self:
        """Rare words are taken out before any window is laid down, as word2vec does."""
        listed = as_sentences(sentences)
        if set(map(type, chain.from_iterable(listed))) != {str}:
            as_tokens(chain.from_iterable(listed), "sentences")
        counts = frequent_words(listed, min_count)
        words = tuple(sorted(counts, key=lambda word: -counts[word]))
        ids, starts, _ = number_words(listed, number_words([words]).numbers)
        sentence = np.repeat(np.arange(len(listed)), np.diff(starts))
        corpus = cls(words, ids, sentence).keeping(ids != UNSEEN)
        if len(words) < 2 or np.diff(corpus.sentence).all():
            raise ValueError(
                f"Too few words reach min_count={min_count}: at least two must, and some sentence "
                "must keep two tokens. Pass more text, or lower min_count."
            )
        return corpus

    def keeping(self, tokens: Bools) -> Self:
        """The same text with only the marked tokens."""
        return type(self)(self.words, self.ids[tokens], self.sentence[tokens])

    def pairs(self, window: int) -> Iterator[tuple[Ints, Ints]]:
        """For each distance from 1 to ``window``, the left and right words that far apart.

        >>> corpus = Corpus.of([["a", "b", "c"], ["d"]], 1)
        >>> [(left.tolist(), right.tolist()) for left, right in corpus.pairs(5)]
        [([0, 1], [1, 2]), ([0], [2])]
        """
        for distance in range(1, window + 1):
            together = self.sentence[:-distance] == self.sentence[distance:]
            if not together.any():
                return
            yield self.ids[:-distance][together], self.ids[distance:][together]
