"""Redrawing only what moves, which is what lets a figure keep up with a hand."""

import struct
import zlib

import numpy as np
from matplotlib.artist import Artist
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from lecture_lib.plots.canvas import DPI, Picture, small_png

STILL = "A still picture. Run the cell to make it live."


class LivePicture(Picture):
    """A figure that keeps its still parts as pixels and paints ``animated`` artists on top."""

    _background: object = None

    def frame(self) -> bytes:
        """The figure as it is now, as a PNG that is quick to make."""
        if self._background is None:
            self._freeze()
        self._agg.restore_region(self._background)
        renderer = self._agg.get_renderer()
        for artist in self._moving():
            artist.draw(renderer)
        return _quick_png(self._pixels())

    def still(self) -> bytes:
        """The last frame, over a line that says it will not move, as a small PNG."""
        frame = Image.fromarray(self._pixels())
        scale = self.dpi / DPI
        sheet = Image.new("RGB", (frame.width, frame.height + round(24 * scale)), "#EEEEEE")
        sheet.paste(frame)
        font = ImageFont.load_default(14 * scale)
        ImageDraw.Draw(sheet).text((8 * scale, frame.height + 3 * scale), STILL, "#444444", font)
        return small_png(sheet)

    def _freeze(self) -> None:
        """Lay the panels out once, so that they never jump, and keep what does not move."""
        if engine := self.get_layout_engine():
            engine.execute(self)
        self.set_layout_engine("none")
        shown = [artist for artist in self._moving() if artist.get_visible()]
        for artist in shown:  # matplotlib skips animated artists by itself, but not images
            artist.set_visible(False)
        self._paint()
        for artist in shown:
            artist.set_visible(True)
        self._background = self._agg.copy_from_bbox(self.bbox)

    def _moving(self) -> list[Artist]:
        moving: list[Artist] = []
        for axes in self.axes:
            inside = sorted(axes.get_children(), key=Artist.get_zorder)
            moving += filter(Artist.get_animated, [axes, *inside])
        return [*moving, *filter(Artist.get_animated, [*self.texts, *self.legends, *self.artists])]


def _quick_png(pixels: NDArray[np.uint8]) -> bytes:
    """PNG with no row filters and the lightest compression: twice as fast as Pillow's best."""
    height, width, _ = pixels.shape
    rows = np.zeros((height, 1 + 4 * width), dtype=np.uint8)  # each starts with its filter, 0
    rows[:, 1:] = pixels.reshape(height, -1)
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0),
        b"IDAT" + zlib.compress(rows.data, 1),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
