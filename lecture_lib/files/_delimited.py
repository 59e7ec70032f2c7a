"""Rows from text whose cells are divided by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from lecture_lib.files import _limits
from lecture_lib.files._contents import tidy
from lecture_lib.files._grid import Row
from lecture_lib.files._notices import Notify, counted

# Of separators that fit equally well, the first is the least likely to be ordinary punctuation.
_SEPARATORS = "\t;,|"
_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 1_000_000


def read_rows(text: str, name: str, separator: str | None, notify: Notify) -> list[Row]:
    """The rows that are not empty."""
    _limits.check_size(name, text.count("\n") - 1, _limits.ROWS, "lines")
    if hint := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):  # a line for Excel
        separator, text = separator or hint[1], text[hint.end() - 1 :]
    with _long_cells():
        separator = separator or _find_separator(text[:_SAMPLE_CHARACTERS])
        _limits.check_size(name, text.count(separator), _limits.CELLS, "cells")
        if separator == "\t":
            return _tabbed_rows(text, name, notify)
        try:
            rows = _quoted_rows(text, name, separator)
        except ValueError:
            # Typed by hand, a closing quotation mark is often followed by a space.
            snug = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
            rows = _quoted_rows(snug, name, separator)
    _report_swallowed_rows(rows, text, separator, notify)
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
            cure = (
                "Put quotation marks round any text that holds the separator"
                if len(row.cells) > most
                else "Add the missing cells, or put quotation marks round text with a line break"
            )
            raise ValueError(
                f"{name}, {row}, has {counted(len(row.cells), 'cell')} where "
                f"{f'the header, {header},' if header.filled else 'the first row'} has {least}. "
                f"{cure}; or delete the row if it is not data."
            )


@contextmanager
def _long_cells() -> Iterator[None]:
    """The csv module's limit on a cell, shared by the whole process, is shorter than a novel."""
    before = csv.field_size_limit(_limits.FILE_BYTES)
    try:
        yield
    finally:
        csv.field_size_limit(before)


def _find_separator(sample: str) -> str:
    """The separator that cuts the most rows into the same number of cells."""
    shares = {}
    for separator in _SEPARATORS:
        lines = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
        widths = [len(cells) for cells in islice(filter(None, lines), _SAMPLE_ROWS)]
        split = Counter(width for width in widths if width > 1)
        if split and (widths[0] > 1 or 2 * split.total() > len(widths)):
            shares[separator] = max(split.values()) / len(widths)
    # A single column: its commas are punctuation, so divide it at something that it lacks.
    return max(shares, key=shares.__getitem__, default="\x1f")


def _quoted_rows(text: str, name: str, separator: str) -> list[Row]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t", strict=True
    )
    rows, number = [], 1
    try:
        for cells in reader:
            if any(cells := [tidy(cell) for cell in cells]):
                rows.append(Row(number, cells))
            number = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f"{name}, row {number}, opens a quotation mark that does not close at the end of its "
            'cell. Write a mark inside a quoted cell twice (""), or save the file as .xlsx.'
        ) from None
    return rows


def _tabbed_rows(text: str, name: str, notify: Notify) -> list[Row]:
    """Spreadsheets quote cells in tab-separated files. Most programs write the text as it is."""
    lines = enumerate(text.split("\n"), start=1)
    cut = (Row(number, [tidy(cell) for cell in line.split("\t")]) for number, line in lines)
    literal = [row for row in cut if any(row.cells)]
    if '"' not in text:
        return literal
    with suppress(ValueError):
        rows = _quoted_rows(text, name, "\t")
        every_line_is_a_row = len(
            {len(row.cells) for row in literal if row.reach > 1}
        ) == 1 and all(len(row.cells) > 1 for row in literal[1:])
        if len(rows) == len(literal) or not every_line_is_a_row:
            return rows
        notify(
            "Each line was read as a row, though quotation marks could join some into one cell. "
            "If a cell does hold both a tab and a line break, save the file as .csv or .xlsx."
        )
    return literal


def _report_swallowed_rows(rows: list[Row], text: str, separator: str, notify: Notify) -> None:
    """Two stray quotation marks make valid CSV in which the rows between them are one cell."""
    tall = [row for row in rows if any("\n" in cell for cell in row.cells)]
    lines = text.split("\n") if tall else []
    values = {cell for row in rows[:_SAMPLE_ROWS] for cell in row.cells if cell} if tall else set()
    for row in tall:
        height = 1 + sum(cell.count("\n") for cell in row.cells)
        pieces = [line.split(separator) for line in lines[row.number - 1 : row.number - 1 + height]]
        if len(row.cells) > 1 and all(
            len(cells) == len(row.cells) and values.intersection(map(tidy, cells))
            for cells in pieces
        ):
            notify(
                f"Quotation marks join lines {row.number} to {row.number + height - 1} into one "
                "row, though each looks like a row of its own. If they are, remove the marks."
            )
            return
