"""Numbers as people write them: 1234.5, 1,234.5, 1.234,5 or 1 234,5."""

import math
import re
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

_MARKS = (".", ",")
_EXACT_DIGITS = 15


class Number(str):
    """A cell that its file stored as a number, so that its point is a decimal point."""

    __slots__ = ()


class Text(str):
    """A cell that its file marked as text, whatever it looks like."""

    __slots__ = ()


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    # A leading zero, as in 007, marks a code and not a quantity.
    whole = rf"(?:0|[1-9]\d*|[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+)"
    digits = rf"(?:{whole}(?:[{decimal}]\d+)?|[{decimal}]\d+)"
    return re.compile(rf"[-+]?{digits}(?:[eE][-+]?\d{{1,3}})?", re.ASCII)


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_TO_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def parse(cell: str, decimal: str) -> float | None:
    """The cell's value if ``decimal`` is its decimal mark; None if it is then not a number.

    >>> parse("1.234,5", ","), parse("1.234,5", ".")
    (1234.5, None)
    """
    if type(cell) is Text:
        return None
    decimal = "." if type(cell) is Number else decimal
    if not cell.isascii():
        if any(character.isdigit() and not character.isdecimal() for character in cell):
            return None  # 10² is not 102
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-")
    if not _PATTERNS[decimal].fullmatch(cell):
        return None
    plain = cell.translate(_TO_PYTHON[decimal])
    if len(plain) > _EXACT_DIGITS and plain.lstrip("+-").isdigit():
        return None  # a long identifier, whose last digits a float would lose
    return value if math.isfinite(value := float(plain)) else None


def as_number(cell: str) -> float | None:
    """The value of one cell seen alone, trying a decimal point and then a decimal comma."""
    value = parse(cell, ".")
    return parse(cell, ",") if value is None else value


def is_number(cell: str) -> bool:
    """Whether one cell, seen alone, is a number."""
    return as_number(cell) is not None


def with_numbers(columns: Mapping[str, list[str]], decimal: str | None) -> dict[str, Any]:
    """Turn each column that holds only numbers and blanks into an array. Others stay text.

    A column such as 1,234 that reads both ways follows the table's other columns. If they
    do not settle it, a point is a decimal point and a comma leaves the column as text.
    """
    marks = (decimal,) if decimal else _MARKS
    readings = {name: _readings(cells, marks) for name, cells in columns.items()}
    certain = {mark for found in readings.values() if len(found) == 1 for mark in found}
    typed: dict[str, Any] = dict(columns)
    for name, found in readings.items():
        if len(found) == 2 and not np.array_equal(found["."], found[","], equal_nan=True):
            if any("," in cell for cell in columns[name]):
                found = {mark: found[mark] for mark in certain if len(certain) == 1}
            elif certain == {","}:
                found = {}
        if found:
            values = next(iter(found.values()))
            is_whole = np.all((values == np.round(values)) & (abs(values) < 10**_EXACT_DIGITS))
            typed[name] = values.astype(np.int64) if is_whole else values
    return typed


def _readings(cells: list[str], marks: Collection[str]) -> dict[str, Any]:
    """Decimal mark → the column's values, for each mark under which every cell is a number."""
    found = {}
    for mark in marks:
        values: dict[str, float | None] = {"": math.nan}
        for cell in cells:
            if cell not in values and values.setdefault(cell, parse(cell, mark)) is None:
                break
        else:
            if len(values) > 1:
                found[mark] = np.array([values[cell] for cell in cells])
    return found
