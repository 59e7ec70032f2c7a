"""Still pictures for neural networks: their history, and what their first layer learns."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import as_numbers
from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_named
from lecture_lib.plots.pictures import Picture, canvas

__all__ = ["timeline", "unit_weights"]

_COLUMNS = 12


def timeline(events: Mapping[str, int], *, title: str) -> Picture:
    """A row for each ``name: year``, earliest first, with the name beside its dot."""
    check_named(events, "events", "name: year")
    years = as_numbers(list(events.values()), "The years of events", ndim=1)
    with canvas(title, height=1.1 + 0.28 * len(years)) as figure:
        axes = figure.subplots()
        for row, (name, year) in enumerate(sorted(events.items(), key=lambda event: event[1])):
            late = year > (years.min() + years.max()) / 2
            axes.plot(year, row, "o", color=palette.MODEL, markersize=9)
            axes.annotate(
                name,
                (year, row),
                (-10 if late else 10, 0),
                textcoords="offset points",
                ha="right" if late else "left",
                va="center",
            )
        axes.set(title=title, xlabel="year", yticks=[], ylim=(len(years) - 0.3, -0.7))
        axes.set_xticks(np.unique(years))
        axes.spines["left"].set_visible(False)
    return figure


def unit_weights(weights: ArrayLike, *, title: str) -> Picture:
    """Each row of ``weights`` folded into a square, on a scale of its own, twelve to a line."""
    maps = as_numbers(weights, "weights", ndim=2)
    side, lines = round(maps.shape[1] ** 0.5), -(-len(maps) // _COLUMNS)
    if side**2 != maps.shape[1]:
        raise ValueError(
            f"weights has shape {maps.shape}, but needs a row per unit, with one number per pixel "
            "of a square. An MLP's matrix has a column per unit, so pass its transpose."
        )
    sheet = np.zeros((lines, side + 2, _COLUMNS, side + 2))
    for unit, values in enumerate(maps):
        square = values.reshape(side, side) / (np.abs(values).max() or 1)
        sheet[unit // _COLUMNS, 1:-1, unit % _COLUMNS, 1:-1] = square
    with canvas(title, height=0.6 + 0.8 * lines) as figure:
        axes = figure.subplots()
        axes.imshow(sheet.reshape(lines * (side + 2), -1), cmap=palette.SIGNED, vmin=-1, vmax=1)
        axes.set_title(title)
        axes.set_axis_off()
    return figure
