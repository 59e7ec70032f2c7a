"""What the first layer of a network looks for."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lecture_lib._checks import as_numbers
from lecture_lib.plots import palette
from lecture_lib.plots._panels import panels

_COLUMNS = 12


def unit_weights(weights: ArrayLike, *, title: str, ax: Axes | None = None) -> Figure:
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
    with panels(title, ax, height=0.6 + 0.8 * lines) as (figure, (axes,)):
        axes.imshow(sheet.reshape(lines * (side + 2), -1), cmap=palette.SIGNED, vmin=-1, vmax=1)
        axes.set_title(title)
        axes.set_axis_off()
    return figure
