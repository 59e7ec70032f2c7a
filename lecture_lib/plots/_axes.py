"""Scales and labels that several figures share."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from lecture_lib._checks import shortened


def plain_log_scales(axes: Axes, *, x: bool = False, y: bool = False) -> None:
    """Make axes logarithmic, with ticks that read 0.01 and 1,000 and are quick to draw."""
    for wanted, set_scale, axis in (
        (x, axes.set_xscale, axes.xaxis),
        (y, axes.set_yscale, axes.yaxis),
    ):
        if wanted:
            set_scale("log")
            plain = FuncFormatter(lambda value, _: f"{value:,.7g}")
            low, high = sorted(axis.get_view_interval())
            axis.set_major_formatter(plain)
            if high < 100 * low:  # too few powers of ten to read the scale from
                axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
            axis.set_minor_formatter(plain if high < 3 * low else NullFormatter())


def label_line_ends(axes: Axes, ends: Sequence[tuple[str, float, str]]) -> None:
    """Write each ``(name, height, colour)`` to the right of the axes, nudged so none overlap."""
    axes.autoscale_view()
    to_share = axes.transScale + axes.transLimits
    gap, floor = 0.08, 0.0
    ordered = sorted(ends, key=lambda end: end[1])
    for below, (name, height, colour) in enumerate(ordered, start=1):
        share = float(to_share.transform((axes.get_xlim()[1], height))[1])
        share = max(min(share, 1 - gap * (len(ordered) - below)), floor)
        axes.text(
            1.01, share, fitted(name, 32), color=colour, va="center", transform=axes.transAxes
        )
        floor = share + gap


def fitted(label: object, most: int) -> str:
    """A label short enough to leave room for the chart. Both ends stay, as either may be the key.

    >>> fitted("a very long name, run 12", 15)
    'a very … run 12'
    """
    text = str(label)
    if max(map(len, text.split("\n"))) <= most:
        return text
    return shortened(text, most - most // 2) + text[-(most // 2) :]


def name_rows(axes: Axes, names: "Sequence[str] | pd.Index[str]") -> None:
    axes.set_yticks(range(len(names)), [fitted(name, 44) for name in names])
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0, labelsize=12)
