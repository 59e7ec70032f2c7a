"""Byte-pair encoding (Sennrich et al., 2016), over the bytes of UTF-8 as in GPT-2."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Self, TypeAlias

import numpy as np
import regex

from lecture_lib._checks import as_texts, brief, check_count
from lecture_lib._formulas import formula
from lecture_lib._saving import Saveable
from lecture_lib._storage import Record

Pair: TypeAlias = tuple[bytes, bytes]

# No piece crosses the edge of a word, and a word includes the space before it.
_WORD = regex.compile(r"'(?:[stmd]|re|ve|ll)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+")
# The visible ones come first, so that GPT-2's merges give GPT-2's numbers.
_BYTES = [bytes([n]) for n in sorted(range(256), key=lambda n: n == 32 or not chr(n).isprintable())]


def merge(pieces: list[bytes], pair: Pair) -> list[bytes]:
    """Join each occurrence of the pair, from the left.

    >>> merge([b"a", b"a", b"a"], (b"a", b"a"))
    [b'aa', b'a']
    """
    merged: list[bytes] = []
    for piece in pieces:
        if merged and (merged[-1], piece) == pair:
            merged[-1] += piece
        else:
            merged.append(piece)
    return merged


def commonest_pairs(words: Mapping[str, int]) -> Iterator[Pair]:
    """Merge the commonest pair of neighbours, again and again. Of equals, the first in order."""
    spelt = {word: single_bytes(word) for word in words}
    counts, holders = Counter[Pair](), defaultdict[Pair, set[str]](set)

    def count(word: str, times: int) -> None:
        for pair in pairwise(spelt[word]):
            counts[pair] += times
            holders[pair].add(word)

    for word, times in words.items():
        count(word, times)
    while most := max(counts.values(), default=0):
        best = min(pair for pair, times in counts.items() if times == most)
        yield best
        for word in list(holders[best]):  # counting only these again saves most of a minute
            count(word, -words[word])
            spelt[word] = merge(spelt[word], best)
            count(word, words[word])


def merging(word: str, ranks: Mapping[Pair, int]) -> Iterator[list[bytes]]:
    """The word as single bytes, and again after each merge that fits it, earliest learned first."""
    pieces = single_bytes(word)
    yield pieces
    while known := [pair for pair in pairwise(pieces) if pair in ranks]:
        pieces = merge(pieces, min(known, key=ranks.__getitem__))
        yield pieces


@formula(merge, commonest_pairs, merging)
class BytePairEncoding(Saveable):
    """A vocabulary of pieces of words that can spell any text, so that nothing is unknown.

    Attributes:
        merges_: each pair that is joined, with its rank. There are fewer than ``n_merges`` only
            if every word of the training texts is already one piece.
        pieces_: the bytes that each number stands for: 256 single ones, then one for each merge.

    >>> encoding = BytePairEncoding(2).fit(["low lower lowest"])
    >>> encoding.tokenize("slow")
    ['s', 'low']
    >>> encoding.decode(encoding.encode("Zoë"))
    'Zoë'
    """

    _KIND = "byte-pair encoding"

    def __init__(self, n_merges: int = 1000) -> None:
        check_count(n_merges, "n_merges", least=0)
        self.n_merges = n_merges

    def fit(self, texts: Iterable[str]) -> Self:
        """Learn the merges from a list of texts."""
        words = Counter(word for text in as_texts(texts, "texts") for word in split_words(text))
        if not words:
            raise ValueError("Every text is empty. Pass at least one with something in it.")
        ranked = zip(range(self.n_merges), commonest_pairs(words), strict=False)
        return self._keep([pair for _, pair in ranked])

    @classmethod
    def from_merges(cls, merges: Iterable[Pair]) -> Self:
        """The encoding that makes these merges, in this order."""
        merges = list(merges)
        return cls(len(merges))._keep(merges)

    def encode(self, text: str) -> list[int]:
        """The number of each piece of the text."""
        self._check_fitted()
        words = split_words(text)
        spelt = {word: [*merging(word, self.merges_)][-1] for word in set(words)}
        return [self._ids[piece] for word in words for piece in spelt[word]]

    def decode(self, ids: Iterable[int]) -> str:
        """The text that these numbers spell. Part of a character becomes �."""
        self._check_fitted()
        ids = list(ids)
        for number in ids:
            check_count(number, "Each id", least=0)
            if number >= len(self.pieces_):
                raise ValueError(f"ids must be below {len(self.pieces_):,}, but one is {number:,}.")
        return b"".join(self.pieces_[number] for number in ids).decode(errors="replace")

    def tokenize(self, text: str) -> list[str]:
        r"""The pieces, to be read. Part of a character is shown as its bytes, such as ``\xc3``."""
        return [readable(self.pieces_[number]) for number in self.encode(text)]

    def __repr__(self) -> str:
        return f"BytePairEncoding(n_merges={self.n_merges})"

    def _keep(self, merges: list[Pair]) -> Self:
        pieces, ids = list(_BYTES), {piece: number for number, piece in enumerate(_BYTES)}
        for first, second in merges:
            if first not in ids or second not in ids:
                raise ValueError(f"The merge {(first, second)} joins what is not yet a piece.")
            if first + second in ids:
                raise ValueError(f"The merge {(first, second)} makes a piece for the second time.")
            ids[first + second] = len(pieces)
            pieces.append(first + second)
        self.merges_ = {pair: rank for rank, pair in enumerate(merges)}
        self.pieces_, self._ids = pieces, ids
        return self

    def _check_fitted(self) -> None:
        if not hasattr(self, "merges_"):
            raise ValueError("This BytePairEncoding is not fitted. Call fit(texts) first.")

    def _record(self) -> Record:
        self._check_fitted()
        merges = [[self._ids[piece] for piece in pair] for pair in self.merges_]
        return {"n_merges": self.n_merges, "merges": np.array(merges, np.uint32).reshape(-1, 2)}

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        pieces, merges = list(_BYTES), []
        for first, second in record["merges"].tolist():
            merges.append((pieces[first], pieces[second]))
            pieces.append(pieces[first] + pieces[second])
        return cls(record["n_merges"])._keep(merges)


def split_words(text: str) -> list[str]:
    """The stretches within which pieces may be merged. Joined, they are the text.

    >>> split_words("Who's  there?")
    ['Who', "'s", ' ', ' there', '?']
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be one string, but got {brief(text)}.")
    return _WORD.findall(text)


def single_bytes(word: str) -> list[bytes]:
    """The bytes of its UTF-8. Half a surrogate pair has none, and gets three that spell nothing."""
    return [bytes([byte]) for byte in word.encode(errors="surrogatepass")]


def readable(piece: bytes) -> str:
    """A piece as text."""
    return piece.decode(errors="backslashreplace")
