"""Tables from CSV, TSV, .xlsx and JSON files."""

from typing import Any

import pandas as pd

from lecture_lib._checks import check_choice, check_count
from lecture_lib.files import _delimited, _json_lines, _workbook
from lecture_lib.files._contents import ZIP, Source, decode, load, without_fence
from lecture_lib.files._grid import named_columns, split_header
from lecture_lib.files._notices import Notify, warn
from lecture_lib.files._numbers import with_numbers
from lecture_lib.files._spellings import keep_spellings


def read_table(
    path: Source,
    *,
    sheet: str | None = None,
    header_row: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    on_notice: Notify = warn,
) -> pd.DataFrame:
    r"""The table in a file or an upload. Its contents decide the format, not its name.

    A column of numbers becomes numbers, with NaN for an empty cell. Any other column is text,
    with "" for an empty cell, so "None" and "NA" are words like any other. Spaces round a cell
    and empty rows are dropped; whatever else is skipped or decided is reported to ``on_notice``,
    which by default raises a warning. The other options overrule what would be detected.

    Args:
        sheet: a sheet's name. By default, the first that holds a table. The one that was read
            is in the table's ``attrs["sheet"]``.
        header_row: the row of column names, counting from 1; or 0 if there is none.
        separator: the character between cells.
        decimal: "." or ",".
        encoding: such as "cp1250".

    >>> read_table(b"label;score\r\nNone;0,5\r\n\r\nspam ;1").to_dict("list")
    {'label': ['None', 'spam'], 'score': [0.5, 1.0]}
    """
    _check_options(header_row, separator, decimal)
    contents = load(path)
    name = contents.name
    if contents.data.startswith(ZIP):
        sheet, rows = _workbook.read_rows(contents, sheet, on_notice)
        header, body = split_header(rows, name, header_row, on_notice)
    else:
        if sheet is not None:
            raise ValueError(f"{name} is not a workbook, so it has no sheet to choose.")
        text = without_fence(decode(contents, encoding, on_notice))
        if _json_lines.is_json(text):
            return _as_table(_json_lines.read_columns(text, name), decimal)
        rows = _delimited.read_rows(text, name, separator, on_notice)
        header, body = split_header(rows, name, header_row, on_notice)
        _delimited.check_widths(header, body, name)
    table = _as_table(named_columns(header, body, name, on_notice), decimal)
    if sheet is not None:
        table.attrs["sheet"] = sheet
    return table


def _as_table(columns: dict[str, list[Any]], decimal: str | None) -> pd.DataFrame:
    flat = {name: c for name, c in columns.items() if not {list, dict} & set(map(type, c))}
    typed = with_numbers(flat, decimal)
    texts = {name: [*map(str, cells)] for name, cells in typed.items() if isinstance(cells, list)}
    table = pd.DataFrame(columns | typed | texts)
    keep_spellings(table, {name: flat[name] for name in typed.keys() - texts.keys()})
    return table


def _check_options(header_row: int | None, separator: str | None, decimal: str | None) -> None:
    check_choice(decimal, "decimal", (None, ".", ","))
    if header_row is not None:
        check_count(header_row, "header_row", least=0)
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise ValueError(f"separator must be one character, such as ';', but got {separator!r}.")
