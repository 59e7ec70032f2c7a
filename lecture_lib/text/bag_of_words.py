"""Texts as sparse vectors with one column per word or n-gram."""

from collections.abc import Container, Iterable, Mapping, Set
from typing import Literal, Self

import numpy as np
from scipy.sparse import csr_array
from sklearn.base import TransformerMixin

from lecture_lib._checks import MOST_NGRAM, Floats, Labels, as_texts, check_choice, check_count
from lecture_lib._formulas import formula
from lecture_lib._storage import Record
from lecture_lib.classify._estimator import Estimator
from lecture_lib.text.numbering import UNSEEN, Numbered, number_words
from lecture_lib.text.tokens import ngrams, numbered_terms, tokens_among

Weighting = Literal["count", "binary", "tfidf"]


def count(texts: Numbered, n_columns: int) -> csr_array:
    """c_j: how many times term j occurs in each text. ``ids`` has the j of each occurrence."""
    ids, starts = texts.ids.astype(np.int32), texts.starts.astype(np.int32)  # as scikit-learn needs
    ones = (ids != UNSEEN).astype(float)  # a 1 for each occurrence, but 0 for an unknown term
    c = csr_array((ones, ids.clip(0), starts), shape=(len(starts) - 1, n_columns))
    c.sum_duplicates()
    c.eliminate_zeros()
    return c


def inverse_document_frequency(c: csr_array) -> Floats:
    """1 + log((1 + N) / (1 + n_j)), where n_j of the N training texts hold term j."""
    N, n = c.shape[0], np.bincount(c.indices, minlength=c.shape[1])
    return np.asarray(1 + np.log((1 + N) / (1 + n)))


def tf_idf(c: csr_array, idf: Floats) -> csr_array:
    """x_j = (1 + log c_j) × idf_j for each c_j > 0. Then each row is scaled to length 1."""
    x = csr_array(c)  # .data has the entries that are not 0, and .indices has their columns
    x.data = (1 + np.log(c.data)) * idf[c.indices]
    lengths = np.sqrt(x.power(2).sum(axis=1))
    x.data /= np.repeat(lengths, np.diff(x.indptr))
    return x


@formula(count, inverse_document_frequency, tf_idf)
class BagOfWords(TransformerMixin, Estimator, auto_wrap_output_keys=None):  # type: ignore[misc, call-arg]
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

    _TAKES_TEXTS = True

    terms_: list[str]
    vocabulary_: dict[str, int]
    idf_: Floats

    def __init__(
        self, *, ngrams: int = 1, min_count: int = 1, weighting: Weighting = "count"
    ) -> None:
        self.ngrams, self.min_count, self.weighting = ngrams, min_count, weighting

    def fit(self, texts: Iterable[str], y: object = None) -> Self:
        """Learn the vocabulary and how rare each term is. ``y`` is ignored."""
        self.fit_transform(list(texts) if isinstance(texts, Set) else texts)  # order is no matter
        return self

    def fit_transform(self, texts: Iterable[str], y: object = None) -> csr_array:
        """``fit`` and ``transform`` in one pass over the texts."""
        counts, seen = self._count(texts)
        totals = counts.sum(axis=0).tolist()
        terms = sorted(term for term, column in seen.items() if totals[column] >= self.min_count)
        if not terms:
            raise ValueError(
                f"No term occurs at least min_count={self.min_count} times in the texts. "
                "Pass more text or lower min_count."
            )
        counts = counts[:, np.array([seen[term] for term in terms], dtype=np.int32)]
        counts.sort_indices()
        self.idf_ = inverse_document_frequency(counts)
        self.terms_, self.vocabulary_ = terms, numbered_terms(terms)
        return self._weigh(counts)

    def transform(self, texts: Iterable[str]) -> csr_array:
        """One row per text, one column per term of ``terms_``."""
        self._check_trained()
        return self._weigh(self._count(texts, self.vocabulary_)[0])

    def terms(self, text: str) -> list[str]:
        """The tokens of one text, then its longer n-grams, known or not."""
        self._check_options()
        return self._with_ngrams(self._tokens(text, getattr(self, "vocabulary_", ())))

    def get_feature_names_out(self, input_features: object = None) -> Labels:
        """``terms_`` as an array, by which scikit-learn names the columns."""
        self._check_trained()
        return np.array(self.terms_, dtype=object)

    def _count(
        self, texts: Iterable[str], known: Mapping[str, int] | None = None
    ) -> tuple[csr_array, Mapping[str, int]]:
        """How often each text has each term, and the terms' columns: ``known``, or new ones."""
        self._check_options()
        rows = (self._tokens(text, known or ()) for text in as_texts(texts, "texts"))
        numbered = number_words(map(self._with_ngrams, rows), known)
        return count(numbered, len(self.terms_ if known else numbered.numbers)), numbered.numbers

    def _weigh(self, counts: csr_array) -> csr_array:
        if self.weighting == "binary":
            counts.data[:] = 1
        return tf_idf(counts, self.idf_) if self.weighting == "tfidf" else counts

    def _tokens(self, text: str, known: Container[str]) -> list[str]:
        return tokens_among(text, known)

    def _with_ngrams(self, tokens: list[str]) -> list[str]:
        if self.ngrams == 1:
            return tokens
        longer = (gram for n in range(2, self.ngrams + 1) for gram in ngrams(tokens, n))
        return [*tokens, *map(" ".join, longer)]

    def _check_options(self) -> None:
        check_count(self.ngrams, "ngrams", most=MOST_NGRAM)
        check_count(self.min_count, "min_count")
        check_choice(self.weighting, "weighting", ("count", "binary", "tfidf"))

    def _record(self) -> Record:
        self._check_trained()
        return {"bag_options": self.get_params(), "terms": self.terms_, "idf": self.idf_}

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        bag = cls(**record["bag_options"])
        bag._check_options()
        bag.terms_, bag.idf_ = record["terms"], record["idf"]
        bag.vocabulary_ = numbered_terms(bag.terms_)
        return bag
