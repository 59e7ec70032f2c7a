"""Which stretches of a generated sentence come word for word from the training text?"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain

import numpy as np

from lecture_lib._checks import brief, check_count
from lecture_lib.lm.vocabulary import Sentences, Vocabulary, as_sentences, as_tokens

__all__ = ["CopiedSpan", "CopyFinder"]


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
        ends = [start + self._match(ids[start:])[0] for start in range(len(ids))]
        spans = []
        while ids:
            start = max(range(len(ids)), key=lambda i: ends[i] - i)
            end = ends[start]
            if end - start < min_length:
                break
            position = self._match(ids[start:end])[1]
            source = self._names[self._source_ends.searchsorted(position, side="right")]
            spans.append(CopiedSpan(start, end, source))
            ends[:end] = [min(other, start) for other in ends[:end]]
        return sorted(spans, key=lambda span: span.start)

    def _match(self, ids: list[int]) -> tuple[int, int]:
        """The length of the longest beginning of ``ids`` in the sources, and where it first is."""
        places = self._positions[self._first[ids[0]] : self._first[ids[0] + 1]]
        length = first = 0
        while len(places):
            length, first = length + 1, int(places[0])
            if length == len(ids):
                break
            places = places[self._ids[places + length] == ids[length]]
        return length, first
