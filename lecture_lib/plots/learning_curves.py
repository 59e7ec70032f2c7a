"""What more training data buys."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.figure import Figure

from lecture_lib.plots._arguments import check_named, check_numbers
from lecture_lib.plots._axes import fitted
from lecture_lib.plots._panels import Panels, panels, title_over


def learning_curves(
    tables: Mapping[str, pd.DataFrame], *, title: str, ylabel: str, ax: Panels | None = None
) -> Figure:
    """A panel per table, with a line for each column against the training size in its index."""
    check_named(tables, "tables", "name: DataFrame")
    for name, table in tables.items():
        check_numbers(table, f"tables[{name!r}]", pd.DataFrame)
    with panels(title, ax, len(tables), height=3.4) as (figure, row):
        for axes, (name, table) in zip(row, tables.items(), strict=True):
            lines = axes.plot(table, marker="o")
            axes.set_title(fitted(name, 70 // len(tables)), fontweight="normal")
            axes.set_xlabel("training texts")
            axes.set_xscale("log")
            axes.set_xticks(table.index, [f"{size:,}" for size in table.index])
            axes.minorticks_off()
        row[0].set_ylabel(ylabel)
        # A legend leaves out a name that starts with "_", so the names go in afterwards.
        legend = row[-1].legend(lines, [" "] * len(lines), loc="lower right", handlelength=1)
        for entry, name, line in zip(legend.get_texts(), table.columns, lines, strict=True):
            entry.set(text=fitted(name, 32), color=line.get_color())
        title_over(row, title)
    return figure
