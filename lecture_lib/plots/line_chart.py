"""Lines for the columns of a small table."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_numbers
from lecture_lib.plots._axes import label_line_ends, plain_log_scales
from lecture_lib.plots._panels import panels

_FEW_POINTS = 15


def line_chart(
    table: pd.DataFrame,
    *,
    title: str,
    ylabel: str,
    xlabel: str | None = None,
    log_x: bool = False,
    log_y: bool = False,
    colours: Sequence[str] = palette.SYSTEMS,
    references: Mapping[str, float] | None = None,
    ax: Axes | None = None,
) -> Figure:
    """A line for each column against the index, named at its end. ``references`` are dashed."""
    check_numbers(table, "table", pd.DataFrame)
    with panels(title, ax, width=8.4) as (figure, (axes,)):
        ends = []
        for (name, column), colour in zip(table.items(), cycle(colours)):
            axes.plot(column, color=colour, marker="o" if len(column) <= _FEW_POINTS else "")
            if len(finite := column[np.isfinite(column)]):
                ends.append((str(name), float(finite.iloc[-1]), colour))
        for name, level in (references or {}).items():
            axes.axhline(level, **palette.DASHED)
            ends.append((name, level, palette.REFERENCE))
        axes.set(title=title, xlabel=xlabel or table.index.name, ylabel=ylabel)
        if pd.api.types.is_integer_dtype(table.index):
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        plain_log_scales(axes, x=log_x, y=log_y)
        label_line_ends(axes, ends)
    return figure
