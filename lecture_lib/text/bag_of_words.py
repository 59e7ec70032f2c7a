"""Texts as sparse vectors with one column per word or n-gram."""

from collections.abc import Callable, Container, Iterable, Mapping, Set
from itertools import chain
from typing import Any, Literal, Self

import numpy as np
from scipy.sparse import csr_array
from sklearn.base import TransformerMixin

from lecture_lib._checks import MOST_NGRAM, Floats, Labels, brief, check_choice, check_count
from lecture_lib._formulas import formula
from lecture_lib._storage import Record
from lecture_lib.classify._estimator import Estimator
from lecture_lib.text.numbering import UNSEEN, Numbered, number_words
from lecture_lib.text.own_features import Item, Kind, as_items, kind_of, named_values
from lecture_lib.text.tokens import as_tokens, ngrams, numbered_terms, tokens_among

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

    A text is a string; or a list of tokens, which are taken as they are; or a dict of features of
    your own, such as ``{"length": 7, "first": "who"}``, which has the terms "length" and
    "first=who". All texts, in training and after it, must be of one of these kinds.

    Args:
        tokenizer: a function from a string to its tokens, in place of ``text.tokenize``. Nothing
            else is done to the string, so capitals are kept unless it drops them.
        ngrams: the longest term; 2 means single tokens and pairs of neighbours.
        min_count: keep terms that occur at least this often in all training texts together.
            A dict's term occurs once, whatever its value.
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
    >>> BagOfWords().fit([{"length": 7, "first": "who"}]).terms_
    ['first=who', 'length']
    """

    _TAKES_TEXTS = True
    _kind: Kind = "strings"  # of the training texts, after any tokenizer of the user's

    terms_: list[str]
    vocabulary_: dict[str, int]
    idf_: Floats

    def __init__(
        self,
        *,
        tokenizer: Callable[[str], Iterable[str]] | None = None,
        ngrams: int = 1,
        min_count: int = 1,
        weighting: Weighting = "count",
    ) -> None:
        self.ngrams, self.min_count, self.weighting = ngrams, min_count, weighting
        self.tokenizer = tokenizer

    def fit(self, texts: Iterable[Item], y: object = None) -> Self:
        """Learn the vocabulary and how rare each term is. ``y`` is ignored."""
        self.fit_transform(list(texts) if isinstance(texts, Set) else texts)  # order is no matter
        return self

    def fit_transform(self, texts: Iterable[Item], y: object = None) -> csr_array:
        """``fit`` and ``transform`` in one pass over the texts."""
        counts, (ids, _, seen), kind = self._count(texts)
        totals = np.bincount(ids).tolist()
        terms = sorted(term for term, column in seen.items() if totals[column] >= self.min_count)
        if not terms:
            raise ValueError(
                f"No term occurs at least min_count={self.min_count} times in the texts. "
                "Pass more text or lower min_count."
            )
        counts = counts[:, np.array([seen[term] for term in terms], dtype=np.int32)]
        counts.sort_indices()
        self.idf_ = inverse_document_frequency(counts)
        self._keep(terms, kind)
        return self._weigh(counts)

    def transform(self, texts: Iterable[Item]) -> csr_array:
        """One row per text, one column per term of ``terms_``."""
        self._check_trained()
        return self._weigh(self._count(texts, self.vocabulary_)[0])

    def terms(self, text: Item) -> list[str]:
        """The tokens of one text, then its longer n-grams, known or not."""
        self._check_options()
        if isinstance(text, Mapping):
            return list(named_values(text))
        return self._with_ngrams(self._tokens(text, getattr(self, "vocabulary_", ())))

    def get_feature_names_out(self, input_features: object = None) -> Labels:
        """``terms_`` as an array, by which scikit-learn names the columns."""
        self._check_trained()
        return np.array(self.terms_, dtype=object)

    def _count(
        self, texts: Iterable[Item], known: Mapping[str, int] | None = None
    ) -> tuple[csr_array, Numbered, Kind]:
        """How much each text has of each term, in the columns of ``known`` or in new ones."""
        self._check_options()
        items = as_items(texts, "texts")
        kind = self._as_kind(items[0], trained=bool(known))
        if kind == "dicts":
            items = list(map(named_values, items))
            numbered = number_words(items, known)
        else:
            rows = (self._tokens(text, known or ()) for text in items)
            numbered = number_words(map(self._with_ngrams, rows), known)
        width = len(self.terms_ if known else numbered.numbers)
        c = self._values(items, numbered, width) if kind == "dicts" else count(numbered, width)
        return c, numbered, kind

    def _values(self, dicts: list[dict[str, float]], numbered: Numbered, width: int) -> csr_array:
        ids, starts = numbered.ids.astype(np.int32), numbered.starts.astype(np.int32)
        values = np.fromiter(chain.from_iterable(one.values() for one in dicts), float)
        if self.weighting == "tfidf" and (odd := values[(values < 1) & (values != 0)]).size:
            raise ValueError(
                f"tf-idf is for counts, but a feature has the value {odd[0]:g}. "
                "Use weighting='count', which keeps the values as they are."
            )
        c = csr_array((values * (ids != UNSEEN), ids.clip(0), starts), shape=(len(dicts), width))
        c.sum_duplicates()
        c.eliminate_zeros()
        return c

    def _keep(self, terms: list[str], kind: Kind) -> None:
        self.terms_, self._kind = terms, kind
        if kind == "strings":
            self.vocabulary_ = numbered_terms(terms)
        else:  # nothing was cleaned, so a term has only the one spelling
            self.vocabulary_ = {term: column for column, term in enumerate(terms)}

    def _blank(self) -> csr_array:
        """The row of a text with no terms, with which to ask whether a model fits this bag."""
        self._check_trained()
        return csr_array((1, len(self.terms_)))

    def _weigh(self, counts: csr_array) -> csr_array:
        if self.weighting == "binary":
            counts.data[:] = 1
        return tf_idf(counts, self.idf_) if self.weighting == "tfidf" else counts

    def _tokens(self, text: Any, known: Container[str]) -> list[str]:
        if not isinstance(text, str):
            return as_tokens(text, "a token list")
        if self.tokenizer is None:
            return tokens_among(text, known)
        return as_tokens(self.tokenizer(text), "What the tokenizer returns")

    def _with_ngrams(self, tokens: list[str]) -> list[str]:
        if self.ngrams == 1:
            return tokens
        longer = (gram for n in range(2, self.ngrams + 1) for gram in ngrams(tokens, n))
        return [*tokens, *map(" ".join, longer)]

    def _as_kind(self, first: Item, *, trained: bool) -> Kind:
        kind = kind_of(first) or "strings"
        if self.tokenizer is not None:
            if kind != "strings":
                raise TypeError(f"A tokenizer is for strings, but the texts are {kind}. Drop it.")
            kind = "token lists"
        if trained and kind != self._kind:
            raise TypeError(
                f"This BagOfWords was trained on {self._kind}, so texts must hold {self._kind}, "
                f"made in the same way, but item 0 is {brief(first)}."
            )
        if kind == "dicts" and self.ngrams > 1:
            raise ValueError("The features in a dict have no order, so ngrams must be 1.")
        return kind

    def _check_options(self) -> None:
        if self.tokenizer is not None and not callable(self.tokenizer):
            raise TypeError(
                f"tokenizer must be a function such as str.split, but got {brief(self.tokenizer)}."
            )
        check_count(self.ngrams, "ngrams", most=MOST_NGRAM)
        check_count(self.min_count, "min_count")
        check_choice(self.weighting, "weighting", ("count", "binary", "tfidf"))

    def _record(self) -> Record:
        self._check_trained()
        options = self.get_params(deep=False)
        if options.pop("tokenizer") is not None:
            raise TypeError(
                "save cannot store the tokenizer, since it is a function and a saved file holds no "
                "code. Tokenize the texts yourself and train on the token lists, which can be "
                "saved. Or use pickle, with a function that is not a lambda."
            )
        if self._kind != "strings":
            options["kind"] = self._kind
        return {"bag_options": options, "terms": self.terms_, "idf": self.idf_}

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        options = dict(record["bag_options"])
        kind = options.pop("kind", "strings")
        bag = cls(**options)
        bag._check_options()
        bag._keep(record["terms"], kind)
        bag.idf_ = record["idf"]
        return bag
