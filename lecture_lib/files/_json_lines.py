"""Columns from JSON Lines, a JSON array of objects, or one object that holds the columns."""

import json
import re
from itertools import islice
from typing import Any

from lecture_lib.files import _limits
from lecture_lib.files._contents import one_line_end, tidy
from lecture_lib.files._notices import quoted
from lecture_lib.files._numbers import Number

_OPENING = re.compile(r'\s*(?:(?://|#).*\n\s*)*(?:\[\s*)?\{\s*["\'}]')
# Numbers stay as written, so that they are read by the same rules as in any other table.
_DECODER = json.JSONDecoder(parse_float=Number, parse_int=Number, parse_constant=lambda _: None)


def is_json(text: str) -> bool:
    """Whether the text opens with an object, or with an array of them."""
    return bool(_OPENING.match(text))


def read_columns(text: str, name: str) -> dict[str, list[Any]]:
    """Key → its value in each record: text, blank if it is missing, or a list or object."""
    records = _records(text, name)
    if len(records) == 1 and text.lstrip()[0] != "[":
        records = _as_rows(records[0])
    titles = {key: " ".join(tidy(key).split()) for record in records for key in record}
    _limits.check_shape(name, rows=len(records), columns=len(titles))
    if not titles:
        raise ValueError(f"{name} has no keys in its records. Export it again.")
    columns: dict[str, list[Any]] = {title: [""] * len(records) for title in titles.values()}
    for position, record in enumerate(records):
        for key, value in record.items():
            columns[titles[key]][position] = _as_cell(value)
    return columns


def _as_rows(whole: dict[str, Any]) -> list[dict[str, Any]]:
    """The rows of a table that pandas wrote as one object. Any other object is one row."""
    parts = list(whole.values())
    if whole.keys() - {"index"} == {"columns", "data"} and {*map(type, parts)} == {list}:
        rows = [dict(zip(map(str, whole["columns"]), row, strict=False)) for row in whole["data"]]
        return _with_names(rows, whole.get("index", []))
    if whole.keys() == {"schema", "data"} and isinstance(whole["data"], list):
        return [row for row in whole["data"] if isinstance(row, dict)]
    if {*map(type, parts)} == {list} and len({*map(len, parts)}) == 1:
        return [dict(zip(whole, row, strict=True)) for row in zip(*parts, strict=True)]
    if {*map(type, parts)} == {dict} and all(part.keys() == parts[0].keys() for part in parts):
        if all(map(str.isdigit, whole)) and not all(map(str.isdigit, parts[0])):
            return _with_names(parts, list(whole))
        rows = [{title: part[row] for title, part in whole.items()} for row in parts[0]]
        return _with_names(rows, list(parts[0]))
    return [whole]


def _with_names(rows: list[dict[str, Any]], names: list[Any]) -> list[dict[str, Any]]:
    """The rows with their index as a first column, unless it only counts them."""
    if len(names) != len(rows) or {*map(str, names)} == {*map(str, range(len(rows)))}:
        return rows
    return [{"index": name} | row for name, row in zip(names, rows, strict=True)]


def _records(text: str, name: str) -> list[dict[str, Any]]:
    _limits.check_size(name, text.count("\n") - 1, _limits.ROWS, "lines")
    _limits.check_size(name, text.count(","), _limits.CELLS, "cells")
    _limits.check_size(name, text.count("{"), _limits.CELLS // 2, "objects")
    joins = islice(re.finditer(r"\}[\s,]*\{", text), _limits.ROWS)
    _limits.check_size(name, rows := 1 + sum(1 for _ in joins), _limits.ROWS, "rows")
    if rows == 1:  # one object is parsed whole before its size can be known
        _limits.check_size(name, text.count('":'), 2 * _limits.ROWS, "values in one object")
    _limits.check_size(name, text.count("["), _limits.CELLS // 2, "lists")
    between = re.compile(r"(?:[\s,\ufeff]+|(?://|#).*)*")
    records, position = [], 0
    while (gap := between.match(text, position)) and (start := gap.end()) < len(text):
        try:
            value, position = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            problem = f"is not valid JSON ({error.msg.removesuffix(' at')})"
            raise _refusal(
                name, text, error.pos if text[start] == "[" else start, problem
            ) from None
        except RecursionError:
            raise _refusal(name, text, start, "is nested too deeply") from None
        found = value if isinstance(value, list) else [value]
        if not all(isinstance(record, dict) for record in found):
            raise _refusal(name, text, start, "is not an object")
        records += found
    return records


def _refusal(name: str, text: str, position: int, problem: str) -> ValueError:
    line = text.count("\n", 0, position) + 1
    shown = quoted(text[position : position + 100].partition("\n")[0])
    return ValueError(
        f"{name}, line {line} ({shown}), {problem}. "
        'Each line should look like {"text": "Good", "label": "positive"}.'
    )


def _as_cell(value: object) -> object:
    if isinstance(value, list | dict | Number):
        return value
    # An escape can spell half of an emoji, which no file or terminal would accept later.
    text = "" if value is None else str(value).encode("utf-8", "replace").decode()
    return tidy(one_line_end(text))
