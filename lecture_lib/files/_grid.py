"""Find the table in a grid of cells: past any title, and without empty rows or a total."""

import re
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

import numpy as np

from lecture_lib.files import _limits
from lecture_lib.files._notices import Notify, counted, listed, quoted
from lecture_lib.files._numbers import as_number

_LOOK_AHEAD = 200
_UNIT_OR_RULE = re.compile(r"[-–—:]+|\(.{1,15}\)|\[.{1,15}\]")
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
            "If it is, add a row of column names above it."
        )
    return header, body


def named_columns(header: Row, body: list[Row], name: str, notify: Notify) -> dict[str, list[str]]:
    """Column name → its cells. A column with no name is called "column 3", or dropped if empty."""
    body = _without_total(_without_repeats(header, _without_units(body, notify), notify), notify)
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
                "Rename one, or add a row of column names if there is none."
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
    for at, row in enumerate(start[:-1]):
        # pandas and R leave the column of row numbers without a name.
        is_full = row.reach >= reach and all(row.cells[1:reach])
        is_sparse = 2 * len(row.filled) <= filled or len(row.filled) == 1 < start[at + 1].reach
        if is_full and (reach > 1 or not is_sparse):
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
    """A name that is also a value of its own column, or names that are all numbers."""
    rows = [row.cells for row in body[:_LOOK_AHEAD] if row.cells != header.cells]
    pairs = (pair for cells in rows for pair in zip(header.cells, cells, strict=False))
    return any(title and title == cell for title, cell in pairs) or all(
        as_number(title) is not None for title in header.filled
    )


def _without_units(body: list[Row], notify: Notify) -> list[Row]:
    """Drop a first row of dashes or units such as "(ms)", unless other rows have cells like it."""
    first, *rest = body
    if not rest or not all(map(_UNIT_OR_RULE.fullmatch, first.filled)):
        return body
    if any(_UNIT_OR_RULE.fullmatch(cell) for row in rest for cell in row.cells):
        return body
    notify(f"Left out {first}, which looks like units or a rule under the header.")
    return rest


def _without_repeats(header: Row, body: list[Row], notify: Notify) -> list[Row]:
    """Joining two files end to end leaves the second one's header among the rows."""
    repeats = [row for row in body if row.cells == header.cells]
    if not repeats or len(header.filled) < 2:
        return body
    notify(f"Left out {counted(len(repeats), 'row')} repeating the header, first {repeats[0]}.")
    return [row for row in body if row.cells != header.cells]


def _without_total(body: list[Row], notify: Notify) -> list[Row]:
    """Drop last rows that say "Total" or "Mean" and do hold the sum or mean of a column."""
    end = len(body)
    while end > 2 and len(body) - end < 3 and _SUMMARY.fullmatch(body[end - 1].filled[0]):
        end -= 1
    while end < len(body) and not all(_sums_up(row, body[:end]) for row in body[end:]):
        end += 1
    for row in body[end:]:
        notify(f"Left out {row}, which sums up the rows above it.")
    return body[:end]


def _sums_up(last: Row, above: list[Row]) -> bool:
    if any(as_number(cell) is None for cell in last.filled[1:]):
        return False
    for position, cell in enumerate(last.cells):
        if (claim := as_number(cell)) is not None:
            cells = (row.cells[position] for row in above if position < len(row.cells))
            values = [value for value in map(as_number, cells) if value is not None]
            if values and np.isclose(claim, [sum(values), np.mean(values)], atol=0.005).any():
                return True
    return False
