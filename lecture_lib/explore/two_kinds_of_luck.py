"""The luck of the test items and the luck of the seeds, in a comparison of equal methods."""

import math
from statistics import NormalDist

import numpy as np
from matplotlib.collections import LineCollection

from lecture_lib.explore.engine import Explorer, Update, controls, readouts
from lecture_lib.plots import Picture, palette

_DISAGREEMENT = 0.1
_EXPERIMENTS = 60
_Z = NormalDist().inv_cdf(0.975)


def two_kinds_of_luck() -> Explorer:
    """Simulated comparisons of two equally good methods, which disagree on a tenth of the items.

    The measured gap has variance d / n from the n items and 2 σ² / k from the k runs a side.
    """
    draws = np.random.default_rng(0).standard_normal((2, _EXPERIMENTS))
    places = np.arange(1, _EXPERIMENTS + 1)

    def draw(figure: Picture) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[2.6, 1])
        left.set(xlim=(0, _EXPERIMENTS + 1), ylim=(-12, 12), xlabel="experiment")
        left.set_ylabel("measured gap, points")
        left.axhline(0, **palette.DASHED, label="the true gap")
        bars = LineCollection([], linewidths=3.5, animated=True)
        left.add_collection(bars, autolim=False)
        left.plot([], [], color=palette.MODEL, linewidth=3.5, label="95% interval")
        (quiet,) = left.plot([], [], "o", color=palette.HANDLE, ms=3, animated=True)
        (alarms,) = left.plot([], [], "X", color=palette.NEGATIVE, ms=9, label="false alarm")
        alarms.set_animated(True)
        figure.legend(loc="outside upper center", ncols=3)
        colours = [palette.FOURTH, palette.THIRD, palette.NEUTRAL]
        columns = right.bar(["items", "seeds", "both"], 0, color=colours, animated=True)
        right.set(ylim=(0, 4), xlabel="source of luck", ylabel="spread of the gap, points")

        def update(size: float, runs: int, spread: float, count_seeds: bool) -> str:
            items = 100 * math.sqrt(_DISAGREEMENT / round(size))
            seeds = spread * math.sqrt(2 / runs)
            both = math.hypot(items, seeds)
            gaps, reach = [items, seeds] @ draws, _Z * (both if count_seeds else items)
            wrong = np.abs(gaps) > reach
            ends = gaps[:, np.newaxis] + [-reach, reach]
            bars.set_segments(list(np.dstack([np.column_stack([places, places]), ends])))
            bars.set_color(np.where(wrong, palette.NEGATIVE, palette.MODEL).tolist())
            quiet.set_data(places[~wrong], gaps[~wrong])
            alarms.set_data(places[wrong], gaps[wrong])
            for column, height in zip(columns, (items, seeds, both), strict=True):
                column.set_height(height)
            figures = {
                "false alarms here": f"{wrong.sum()} of {_EXPERIMENTS}",
                "in the long run": f"{2 * NormalDist().cdf(-reach / both):.0%}",
                "smallest significant gap": f"{reach:.1f} points",
            }
            return readouts.numbers(figures)

        return update

    large = {"size": 20_000}
    return Explorer(
        draw,
        controls={
            "size": controls.log_slider("test items", 500, 200, 100_000, form=",.0f"),
            "runs": controls.slider("runs a side", 1, 1, 20),
            "spread": controls.slider("seed spread, points", 1.0, 0, 2, step=0.1),
            "count_seeds": controls.checkbox("count the seeds' luck"),
        },
        presets={
            "Seeds do not matter": {"spread": 0},
            "A huge test set": large,
            "Count both": {**large, "count_seeds": True},
            "Ten runs a side": {**large, "count_seeds": True, "runs": 10},
        },
        alt="The intervals of sixty comparisons of two equal methods, with the false alarms "
        "marked, and the size of each kind of luck",
    )
