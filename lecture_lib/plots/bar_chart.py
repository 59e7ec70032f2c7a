"""Bars for a few named numbers."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib._checks import as_numbers
from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_numbers
from lecture_lib.plots._axes import name_rows
from lecture_lib.plots._panels import panels, title_over


def bar_chart(
    values: "pd.Series[float]",
    *,
    title: str,
    xlabel: str,
    digits: int = 2,
    colours: str | Sequence[str] = palette.MODEL,
    ax: Axes | None = None,
) -> Figure:
    """A horizontal bar for each value, from the top down, with the number at its end."""
    check_numbers(values, "values", pd.Series)
    as_numbers(values, "values")  # a bar cannot be missing or endless
    with panels(title, ax, width=8.4, height=1.2 + 0.32 * len(values)) as (figure, (axes,)):
        bars = axes.barh(range(len(values)), values, color=colours)
        axes.bar_label(bars, [f"{value:,.{digits}f}" for value in values], padding=4)
        name_rows(axes, values.index)
        axes.margins(x=0.14)
        axes.set_xlabel(xlabel)
        title_over([axes], title)
    return figure
