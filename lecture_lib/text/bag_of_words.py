"""Texts as sparse vectors with one column per word or n-gram."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Set
from itertools import count, repeat
from typing import Literal, Self

import numpy as np
from scipy.sparse import csr_array

from lecture_lib._checks import MOST_NGRAM, Floats, as_texts, check_choice, check_count
from lecture_lib._storage import PathLike, Record, read_record, rebuilding, write_record
from lecture_lib.text.tokens import ngrams, numbered_terms, tokens_among

__all__ = ["BagOfWords"]

Weighting = Literal["count", "binary", "tfidf"]

_FORMAT = 1


class BagOfWords:
    """Count the terms of each text and forget their order.

    Args:
        ngrams: the longest term; 2 means single tokens and pairs of neighbours.
        min_count: keep terms that occur at least this often in all training texts together.
        weighting: ``"count"``; ``"binary"`` for present or not; or ``"tfidf"``, which is
            (1 + log count) × idf, with each row then scaled to length 1.

    Attributes:
        terms_: the term of each column, sorted.
        vocabulary_: the column of each term.
        idf_: 1 + log((1 + texts) / (1 + texts with the term)), by column.

    Terms not seen in training are ignored, so a text with no known term is a row of zeros.

    >>> bag = BagOfWords()
    >>> bag.fit_transform(["good good film", "bad film"]).toarray().tolist()
    [[0.0, 1.0, 2.0], [1.0, 1.0, 0.0]]
    >>> bag.terms_
    ['bad', 'film', 'good']
    """

    terms_: list[str]
    vocabulary_: dict[str, int]
    idf_: Floats

    def __init__(
        self, *, ngrams: int = 1, min_count: int = 1, weighting: Weighting = "count"
    ) -> None:
        check_count(ngrams, "ngrams", most=MOST_NGRAM)
        check_count(min_count, "min_count")
        check_choice(weighting, "weighting", ("count", "binary", "tfidf"))
        self.ngrams = ngrams
        self.min_count = min_count
        self.weighting = weighting

    def __repr__(self) -> str:
        return (
            f"BagOfWords(ngrams={self.ngrams}, min_count={self.min_count}, "
            f"weighting={self.weighting!r})"
        )

    def terms(self, text: str) -> list[str]:
        """The tokens of one text, then its longer n-grams, known or not."""
        return self._with_ngrams(self._tokens(text, getattr(self, "vocabulary_", ())))

    def _tokens(self, text: str, known: Container[str]) -> list[str]:
        return tokens_among(text, known)

    def _with_ngrams(self, tokens: list[str]) -> list[str]:
        if self.ngrams == 1:
            return tokens
        longer = (gram for n in range(2, self.ngrams + 1) for gram in ngrams(tokens, n))
        return [*tokens, *map(" ".join, longer)]

    def fit(self, texts: Iterable[str]) -> Self:
        """Learn the vocabulary and how rare each term is."""
        self.fit_transform(list(texts) if isinstance(texts, Set) else texts)  # order is no matter
        return self

    def fit_transform(self, texts: Iterable[str]) -> csr_array:
        """``fit`` and ``transform`` in one pass over the texts."""
        seen: dict[str, int] = defaultdict(count().__next__)
        counts = self._count(texts, seen, grow=True)
        totals = counts.sum(axis=0).tolist()
        terms = sorted(term for term, column in seen.items() if totals[column] >= self.min_count)
        if not terms:
            raise ValueError(
                f"No term occurs at least min_count={self.min_count} times in the texts. "
                "Pass more text or lower min_count."
            )
        counts = counts[:, np.array([seen[term] for term in terms])]
        counts.sort_indices()
        texts_with_term = np.bincount(counts.indices, minlength=len(terms))
        self._adopt(terms, 1 + np.log((1 + counts.shape[0]) / (1 + texts_with_term)))
        return self._weigh(counts)

    def transform(self, texts: Iterable[str]) -> csr_array:
        """One row per text, one column per term of ``terms_``."""
        self._check_fitted()
        return self._weigh(self._count(texts, self.vocabulary_, grow=False))

    def save(self, path: PathLike) -> None:
        """Write the options and the vocabulary to one ``.npz`` file."""
        write_record(path, self._record(), kind="BagOfWords", version=_FORMAT)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Read what ``save`` wrote."""
        return cls._from_record(read_record(path, kind="BagOfWords", version=_FORMAT), path)

    def _record(self) -> Record:
        self._check_fitted()
        options = {"ngrams": self.ngrams, "min_count": self.min_count, "weighting": self.weighting}
        return {"bag_options": options, "terms": self.terms_, "idf": self.idf_}

    @classmethod
    def _from_record(cls, record: Record, path: PathLike) -> Self:
        with rebuilding(path):
            bag = cls(**record["bag_options"])
            bag._adopt(record["terms"], record["idf"])
        return bag

    def _adopt(self, terms: list[str], idf: Floats) -> None:
        self.terms_, self.idf_ = terms, idf
        self.vocabulary_ = numbered_terms(terms)

    def _check_fitted(self) -> None:
        if not hasattr(self, "vocabulary_"):
            raise ValueError("This BagOfWords has no vocabulary yet. Call fit(texts) first.")

    def _count(self, texts: Iterable[str], column: Mapping[str, int], *, grow: bool) -> csr_array:
        columns: list[int] = []
        row_ends = [0]
        for text in as_texts(texts, "texts"):
            terms = self._with_ngrams(self._tokens(text, () if grow else column))
            columns += (
                map(column.__getitem__, terms) if grow else map(column.get, terms, repeat(-1))
            )
            row_ends.append(len(columns))
        found = np.array(columns, dtype=np.int32)
        known = found >= 0
        known_before = np.concatenate([[0], np.cumsum(known)]).astype(np.int32)
        counts = csr_array(
            (np.ones(known.sum()), found[known], known_before[row_ends]),
            shape=(len(row_ends) - 1, len(column) if grow else len(self.terms_)),
        )
        counts.sum_duplicates()
        return counts

    def _weigh(self, counts: csr_array) -> csr_array:
        if self.weighting == "binary":
            counts.data[:] = 1
        elif self.weighting == "tfidf":
            counts.data = (1 + np.log(counts.data)) * self.idf_[counts.indices]
            lengths = np.sqrt(counts.power(2).sum(axis=1))
            counts.data /= np.repeat(lengths, np.diff(counts.indptr))
        return counts
