"""What each explorer's updates cost the kernel, against redrawing a pyplot figure."""

import statistics
from collections.abc import Iterable
from functools import partial
from typing import Any

import ipywidgets as widgets
import matplotlib
import numpy as np

from benchmarks import inputs, pyplot_panels
from benchmarks.tables import Table, duration, figures, verdict
from benchmarks.timing import Stopwatch
from lecture_lib import datasets, explore, lm
from lecture_lib.explore.engine.controls import Control, options_of

_STOPS = 7
_SENTENCES = 200


def updates(names: Iterable[str], watch: Stopwatch) -> Table:
    """Each explorer's median and worst update, and the targets that they add up to."""
    table = Table(["Explorer", "Median", "Worst", "Worst on"])
    catalogue, medians, redraws = explore.catalogue(), {}, []
    matplotlib.use("agg")
    redraw = partial(pyplot_panels.redraw, *inputs.harsh_sentences()[:2], 0.5)
    redraw()
    for position, name in enumerate(names):
        if position % 5 == 0:  # all through the run, so that both see the same machine
            redraws.append(watch.once(redraw)[0])
        explorer = catalogue[name]()
        times = time_controls(explorer, watch)
        medians[name] = median_update(explorer, times)
        worst = {f"`{key}`": max(values) for key, values in times.items()}
        for label in explorer.presets:
            worst[f"“{label}”"] = watch.once(partial(explorer.press, label))[0]
        cause = max(worst, key=worst.__getitem__)
        table.rows.append([f"`{name}`", duration(medians[name]), duration(worst[cause]), cause])
    summary = _targets(medians, statistics.median(redraws), watch)
    return Table(summary.header, summary.rows, [*summary.notes, table.markdown()])


def median_update(explorer: explore.Explorer, times: dict[str, list[float]]) -> float:
    """The median over the sliders' moves, or over the other controls' if there is no slider."""
    sliders = [key for key in times if hasattr(explorer.controls[key], "max")]
    return statistics.median(t for key in sliders or times for t in times[key])


def _targets(medians: dict[str, float], redraw: float, watch: Stopwatch) -> Table:
    slowest = max(medians, key=medians.__getitem__)
    model = lm.NGramModel(4, smoothing=lm.KneserNey()).fit(datasets.shakespeare().train)
    sentences = [watch.once(partial(lm.generate, model, seed=n))[0] for n in range(_SENTENCES)]
    table = Table(["Work", "Time", "Target", "Result"])
    table.rows.append(["Redrawing a four-panel pyplot figure", duration(redraw), "", ""])
    for work, seconds, share in [
        (
            f"Update of the median explorer, of {len(medians)}",
            statistics.median(medians.values()),
            6,
        ),
        (f"Update of the slowest, `{slowest}`", medians[slowest], 2),
    ]:
        took = f"{duration(seconds)}, 1/{figures(redraw / seconds)} of that"
        table.rows.append([work, took, f"1/{share}", verdict(seconds <= redraw / share)])
    mean = statistics.mean(sentences)
    took = f"{duration(mean)}, and at worst {duration(max(sentences))}"
    work = f"A sentence from the 4-gram model, mean of {_SENTENCES}"
    table.rows.append([work, took, "20 ms", verdict(mean < 0.02)])
    return table


def time_controls(explorer: explore.Explorer, watch: Stopwatch) -> dict[str, list[float]]:
    """Move one control at a time, visiting no value twice, so that nothing is remembered."""
    times = {}
    for name, start in explorer.values().items():
        if stops := [value for value in _stops(explorer.controls[name]) if value != start]:
            times[name] = [watch.once(partial(explorer.set, **{name: v}))[0] for v in stops]
            explorer.set(**{name: start})
    return times


def _stops(control: Control) -> list[Any]:
    """Values from one end of a control to the other; for text, deleting from its end."""
    if isinstance(control, widgets.FloatLogSlider):
        return list(np.logspace(control.min, control.max, _STOPS, base=control.base))
    if hasattr(control, "max"):
        spread = np.linspace(control.min, control.max, _STOPS)
        return list(dict.fromkeys(map(type(control.value), spread)))
    if hasattr(control, "options"):
        return options_of(control)[:_STOPS]
    if isinstance(control.value, bool):
        return [not control.value]
    return [control.value[:-cut] for cut in (1, 2, 3)] if isinstance(control.value, str) else []
