"""Events in the order of their years."""

from collections.abc import Mapping

import numpy as np

from lecture_lib._checks import as_numbers
from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_named
from lecture_lib.plots.canvas import Picture, canvas


def timeline(events: Mapping[str, int], *, title: str) -> Picture:
    """A row for each ``name: year``, earliest first, with the name beside its dot."""
    check_named(events, "events", "name: year")
    years = as_numbers(list(events.values()), "The years of events", ndim=1)
    with canvas(title, height=1.1 + 0.28 * len(years)) as figure:
        axes = figure.subplots()
        for row, (name, year) in enumerate(sorted(events.items(), key=lambda event: event[1])):
            late = year > (years.min() + years.max()) / 2
            axes.plot(year, row, "o", color=palette.MODEL, markersize=9)
            shift, end = (-10, "right") if late else (10, "left")
            label = axes.annotate(name, (year, row), (shift, 0), textcoords="offset points")
            label.set(ha=end, va="center")
        axes.set(title=title, xlabel="year", yticks=[], ylim=(len(years) - 0.3, -0.7))
        axes.set_xticks(np.unique(years))
        axes.spines["left"].set_visible(False)
    return figure
