"""A figure in the course's style that shows itself in a notebook, without pyplot.

pyplot keeps every figure alive and styles them all at once. Here the style holds only inside
``with`` blocks, so a student's own plots are left alone.
"""

import io
import logging
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.rcsetup import cycler
from numpy.typing import NDArray
from PIL import Image

from lecture_lib.plots import palette

WIDTH = 9.6
"""Inches. At 100 dots an inch this fills a notebook on a laptop, and fits on a slide."""
DPI = 100

_SHARPNESS = 1.5
# For characters that the usual font lacks: Chinese, Japanese and Korean on Linux, macOS, Windows.
_SPARE_FONTS = (
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans SC", "Source Han Sans SC"),
    *("WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Droid Sans Fallback"),
    *("PingFang SC", "Hiragino Sans GB", "Heiti TC", "Arial Unicode MS", "Apple SD Gothic Neo"),
    *("Microsoft YaHei", "SimHei", "SimSun", "Yu Gothic", "Malgun Gothic"),
)
_INSTALLED = set(fontManager.get_font_names())
# Most come in one weight, which is no reason for a warning under every figure with a bold title.
logging.getLogger("matplotlib.font_manager").addFilter(
    lambda record: not ("font weight" in record.msg and set(_SPARE_FONTS) & set(record.args or ()))
)
_STYLE: dict[Any, Any] = {
    "axes.edgecolor": "#555555",
    "axes.labelsize": 12,
    "axes.prop_cycle": cycler(color=palette.SYSTEMS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 13,
    "axes.titleweight": "bold",
    "figure.constrained_layout.h_pad": 0.07,
    "figure.constrained_layout.w_pad": 0.07,
    "figure.titlesize": 14,
    "figure.titleweight": "bold",
    "font.family": ["sans-serif", *(name for name in _SPARE_FONTS if name in _INSTALLED)],
    "font.size": 12,
    "legend.fontsize": 11,
    "legend.frameon": False,
    "lines.linewidth": 2.2,
    "text.parse_math": False,  # "$5 or $6" in someone's text is not a formula
    "xtick.labelsize": 11,
    "ytick.labelsize": 11,
}
# matplotlib's settings are global, and JupyterLab moves widgets in a thread beside the cells'.
_ONE_AT_A_TIME = threading.RLock()


@contextmanager
def course_style() -> Iterator[None]:
    """Draw in the course's style within this block."""
    with _ONE_AT_A_TIME, matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        # A script that the font lacks is drawn as boxes, which says as much as the warning.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        yield


def typeset_powers(axes: Axes) -> None:
    """Logarithmic axes write their powers of ten as mathtext, and never hold anyone's text."""
    for axis in (axes.xaxis, axes.yaxis):
        if axis.get_scale() != "linear":
            for label in axis.get_ticklabels(which="both"):
                label.set_parse_math(True)


class Picture(Figure):
    """A matplotlib figure with a description, ``alt``, for those who cannot see it.

    A narrow screen cuts an explorer's picture at ``folds``, which are shares of its width, and
    stacks the pieces. By default they are the gaps between its panels.
    """

    folds: Sequence[float] | None = None

    def __init__(self, alt: str, *, width: float = WIDTH, height: float = 3.6, dpi: float = DPI):
        super().__init__(figsize=(width, height), dpi=dpi, layout="constrained")
        self.alt = alt
        self._agg = FigureCanvasAgg(self)

    def __repr__(self) -> str:
        return f"<Figure: {self.alt}>"

    def png(self) -> bytes:
        """The figure as a PNG file."""
        with course_style():
            self._paint()
        return small_png(Image.fromarray(self._pixels()))

    def savefig(self, *args: Any, **options: Any) -> None:
        """As in matplotlib. A PDF embeds TrueType fonts, since publishers refuse Type 3."""
        with matplotlib.rc_context({**_STYLE, "pdf.fonttype": 42, "ps.fonttype": 42}):
            for axes in self.axes:
                typeset_powers(axes)
            super().savefig(*args, **options)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        about = {"alt": self.alt, "width": round(self.get_figwidth() * DPI)}
        return {"image/png": self.png(), "text/plain": repr(self)}, {"image/png": about}

    def _paint(self) -> None:
        for axes in self.axes:
            typeset_powers(axes)
        self._agg.draw()

    def _pixels(self) -> NDArray[np.uint8]:
        return np.asarray(self._agg.buffer_rgba())


@contextmanager
def canvas(alt: str, *, width: float = WIDTH, height: float = 3.6) -> Iterator[Picture]:
    """A new figure to draw on inside the block. Sizes are in inches.

    >>> with canvas("A rising line") as figure:
    ...     lines = figure.subplots().plot([0, 1])
    >>> figure
    <Figure: A rising line>
    """
    with course_style():
        yield Picture(alt, width=width, height=height, dpi=DPI * _SHARPNESS)


def small_png(image: Image.Image) -> bytes:
    """A PNG of 256 colours: a third of the size, for pictures that are saved in a notebook."""
    reduced = image.convert("RGB").quantize(256, method=Image.Quantize.FASTOCTREE)
    colours = np.reshape(reduced.getpalette() or [], (-1, 3))
    colours[colours.min(axis=1) >= 253] = 255  # averaging leaves the paper slightly grey
    reduced.putpalette(colours.ravel().tolist())
    file = io.BytesIO()
    reduced.save(file, format="png")
    return file.getvalue()
