"""Events in the order of their years."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib._checks import as_numbers
from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_named
from lecture_lib.plots._panels import panels


def timeline(events: Mapping[str, int], *, title: str, ax: Axes | None = None) -> Figure:
    """A row for each ``name: year``, earliest first, with the name beside its dot."""
    check_named(events, "events", "name: year")
    years = as_numbers(list(events.values()), "The years of events", ndim=1)
    with panels(title, ax, height=1.1 + 0.28 * len(years)) as (figure, (axes,)):
        for row, (name, year) in enumerate(sorted(events.items(), key=lambda event: event[1])):
            late = year > (years.min() + years.max()) / 2
            axes.plot(year, row, "o", color=palette.MODEL, markersize=9)
            shift, end = (-10, "right") if late else (10, "left")
            label = axes.annotate(name, (year, row), (shift, 0), textcoords="offset points")
            label.set(ha=end, va="center")
        axes.set(title=title, xlabel="year", yticks=[], ylim=(len(years) - 0.3, -0.7))
        ticks = np.unique(years)
        axes.set_xticks(ticks[np.diff(ticks, prepend=-np.inf) > np.ptp(ticks) / 20])  # no overlap
        axes.spines["left"].set_visible(False)
    return figure
