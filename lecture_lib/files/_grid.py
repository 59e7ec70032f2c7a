"""Find the table in a grid of cells: past any title, and without empty rows or a total."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

import numpy as np

from lecture_lib.files import _limits
from lecture_lib.files._notices import Notify, listed, quoted
from lecture_lib.files._numbers import as_number, is_number

_LOOK_AHEAD = 200
_UNIT_OR_RULE = re.compile(r"[-–—:]+|\(.{1,15}\)|\[.{1,15}\]")
_RULE = re.compile(r":?-{3,}:?")
_SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average|avg)\W*", re.IGNORECASE)


class Row(NamedTuple):
    """A row that is not empty, and its number as an editor or a spreadsheet shows it."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def reach(self) -> int:
        """How many columns it takes to hold the last filled cell."""
        return max(position for position, cell in enumerate(self.cells, 1) if cell)

    def __str__(self) -> str:
        return f"row {self.number} ({quoted(', '.join(self.filled))})"


def split_header(
    rows: list[Row], name: str, header_row: int | None, notify: Notify
) -> tuple[Row, list[Row]]:
    """The row of column names and the rows under it. With ``header_row=0`` the names are blank."""
    if not rows:
        raise ValueError(f"{name} has no filled cells. Save or export it again.")
    if header_row == 0:
        return Row(0, [""] * len(rows[0].cells)), rows
    numbers = [row.number for row in rows]
    if header_row is not None and header_row not in numbers:
        raise ValueError(f"Row {header_row} of {name} is empty, so it cannot be the header.")
    at = _header_position(rows) if header_row is None else numbers.index(header_row)
    header, body = rows[at], rows[at + 1 :]
    if not body:
        raise ValueError(f"{name} has a header, {header}, but no rows under it.")
    if header_row is None and at:
        skipped = listed([", ".join(row.filled) for row in rows[:at]], most=3)
        notify(f"Took row {header.number} as the header, and skipped what is above it: {skipped}.")
    if header_row is None and _looks_like_data(header, body):
        notify(
            f"Took {header} as the header, but it looks like data. "
            "If it is, pass header_row=0 (--header-row 0), or add a row of column names."
        )
    return header, body


def named_columns(header: Row, body: list[Row], name: str, notify: Notify) -> dict[str, list[str]]:
    """Column name → its cells. A column with no name is called "column 3", or dropped if empty."""
    body = _only_data(header, body, notify)
    if not body:
        raise ValueError(f"{name} has a header, {header}, but no rows under it.")
    width = max(len(row.cells) for row in (header, *body))
    _limits.check_shape(name, rows=len(body), columns=width)
    padded = (row.cells + [""] * (width - len(row.cells)) for row in (header, *body))
    columns: dict[str, list[str]] = {}
    for position, (title, *cells) in enumerate(zip(*padded, strict=True), start=1):
        title = " ".join(title.split())
        if title in columns:
            raise ValueError(
                f"{name} has two columns called {quoted(title)} in its header, {header}. "
                "Rename one; or, if that row is data, pass header_row=0 (--header-row 0)."
            )
        if not title and header.filled and position > header.reach and any(cells):
            spilt = next(row for row, cell in zip(body, cells, strict=True) if cell)
            notify(
                f"Column {position} has no name, but {spilt} reaches it. If a text was cut at the "
                "separator, put quotation marks round it."
            )
        if title or any(cells):
            columns[title or f"column {position}"] = cells
    return columns


def _header_position(rows: list[Row]) -> int:
    """The first row that is not a title, a note on the export, or a row of group names."""
    start = rows[:_LOOK_AHEAD]
    later = start[len(start) // 2 :]
    filled = median_high(len(row.filled) for row in later)
    reach = median_high(row.reach for row in later)
    narrowest = min(row.reach for row in later)
    for at, row in enumerate(start[:-1]):
        # pandas and R leave the column of row numbers without a name.
        is_full = row.reach >= reach and all(row.cells[1:reach])
        is_sparse = 2 * len(row.filled) <= filled or len(row.filled) == 1 < start[at + 1].reach
        # Texts that spill past the header make some rows wider, but not all.
        fits_some = 1 < narrowest <= row.reach == len(row.filled) and not _is_set_apart(
            start[at:], reach
        )
        if fits_some or (is_full and (reach > 1 or not is_sparse)):
            return at
        if not (is_sparse or _is_set_apart(start[at:], reach)):
            return at
    return len(start) - 1 if len(start[-1].filled) > len(start[0].filled) else 0


def _is_set_apart(rows: list[Row], reach: int) -> bool:
    """Whether these rows open with a narrow block that an empty row divides from the rest."""
    for row, below in pairwise(rows):
        if row.reach >= reach:
            return False
        if below.number > row.number + 1:
            return True
    return False


def _looks_like_data(header: Row, body: list[Row]) -> bool:
    """A name that is a number, or is also a value of its own column."""
    rows = [row.cells for row in body[:_LOOK_AHEAD] if row.cells != header.cells]
    pairs = (pair for cells in rows for pair in zip(header.cells, cells, strict=False))
    return any(
        title and (title == cell or (is_number(title) and is_number(cell))) for title, cell in pairs
    )


def _only_data(header: Row, body: list[Row], notify: Notify) -> list[Row]:
    """Leave out units, a repeated header or a total, but only where the row cannot be data."""
    suspects = {row.number: "repeats the header" for row in body if row.cells == header.cells}
    if all(map(_UNIT_OR_RULE.fullmatch, body[0].filled)):
        suspects[body[0].number] = "looks like units or a rule"
    for row in body[-3:]:
        if _SUMMARY.fullmatch(row.filled[0]) and all(map(is_number, row.filled[1:])):
            suspects[row.number] = "looks like a summary"
    rest = [row for row in body if row.number not in suspects] if suspects else body
    if not (suspects and rest):
        return body
    columns = [Counter(cells) for cells in zip(*(row.cells for row in rest), strict=False)]
    verdicts: dict[tuple[str, ...], bool] = {}
    for row in (row for row in body if row.number in suspects):
        if (key := tuple(row.cells)) not in verdicts:
            verdicts[key] = _cannot_be_data(row, columns, is_header=row.cells == header.cells)
            if verdicts[key]:
                notify(f"Left out {row}, which {suspects[row.number]}.")
            elif not any(cell in column for cell, column in zip(key[:1], columns, strict=False)):
                notify(
                    f"Kept {row}, though it {suspects[row.number]}. If it is no data, delete it."
                )
    return [r for r in body if not (r.number in suspects and verdicts[tuple(r.cells)])]


def _cannot_be_data(row: Row, columns: list[Counter[str]], *, is_header: bool) -> bool:
    if len(row.filled) > 1 and all(map(_RULE.fullmatch, row.filled)):
        return True
    is_summary, sums = bool(_SUMMARY.fullmatch(row.filled[0])) and not is_header, []
    for cell, column in zip(row.cells, columns, strict=False):
        numbers = all(is_number(value) for value in column if value) and any(column)
        few_labels = is_header and column.total() >= 5 * len(column) and cell not in column
        if (cell and numbers and not is_number(cell)) or few_labels:
            return True  # a word among numbers, or a column's name among a few labels
        if is_summary and not cell and "" not in column:
            return True  # a gap where no other row has one
        if is_summary and numbers and (claim := as_number(cell)) is not None:
            total = sum((as_number(value) or 0) * times for value, times in column.items())
            fits = np.isclose(claim, [total, total / column.total()], atol=0.005).any()
            sums.append(claim if fits else np.nan)
    # One figure, or a few small whole ones such as stars, may be the mean by chance.
    return len(sums) > 1 and not np.isnan(sums).any() and not set(sums) <= set(range(11))
