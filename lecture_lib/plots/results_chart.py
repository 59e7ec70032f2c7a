"""A table of results as a figure."""

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lecture_lib import significance
from lecture_lib._checks import brief, check_count
from lecture_lib.plots import palette
from lecture_lib.plots._axes import fitted, name_rows
from lecture_lib.plots._panels import Panels, label_under, panels, title_over


def results_chart(
    results: significance.ResultsTable, *, title: str, digits: int = 3, ax: Panels | None = None
) -> Figure:
    """A row for each system and a panel for each metric, from ``significance.results_table``.

    The dot is the score and the bar its interval. Ticks mark the single runs, if there are several,
    and a dashed line marks the baseline. Bars that overlap may still differ: see the table's p.
    """
    if not isinstance(results, significance.ResultsTable):
        raise TypeError(f"results must come from significance.results_table, not {brief(results)}.")
    check_count(digits, "digits", least=0, most=17)
    systems = list(dict.fromkeys(system for system, _ in results.estimates))
    headings = list(dict.fromkeys(heading for _, heading in results.estimates))
    width, height = max(8.4, 2 + 2.6 * len(headings)), 1.7 + 0.42 * len(systems)
    with panels(title, ax, len(headings), sharey=True, width=width, height=height) as (figure, row):
        for axes, heading in zip(row, headings, strict=True):
            for place, system in enumerate(systems):
                found = results.estimates[system, heading]
                axes.plot(found.interval, [place, place], color=palette.MODEL, linewidth=4)
                axes.plot(found.score, place, "o", color=palette.HANDLE)
                under = [place + 0.25] * len(found.runs)
                axes.plot(found.runs, under, "|", color=palette.REFERENCE)
                beside = axes.get_yaxis_transform()
                axes.text(1.02, place, f"{found.score:,.{digits}f}", va="center", transform=beside)
                if system == results.baseline:
                    axes.axvline(found.score, zorder=1, **palette.DASHED)
            axes.set_xlabel(fitted(heading, 24))
            axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
            name_rows(axes, systems)
        key = f"bars: {100 * found.confidence:g}% intervals"
        key += "; ticks: single runs" * any(one.runs for one in results.estimates.values())
        key += f"; dashed: {fitted(results.baseline, 24)}" * (results.baseline is not None)
        label_under(row, key)
        title_over(row, title)
    return figure
