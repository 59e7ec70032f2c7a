"""Write a table so that a spreadsheet, LaTeX or Markdown shows its text and never runs it."""

import csv
import io
import math
import numbers
import os
import re
from pathlib import Path
from typing import Any, TextIO

import numpy as np
import pandas as pd

from lecture_lib import significance
from lecture_lib._checks import brief, check_choice, check_count
from lecture_lib._storage import PathLike, as_path, replacing
from lecture_lib.files._contents import one_line_end
from lecture_lib.files._delimited import LIKE_A_FORMULA
from lecture_lib.files._latex import latex_table
from lecture_lib.files._limits import XLSX_COLUMNS
from lecture_lib.files._markdown import markdown_table
from lecture_lib.files._printed import printable, printed

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_FOR_READERS = {".tex": latex_table, ".md": markdown_table}
# What XML cannot hold is written as _xHHHH_, and so is the _ of text that looks like that.
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_XLSX_ROWS, _XLSX_CHARACTERS = 1_048_576, 32_767


def write_table(
    table: "pd.DataFrame | significance.ResultsTable",
    to: PathLike | TextIO,
    *,
    digits: int | None = None,
    overwrite: bool = False,
) -> None:
    """Save a .csv, .tsv, .xlsx, .tex or .md file, or write CSV to a stream such as ``sys.stdout``.

    LaTeX (a booktabs ``tabular``) and Markdown are for reading: all text is escaped, and numbers
    are rounded to three decimals or so. The others keep every digit, and give the ends of an
    interval from ``significance.results_table`` columns of their own. ``digits`` sets the decimals.

    Text that starts with =, +, - or @ stays text. A workbook stores it unchanged; CSV has no
    way to mark text, so there it gets an apostrophe in front, which `read_table` takes off. The
    index is written unless it only numbers the rows. A failed write leaves any earlier file whole.

    >>> import sys
    >>> write_table(pd.DataFrame({"text": ["=1+1"], "score": [-2]}), sys.stdout)
    text,score
    '=1+1,-2
    """
    _check_table(table, digits)
    if not isinstance(to, str | os.PathLike):
        to.write(_delimited(_rows(table, digits), ","))
        return
    path = as_path(to)
    suffix = path.suffix.lower()
    check_choice(suffix, f"The ending of {path.name}", [*_SEPARATORS, ".xlsx", *_FOR_READERS])
    if path.exists() and not overwrite:
        raise FileExistsError(
            f"{path} already exists. Choose another name, or pass overwrite=True."
        )
    with replacing(path) as scratch:
        if suffix in _FOR_READERS:
            scratch.write_bytes(_for_readers(table, suffix, digits).encode())
        elif suffix == ".xlsx":
            _write_workbook(_rows(table, digits), scratch)
        else:
            text = _delimited(_rows(table, digits), _SEPARATORS[suffix])
            # Excel garbles accents without a byte-order mark; other programs are happier with none.
            scratch.write_bytes(text.encode("ascii" if text.isascii() else "utf-8-sig", "replace"))


def has_row_names(table: pd.DataFrame) -> bool:
    """Whether the index says anything: it has a name, or is not the rows' numbers from 0."""
    index = table.index
    is_count = pd.api.types.is_integer_dtype(index) and set(index) == set(range(len(index)))
    return any(name is not None for name in index.names) or not (is_count or index.empty)


def _check_table(table: object, digits: int | None) -> None:
    if not isinstance(table, pd.DataFrame) and not isinstance(table, significance.ResultsTable):
        raise TypeError(
            "table must be a DataFrame or come from significance.results_table, but got "
            f"{brief(table)}. Pass pd.DataFrame(table)."
        )
    if digits is not None:
        check_count(digits, "digits", least=0, most=17)


def _for_readers(
    table: "pd.DataFrame | significance.ResultsTable", suffix: str, digits: int | None
) -> str:
    caption = ""
    if not isinstance(table, pd.DataFrame):
        caption = printable(table.caption)
        table = table.to_text(digits=3 if digits is None else digits)
    if has_row_names(table):
        names = ["" if name is None else name for name in table.index.names]
        table = table.reset_index(names=names, allow_duplicates=True)
    if table.columns.empty:
        raise ValueError("The table has no columns, so there is nothing to write.")
    rows, to_the_right = printed(table, digits)
    if caption:  # results are numbers, though they come as text
        to_the_right[1:] = [True] * len(to_the_right[1:])
    return _FOR_READERS[suffix](rows, to_the_right, caption)


def _rows(table: "pd.DataFrame | significance.ResultsTable", digits: int | None) -> list[list[Any]]:
    frame = table if isinstance(table, pd.DataFrame) else table.to_frame()
    if digits is not None:
        frame = frame.round(digits)
    if has_row_names(frame):
        frame = frame.reset_index(allow_duplicates=True)
    lines = [tuple(frame.columns), *frame.itertuples(index=False, name=None)]
    return [[_plain(value) for value in line] for line in lines]


def _plain(value: Any) -> str | float | None:
    if isinstance(value, np.generic):
        value = value.item()
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return None
    is_number = isinstance(value, numbers.Real) and math.isfinite(value)
    return value if is_number else str(value).encode(errors="replace").decode()


def _delimited(rows: list[list[Any]], separator: str) -> str:
    def guarded(cell: Any) -> Any:
        if not isinstance(cell, str):
            return cell
        # A bare carriage return is not always quoted, and would then start a new row.
        text = one_line_end(cell)
        return f"'{text}" if LIKE_A_FORMULA.match(cell) else text

    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, lineterminator="\n")
    writer.writerows(map(guarded, row) for row in rows)
    return file.getvalue()


def _write_workbook(rows: list[list[Any]], path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    longest = max((len(cell) for row in rows for cell in row if isinstance(cell, str)), default=0)
    if len(rows) > _XLSX_ROWS or len(rows[0]) > XLSX_COLUMNS or longest > _XLSX_CHARACTERS:
        raise ValueError(
            f"A workbook holds at most {_XLSX_ROWS:,} rows, {XLSX_COLUMNS:,} columns, and "
            f"{_XLSX_CHARACTERS:,} characters in a cell. Save this table as .csv."
        )
    book = Workbook(write_only=True)
    sheet = book.create_sheet()

    def as_cell(value: Any) -> Any:
        if isinstance(value, int) and abs(value) >= 10**15:  # an id, whose end Excel would round
            value = str(value)
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub(lambda code: f"_x{ord(code[0]):04X}_", value))
        cell.data_type = "s"
        cell.quotePrefix = bool(LIKE_A_FORMULA.match(value))  # still text after it is edited
        return cell

    for row in rows:
        sheet.append([as_cell(value) for value in row])
    book.save(path)
