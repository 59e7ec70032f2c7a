"""A figure in two layers: what stays still is drawn once, and what moves is laid over it."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from matplotlib.artist import Artist
from PIL import Image

from lecture_lib.explore.engine import svg
from lecture_lib.plots.canvas import DPI, WIDTH, Picture, course_style, small_png, typeset_powers

POINTS = 72
"""To the inch. They are SVG's unit, and so that of the figure and of its handles."""


class Layers(Picture):
    """A figure whose ``animated`` artists can be drawn by themselves."""

    def __init__(self, alt: str, *, width: float = WIDTH, height: float) -> None:
        super().__init__(alt, width=width, height=height, dpi=POINTS)
        self._still = ""

    def moving_svg(self) -> str:
        """The animated artists as they are now. The first call fixes the layout and the rest."""
        for axes in self.axes:
            if axes.get_animated() or not self._still:
                typeset_powers(axes)
        if not self._still:
            if engine := self.get_layout_engine():
                engine.execute(self)
            self.set_layout_engine("none")  # so that the panels never jump
            with self._without_moving():
                self._still = svg.drawn(self, [self], "s")
            self.folds = self._gaps() if self.folds is None else self.folds
        return svg.drawn(self, self._moving(), "m")

    def svg(self, moving: str) -> str:
        """A whole SVG file, of the still layer under ``moving``."""
        width, height = self.get_size_inches()
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="{width * DPI:g}" height="{height * DPI:g}" style="{svg.STYLE}" role="img" '
            f'viewBox="0 0 {width * POINTS:g} {height * POINTS:g}">'
            f"<title>{svg.as_text(self.alt)}</title>{self._still}{moving}</svg>"
        )

    def png(self) -> bytes:
        """Both layers as they are now, as a PNG file."""
        with course_style():
            self.set_dpi(DPI)
            try:
                with self._without_moving():
                    self._paint()
                for artist in self._moving():
                    artist.draw(self._agg.get_renderer())
                return small_png(Image.fromarray(self._pixels()))
            finally:
                self.set_dpi(POINTS)

    def described(self) -> dict[str, Any]:
        """What the view needs before any frame."""
        width, height = (POINTS * self.get_size_inches()).round(2).tolist()
        folds = [float(fold) for fold in self.folds or ()]
        look = {"style": svg.STYLE, "still": self._still}
        return {"width": width, "height": height, "folds": folds, **look}

    def _moving(self) -> list[Artist]:
        moving: list[Artist] = []
        for axes in self.axes:
            inside = sorted(axes.get_children(), key=Artist.get_zorder)
            moving += filter(Artist.get_animated, [axes, *inside])
        return [*moving, *filter(Artist.get_animated, [*self.texts, *self.legends, *self.artists])]

    @contextmanager
    def _without_moving(self) -> Iterator[None]:
        shown = [artist for artist in self._moving() if artist.get_visible()]
        for artist in shown:  # matplotlib skips animated artists by itself, but not images
            artist.set_visible(False)
        try:
            yield
        finally:
            for artist in shown:
                artist.set_visible(True)

    def _gaps(self) -> list[float]:
        """The middle of each gap that runs from top to bottom between panels."""
        boxes = [part.get_tightbbox() for part in (*self.axes, *self.texts, *self.legends)]
        spans = sorted((box.x0, box.x1) for box in boxes if box is not None and box.width > 0)
        gaps, reached = [], 0.0
        for (_, end), (start, _) in pairwise(spans):
            reached = max(reached, end)
            if reached <= start:
                gaps.append((reached + start) / 2 / self.bbox.width)
        return gaps
