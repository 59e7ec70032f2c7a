"""Where a translator looked for each word that it wrote."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lecture_lib._checks import as_numbers
from lecture_lib.plots import palette
from lecture_lib.plots._panels import panels, title_over


def attention_grid(
    a: ArrayLike,
    *,
    source: Sequence[str],
    target: Sequence[str],
    title: str,
    ax: Axes | None = None,
) -> Figure:
    """Weights from 0 to 1, with a row for each ``target`` word and a column for each ``source``."""
    a = as_numbers(a, "a", ndim=2)
    if a.shape != (len(target), len(source)):
        raise ValueError(
            f"a has shape {a.shape}, but there are {len(target)} target words for its rows and "
            f"{len(source)} source words for its columns."
        )
    with panels(title, ax, width=7.2, height=1.9 + 0.26 * len(target)) as (figure, (axes,)):
        cells = axes.imshow(a, cmap=palette.AMOUNT, vmin=0, vmax=1, aspect="auto")
        axes.set_xticks(range(len(source)), source, rotation=40, ha="right", rotation_mode="anchor")
        axes.set_yticks(range(len(target)), target)
        axes.set(xlabel="read", ylabel="written")
        axes.grid(False)
        figure.colorbar(cells, ax=axes, label="attention")
        title_over([axes], title)
    return figure
