"""Which stretches of a generated sentence come word for word from the training text?"""

import heapq
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain

import numpy as np

from lecture_lib._checks import Ints, brief, check_count
from lecture_lib.lm.vocabulary import Sentences, Vocabulary, as_sentences, as_tokens


@dataclass(frozen=True)
class CopiedSpan:
    """``tokens[start:end]`` occurs inside one sentence of ``source``."""

    start: int
    end: int
    source: str

    def __len__(self) -> int:
        return self.end - self.start


class CopyFinder:
    """An index of named sources, each a list of sentences.

    >>> finder = CopyFinder({"Hamlet": [["to", "be", "or", "not"]], "Lear": [["not", "so"]]})
    >>> finder.spans(["and", "be", "or", "not", "so"], min_length=2)
    [CopiedSpan(start=1, end=4, source='Hamlet')]
    """

    def __init__(self, sources: Mapping[str, Sentences]) -> None:
        if not isinstance(sources, Mapping):
            raise TypeError(f"sources must be a dict of name: sentences, but got {brief(sources)}.")
        texts = [as_sentences(text, f"source {name!r}") for name, text in sources.items()]
        sentences = as_sentences(chain.from_iterable(texts), "sources")
        self._names = list(sources)
        self._vocabulary = Vocabulary.from_sentences(sentences)
        encoded = self._vocabulary.encode(sentences)
        self._ids = encoded.ids
        self._source_ends = encoded.starts[np.cumsum([len(text) for text in texts])]
        # Where word w occurs: _positions[_first[w]:_first[w + 1]].
        self._positions = np.argsort(self._ids, kind="stable")
        self._first = np.concatenate([[0], np.cumsum(np.bincount(self._ids))])

    def spans(self, tokens: Iterable[str], *, min_length: int = 6) -> list[CopiedSpan]:
        """Copied runs of at least ``min_length`` tokens, in reading order.

        Where two overlap, the longer is kept whole and the other is cut back. A run that several
        sources hold is credited to the first of them.
        """
        check_count(min_length, "min_length")
        ids = [self._vocabulary.id(token) for token in as_tokens(tokens, "tokens")]
        lengths = self._longest_matches(ids)
        # Longest first. A run that meets one already kept is cut back, and waits its turn again.
        waiting = [(-length, start) for start, length in enumerate(lengths) if length >= min_length]
        heapq.heapify(waiting)
        spans, taken = [], bytearray(len(ids))
        while waiting:
            negative_length, start = heapq.heappop(waiting)
            end = start - negative_length
            if (blocked := taken.find(1, start, end)) < 0:
                taken[start:end] = bytes([1]) * (end - start)
                spans.append(CopiedSpan(start, end, self._source_of(ids[start:end])))
            elif blocked - start >= min_length:
                heapq.heappush(waiting, (start - blocked, start))
        return sorted(spans, key=lambda span: span.start)

    def _places(self, word: int) -> Ints:
        return self._positions[self._first[word] : self._first[word + 1]]

    def _longest_matches(self, ids: list[int]) -> list[int]:
        """How far the sources match from each token on: one more than from the token after."""
        longest, later, runs = [], np.array([-1]), np.array([0])
        for word in reversed(ids):
            places = self._places(word)
            after = later.searchsorted(places + 1).clip(max=len(later) - 1)
            runs = 1 + np.where(later[after] == places + 1, runs[after], 0)
            longest.append(int(runs.max(initial=0)))
            later, runs = (places, runs) if len(places) else (np.array([-1]), np.array([0]))
        return longest[::-1]

    def _source_of(self, run: list[int]) -> str:
        """The first source that holds this run."""
        places = self._places(run[0])
        for offset, word in enumerate(run):
            places = places[self._ids[places + offset] == word]
        return self._names[int(self._source_ends.searchsorted(places[0], side="right"))]
