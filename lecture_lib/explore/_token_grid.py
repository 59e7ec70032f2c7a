"""A grid with one text's tokens down the side and another's along the top."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from lecture_lib._checks import Floats, shortened
from lecture_lib.plots import palette

MOST_LABELS = 24
_LONGEST_LABEL = 11


class TokenGrid:
    """Its artists are animated, so that an explorer can show new texts in it at every key."""

    def __init__(self, axes: Axes, *, rows: str, columns: str) -> None:
        self._image = axes.imshow(
            [[0]], palette.AMOUNT, vmin=0, vmax=1, extent=(0, 1, 1, 0), aspect="auto", animated=True
        )
        self._image.set_interpolation("nearest")
        self._rules = LineCollection([], colors="#CCCCCC", linewidths=0.8, animated=True)
        axes.add_collection(self._rules)
        (self._dots,) = axes.plot(
            [], [], "o", color=palette.MARK, mec=palette.HANDLE, animated=True
        )
        self._rows = [
            axes.text(0, 0, "", ha="right", va="center", animated=True) for _ in range(MOST_LABELS)
        ]
        self._columns = [
            axes.text(0, 0, "", rotation=35, rotation_mode="anchor", animated=True)
            for _ in range(MOST_LABELS)
        ]
        axes.set(xlim=(0, 1.1), ylim=(1.005, 0), xticks=[], yticks=[], xlabel=columns)
        axes.set_ylabel(rows, labelpad=78)
        axes.set_title(" ", pad=34)  # keeps room for the slanted tokens
        axes.spines[:].set_visible(False)

    def show(
        self, rows: Sequence[str], columns: Sequence[str], shades: Floats, *, best: bool = False
    ) -> None:
        """Shade each cell from 0 to 1. ``best`` puts a dot on the darkest cell of each row."""
        self._image.set_data(shades if shades.size else [[0]])
        down, across = _centres(len(rows)), _centres(len(columns))
        self._rules.set_segments(
            [[(0, y), (1, y)] for y in _edges(len(rows))]
            + [[(x, 0), (x, 1)] for x in _edges(len(columns))]
        )
        dotted = best and shades.size > 0
        self._dots.set_data((across[shades.argmax(axis=1)], down) if dotted else ([], []))
        for labels, tokens, places, room in [
            (self._rows, rows, [(-0.012, y) for y in down], 170),
            (self._columns, columns, [(x, -0.025) for x in across], 190),
        ]:
            shown = len(tokens) if len(tokens) <= MOST_LABELS else 0
            for index, label in enumerate(labels):
                label.set_visible(index < shown)
                if index < shown:
                    label.set(text=shortened(tokens[index], _LONGEST_LABEL), position=places[index])
                    label.set_fontsize(min(12, room // shown))


def _centres(count: int) -> Floats:
    return (np.arange(count) + 0.5) / max(count, 1)


def _edges(count: int) -> Floats:
    return np.linspace(0, 1, count + 1 if 0 < count <= MOST_LABELS else 2)
