"""Word vectors by counting: who stands near whom, how surprising that is, and a summary of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from lecture_lib._checks import Floats, as_numbers, as_texts, brief, check_count, check_number
from lecture_lib.embeddings._corpus import Corpus
from lecture_lib.embeddings.vectors import WordVectors
from lecture_lib.lm.vocabulary import Sentences

Table: TypeAlias = "sparse.csr_array[np.float64, tuple[int, int]]"


@dataclass(frozen=True, eq=False, repr=False)
class Cooccurrence:
    """``counts[i, j]`` is how often ``words[j]`` stands near ``words[i]``. Commonest come first."""

    words: tuple[str, ...]
    counts: Table

    def __repr__(self) -> str:
        return f"Cooccurrence({len(self.words):,} words, {self.counts.nnz:,} cells above zero)"

    def table(self, words: Iterable[str], contexts: Iterable[str]) -> pd.DataFrame:
        """Some rows and columns of the counts, by name."""
        rows, columns = as_texts(words, "words"), as_texts(contexts, "contexts")
        if missing := [word for word in rows + columns if word not in self.words]:
            raise ValueError(f"{brief(missing[0])} was not counted: it is absent, or too rare.")
        cells = self.counts[np.array([self.words.index(word) for word in rows])].toarray()
        chosen = cells[:, [self.words.index(word) for word in columns]]
        return pd.DataFrame(chosen.astype(np.int64), index=rows, columns=columns)


def cooccurrence(sentences: Sentences, *, window: int = 4, min_count: int = 10) -> Cooccurrence:
    """Count the words up to ``window`` places either side of each word, within its sentence.

    Words seen fewer than ``min_count`` times are removed first, so their neighbours close up.

    >>> found = cooccurrence([["owls", "hunt", "mice"], ["owls", "hunt"]], window=1, min_count=1)
    >>> found.table(["hunt"], ["owls", "mice"])
          owls  mice
    hunt     2     1
    """
    check_count(window, "window")
    corpus = Corpus.of(sentences, min_count)
    shape = (len(corpus.words), len(corpus.words))
    rightwards = sparse.csr_array(shape, dtype=np.float64)
    for left, right in corpus.pairs(window):
        rightwards = rightwards + sparse.csr_array((np.ones(len(left)), (left, right)), shape=shape)
    return Cooccurrence(corpus.words, sparse.csr_array(rightwards + rightwards.T))


def ppmi(counts: "ArrayLike | Table", *, alpha: float = 1.0) -> Table:
    """Positive pointwise mutual information, max(0, log₂ P(c | w) / P(c)), as a sparse array.

    Rows are words and columns contexts. P(c) is in proportion to c's total to the power ``alpha``;
    0.75 damps the high scores of rare contexts (Levy, Goldberg and Dagan, 2015).

    >>> ppmi([[3, 0], [0, 1]]).toarray().round(2).tolist()
    [[0.42, 0.0], [0.0, 2.0]]
    """
    check_number(alpha, "alpha", above=0, most=1)
    table = _as_counts(counts)
    cells = table.tocoo()
    given_word = cells.data / table.sum(axis=1)[cells.row]
    weights = table.sum(axis=0) ** alpha
    anywhere = weights[cells.col] / weights.sum()
    table.data = np.maximum(np.log2(given_word / anywhere), 0)
    table.eliminate_zeros()
    return table


def svd(matrix: "ArrayLike | Table", *, size: int, seed: int = 0) -> Floats:
    """``size`` numbers for each row: U √S, where U S Vᵀ is the best copy of that rank.

    The sign of a column is arbitrary, so its largest entry is made positive. ``seed`` only starts
    the search, and matters only where singular values tie.

    >>> (svd([[0, 9], [4, 0]], size=2).round(6) + 0).tolist()
    [[3.0, 0.0], [0.0, 2.0]]
    """
    from scipy.sparse.linalg import svds

    table = _as_table(matrix, "matrix")
    check_count(seed, "seed", least=0)
    _check_size(table, size)
    if 2 * size < min(table.shape):
        start = np.random.default_rng(seed).standard_normal(min(table.shape))
        u, s, _ = svds(table, size, v0=start)
    else:
        u, s, _ = np.linalg.svd(table.toarray(), full_matrices=False)
    largest = np.argsort(-s, kind="stable")[:size]
    vectors: Floats = with_fixed_signs(u[:, largest] * np.sqrt(s[largest]))
    vectors[np.diff(table.indptr) == 0] = 0  # or rounding noise would give an empty row a direction
    return vectors


def ppmi_svd(counted: Cooccurrence, *, size: int = 100, alpha: float = 0.75) -> WordVectors:
    """Word vectors from counts: `ppmi`, then `svd`.

    >>> sentences = [["owls", "hunt"], ["cats", "hunt"], ["rain", "falls"]]
    >>> ppmi_svd(cooccurrence(sentences, min_count=1), size=4).neighbours("owls", k=1).index[0]
    'cats'
    """
    if not isinstance(counted, Cooccurrence):
        raise TypeError(f"Pass the result of cooccurrence(sentences), not {brief(counted)}.")
    return WordVectors(counted.words, svd(ppmi(counted.counts, alpha=alpha), size=size))


def with_fixed_signs(columns: Floats) -> Floats:
    """Each column, turned round if its largest entry is negative."""
    largest = columns[np.abs(columns).argmax(axis=0), np.arange(columns.shape[1])]
    return columns * np.where(largest < 0, -1.0, 1.0)


def _check_size(table: Table, size: int) -> None:
    check_count(size, "size")
    if size > min(table.shape):
        raise ValueError(
            f"size is {size}, but a table of shape {table.shape} has at most {min(table.shape)} "
            "directions. Lower size, or count more words."
        )
    if table.nnz == 0:
        raise ValueError("Every cell is zero, so there is nothing to summarise. Count more text.")


def _as_counts(counts: Any) -> Table:
    table = _as_table(counts, "counts")
    if (table.data < 0).any():
        raise ValueError(f"counts holds {table.data.min():g}, but a count cannot be negative.")
    return table


def _as_table(matrix: Any, name: str) -> Table:
    """A sparse copy that stores each cell at most once, and no zeros."""
    if isinstance(matrix, Cooccurrence):
        raise TypeError(f"{name} must be a table of numbers. Pass the Cooccurrence's .counts.")
    cells: Any = matrix if sparse.issparse(matrix) else as_numbers(matrix, name, ndim=2)
    table: Table = sparse.csr_array(cells, dtype=np.float64, copy=True)
    table.sum_duplicates()
    table.eliminate_zeros()
    if table.nnz:
        as_numbers(table.data, name)
    return table
