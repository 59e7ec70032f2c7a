"""matplotlib's artists as SVG that can share a page with other pictures."""

import io
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.collections import Collection
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path

STYLE = (
    "font-family:'DejaVu Sans',Verdana,sans-serif;white-space:pre;"
    "stroke-linejoin:round;stroke-linecap:butt"
)
"""For the ``<svg>`` element round what `drawn` returns."""

_RASTER_DPI = 200
_MOST_MARKS = 1500  # beyond this, a cloud of points is smaller and quicker as pixels
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))
# The view finds ids by their quotation marks and hashes, so nobody's text may hold those raw.
_ESCAPES = {ord(mark): f"&#{ord(mark)};" for mark in '<>&"#'}
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_ID = re.compile(r'( id="|url\(#|href="#)([^")]+)')
_COORDINATES = re.compile(r' [dxy]="[^"]*"')
_EXTRA_DIGITS = re.compile(r"(?<=\.\d\d)\d+|\s+(?=[MLCQz\"])|(?<=[MLCQ]) ")
_FILLER = re.compile(r"<!--.*?-->|(?<=>)\s+(?=<|$)", re.DOTALL)


def drawn(figure: Figure, artists: Iterable[Artist], prefix: str) -> str:
    """The artists as SVG elements, in points. Their ids start with ``prefix``."""
    width, height = figure.get_size_inches()
    vectors = _Renderer(72 * width, 72 * height)
    renderer: Any = MixedModeRenderer(figure, width, height, _RASTER_DPI, vectors)
    for artist in artists:
        for part in artist.findobj(_is_cloud):
            part.set_rasterized(True)
        artist.draw(renderer)
    Line2D([], []).draw(renderer)  # pixels are written out when the next vector artist comes
    renderer.finalize()
    # Before the first </defs> are the file's header and a style that would apply to a whole page.
    body = vectors.file.getvalue().partition("</defs>")[2].rpartition("</svg>")[0]
    body = _COORDINATES.sub(lambda found: _EXTRA_DIGITS.sub("", found[0]), _FILLER.sub("", body))
    ids: dict[str, int] = {}
    return _ID.sub(lambda id_: f"{id_[1]}{prefix}{ids.setdefault(id_[2], len(ids))}", body).strip()


def as_text(words: str) -> str:
    """Anyone's words, made safe inside an element or an attribute."""
    return _NOT_XML.sub(" ", words).translate(_ESCAPES)


def _is_cloud(artist: Artist) -> bool:
    if isinstance(artist, Line2D):
        return len(artist.get_xdata()) > _MOST_MARKS and artist.get_marker() != "None"  # type: ignore[arg-type]
    if isinstance(artist, Collection):
        return max(len(artist.get_offsets()), len(artist.get_paths())) > _MOST_MARKS  # type: ignore[arg-type]
    return False


@lru_cache(maxsize=4096)
def _measure(words: str, font: FontProperties, ismath: Any) -> tuple[float, float, float]:
    """matplotlib remembers sizes for each renderer, and here every frame has a new one."""
    return text_to_path.get_text_width_height_descent(words, font, ismath)


class _Renderer(RendererSVG):
    def __init__(self, width: float, height: float) -> None:
        self.file = io.StringIO()
        super().__init__(width, height, self.file, image_dpi=_RASTER_DPI, metadata=_NO_METADATA)  # type: ignore[no-untyped-call]

    def open_group(self, s: str, gid: str | None = None) -> None:
        pass

    def close_group(self, s: str) -> None:
        pass

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        return _measure(s, prop.copy(), ismath)

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        """Real text, held to the width it was laid out at, since the reader's font may differ."""
        if ismath or gc.get_clip_rectangle() is not None:
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)  # type: ignore[no-untyped-call]
            return
        *colour, alpha = gc.get_rgb()
        look = {
            "font-size": f"{prop.get_size_in_points():.3g}",
            "fill": to_hex(tuple(colour)),  # type: ignore[arg-type]
            "opacity": alpha < 1 and f"{alpha:.2f}",
            "font-weight": prop.get_weight() != "normal" and prop.get_weight(),
            "font-style": prop.get_style() != "normal" and prop.get_style(),
            "font-family": "monospace" in prop.get_family() and "monospace",
            "transform": angle and f"rotate({-angle:g} {x:.2f} {y:.2f})",
        }
        if len(s.strip()) > 3:
            width, _, _ = self.get_text_width_height_descent(s, prop, False)
            look |= {"textLength": f"{width:.1f}", "lengthAdjust": "spacingAndGlyphs"}
        attributes = "".join(f' {name}="{value}"' for name, value in look.items() if value)
        self.file.write(f'<text x="{x:.2f}" y="{y:.2f}"{attributes}>{as_text(s)}</text>')
