"""A linear model at work: the features that fire, flowing into each label's score."""

import numpy as np
import pandas as pd
from matplotlib.path import Path

from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FAINT, FLOW, Box, Drawing, width_of
from lecture_lib.plots.drawings.parts import fitted
from lecture_lib.plots.drawings.sheet import Style
from lecture_lib.probability import softmax

BESIDE = 584
"""Where the piece to the right of the flow begins."""
FULL_TINT = 3.0

_TOP, _ROW = 62, 27
_SOURCES, _SUMS, _END = 192, 318, 556
_CURVE = [Path.MOVETO, *[Path.CURVE4] * 3]


def height_for(rows: int) -> float:
    """In inches, for this many features over their sums."""
    return (_TOP + _ROW * (rows + 2) + 4) / 100


class ScoreFlow:
    """Its methods take a table of contributions, with features down and labels across."""

    def __init__(self, figure: Picture, *, labels: int) -> None:
        figure.folds = [0.595]
        self.drawing = Drawing(figure, animated=True)
        self._labels = labels
        self._rows = round((self.drawing.height - _TOP) / _ROW) - 2

    def blank(self) -> None:
        """For input that cannot be scored."""
        self.drawing.clear()
        self.drawing.text((8, 15), "Nothing to score yet", size=13, colour=FLOW, align="left")

    def flow(self, table: pd.DataFrame, title: str, *, sources: str) -> dict[str, Box]:
        """Draw the best labels, and return their places. The softmax is over all the labels."""
        drawing, chances = self.drawing, chances_of(table).head(self._labels)
        drawing.clear()
        drawing.title(fitted(title, _END - 8, 13, True))
        drawing.text((_SOURCES, 44), sources, size=10, colour=FLOW, align="right")
        heading = "score z, and P(y | x)"
        if len(chances) < table.shape[1]:
            heading = f"z and P, best {len(chances)} of {table.shape[1]}"
        drawing.text((_SUMS + 20, 44), heading, size=10, colour=FLOW, align="left")
        shown = self._fitting(table[chances.index])
        room = Box(0, (_TOP + drawing.height) / 2 - 4, 0, drawing.height - _TOP)
        starts, ends = (room.split(count, vertical=True) for count in shown.shape)
        parts = shown.to_numpy()
        unit = 9 / max(np.abs(parts).max(initial=0), FULL_TINT)
        for name, start, row in zip(shown.index, starts, parts, strict=True):
            width = max(width_of(fitted(name, 176, 10), 10) + 12, 22)
            drawing.chip(
                (_SOURCES - width / 2, start.y), name, size=10, room=188, faint=not any(row)
            )
            for rank, (end, part) in enumerate(zip(ends, row, strict=True)):
                if part:
                    self._stream(start.y, end.y, part * unit, wins=rank == 0)
        for (label, p), end, z in zip(chances.items(), ends, parts.sum(axis=0), strict=True):
            wins, left = end is ends[0], _SUMS + 20
            drawing.operation((_SUMS, end.y), "+", lit=wins)
            drawing.text((left, end.y - 9), str(label), bold=wins, align="left", room=152)
            drawing.text((_END, end.y - 9), f"z = {signed(z)}", size=10, align="right")
            for share, colour, strength in ((1, FAINT, 0.25), (p, palette.MODEL, 1)):
                bar = Box(left + 88 * share, end.y + 10, 176 * share, 10)
                drawing.band(bar, colour=colour, strength=strength)
            drawing.text((_END, end.y + 10), f"{p:.2f}", size=10, bold=wins, align="right")
        return dict(zip(chances.index, ends, strict=True))

    def sheet(self, table: pd.DataFrame) -> None:
        """The same numbers written out, beside the flow."""
        drawing, chances = self.drawing, chances_of(table).head(self._labels)
        shown = self._fitting(table[chances.index])
        drawing.title("The same, in numbers", left=BESIDE)
        names_end, bottom = BESIDE + 128, _TOP + _ROW * len(shown)
        rows = Box(0, (_TOP + bottom) / 2 - 4, 0, bottom - _TOP).split(len(shown), vertical=True)
        for name, row in zip(shown.index, rows, strict=True):
            drawing.text(
                (names_end, row.y), name.partition(" × ")[0], size=10, align="right", room=134
            )
        drawing.line((BESIDE, bottom), (954, bottom), width=0.8)
        drawing.text((names_end, bottom + 16), "sum, z", size=10, bold=True, align="right")
        drawing.text((names_end, bottom + 40), "softmax, P", size=10, bold=True, align="right")
        columns = Box(names_end + 124, 0, 240, 0).split(len(chances))
        for label, column, parts in zip(chances.index, columns, shown.to_numpy().T, strict=True):
            x, wins = column.x, column is columns[0]
            drawing.text((x, 44), str(label), size=9, room=column.width - 2)
            for row, part in zip(rows, parts, strict=True):
                tint = round(0.55 * min(abs(part) / FULL_TINT, 1), 2)
                cell = Box(x, row.y, column.width - 4, _ROW - 4)
                drawing.band(cell, colour=colour_of(part), strength=tint)
                drawing.text(cell.centre, signed(part) if part else "·", size=10)
            drawing.text((x, bottom + 16), signed(parts.sum()), size=10, bold=wins)
            drawing.text((x, bottom + 40), f"{chances[label]:.2f}", size=10, bold=wins)

    def _fitting(self, table: pd.DataFrame) -> pd.DataFrame:
        """If there are too many features, the weakest share the last row."""
        if len(table) <= self._rows:
            return table
        strength = table.abs().max(axis=1).rank(method="first", ascending=False)
        rest = table[strength >= self._rows]
        last = pd.DataFrame([rest.sum()], index=[f"{len(rest)} others"])
        return pd.concat([table[strength < self._rows], last])

    def _stream(self, start: float, end: float, amount: float, *, wins: bool) -> None:
        middle = (_SOURCES + _SUMS) / 2
        path = Path([(_SOURCES, start), (middle, start), (middle, end), (_SUMS, end)], _CURVE)
        ink = (colour_of(amount), 0.8 if wins else 0.3)
        self.drawing.shape(path, Style(int(wins), None, ink, max(round(abs(amount), 1), 0.3)))


def chances_of(table: pd.DataFrame) -> "pd.Series[float]":
    """Each label's probability, the best first."""
    chances = pd.Series(softmax(table.to_numpy().sum(axis=0)), index=table.columns)
    return chances.sort_values(ascending=False, kind="stable")


def colour_of(value: float) -> str:
    """Blue if it helps, and orange if it hurts."""
    return palette.POSITIVE if value > 0 else palette.NEGATIVE


def signed(value: float, digits: int = 1) -> str:
    """With its sign, which for a rounded zero is plus.

    >>> signed(-1.26), signed(-0.01)
    ('−1.3', '+0.0')
    """
    return f"{value:+z.{digits}f}".replace("-", "−")
