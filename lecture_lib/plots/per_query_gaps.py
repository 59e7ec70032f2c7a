"""Two systems compared query by query."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.plots import palette
from lecture_lib.plots._panels import panels


def per_query_gaps(
    scores: pd.DataFrame, *, title: str, measure: str, ax: Axes | None = None
) -> Figure:
    """A bar for each row: its first column minus its second, sorted, with the mean dashed."""
    if not isinstance(scores, pd.DataFrame) or scores.shape[1] != 2 or scores.empty:
        raise ValueError("scores must be a table with a row per query and a column per system (2).")
    a, b = scores.columns
    gaps = (scores.iloc[:, 0] - scores.iloc[:, 1]).round(12)  # rounding error wins no query
    gaps = gaps.sort_values(ascending=False, kind="stable")
    with panels(title, ax, height=4.2) as (figure, (axes,)):
        axes.bar(range(len(gaps)), gaps, color=np.where(gaps > 0, palette.MODEL, palette.RIVAL))
        axes.axhline(0, color=palette.HANDLE, linewidth=0.8)
        axes.axhline(gaps.mean(), **palette.DASHED)
        label = axes.annotate("mean", (len(gaps), gaps.mean()), (0, 3), textcoords="offset points")
        label.set(ha="right", color=palette.REFERENCE)
        for name, wins, height, colour in (
            (a, gaps > 0, 0.9, palette.MODEL),
            (b, gaps < 0, 0.06, palette.RIVAL),
        ):
            words = f"{name} is better on {wins.sum()}"
            axes.text(0.5, height, words, color=colour, ha="center", transform=axes.transAxes)
        axes.set_xticks(range(len(gaps)), map(str, gaps.index), rotation=90, fontsize=10)
        axes.set(title=title, xlim=(-1, len(gaps)), xlabel="query", ylabel=f"{measure}: {a} − {b}")
    return figure
