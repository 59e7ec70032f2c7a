"""A word is a chip, a vector a strip of cells, a weight matrix a box, and an operation a circle."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lecture_lib.plots import palette
from lecture_lib.plots.canvas import DPI, WIDTH
from lecture_lib.plots.drawings import outlines
from lecture_lib.plots.drawings.box import Box, Point
from lecture_lib.plots.drawings.sheet import Sheet, Style, font_of, height_of, width_of

INK = palette.HANDLE
FAINT = "#B5B5B5"
"""For what has not happened yet, or plays no part."""
FLOW = palette.REFERENCE
"""Data on its way forward."""
GRADIENT = "#B0487F"
"""The gradient on its way back."""
WEIGHTS = palette.THIRD
"""Whatever is learned."""

_BEHIND, _ARROWS, _FACES, _CELLS, _EDGES = range(5)
_SHADES = 12  # each side of zero


class Drawing:
    """A sheet over a figure, or over the part of it between ``left`` and ``right``.

    Places are centres, in pixels from the figure's top left: it is 960 wide, and 100 high for each
    inch. They are the data coordinates of ``axes``, for handles. Each part returns its `Box`. With
    ``animated``, call `clear` at the start of each update, and put down all that it shows.
    Given axes in place of a figure, a sheet of ``height`` inches is scaled to fit them.

    >>> from lecture_lib.plots import canvas
    >>> with canvas("A word and its vector", height=1) as figure:
    ...     drawing = Drawing(figure)
    ...     word = drawing.chip((60, 50), "king")
    ...     vector = drawing.strip((220, 50), [0.5, -1, 0.2], label="x")
    ...     drawing.arrow(word.east, vector.west)
    >>> vector.size
    (48, 16)
    """

    def __init__(
        self,
        figure: Figure | Axes,
        *,
        left: float = 0,
        right: float | None = None,
        animated: bool = False,
        height: float = 3.6,
    ) -> None:
        size = (WIDTH, height) if isinstance(figure, Axes) else figure.get_size_inches()
        width, self.height = DPI * np.array(size)
        right = width if right is None else right
        if isinstance(figure, Axes):
            self.axes = figure
            self.axes.set_aspect("equal")
        else:
            self.axes = figure.add_axes((left / width, 0, (right - left) / width, 1))
            if not any(axes.get_subplotspec() for axes in figure.axes):
                figure.set_layout_engine("none")
        self.axes.set(xlim=(left, right), ylim=(self.height, 0))
        self.axes.set_axis_off()
        self._sheet = Sheet(self.axes)
        self._sheet.set_animated(animated)

    def clear(self) -> None:
        """Take every part off the sheet."""
        self._sheet.shapes.clear()
        self._sheet.words.clear()

    def text(
        self,
        at: Point,
        words: str,
        *,
        size: float = 11,
        bold: bool = False,
        colour: str = INK,
        align: Literal["left", "centre", "right"] = "centre",
        room: float = np.inf,
    ) -> Box:
        """One line or several. A line wider than ``room`` is cut, and ends in an ellipsis."""
        lines = [fitted(line, room, size, bold) for line in words.split("\n")]
        step, share = height_of(size), {"left": 0, "centre": 0.5, "right": 1}[align]
        widths = [width_of(line, size, bold) for line in lines]
        for n, (line, width) in enumerate(zip(lines, widths, strict=True)):
            baseline = at[1] + (n - (len(lines) - 1) / 2 + 0.29) * step
            if line.strip():
                word = (at[0] - share * width, baseline, line, font_of(size, bold), colour)
                self._sheet.words.append(word)
        return Box(at[0] + (0.5 - share) * max(widths), at[1], max(widths), len(lines) * step)

    def title(self, words: str, *, left: float = 8) -> Box:
        """What the drawing shows, at the top."""
        room = self.axes.get_xlim()[1] - left - 4
        return self.text((left, 15), words, size=13, bold=True, align="left", room=room)

    def chip(
        self,
        at: Point,
        word: str,
        *,
        lit: bool = False,
        faint: bool = False,
        fill: str = "#F2F2F2",
        room: float = 130,
        size: float = 11,
    ) -> Box:
        """A word or a label. ``lit`` is for the one to look at. See `shade` for a ``fill``."""
        label = self.text(at, word, size=size, colour=FAINT if faint else INK, room=room - 12)
        box = Box(*at, max(label.width + 12, min(22, room)), label.height + 8)
        face = palette.MARK if lit else "white" if faint else fill
        self.shape(outlines.rounded(box, 10), Style(_FACES, face, FAINT if faint else FLOW))
        return box

    def strip(
        self,
        at: Point,
        values: ArrayLike,
        *,
        vertical: bool = False,
        length: float | None = None,
        thickness: float = 16,
        full: float = 1.0,
        colour: str | None = None,
        label: str = "",
        lit: Iterable[int] = (),
    ) -> Box:
        """A vector: blue above zero and orange below, strongest at ±``full``, and NaN left blank.

        With ``colour``, it is shaded by size alone: `palette.MODEL` for probabilities and gates,
        and `GRADIENT` for gradients. The label goes above. `Box.split` gives the cells.
        """
        values = np.ravel(values)
        length = thickness * len(values) if length is None else length
        box = Box(*at, *((thickness, length) if vertical else (length, thickness)))
        self.cells(box, values[:, None] if vertical else values[None], full=full, colour=colour)
        for index in lit:
            self.outline(box.split(len(values), vertical=vertical)[index])
        if label:
            self.text((box.x, box.top - 4 - height_of(11) * (label.count("\n") + 1) / 2), label)
        return box

    def cells(
        self, box: Box, values: ArrayLike, *, full: float = 1.0, colour: str | None = None
    ) -> Box:
        """A table of numbers that fills ``box``, shaded as a `strip` is."""
        table = np.atleast_2d(np.asarray(values, dtype=float))
        size = box.width / max(table.shape[1], 1), box.height / max(table.shape[0], 1)
        down, across = np.indices(table.shape) + 0.5
        centres = np.dstack([box.left + across * size[0], box.top + down * size[1]])
        levels = np.round(_SHADES * np.nan_to_num(table / (full or 1)).clip(-1, 1))
        self.shape(outlines.rectangles([box.centre], box.size), Style(_FACES, "white"))
        for level in np.unique(levels[levels != 0]):
            cells = outlines.rectangles(centres[levels == level], size)
            self.shape(cells, Style(_CELLS, shade(level / _SHADES, colour)))
        if min(size) >= 7:
            self.shape(outlines.rectangles(centres, size), Style(_EDGES, None, "#DDDDDD", 0.5))
        edge = FAINT if np.isnan(table).all() else FLOW
        self.shape(outlines.rectangles([box.centre], box.size), Style(_EDGES + 1, None, edge, 0.8))
        return box

    def matrix(
        self, at: Point, symbol: str, shape: Sequence[int] = (), *, faint: bool = False
    ) -> Box:
        """Learned weights: their symbol, over their shape."""
        ink, sizes = FAINT if faint else INK, " × ".join(f"{side:,}" for side in shape)
        lift = 8 if sizes else 0
        name = self.text((at[0], at[1] - lift), symbol, size=13, bold=True, colour=ink)
        under = self.text((at[0], at[1] + 11), sizes, size=9.5, colour=ink)
        box = Box(*at, max(name.width, under.width, 16) + 14, 28 + 2 * lift)
        look = ("white", FAINT) if faint else (shade(0.3, WEIGHTS), WEIGHTS)
        self.shape(outlines.rounded(box, 2), Style(_FACES, *look, 1.4))
        return box

    def operation(self, at: Point, name: str, *, faint: bool = False, lit: bool = False) -> Box:
        """Something with nothing to learn, such as "+", "×" or "tanh"."""
        label = self.text(at, name, colour=FAINT if faint else INK)
        box = Box(*at, 26 if len(name) < 3 else label.width + 16, 26)
        outline = outlines.circle(box) if len(name) < 3 else outlines.rounded(box, 16)
        face = palette.MARK if lit else "white"
        self.shape(outline, Style(_FACES, face, FAINT if faint else INK, 1.4))
        return box

    def gate(self, at: Point, share: float, *, vertical: bool = False) -> Box:
        """Two doors across a flow, shut at 0 and open at 1. The flow may be ``vertical``."""
        box = Box(*at, *((44, 12) if vertical else (12, 44)))
        door = 3 + 19 * (1 - min(max(share, 0), 1))
        for side in (-1, 1):
            shift = side * (22 - door / 2)
            centre = (box.x + shift, box.y) if vertical else (box.x, box.y + shift)
            size = (door, 12) if vertical else (12, door)
            self.shape(outlines.rectangles([centre], size), Style(_CELLS, INK))
        self.shape(outlines.rectangles([at], box.size), Style(_EDGES, None, FLOW, 0.8))
        return box

    def bars(
        self,
        box: Box,
        values: Mapping[str, float],
        *,
        full: float = 1.0,
        names: float = 80,
        colour: str = palette.MODEL,
        form: str = ".2f",
        lit: str | None = None,
    ) -> list[Box]:
        """Probabilities, one to a row, with ``names`` pixels for their names. Returns the rows."""
        rows = box.split(len(values), vertical=True)
        start = box.left + names
        track = box.width - names - width_of(format(full, form)) - 8
        for row, (name, value) in zip(rows, values.items(), strict=True):
            self.text((start - 6, row.y), name, align="right", room=names - 6, bold=name == lit)
            length = track * min(abs(value) / (full or 1), 1)
            bar = outlines.rectangles([(start + length / 2, row.y)], (length, 13))
            self.shape(bar, Style(_CELLS, colour))
            self.text((start + length + 5, row.y), format(value, form), align="left")
            if name == lit:
                self.band(row)
        return rows

    def arrow(
        self, *points: Point, colour: str = FLOW, width: float = 1.4, dashed: bool = False
    ) -> None:
        """Through these points, behind the parts. Its width may show how much flows."""
        width = round(width, 1)
        shaft, head = outlines.arrow(points, 6 + 2 * width)
        self.shape(shaft, Style(_ARROWS, None, colour, width, dashed))
        self.shape(head, Style(_ARROWS, colour))

    def line(
        self, *points: Point, colour: str = FLOW, width: float = 1.4, dashed: bool = False
    ) -> None:
        """An arrow with no head."""
        shaft, _ = outlines.arrow(points, 0)
        self.shape(shaft, Style(_ARROWS, None, colour, round(width, 1), dashed))

    def band(self, box: Box, *, colour: str = palette.MARK, strength: float = 0.45) -> Box:
        """A highlight behind some parts: a window, or the stage that is at work."""
        self.shape(outlines.rounded(box, 6), Style(_BEHIND, (colour, strength)))
        return box

    def outline(self, box: Box, *, colour: str = INK, dashed: bool = False) -> Box:
        """A line round the chosen cell or, ``dashed``, round parts that belong together."""
        style = Style(_EDGES + 2, None, colour, 1 if dashed else 1.8, dashed)
        self.shape(outlines.rounded(box, 8 if dashed else 0), style)
        return box

    def shape(self, path: Any, style: Style) -> None:
        """Any matplotlib path, for what the other parts do not cover."""
        self._sheet.shapes[style].append(path)


def shade(value: float, colour: str | None = None) -> str:
    """From white at 0 to ``colour`` at ±1, which by default is blue above zero and orange below.

    >>> shade(0), shade(1), shade(-1)
    ('#ffffff', '#0072b2', '#d55e00')
    """
    strongest = to_rgb(colour or (palette.POSITIVE if value > 0 else palette.NEGATIVE))
    red, green, blue = (1 - min(abs(value), 1) * (1 - part) for part in strongest)
    return to_hex((red, green, blue))


def fitted(words: str, room: float, size: float = 11, bold: bool = False) -> str:
    """The words, or as many of their letters as fit in ``room`` before an ellipsis."""
    if width_of(words[:400], size, bold) <= room:
        return words
    keep = int(len(words[:400]) * room / width_of(words[:400], size, bold))
    while keep > 1 and width_of(f"{words[:keep]}…", size, bold) > room:
        keep -= 1
    return f"{words[: max(keep, 1)]}…"
