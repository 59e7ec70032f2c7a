"""Where a plot is drawn: on a picture of its own, or on the axes that are given as ``ax``."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from numpy.typing import NDArray

from lecture_lib._checks import brief
from lecture_lib.plots.canvas import canvas, course_style, typeset_powers
from lecture_lib.plots.drawings import Drawing

Panels: TypeAlias = Axes | Sequence[Axes] | NDArray[Any]


@contextmanager
def panels(
    alt: str,
    ax: Panels | None,
    columns: int = 1,
    *,
    rows: int = 1,
    sharex: bool = False,
    sharey: bool = False,
    **size: float,
) -> Iterator[tuple[Figure, list[Axes]]]:
    """A figure and its panels, row by row, to draw on in the course's style within the block."""
    if ax is None:
        with canvas(alt, **size) as picture:
            grid = picture.subplots(rows, columns, sharex=sharex, sharey=sharey, squeeze=False)
            yield picture, list(grid.flat)
        return
    given = _as_panels(ax, rows * columns)
    with course_style():
        for axes in given:
            axes.spines[["top", "right"]].set_visible(False)
        yield given[0].figure.figure, given
        for axes in given:
            # The caller's axes made their labels under other settings, which read $…$ as maths.
            for text in axes.findobj(Text):
                text.set_parse_math(False)
            typeset_powers(axes)
        if sharex:
            ends = [end for axes in given for end in axes.get_xlim()]
            for axes in given:
                axes.set_xlim(min(ends), max(ends))


@contextmanager
def drawing_on(
    alt: str, ax: Axes | None, *, height: float = 3.6
) -> Iterator[tuple[Figure, Drawing]]:
    """As `panels`, for a drawing."""
    if ax is None:
        with canvas(alt, height=height) as picture:
            yield picture, Drawing(picture)
        return
    (axes,) = _as_panels(ax, 1)
    with course_style():
        yield axes.figure.figure, Drawing(axes, height=height)


def title_over(row: list[Axes], title: str) -> None:
    """Title the figure if these are all its panels, or else a lone panel that has no title."""
    if _fill_figure(row) and not row[0].figure.get_suptitle():
        row[0].figure.suptitle(title)
    elif len(row) == 1 and not row[0].get_title("left"):
        row[0].set_title(title)


def label_under(row: list[Axes], label: str) -> None:
    """Write under the figure if these are all its panels, or else under the middle one."""
    if _fill_figure(row):
        row[0].figure.supxlabel(label, size=12)
    else:
        middle = row[len(row) // 2]
        middle.set_xlabel(f"{middle.get_xlabel()}\n{label}".strip())


def _fill_figure(row: list[Axes]) -> bool:
    return set(row) == set(row[0].figure.axes)


def _as_panels(ax: Panels, count: int) -> list[Axes]:
    given = list(np.ravel(np.array(ax, dtype=object)))
    if not all(isinstance(axes, Axes) for axes in given):
        raise TypeError(f"ax must be matplotlib axes, from figure.subplots(), not {brief(ax)}.")
    if len(given) != count:
        raise ValueError(f"This plot needs {count} axes, one a panel, but ax has {len(given)}.")
    return given
