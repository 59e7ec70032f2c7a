"""Several metrics' correlations with people, side by side."""

from collections.abc import Mapping

from lecture_lib import metrics
from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_named
from lecture_lib.plots._axes import name_rows
from lecture_lib.plots.canvas import Picture, canvas


def correlation_chart(
    found: Mapping[tuple[str, str], metrics.Correlation], *, title: str
) -> Picture:
    """A row for each metric and a panel for each method, from ``{(metric, method): result}``."""
    check_named(found, "found", "(metric, method): metrics.correlation(...)")
    names = list(dict.fromkeys(name for name, _ in found))
    methods = list(dict.fromkeys(method for _, method in found))
    with canvas(title, height=1.6 + 0.42 * len(names)) as figure:
        panels = figure.subplots(1, len(methods), sharex=True, sharey=True, squeeze=False)[0]
        for (name, method), result in found.items():
            axes, row = panels[methods.index(method)], names.index(name)
            axes.plot(result.interval, [row, row], color=palette.MODEL, linewidth=4)
            axes.plot(result.value, row, "o", color=palette.HANDLE)
            axes.text(result.interval[1] + 0.04, row, f"{result.value:.2f}", va="center")
        lowest = min(0, *(result.interval[0] for result in found.values()))
        for axes, method in zip(panels, methods, strict=True):
            axes.set(title=method.title(), xlim=(lowest, 1))
            name_rows(axes, names)
        confidence = next(iter(found.values())).confidence
        figure.supxlabel(f"correlation with people, with {100 * confidence:g}% interval", size=12)
        figure.suptitle(title)
    return figure
