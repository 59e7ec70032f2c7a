"""A few estimates, each with its interval."""

from collections.abc import Mapping

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib._checks import as_numbers, brief
from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_named
from lecture_lib.plots._axes import name_rows
from lecture_lib.plots._panels import panels, title_over


def interval_chart(
    rows: Mapping[str, tuple[float, float, float]],
    *,
    title: str,
    xlabel: str,
    reference: float | None = None,
    digits: int = 3,
    ax: Axes | None = None,
) -> Figure:
    """A dot and a bar for each ``name: (estimate, low, high)``, and a dashed ``reference``."""
    check_named(rows, "rows", "name: (estimate, low, high)")
    if as_numbers(list(rows.values()), "rows").shape[1:] != (3,):
        raise ValueError(f"Each row needs (estimate, low, high), but got {brief(rows)}.")
    with panels(title, ax, width=8.4, height=1.3 + 0.42 * len(rows)) as (figure, (axes,)):
        for row, (estimate, low, high) in enumerate(rows.values()):
            axes.plot([low, high], [row, row], color=palette.MODEL, linewidth=4)
            axes.plot(estimate, row, "o", color=palette.HANDLE)
            beside = axes.get_yaxis_transform()
            axes.text(1.02, row, f"{estimate:,.{digits}f}", va="center", transform=beside)
        if reference is not None:
            axes.axvline(reference, **palette.DASHED)
        name_rows(axes, list(rows))
        axes.set_xlabel(xlabel)
        title_over([axes], title)
    return figure
