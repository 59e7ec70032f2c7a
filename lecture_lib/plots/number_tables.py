"""A worked example as shaded tables, side by side, large enough for a slide."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib._checks import as_numbers
from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_named, check_numbers
from lecture_lib.plots._panels import drawing_on
from lecture_lib.plots.drawings import FLOW, Box, Drawing, width_of
from lecture_lib.plots.drawings.sheet import size_to_fit

_GAP, _TOP, _WIDEST, _MOST_DIGITS = 48, 104, 200, 6


def number_tables(
    tables: Mapping[str, pd.DataFrame],
    *,
    alt: str,
    between: Sequence[str] = (),
    lit: Collection[tuple[str, str]] = (),
    ax: Axes | None = None,
) -> Figure:
    """Tables that share their rows, each under its name, with the signs ``between`` them.

    Round them first: each is written with as many decimals as it needs. The cells that are
    ``lit``, each given as (row, column), are outlined.
    """
    check_named(tables, "tables", "name: table")
    first = next(iter(tables.values()))
    for name, table in tables.items():
        check_numbers(table, f"tables[{name!r}]", pd.DataFrame)
        if not table.index.equals(first.index):
            raise ValueError(f"The tables must have the same rows, but those of {name!r} differ.")
    names, tall = [*map(str, first.index)], max(240, 56 * len(first))
    columns = [str(column) for table in tables.values() for column in table]
    margin = min(max(width_of(line, 17) for name in names for line in name.split("\n")), 300) + 16
    room = 944 - margin - _GAP * (len(tables) - 1)
    wide = min(room / len(columns), _WIDEST)
    left = 8 + margin + (room - wide * len(columns)) / 2
    with drawing_on(alt, ax, height=(_TOP + tall + 8) / 100) as (figure, drawing):
        middle, size = _TOP + tall / 2, size_to_fit(columns, wide - 6, 16)
        rows = Box(0, middle, 0, tall).split(len(names), vertical=True)
        for name, row in zip(names, rows, strict=True):
            drawing.text((left - 12, row.y), name, size=17, align="right", room=300)
        for n, (name, table) in enumerate(tables.items()):
            width = wide * table.shape[1]
            box = Box(left + width / 2, middle, width, tall)
            drawing.text((box.x, 22), name, size=17, bold=True, room=width + _GAP)
            for column, cell in zip(table, box.split(table.shape[1]), strict=True):
                drawing.text((cell.x, _TOP - 30), str(column), size=size, colour=FLOW, room=wide)
                for label, row in zip(table.index, rows, strict=True):
                    if (label, column) in lit:
                        drawing.outline(Box(cell.x, row.y, wide - 6, row.height - 6))
            _draw_numbers(drawing, box, table)
            if n < min(len(between), len(tables) - 1):
                drawing.text((box.right + _GAP / 2, middle), between[n], size=24)
            left = box.right + _GAP
    return figure


def _draw_numbers(drawing: Drawing, box: Box, table: pd.DataFrame) -> None:
    values = as_numbers(table, "A table", ndim=2)
    digits = next(
        (d for d in range(_MOST_DIGITS) if np.allclose(values, values.round(d))), _MOST_DIGITS
    )
    words = [f"{value:z,.{digits}f}".replace("-", "−") for value in values.flat]
    colour = None if (values < 0).any() else palette.MODEL
    drawing.cells(box, values, full=1.8 * np.abs(values).max(), colour=colour)
    rows = box.split(len(values), vertical=True)
    cells = [cell for row in rows for cell in row.split(values.shape[1])]
    size = size_to_fit(words, cells[0].width - 14, 21)
    for cell, word in zip(cells, words, strict=True):
        drawing.text(cell.centre, word, size=size)
