"""Word vectors against people's judgements. Every system faces exactly the same questions."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lecture_lib._checks import Bools, Ints, as_texts, brief
from lecture_lib.embeddings.vectors import WordVectors
from lecture_lib.metrics.correlations import correlation

Systems: TypeAlias = Mapping[str, WordVectors]

_PAIR, _QUESTION = ["first", "second"], ["a", "b", "c", "d"]
_AT_ONCE = 200


def pair_cosines(systems: Systems, pairs: pd.DataFrame) -> pd.DataFrame:
    """The rows whose ``first`` and ``second`` words all systems know, and each system's cosine.

    >>> pairs = pd.DataFrame({"first": ["owl", "owl"], "second": ["hawk", "moth"]})
    >>> pair_cosines({"ours": WordVectors(["owl", "hawk"], [[3, 4], [4, 3]])}, pairs).round(2)
      first second  ours
    0   owl   hawk  0.96
    """
    table = _shared_rows(systems, pairs, _PAIR)
    for name, vectors in systems.items():
        table[name] = list(map(vectors.similarity, table["first"], table["second"]))
    return table


def score_similarity(systems: Systems, pairs: pd.DataFrame, *, seed: int = 0) -> pd.DataFrame:
    """For each system, Spearman's ρ between its cosines and the ``rating`` column of ``pairs``.

    The columns are ``spearman``; ``low`` and ``high``, a 95% bootstrap interval over pairs;
    ``pairs``, how many were scored, which are those that every system knows; and ``coverage``,
    the share of all the pairs that this system knows.
    """
    _check_columns(pairs, [*_PAIR, "rating"])
    table = pair_cosines(systems, pairs)
    rows = []
    for name, vectors in systems.items():
        found = correlation(table["rating"], table[name], method="spearman", seed=seed)
        rows.append(
            [found.value, *found.interval, len(table), _known(vectors, pairs, _PAIR).mean()]
        )
    columns = ["spearman", "low", "high", "pairs", "coverage"]
    return pd.DataFrame(rows, index=list(systems), columns=columns)


def score_analogies(
    systems: Systems, questions: pd.DataFrame, *, exclude_given: bool = True
) -> pd.DataFrame:
    """The questions ``a``, ``b``, ``c``, ``d`` that all systems know, and whether each finds ``d``.

    Fewer words to choose from make the task easier, so all choose among the words that they share,
    ignoring capitals. ``exclude_given=False`` allows ``a``, ``b`` or ``c`` as the answer.
    """
    table = _shared_rows(systems, questions, _QUESTION)
    shared = set.intersection(*({word.lower() for word in v} for v in systems.values()))
    number = {word: i for i, word in enumerate(sorted(shared))}
    asked = table[_QUESTION].to_numpy()
    ids = np.array([[number[word.lower()] for word in row] for row in asked])
    spelt = {word.lower(): word for word in asked.ravel()}  # China, and not china
    for name, vectors in systems.items():
        choices = np.array([vectors[spelt.get(word, word)] for word in number], dtype=np.float32)
        parts = np.array_split(ids[:, :3], range(_AT_ONCE, len(ids), _AT_ONCE))
        answers = np.concatenate([_answers(choices, part, exclude_given) for part in parts])
        table[name] = answers == ids[:, 3]
    return table


def _answers(vectors: NDArray[Any], given: Ints, exclude_given: bool) -> Ints:
    """(b − a + c)·x = b·x − a·x + c·x, so each distinct word is compared with the rest once."""
    words, where = np.unique(given, return_inverse=True)
    a, b, c = where.reshape(given.shape).T
    cosines = vectors[words] @ vectors.T
    scores = cosines[b] - cosines[a] + cosines[c]
    if exclude_given:
        np.put_along_axis(scores, given, -np.inf, axis=1)
    best: Ints = scores.argmax(axis=1)
    return best


def check_systems(systems: Systems) -> None:
    """Refuse anything but a dictionary from names to word vectors."""
    values = list(systems.values()) if isinstance(systems, Mapping) else []
    if not values or not all(isinstance(value, WordVectors) for value in values):
        raise TypeError(
            "systems must map names to WordVectors, as in {'ours': vectors}, but got "
            f"{brief(systems)}."
        )


def _shared_rows(systems: Systems, table: pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
    check_systems(systems)
    _check_columns(table, columns)
    if taken := [name for name in systems if name in table.columns]:
        raise ValueError(f"The table already has a column {taken[0]!r}. Rename that system.")
    shared: Bools = np.all([_known(v, table, columns) for v in systems.values()], axis=0)
    if not shared.any():
        raise ValueError("No row has words that every system knows. Train on more text.")
    return table.loc[shared].copy()


def _known(vectors: WordVectors, table: pd.DataFrame, columns: Sequence[str]) -> Bools:
    words = (as_texts(table[name].tolist(), f"The column {name!r}") for name in columns)
    known: Bools = np.all([[word in vectors for word in column] for column in words], axis=0)
    return known


def _check_columns(table: pd.DataFrame, columns: Sequence[str]) -> None:
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"Pass a DataFrame with the columns {columns}, not {brief(table)}.")
    if missing := [name for name in columns if name not in table.columns]:
        raise ValueError(f"The table needs the columns {columns}, but lacks {missing[0]!r}.")
