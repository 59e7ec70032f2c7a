"""Everyday charts of a small table, so that a lesson needs one line and no plotting code."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from lecture_lib._checks import as_numbers, brief, shortened
from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_named, check_numbers
from lecture_lib.plots.pictures import Picture, canvas

__all__ = ["bar_chart", "interval_chart", "line_chart"]

_FEW_POINTS = 15


def line_chart(
    table: pd.DataFrame,
    *,
    title: str,
    ylabel: str,
    xlabel: str | None = None,
    log_x: bool = False,
    log_y: bool = False,
    colours: Sequence[str] = palette.SYSTEMS,
    references: Mapping[str, float] | None = None,
) -> Picture:
    """A line for each column against the index, named at its end. ``references`` are dashed."""
    check_numbers(table, "table", pd.DataFrame)
    with canvas(title, width=8.4) as figure:
        axes = figure.subplots()
        ends = []
        for (name, column), colour in zip(table.items(), cycle(colours)):
            axes.plot(column, color=colour, marker="o" if len(column) <= _FEW_POINTS else "")
            if len(finite := column[np.isfinite(column)]):
                ends.append((str(name), float(finite.iloc[-1]), colour))
        for name, level in (references or {}).items():
            axes.axhline(level, color=palette.REFERENCE, linestyle="--", linewidth=1.3)
            ends.append((name, level, palette.REFERENCE))
        axes.set(title=title, xlabel=xlabel or table.index.name, ylabel=ylabel)
        if pd.api.types.is_integer_dtype(table.index):
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        plain_log_scales(axes, x=log_x, y=log_y)
        label_line_ends(axes, ends)
    return figure


def bar_chart(
    values: "pd.Series[float]",
    *,
    title: str,
    xlabel: str,
    digits: int = 2,
    colours: str | Sequence[str] = palette.MODEL,
) -> Picture:
    """A horizontal bar for each value, from the top down, with the number at its end."""
    check_numbers(values, "values", pd.Series)
    as_numbers(values, "values")  # a bar cannot be missing or endless
    with canvas(title, width=8.4, height=1.2 + 0.32 * len(values)) as figure:
        axes = figure.subplots()
        bars = axes.barh(range(len(values)), values, color=colours)
        axes.bar_label(bars, [f"{value:,.{digits}f}" for value in values], padding=4)
        _name_rows(axes, values.index)
        axes.margins(x=0.14)
        axes.set_xlabel(xlabel)
        figure.suptitle(title)
    return figure


def interval_chart(
    rows: Mapping[str, tuple[float, float, float]],
    *,
    title: str,
    xlabel: str,
    reference: float | None = None,
    digits: int = 3,
) -> Picture:
    """A dot and a bar for each ``name: (estimate, low, high)``, and a dashed ``reference``."""
    check_named(rows, "rows", "name: (estimate, low, high)")
    if as_numbers(list(rows.values()), "rows").shape[1:] != (3,):
        raise ValueError(f"Each row needs (estimate, low, high), but got {brief(rows)}.")
    with canvas(title, width=8.4, height=1.3 + 0.42 * len(rows)) as figure:
        axes = figure.subplots()
        for row, (estimate, low, high) in enumerate(rows.values()):
            axes.plot([low, high], [row, row], color=palette.MODEL, linewidth=4)
            axes.plot(estimate, row, "o", color=palette.HANDLE)
            axes.text(1.02, row, f"{estimate:,.{digits}f}", va="center").set_transform(
                axes.get_yaxis_transform()
            )
        if reference is not None:
            axes.axvline(reference, color=palette.REFERENCE, linestyle="--", linewidth=1.3)
        _name_rows(axes, list(rows))
        axes.set_xlabel(xlabel)
        figure.suptitle(title)
    return figure


def plain_log_scales(axes: Axes, *, x: bool = False, y: bool = False) -> None:
    """Make axes logarithmic, with ticks that read 0.01 and 1,000 and are quick to draw."""
    for wanted, set_scale, axis in (
        (x, axes.set_xscale, axes.xaxis),
        (y, axes.set_yscale, axes.yaxis),
    ):
        if wanted:
            set_scale("log")
            plain = FuncFormatter(lambda value, _: f"{value:,.7g}")
            low, high = sorted(axis.get_view_interval())
            axis.set_major_formatter(plain)
            if high < 100 * low:  # too few powers of ten to read the scale from
                axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
            axis.set_minor_formatter(plain if high < 3 * low else NullFormatter())


def label_line_ends(axes: Axes, ends: Sequence[tuple[str, float, str]]) -> None:
    """Write each ``(name, height, colour)`` to the right of the axes, nudged so none overlap."""
    axes.autoscale_view()
    to_share = axes.transScale + axes.transLimits
    gap, floor = 0.08, 0.0
    ordered = sorted(ends, key=lambda end: end[1])
    for below, (name, height, colour) in enumerate(ordered, start=1):
        share = float(to_share.transform((axes.get_xlim()[1], height))[1])
        share = max(min(share, 1 - gap * (len(ordered) - below)), floor)
        axes.text(
            1.01, share, fitted(name, 32), color=colour, va="center", transform=axes.transAxes
        )
        floor = share + gap


def fitted(label: object, most: int) -> str:
    """A label short enough to leave room for the chart. Both ends stay, as either may be the key.

    >>> fitted("a very long name, run 12", 15)
    'a very … run 12'
    """
    text = str(label)
    if max(map(len, text.split("\n"))) <= most:
        return text
    return shortened(text, most - most // 2) + text[-(most // 2) :]


def _name_rows(axes: Axes, names: "Sequence[str] | pd.Index[str]") -> None:
    axes.set_yticks(range(len(names)), [fitted(name, 44) for name in names])
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0, labelsize=12)
