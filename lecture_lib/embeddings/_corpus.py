"""Running text as word numbers, and the pairs of words that stand near each other in it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Self

import numpy as np

from lecture_lib._checks import Bools, Ints, check_count
from lecture_lib.lm.vocabulary import Sentences, as_sentences, as_tokens


@dataclass(frozen=True, eq=False)
class Corpus:
    """``words``, commonest first, and for each token its word's number and its sentence's."""

    words: tuple[str, ...]
    ids: Ints
    sentence: Ints

    @classmethod
    def of(cls, sentences: Sentences, min_count: int) -> Self:
        """Rare words are taken out before any window is laid down, as word2vec does."""
        check_count(min_count, "min_count")
        listed = as_sentences(sentences)
        tokens = list(chain.from_iterable(listed))
        if set(map(type, tokens)) != {str}:
            as_tokens(tokens, "sentences")
        counts = Counter(tokens)
        kept = (word for word, count in counts.items() if count >= min_count)
        words = tuple(sorted(kept, key=lambda word: (-counts[word], word)))
        number = {word: i for i, word in enumerate(words)}
        ids = np.fromiter(map(number.get, tokens, repeat(-1)), np.int64, len(tokens))
        sentence = np.repeat(np.arange(len(listed)), list(map(len, listed)))
        corpus = cls(words, ids, sentence).keeping(ids >= 0)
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
