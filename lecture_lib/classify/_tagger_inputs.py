"""A tagger's sentences and tags, checked: as lists, or as tables with a row for each token."""

from collections.abc import Collection, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lecture_lib._checks import as_list, brief, check_same_length
from lecture_lib.text.own_templates import Columns
from lecture_lib.text.tokens import as_tokens


class Sentence(NamedTuple):
    """The words, for the library's templates, and all that a function of one's own is shown."""

    words: list[str]
    whole: Sequence[Any]


def as_sentences(given: Any, hidden: Collection[Any] = ()) -> list[Sentence]:
    """From a list of sentences, or one table in which a new ``sentence`` number starts the next."""
    if not isinstance(given, pd.DataFrame):
        return [as_sentence(one, hidden) for one in as_list(given, "sentences", of="token lists")]
    _check_column(given, "sentence")
    numbers = pd.factorize(given["sentence"])[0]
    starts = np.flatnonzero(np.diff(numbers, prepend=-2)).tolist()
    words, columns = _words_and_columns(given, hidden)
    return [
        Sentence(words[a:b], Columns(words[a:b], {name: c[a:b] for name, c in columns.items()}))
        for a, b in pairwise([*starts, len(given)])
    ]


def as_sentence(given: Any, hidden: Collection[Any] = ()) -> Sentence:
    """From a list of words, a list of tuples that start with the word, or a table."""
    if isinstance(given, pd.DataFrame):
        words, columns = _words_and_columns(given, hidden)
        return Sentence(words, Columns(words, columns))
    rows = as_tokens(given) if isinstance(given, str) else as_list(given, "A sentence", of="tokens")
    has_columns = all(isinstance(row, tuple | list) and row for row in rows)
    return Sentence(as_tokens([row[0] for row in rows] if has_columns else rows), rows)


def tagged_sentences(given: Any, tags: Any) -> tuple[list[Sentence], list[str], list[Any]]:
    """The sentences, their tags end to end, and the columns to hide since they hold those tags."""
    if is_table := isinstance(given, pd.DataFrame):
        tables = [given]
    else:
        given = as_list(given, "sentences", of="token lists")
        tables = [one for one in given if isinstance(one, pd.DataFrame)]
    if isinstance(tags, str) and tables:
        for table in tables:
            _check_column(table, tags)
        rows: list[Any] = [table[tags] for table in tables]
    else:
        rows = [tags] if is_table else as_list(tags, "tags", of="lists of tags")
    source = {row.name for row in rows if isinstance(row, pd.Series)}
    rows = [as_tokens(row, "A list of tags") for row in rows]
    gold = list(chain.from_iterable(rows))
    names = dict.fromkeys(name for table in tables for name in table.columns)
    hidden = [name for name in names if name in source] or [
        name for name in names if gold == [x for t in tables if name in t for x in t[name].tolist()]
    ]
    sentences = as_sentences(given, hidden)
    if is_table:
        check_same_length(table=given, tags=gold)
    else:
        check_same_length(sentences=sentences, tags=rows)
        for number, (one, row) in enumerate(zip(sentences, rows, strict=True)):
            check_same_length(**{f"sentence {number}": one.words, "its list of tags": row})
    return sentences, gold, hidden


def _words_and_columns(table: pd.DataFrame, hidden: Collection[Any]) -> tuple[list[str], Any]:
    _check_column(table, "token")
    columns = {name: column.tolist() for name, column in table.items() if name not in hidden}
    return as_tokens(table["token"].tolist(), "the column 'token'"), columns


def _check_column(table: pd.DataFrame, name: str) -> None:
    if name not in table.columns:
        raise ValueError(
            f"The table has no column {name!r}, only {brief(table.columns.tolist())}. It needs a "
            "row for each token, with the word in 'token' and its sentence's number in 'sentence'."
        )
