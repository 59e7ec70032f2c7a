"""How rare classes fare beside common ones."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_numbers
from lecture_lib.plots._axes import plain_log_scales
from lecture_lib.plots._panels import panels


def f1_by_class_size(
    sizes: "pd.Series[int]", f1: "pd.Series[float]", *, title: str, ax: Axes | None = None
) -> Figure:
    """A dot for each class: its F1 against its training examples. Both are indexed by class."""
    check_numbers(sizes, "sizes", pd.Series)
    check_numbers(f1, "f1", pd.Series)
    with panels(title, ax, width=8.4) as (figure, (axes,)):
        axes.plot(sizes.reindex(f1.index), f1, "o", color=palette.MODEL, alpha=0.6, markersize=8)
        axes.axhline(f1.mean(), **palette.DASHED)
        axes.text(sizes.max(), f1.mean() - 0.08, "macro F1", color=palette.REFERENCE, ha="right")
        axes.set(title=title, xlabel="training examples of the class", ylabel="F1 of the class")
        plain_log_scales(axes, x=True)
    return figure
