"""Rows from one sheet of an .xlsx workbook."""

import datetime
import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from lecture_lib._storage import SIGNS_OF_DAMAGE
from lecture_lib.files import _limits
from lecture_lib.files._contents import Contents, one_line_end, tidy
from lecture_lib.files._grid import Row
from lecture_lib.files._notices import Notify, counted, listed, quoted
from lecture_lib.files._numbers import Number, Text

_ESCAPED = re.compile(r"_x((?!D[89A-F])[0-9A-F]{4})_")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_REAL_FORMULA = re.compile(r"=.*(?:[A-Z]\(|\b\$?[A-Z]{1,3}\$?\d)")


def read_rows(contents: Contents, sheet: str | None, notify: Notify) -> tuple[str, list[Row]]:
    """The name and the filled rows of ``sheet``, or else of the first sheet that holds a table."""
    name = contents.name
    try:
        with zipfile.ZipFile(io.BytesIO(contents.data)) as archive:
            # zipfile never unpacks more than a member's stated size.
            unpacked = sum(member.file_size for member in archive.infolist())
            _limits.check_size(name, unpacked, _limits.UNPACKED_BYTES, "bytes once unpacked")
            for part in (part for part in archive.namelist() if "worksheets/" in part):
                xml = archive.read(part)  # counting takes a moment, and parsing takes minutes
                rows, cells = xml.count(b"</row>"), xml.count(b"</c>")
                _limits.check_size(name, rows - 1, _limits.ROWS, "rows")
                _limits.check_size(name, cells, _limits.CELLS, "cells")
                _limits.check_size(name, cells // (rows or 1), _limits.XLSX_COLUMNS, "columns")
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # about styles, which go unread
            return _sheet_rows(contents, sheet, notify)
    except ValueError:
        raise  # it names its own cause
    except (*SIGNS_OF_DAMAGE, LookupError, SyntaxError) as error:  # the last is the XML parser's
        raise ValueError(
            f"{name} is damaged, or is an archive or document other than an .xlsx "
            "workbook. Open it, and save the table as .xlsx or CSV."
        ) from error


def _sheet_rows(contents: Contents, wanted: str | None, notify: Notify) -> tuple[str, list[Row]]:
    with _opened(contents, results=False) as book:
        titles = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if wanted is not None:
            titles = [_title_like(wanted, [sheet.title for sheet in book.worksheets])]
        title = next((t for t in titles[:-1] if _holds_table(book[t], contents.name)), None)
        if title is None:
            is_last = len(titles) == 1 or _holds_table(book[titles[-1]], contents.name)
            title = titles[-1 if is_last else 0]
        rows, formulas = [], []
        for number, cells in _cells(book[title], contents.name):
            rows.append(row := Row(number, [""] * (max(cells) + 1)))
            for at, cell in cells.items():
                row.cells[at] = _as_text(cell.value)
                if cell.data_type == "f":
                    formulas.append((row, at))
        merged = _MERGED.findall(book[title]._get_source().read())  # read-only sheets hide these
    if len(titles) > 1:
        others = listed([other for other in titles if other != title])
        notify(f"Read the sheet {quoted(title)}, and not {others}.")
    if formulas:
        _put_results(contents, title, formulas, notify)
    rows = [row for row in rows if any(row.cells)]
    _fill_down(rows, merged)
    margin = min((row.cells.index(row.filled[0]) for row in rows), default=0)
    return title, [Row(row.number, row.cells[margin : row.reach]) for row in rows]


def _fill_down(rows: list[Row], merged: list[bytes]) -> None:
    """A value in cells that are merged down a column belongs to each of those rows."""
    from openpyxl.utils import range_boundaries

    numbers = [row.number for row in rows]
    for area in merged:
        column, top, _, bottom = (end or 0 for end in range_boundaries(area.decode()))
        inside = rows[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
        if not inside or inside[0].number != top or len(inside[0].cells) < column:
            continue
        for row in inside[1:]:
            row.cells.extend([""] * (column - len(row.cells)))
            row.cells[column - 1] = inside[0].cells[column - 1]


def _opened(contents: Contents, *, results: bool) -> Any:
    from openpyxl import load_workbook

    file = io.BytesIO(contents.data)
    return closing(load_workbook(file, read_only=True, data_only=results, keep_links=False))


def _title_like(wanted: str, titles: list[str]) -> str:
    for title in titles:
        if title.strip().casefold() == str(wanted).strip().casefold():
            return title
    raise ValueError(f"There is no sheet {quoted(wanted)}. The sheets are {listed(titles)}.")


def _cells(sheet: Any, name: str) -> Iterator[tuple[int, dict[int, Any]]]:
    """The number of each row that has values, and the cells that hold them by position."""
    sheet.reset_dimensions()  # some programs state a size that leaves rows out
    seen = 0
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        seen += len(cells)
        _limits.check_size(name, number - 1, _limits.ROWS, "rows")
        _limits.check_size(name, seen, _limits.CELLS, "cells")
        if filled := {at: cell for at, cell in enumerate(cells) if cell.value is not None}:
            _limits.check_size(name, len(cells), _limits.XLSX_COLUMNS, "columns")
            yield number, filled


def _holds_table(sheet: Any, name: str) -> bool:
    """Whether three rows fill two cells or more, as a page of notes seldom does."""
    wide = (n for n, cells in _cells(sheet, name) if len(cells) > 1)
    return all(next(wide, None) for _ in range(3))


def _put_results(
    contents: Contents, title: str, formulas: list[tuple[Row, int]], notify: Notify
) -> None:
    """Replace each formula by its stored result. A script's formula has none."""
    waiting: dict[int, list[tuple[Row, int]]] = {}
    for row, at in formulas:
        waiting.setdefault(row.number, []).append((row, at))
    unsolved = []
    with _opened(contents, results=True) as book:
        book[title].reset_dimensions()
        for number, cells in enumerate(book[title].iter_rows(), start=1):
            for row, at in waiting.get(number, []):
                if cells[at].value is None and cells[at].data_type != "str":
                    unsolved.append(text := row.cells[at])
                    row.cells[at] = "#N/A" if _REAL_FORMULA.match(text) else text  # "=) nice"
                else:
                    row.cells[at] = _as_text(cells[at].value)
    if unsolved:
        notify(
            f"Found {counted(len(unsolved), 'formula')} with no stored result, first "
            f"{quoted(unsolved[0])}. For results, open the workbook in a spreadsheet and save it."
        )


def _as_text(value: object) -> str:
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    if type(value) in (int, float):
        return Number(value)
    text = "" if value is None else str(value)
    text = tidy(one_line_end(_ESCAPED.sub(lambda code: chr(int(code[1], 16)), text)))
    return Text(text) if text[:1] == "+" else text
