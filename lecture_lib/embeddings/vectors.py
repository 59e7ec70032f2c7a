"""A vector for each word, and what can be asked of them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from lecture_lib._checks import Floats, as_numbers, as_texts, brief, check_count, check_same_length
from lecture_lib._saving import Saveable
from lecture_lib._storage import Record
from lecture_lib.text.tokens import tokenize


def cosine(u: ArrayLike, v: ArrayLike) -> float:
    """u·v / (‖u‖ ‖v‖): 1 for the same direction, 0 at right angles, and 0 if either is all zeros.

    >>> round(cosine([3, 4], [8, 6]), 2)
    0.96
    """
    u, v = as_numbers(u, "u", ndim=1), as_numbers(v, "v", ndim=1)
    check_same_length(u=u, v=v)
    return float(np.clip(unit(u) @ unit(v), -1, 1))


def unit(vectors: NDArray[Any]) -> NDArray[Any]:
    """Each vector scaled to length 1. One that is all zeros stays so."""
    largest = np.maximum(vectors.max(axis=-1), -vectors.min(axis=-1))[..., None]
    scaled: NDArray[Any] = vectors / np.where(largest, largest, 1)  # so that no square overflows
    scaled /= np.maximum(np.linalg.norm(scaled, axis=-1, keepdims=True), 1)
    return scaled


class WordVectors(Saveable):
    """Row i of ``vectors`` belongs to ``words[i]``. Rows are kept as float32, scaled to length 1.

    A word is looked up as written, then in lower case, then with any capitals. So "paris" finds
    "Paris" unless it has a vector of its own.

    >>> vectors = WordVectors(["owl", "hawk", "rain"], [[3, 4], [4, 3], [0, -1]])
    >>> vectors.neighbours("Owl").round(2).to_dict()
    {'hawk': 0.96, 'rain': -0.8}
    """

    _KIND = "set of word vectors"

    def __init__(self, words: Iterable[str], vectors: ArrayLike) -> None:
        self.words = tuple(as_texts(words, "words"))
        self.vectors = _as_directions(vectors)
        check_same_length(words=self.words, vectors=self.vectors)
        self._rows = {word: row for row, word in enumerate(self.words)}
        if len(self._rows) < len(self.words):
            ((word, _),) = Counter(self.words).most_common(1)
            raise ValueError(f"words holds {brief(word)} more than once. Give it one vector.")
        self._spellings: dict[str, list[int]] = {}
        for row, word in enumerate(self.words):
            self._spellings.setdefault(word.lower(), []).append(row)

    @classmethod
    def from_table(cls, table: pd.DataFrame) -> Self:
        """From a table whose index holds the words, such as ``datasets.word2vec()``."""
        if not isinstance(table, pd.DataFrame):
            raise TypeError(f"table must be a DataFrame indexed by word, not {brief(table)}.")
        return cls(table.index.tolist(), table.to_numpy())

    def __repr__(self) -> str:
        return f"WordVectors({len(self):,} words, {self.vectors.shape[1]} numbers each)"

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and word.lower() in self._spellings

    def __getitem__(self, word: str) -> Floats:
        return np.array(self.vectors[self._row(word)], dtype=np.float64)

    def spelling(self, word: str) -> str:
        """The word whose vector ``word`` is given, which may differ from it in its capitals."""
        return self.words[self._row(word)]

    def similarity(self, first: str, second: str) -> float:
        """The cosine of two words' vectors."""
        return cosine(self[first], self[second])

    def nearest(
        self, vector: ArrayLike, *, k: int = 10, exclude: Iterable[str] = ()
    ) -> "pd.Series[float]":
        """The ``k`` highest cosines with ``vector``, by word. ``exclude`` ignores capitals."""
        check_count(k, "k")
        cosines = self.vectors @ unit(self._as_query(vector)).astype(np.float32)
        order = np.argsort(-cosines, kind="stable")
        best = order[~np.isin(order, self._rows_spelt_like(exclude))][:k]
        found = np.clip(cosines[best].astype(np.float64), -1, 1)
        return pd.Series(found, index=[self.words[row] for row in best], name="cosine")

    def neighbours(self, word: str, *, k: int = 10) -> "pd.Series[float]":
        """The ``k`` other words nearest to this one, with their cosines."""
        return self.nearest(self[word], k=k, exclude=[word])

    def analogy(self, a: str, b: str, c: str, *, k: int = 5) -> "pd.Series[float]":
        """``a`` is to ``b`` as ``c`` is to what? The words nearest b − a + c, but for those three.

        >>> table = [[1, 0, 0], [1, 0, 1], [0, 1, 0], [0, 1, 1], [1, 1, 0]]
        >>> vectors = WordVectors(["owl", "owls", "cat", "cats", "pet"], table)
        >>> vectors.analogy("owl", "owls", "cat").index[0]
        'cats'
        """
        return self.nearest(self[b] - self[a] + self[c], k=k, exclude=[a, b, c])

    def transform(self, texts: Iterable[str]) -> Floats:
        """Features for a classifier: the mean vector of each text's known tokens, or zeros."""
        known = [
            [self._row(token) for token in tokenize(text) if token in self]
            for text in as_texts(texts, "texts")
        ]
        lengths = np.array([len(rows) for rows in known])
        columns = np.array([row for rows in known for row in rows], dtype=np.int64)
        cells = (np.ones(len(columns), np.float32), columns, np.cumsum([0, *lengths]))
        bags = sparse.csr_array(cells, shape=(len(known), len(self)))
        means: Floats = (bags @ self.vectors) / np.maximum(lengths, 1)[:, None]
        return means

    def _record(self) -> Record:
        return {"words": self.words, "vectors": self.vectors}

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        return cls(record["words"], record["vectors"])

    def _row(self, word: str) -> int:
        if not isinstance(word, str):
            raise TypeError(f"A word must be a string, but got {brief(word)}.")
        if word not in self:
            raise ValueError(f"{brief(word)} has no vector. Test with `word in vectors` first.")
        lower = word.lower()
        return self._rows.get(word, self._rows.get(lower, self._spellings[lower][0]))

    def _rows_spelt_like(self, words: Iterable[str]) -> list[int]:
        listed = words if isinstance(words, str) else list(words)
        checked = as_texts(listed, "exclude") if listed else []
        return [row for word in checked for row in self._spellings.get(word.lower(), [])]

    def _as_query(self, vector: ArrayLike) -> Floats:
        query = as_numbers(vector, "vector", ndim=1)
        if len(query) != self.vectors.shape[1]:
            raise ValueError(f"vector needs {self.vectors.shape[1]} numbers, not {len(query)}.")
        if not query.any():
            raise ValueError("The vector is all zeros, so no word is nearer to it than another.")
        return query


def _as_directions(vectors: Any) -> NDArray[Any]:
    # Checking word2vec's float32 table as float64 would take 100 MB more.
    is_single = isinstance(vectors, np.ndarray) and vectors.dtype == np.float32
    if not (is_single and vectors.ndim == 2 and vectors.size and np.isfinite(vectors).all()):
        vectors = as_numbers(vectors, "vectors", ndim=2)
    directions = np.ascontiguousarray(unit(vectors), dtype=np.float32)
    directions.flags.writeable = False
    return directions
