"""Which classes are taken for which."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lecture_lib import metrics
from lecture_lib.plots import palette
from lecture_lib.plots._axes import fitted
from lecture_lib.plots._panels import panels, title_over

_MOST_CLASSES = 60


def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    title: str = "Confusion matrix",
    labels: ArrayLike | None = None,
    shares: bool = False,
    ax: Axes | None = None,
) -> Figure:
    """A heat map of how often each true class (row) met each predicted class (column).

    ``labels`` sets the order. ``shares`` divides each row by its total, so that rare classes show
    beside common ones, and the diagonal is recall. A cell that never occurs is left blank.
    """
    table = metrics.confusion_matrix(y_true, y_pred, labels=labels)
    counts, names, size = table.to_numpy(), [fitted(name, 24) for name in table.index], len(table)
    if size > _MOST_CLASSES:
        raise ValueError(
            f"{size} classes are too many to read; {_MOST_CLASSES} fit. Merge the rare ones, or "
            "use metrics.confusion_matrix."
        )
    values = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1) if shares else counts
    cells = {(r, c): _written(values[r, c], shares) for r, c in np.argwhere(counts)}
    points, longest = 11 if size <= 12 else 9, max(map(len, names))
    across = max(2.8, size * (0.14 + points * max(map(len, cells.values())) / 110))
    is_slanted = 0.11 * longest > across / size
    height = 1.3 + max(2.2, 0.03 * points * size) + 0.065 * longest * is_slanted
    width = max(1 + 0.09 * longest + across, 0.4 + 0.125 * min(len(title), 75))
    with panels(title, ax, width=width, height=height) as (figure, (axes,)):
        edges, norm = np.arange(size + 1) - 0.5, PowerNorm(0.5, vmin=0, vmax=values.max())
        axes.pcolormesh(edges, edges, values, cmap=palette.AMOUNT, norm=norm)
        for (row, column), words in cells.items():
            ink = "white" if values[row, column] > 0.3 * values.max() else palette.HANDLE
            axes.text(column, row, words, ha="center", va="center", size=points, color=ink)
        axes.set_xticks(range(size), names, size=points)
        for label in axes.get_xticklabels() if is_slanted else []:
            label.set(rotation=45, ha="right", rotation_mode="anchor")
        axes.set_yticks(range(size), names, size=points)
        axes.set(xlabel="predicted class", ylabel="true class", ylim=(size - 0.5, -0.5))
        title_over([axes], title)
    return figure


def _written(value: float, is_share: bool) -> str:
    if not is_share:
        return f"{value:,}"
    return "<1%" if value < 0.005 else f"{value:.0%}"
