"""Precision and recall as two shares of one overlap."""

import math
from functools import partial

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lecture_lib.metrics._labels import paired_labels, positive_position
from lecture_lib.plots import palette
from lecture_lib.plots._panels import drawing_on
from lecture_lib.plots.drawings import FAINT, Box, outlines, shade
from lecture_lib.plots.drawings.sheet import Style

_ALL = Box(255, 186, 490, 250)
_BAR_LEFT, _BAR_WIDTH = 550, 390


def overlapping_sets(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    title: str,
    positive: object = None,
    name: str = "positive",
    colour: str = palette.POSITIVE,
    ax: Axes | None = None,
) -> Figure:
    """The positive items and the flagged ones among all the items, with areas to scale.

    ``name`` and ``colour`` are those of the positive class.
    """
    labels, (truth, guess) = paired_labels(y_true=y_true, y_pred=y_pred)
    chosen = positive_position(labels, positive, if_many="Pass y_true == label, and so for y_pred.")
    real, flagged = truth == chosen, guess == chosen
    fn, tp, fp = (int(part.sum()) for part in (real & ~flagged, real & flagged, ~real & flagged))
    counts, either = {"FN": fn, "TP": tp, "FP": fp}, fn + tp + fp
    fills = {"FN": shade(0.35, colour), "TP": palette.MARK, "FP": shade(0.35, palette.MODEL)}

    with drawing_on(title, ax) as (figure, drawing):

        def divide(box: Box, *kinds: str) -> list[Box]:
            parts, left = [], box.left
            for kind in kinds:
                width = box.width * counts[kind] / (sum(counts[k] for k in kinds) or 1)
                parts.append(part := Box(left + width / 2, box.y, width, box.height))
                drawing.shape(outlines.rounded(part, 0), Style(2, fills[kind]))
                left += width
            return parts

        drawing.title(title)
        drawing.shape(outlines.rounded(_ALL, 0), Style(0, None, FAINT))
        rest = f"All {len(real):,} items. The {len(real) - either:,} in neither set are TN."
        drawing.text((_ALL.left, 348), rest, size=12, align="left")
        side = math.sqrt(either / len(real))
        both = Box(*_ALL.centre, side * _ALL.width, side * _ALL.height)
        parts = divide(both, *counts)
        drawing.outline(Box.around(*parts[:2], margin=2), colour=colour)
        drawing.outline(Box.around(*parts[1:], margin=6), colour=palette.MODEL)
        y, look = both.top - 19, partial(drawing.text, size=12, bold=True, room=230)
        look((both.x - 14, y), f"{name}: {fn + tp:,}", colour=colour, align="right")
        look((both.x + 14, y), f"flagged: {tp + fp:,}", colour=palette.MODEL, align="left")
        for (kind, count), part, shift in zip(counts.items(), parts, (-100, 0, 100), strict=True):
            label = drawing.text(
                (both.x + shift, min(both.bottom + 36, 328)), f"{kind} {count:,}", size=12
            )
            drawing.line(label.north, part.south, width=1)

        shares = [("Precision", "flagged", "FP", palette.MODEL), ("Recall", name, "FN", colour)]
        for (score, whole, other, ink), y in zip(shares, (125, 260), strict=True):
            total = tp + counts[other]
            value = f"= {tp / total:.2f}" if total else "is undefined"
            sum_ = f"{score}: {tp:,} ÷ {total:,} {value}"
            drawing.text((_BAR_LEFT, y - 54), sum_, size=13, bold=True, align="left")
            words = f"the overlap's share of the {whole} set"
            drawing.text((_BAR_LEFT, y - 32), words, size=12, align="left", room=_BAR_WIDTH)
            bar = drawing.outline(Box(_BAR_LEFT + _BAR_WIDTH / 2, y, _BAR_WIDTH, 34), colour=ink)
            for kind, part in zip(("TP", other), divide(bar, "TP", other), strict=True):
                if part.width > 30:
                    drawing.text(part.centre, kind, size=12)
    return figure
