"""Rows from text whose cells are divided by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice

from lecture_lib.files import _limits
from lecture_lib.files._contents import tidy
from lecture_lib.files._grid import Row
from lecture_lib.files._notices import Notify, counted
from lecture_lib.files._numbers import Text, is_number

LIKE_A_FORMULA = re.compile(r"'*(?:\s*[-=+@＝＋－＠]|[\t\r])")
"""Text that is written with one more apostrophe in front, and read with one fewer."""

# Of separators that fit equally well, the first is the least likely to be ordinary punctuation.
_SEPARATORS = "\t;,|"
_NO_SEPARATOR = "\x1f"
_SAMPLE_ROWS = 200


def read_rows(text: str, name: str, separator: str | None, notify: Notify) -> list[Row]:
    """The rows that are not empty."""
    _limits.check_size(name, text.count("\n") - 1, _limits.ROWS, "lines")
    if hint := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):  # a line for Excel
        separator, text = separator or hint[1], text[hint.end() - 1 :]
    before = csv.field_size_limit(_limits.FILE_BYTES)  # the usual limit is shorter than a novel
    try:
        separator = separator or _find_separator(text[:1_000_000])
        _limits.check_size(name, text.count(separator), _limits.CELLS, "cells")
        first_row = text.count(separator, 0, text.find("\n")) if text[0] != '"' else 0
        _limits.check_size(name, first_row, _limits.COLUMNS, "columns")
        rows = _tabbed(text, name, notify) if separator == "\t" else _quoted(text, name, separator)
    finally:
        csv.field_size_limit(before)
    _report_swallowed_rows(rows, separator, notify)
    return rows


def check_widths(header: Row, body: list[Row], name: str) -> None:
    """Refuse a row whose cells may have slipped into the wrong columns."""
    least, most = header.reach if header.filled else len(header.cells), len(header.cells)
    usual = Counter(len(row.cells) for row in body).most_common(1)[0][0]
    for row in body:
        # One cell too many is a slip even if it is empty, unless all rows end that way.
        if len(row.cells) < least or (
            len(row.cells) > most and (len(row.cells) != usual or row.reach > most)
        ):
            raise ValueError(
                f"{name}, {row}, has {counted(len(row.cells), 'cell')} where "
                f"{f'the header, {header},' if header.filled else 'the first row'} has {least}. "
                "Put quotation marks round any text that holds the separator or a line break; "
                "add a cell that is missing; or delete the row if it is not data."
            )


def _cell(text: str) -> str:
    cell = tidy(text)
    return Text(cell[1:].strip()) if cell[:1] == "'" and LIKE_A_FORMULA.match(cell) else cell


def _find_separator(sample: str) -> str:
    """The separator that cuts the most rows into the same number of cells."""
    shares = {}
    for separator in _SEPARATORS:
        lines = csv.reader(io.StringIO(sample), delimiter=separator)
        first, *rest = [*islice(filter(None, lines), _SAMPLE_ROWS)] or [[]]
        split = Counter(len(cells) for cells in (first, *rest) if len(cells) > 1)
        # Under a line of one cell, which is a title or else the name of the only column.
        if len(first) > 1 or (2 * split.total() > len(rest) + 1 and _is_table(rest, separator)):
            shares[separator] = max(split.values()) / (len(rest) + 1)
    return max(shares, key=shares.__getitem__, default=_NO_SEPARATOR)


def _is_table(lines: list[list[str]], separator: str) -> bool:
    """Not if the separator is a number's comma, or is followed by a space as it is in prose."""
    if separator in "\t|":
        return True
    if all(is_number(separator.join(cells)) for cells in lines):
        return False
    cut = [cells for cells in lines if len(cells) > 1]
    is_prose = all(cell[:1] == " " or cell[:3].isdigit() for cells in cut for cell in cells[1:])
    has_values = len(cut) > 1 and (
        len({cells[-1] for cells in cut}) <= len(cut) / 2
        or all(is_number(cells[-1].strip()) for cells in cut[1:])
    )
    return not is_prose or (has_values and len({len(cells) for cells in cut[1:]}) == 1)


def _quoted(text: str, name: str, separator: str, *, again: bool = True) -> list[Row]:
    is_tab = separator == "\t"
    lines = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=not is_tab, strict=True
    )
    rows, number = [], 1
    try:
        for cells in lines:
            if any(cells := [_cell(cell) for cell in cells]):
                rows.append(Row(number, cells))
            number = lines.line_num + 1
    except csv.Error:
        if again and not is_tab:  # typed by hand, a closing mark is often followed by a space
            snug = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
            return _quoted(snug, name, separator, again=False)
        raise ValueError(
            f"{name}, row {number}, opens a quotation mark that does not close at the end of its "
            'cell. Write a mark inside a quoted cell twice (""), or save the file as .xlsx.'
        ) from None
    return rows


def _tabbed(text: str, name: str, notify: Notify) -> list[Row]:
    """Spreadsheets quote cells in tab-separated files. Most programs write the text as it is."""
    lines = enumerate(text.split("\n"), start=1)
    cut = (Row(number, [_cell(cell) for cell in line.split("\t")]) for number, line in lines)
    literal = [row for row in cut if any(row.cells)]
    if '"' not in text:
        return literal
    with suppress(ValueError):
        rows = _quoted(text, name, "\t")
        widths = {len(row.cells) for row in literal if row.reach > 1}
        lines_are_rows = len(widths) == 1 and all(len(row.cells) > 1 for row in literal[1:])
        same_shape = [len(row.cells) for row in rows] == [len(row.cells) for row in literal]
        if same_shape or not lines_are_rows:
            return rows
        if len(rows) < len(literal):
            notify(
                "Each line was read as a row, though quotation marks could join some into one "
                "cell. If a cell does hold a tab and a line break, save the file as .csv or .xlsx."
            )
    return literal


def _report_swallowed_rows(rows: list[Row], separator: str, notify: Notify) -> None:
    """Two stray quotation marks make valid CSV in which the rows between them are one cell."""
    values = {cell for row in rows[1:_SAMPLE_ROWS] for cell in row.cells if cell}
    for row in rows:
        for cell in (cell for cell in row.cells if "\n" in cell and separator in cell):
            cut = (line.split(separator) for line in cell.split("\n") if separator in line)
            if separator == "\t" or any(values.intersection(pieces) for pieces in cut):
                last = row.number + sum(cell.count("\n") for cell in row.cells)
                notify(
                    f"Quotation marks join lines {row.number} to {last} into one row, though they "
                    "look like rows of their own. If they are, remove the marks."
                )
                return
