"""Ranking texts for a query, by tf-idf or by BM25."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Mapping
from typing import Any, Self

import numpy as np
import regex
from scipy.sparse import csc_array

from lecture_lib._checks import Floats, brief, check_count, check_number
from lecture_lib._formulas import formula
from lecture_lib.text.bag_of_words import BagOfWords, Weighting
from lecture_lib.text.tokens import tokenize

_FINDABLE = regex.compile(r"[\p{L}\p{N}\p{So}\p{Regional_Indicator}]")


def bm25_weight(count: Any, relative_length: Any, *, k1: float = 1.2, b: float = 0.75) -> Floats:
    """What ``count`` uses of a word are worth, in a text ``relative_length`` times the average.

    One use in an average text is worth 1, and no number of uses more than ``k1`` + 1.

    >>> bm25_weight(np.array([1, 2, 100]), 1.0).round(2).tolist()
    [1.0, 1.38, 2.17]
    """
    c, length = count, np.asarray(relative_length)
    weight: Floats = c * (k1 + 1) / np.where(np.equal(c, 0), 1, c + k1 * (1 - b + b * length))
    return weight


def bm25(counts: csc_array, in_query: Floats, lengths: Floats, k1: float, b: float) -> Floats:
    """Each text's score. ``counts`` has a row for each text, and a column for each query word."""
    N, n = counts.shape[0], np.diff(counts.indptr)  # n of the N texts have the word
    idf = np.log(1 + (N - n + 0.5) / (n + 0.5))
    counts.data = bm25_weight(counts.data, lengths[counts.indices], k1=k1, b=b)
    return np.asarray(counts @ (idf * in_query))


def search_words(text: str) -> list[str]:
    """What a text can be found by: no punctuation, and no possessive or article stuck to a word.

    >>> search_words("Norway's harvest? L'Europe!")
    ['norway', 'harvest', 'europe']
    """
    tokens = tokenize(text)
    if text.isascii() and "".join(tokens).isalnum():
        return tokens
    words = (max(token.split("'"), key=len) for token in tokens if _FINDABLE.search(token))
    return [word.casefold().replace("ı", "i") for word in words]


class _BagOfSearchWords(BagOfWords):
    def _tokens(self, text: str, known: Container[str]) -> list[str]:
        return search_words(text)


class Search(ABC):
    """An index of texts. A text is known by its position in what was passed to ``fit``."""

    _WEIGHTING: Weighting = "count"

    def fit(self, texts: Iterable[str]) -> Self:
        """Index the texts."""
        bag = _BagOfSearchWords(weighting=self._WEIGHTING)
        self._by_term, self._bag = bag.fit_transform(texts).tocsc(), bag
        return self

    @abstractmethod
    def scores(self, query: str) -> Floats:
        """Every text's score, which is 0 if it has no word of the query."""

    def search(self, query: str, *, k: int = 10) -> dict[int, float]:
        """``{position: score}`` for at most ``k`` texts that match, the best first."""
        check_count(k, "k")
        scores = self.scores(query)
        matches = np.flatnonzero(scores)
        best = matches[np.argsort(-scores[matches], kind="stable")[:k]]
        return dict(zip(best.tolist(), scores[best].tolist(), strict=True))

    def run(self, queries: Mapping[Any, str], *, k: int = 1000) -> dict[Any, dict[int, float]]:
        """The results for each of ``{name: query}``, in the form ``metrics.score_run`` takes."""
        if not isinstance(queries, Mapping):
            raise TypeError(f"queries must look like {{name: query}}, but got {brief(queries)}.")
        return {name: self.search(query, k=k) for name, query in queries.items()}

    def _look_up(self, query: str) -> tuple[csc_array, Floats]:
        """The index's column for each known word of the query, and the query's own weights."""
        if not hasattr(self, "_by_term"):
            raise ValueError(f"This {type(self).__name__} has no texts yet. Call fit(texts) first.")
        if not isinstance(query, str):
            raise TypeError(f"The query must be one string, but got {brief(query)}.")
        words = self._bag.transform([query])
        return self._by_term[:, words.indices], words.data


class TfidfSearch(Search):
    """The cosine between the tf-idf vectors of query and text, weighted as in ``BagOfWords``.

    >>> list(TfidfSearch().fit(["tea prices", "coffee prices", "oil"]).search("coffee prices"))
    [1, 0]
    """

    _WEIGHTING = "tfidf"

    def __repr__(self) -> str:
        return "TfidfSearch()"

    def scores(self, query: str) -> Floats:
        """Every text's cosine with the query."""
        texts, weights = self._look_up(query)
        return np.asarray(texts @ weights)  # both have length 1 already


@formula(bm25_weight, bm25)
class BM25(Search):
    """The sum, over the words of the query, of idf × ``bm25_weight``.

    Args:
        k1: how long repeats of a word keep adding; at 0 only its presence counts.
        b: how far length is held against a text, from 0 (not at all) to 1 (in proportion).

    The idf of a word in n of N texts is log(1 + (N − n + 0.5) / (n + 0.5)), as in Lucene, which is
    never negative. A word that is twice in the query counts twice.

    >>> list(BM25().fit(["tea prices", "coffee prices", "oil"]).search("coffee prices"))
    [1, 0]
    """

    def __init__(self, *, k1: float = 1.2, b: float = 0.75) -> None:
        check_number(k1, "k1", least=0)
        check_number(b, "b", least=0, most=1)
        self.k1 = k1
        self.b = b

    def __repr__(self) -> str:
        return f"BM25(k1={self.k1}, b={self.b})"

    def fit(self, texts: Iterable[str]) -> Self:
        """Index the texts."""
        lengths = super().fit(texts)._by_term.sum(axis=1)
        self._relative_lengths = lengths / lengths.mean()
        return self

    def scores(self, query: str) -> Floats:
        """Every text's BM25 score."""
        return bm25(*self._look_up(query), self._relative_lengths, self.k1, self.b)

    def with_settings(self, *, k1: float, b: float) -> Self:
        """A BM25 with other settings that shares this index, which saves fitting again."""
        other = copy.copy(self)
        BM25.__init__(other, k1=k1, b=b)
        return other
