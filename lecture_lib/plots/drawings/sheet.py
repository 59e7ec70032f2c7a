"""Shapes and words that are put down anew in every frame.

An artist for each would take a third of a millisecond to make and as long to draw, and a network
has thousands of cells. Here one artist draws all the shapes of one style as one path.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.typing import ColorType

from lecture_lib.plots.canvas import DPI

_PIXELS_A_POINT = DPI / 72


class Style(NamedTuple):
    """Lower layers are drawn first, and words last of all."""

    layer: int
    fill: ColorType | None = None
    edge: ColorType | None = None
    width: float = 1.0
    dashed: bool = False


class Sheet(Artist):
    """``shapes`` and ``words`` are in the data coordinates of its axes."""

    def __init__(self, axes: Axes) -> None:
        super().__init__()
        self.shapes: defaultdict[Style, list[Path]] = defaultdict(list)
        self.words: list[tuple[float, float, str, FontProperties, ColorType]] = []
        axes.add_artist(self)
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        """As matplotlib asks of every artist."""
        if not self.get_visible():
            return
        place = self.get_transform()
        # On someone else's axes the sheet is not its natural size, and type must follow.
        scale = round(place.get_matrix()[0, 0] * _PIXELS_A_POINT / renderer.points_to_pixels(1), 2)
        for style in sorted(self.shapes, key=lambda style: style.layer):
            pen = renderer.new_gc()
            pen.set_foreground(to_rgba(style.edge or "none"))
            pen.set_linewidth(scale * style.width if style.edge else 0)
            pen.set_dashes(0, [4, 3] if style.dashed else None)
            fill = to_rgba(style.fill) if style.fill else None
            renderer.draw_path(pen, Path.make_compound_path(*self.shapes[style]), place, fill)
            pen.restore()
        _, height = renderer.get_canvas_width_height()
        starts = place.transform(np.reshape([word[:2] for word in self.words], (-1, 2)))
        pen = renderer.new_gc()
        for (x, y), (_, _, words, font, colour) in zip(starts, self.words, strict=True):
            pen.set_foreground(colour)
            if scale != 1:
                font = font.copy()
                font.set_size(scale * font.get_size())
            renderer.draw_text(pen, x, height - y if renderer.flipy() else y, words, font, 0)
        pen.restore()


@lru_cache(maxsize=64)
def font_of(size: float, bold: bool) -> Any:
    """The course's font, so long as this is called in the course's style."""
    return FontProperties(size=size, weight="bold" if bold else "normal")


@lru_cache(maxsize=8192)
def width_of(words: str, size: float = 11, bold: bool = False) -> float:
    """In a drawing's pixels, for type of ``size`` points."""
    width, _, _ = text_to_path.get_text_width_height_descent(words, font_of(size, bold), False)
    return float(width) * _PIXELS_A_POINT


def height_of(size: float) -> float:
    """Of a line of type, in a drawing's pixels."""
    return 1.2 * size * _PIXELS_A_POINT


def size_to_fit(texts: Iterable[str], room: float, most: float) -> float:
    """The largest type, from 9 points up to ``most``, in which every line fits in ``room``."""
    widest = max(width_of(line, most) for text in texts for line in text.split("\n"))
    return most if widest <= room else max(9, int(2 * most * room / widest) / 2)
