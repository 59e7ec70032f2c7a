"""Average precision as an area: each relevant result raises one strip."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lecture_lib import metrics
from lecture_lib.metrics.ranking import as_relevance
from lecture_lib.plots import palette
from lecture_lib.plots._panels import drawing_on
from lecture_lib.plots.drawings import FAINT, Box, outlines, shade
from lecture_lib.plots.drawings.sheet import Style

_MOST = 12
_SQUARE = Box(440, 225, 640, 170)


def ap_as_area(
    relevance: ArrayLike, *, title: str, n_relevant: int | None = None, ax: Axes | None = None
) -> Figure:
    """Up to twelve ranked results, over a strip for each relevant one, 1/R wide and P@k high.

    ``n_relevant`` is R, which by default counts only those in the list.
    """
    hits = as_relevance(relevance) > 0
    ranks = (np.flatnonzero(hits) + 1).tolist()
    if len(hits) > _MOST:
        raise ValueError(f"There is room for {_MOST} results, but relevance has {len(hits):,}.")
    if not ranks and not n_relevant:
        raise ValueError("Nothing is relevant, so AP is 0 ÷ 0 and has no area.")
    area = metrics.ranked_average_precision(hits, n_relevant=n_relevant)
    total = n_relevant or len(ranks)
    width, fill = _SQUARE.width / total, shade(0.35, palette.POSITIVE)

    with drawing_on(title, ax) as (figure, drawing):
        drawing.title(title)
        drawing.text((_SQUARE.left - 12, 60), "results", size=12, align="right")
        places = Box(_SQUARE.x, 60, _SQUARE.width, 0).split(max(len(hits), min(total, _MOST)))
        chips = [
            drawing.chip(place.centre, f"{k} {'✓' if hit else '✗'}", fill=fill if hit else "white")
            for k, (place, hit) in enumerate(zip(places, hits, strict=False), start=1)
        ]
        for found, k in enumerate(ranks, start=1):
            x, height = _SQUARE.left + (found - 0.5) * width, _SQUARE.height * found / k
            strip = Box(x, _SQUARE.bottom - height / 2, width, height)
            drawing.shape(outlines.rounded(strip, 0), Style(2, fill, palette.POSITIVE))
            drawing.arrow(chips[k - 1].south, (x, _SQUARE.top - 22), strip.north)
            if width > 50:
                note = f"P@{k} = {found}/{k}" if width > 125 else f"{found}/{k}"
                drawing.text(strip.centre, note, size=12)
        drawing.shape(outlines.rounded(_SQUARE, 0), Style(0, None, FAINT))
        if missing := total - len(ranks):
            for n in range(len(ranks) + 1, total if total <= 50 else 0):
                x = _SQUARE.left + n * width
                drawing.line((x, _SQUARE.bottom), (x, _SQUARE.bottom - 14), colour=FAINT)
            words = f"{missing:,} never\nretrieved"
            drawing.text(
                (_SQUARE.right - missing * width / 2, _SQUARE.y),
                words,
                size=12 if missing * width > 90 else 8,
            )
        for value, y, x in (0, _SQUARE.bottom, _SQUARE.left), (1, _SQUARE.top, _SQUARE.right):
            drawing.text((_SQUARE.left - 8, y), str(value), align="right")
            drawing.text((x, _SQUARE.bottom + 14), str(value))
        drawing.text((_SQUARE.left - 12, _SQUARE.y), "precision", size=12, align="right")
        drawing.text(
            (_SQUARE.x, _SQUARE.bottom + 28), f"recall, in steps of 1/R = 1/{total:,}", size=12
        )
        drawing.text((_SQUARE.right + 24, _SQUARE.y - 14), "shaded area:", size=12, align="left")
        drawing.text(
            (_SQUARE.right + 24, _SQUARE.y + 12),
            f"AP = {area:.2f}",
            size=15,
            bold=True,
            align="left",
        )
    return figure
