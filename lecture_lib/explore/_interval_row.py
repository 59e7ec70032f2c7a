"""The intervals of many simulated experiments side by side, with those that miss marked."""

import numpy as np
from matplotlib.axes import Axes

from lecture_lib._checks import Bools, Floats
from lecture_lib.plots import palette


class IntervalRow:
    """Experiments 1, 2, … along ``axes``. Its four lines are there to be named in a legend."""

    def __init__(self, axes: Axes, *, width: float) -> None:
        self.holding, self.missing = (
            axes.plot([], [], color=colour, lw=width, solid_capstyle="butt", animated=True)[0]
            for colour in (palette.MODEL, palette.NEGATIVE)
        )
        (self.hits,) = axes.plot([], [], "o", color=palette.HANDLE, ms=2.5, animated=True)
        (self.misses,) = axes.plot([], [], "X", color=palette.NEGATIVE, ms=8, animated=True)

    def show(self, measured: Floats, ends: Floats, holds: Bools) -> None:
        """``ends`` has a row of (low, high) for each experiment."""
        places = np.arange(1, len(measured) + 1)
        broken = np.pad(ends, [(0, 0), (0, 1)], constant_values=np.nan)  # one line, lifted between
        for bars, dots, rows in (
            (self.holding, self.hits, holds),
            (self.missing, self.misses, ~holds),
        ):
            bars.set_data(places[rows].repeat(3), broken[rows].ravel())
            dots.set_data(places[rows], measured[rows])
