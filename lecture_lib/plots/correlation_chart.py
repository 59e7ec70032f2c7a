"""Several metrics' correlations with people, side by side."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from lecture_lib import metrics
from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_named
from lecture_lib.plots._axes import name_rows
from lecture_lib.plots._panels import Panels, label_under, panels, title_over


def correlation_chart(
    found: Mapping[tuple[str, str], metrics.Correlation], *, title: str, ax: Panels | None = None
) -> Figure:
    """A row for each metric and a panel for each method, from ``{(metric, method): result}``."""
    check_named(found, "found", "(metric, method): metrics.correlation(...)")
    names = list(dict.fromkeys(name for name, _ in found))
    methods = list(dict.fromkeys(method for _, method in found))
    height = 1.6 + 0.42 * len(names)
    with panels(title, ax, len(methods), sharex=True, sharey=True, height=height) as (figure, row):
        for (name, method), result in found.items():
            axes, place = row[methods.index(method)], names.index(name)
            axes.plot(result.interval, [place, place], color=palette.MODEL, linewidth=4)
            axes.plot(result.value, place, "o", color=palette.HANDLE)
            axes.text(result.interval[1] + 0.04, place, f"{result.value:.2f}", va="center")
        lowest = min(0, *(result.interval[0] for result in found.values()))
        for axes, method in zip(row, methods, strict=True):
            axes.set(title=method.title(), xlim=(lowest, 1))
            name_rows(axes, names)
        confidence = next(iter(found.values())).confidence
        label_under(row, f"correlation with people, with {100 * confidence:g}% interval")
        title_over(row, title)
    return figure
