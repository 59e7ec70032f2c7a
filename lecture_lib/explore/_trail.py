"""A run of steps that may leave its panel, and says so when it does."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecture_lib.explore.engine import readouts

BEYOND = readouts.paragraph("A cross on the edge stands for a step beyond it.")


class Trail:
    """A line through the steps, with a dot on the last, and a cross on the edge for each outside.

    With ``only_last``, no earlier step gets a cross. ``dots`` is the size of the earlier steps.
    """

    def __init__(
        self,
        axes: Axes,
        colour: str,
        *,
        head: str | None = None,
        dots: float = 0,
        label: str = "",
        only_last: bool = False,
    ) -> None:
        self._axes, self._only_last = axes, only_last
        look: dict[str, Any] = {"color": colour, "animated": True, "in_layout": False}
        (self._line,) = axes.plot([], [], "o-" if dots else "-", lw=1.5, ms=dots, **look)
        self._line.set_label(label)
        (self._crosses,) = axes.plot([], [], "x", ms=7, mew=2, clip_on=False, **look)
        look["color"] = head or colour
        (self._head,) = axes.plot([], [], "o", ms=8, clip_on=False, **look)

    def show(self, x: ArrayLike, y: ArrayLike) -> bool:
        """Follow these steps, and say whether any has a cross."""
        steps = np.column_stack([x, y])
        pinned = steps.clip(*np.sort(self._axes.viewLim.get_points(), axis=0))
        outside = (pinned != steps).any(axis=1)
        self._line.set_data(*steps.T)
        self._line.set_markevery(np.flatnonzero(~outside).tolist())
        self._head.set_data(*pinned[-1:].T)
        self._head.set_marker("X" if outside[-1] else "o")
        self._head.set_markersize(11 if outside[-1] else 8)
        self._crosses.set_data(*pinned[:-1][outside[:-1] & (not self._only_last)].T)
        return bool(outside[-1] if self._only_last else outside.any())
