"""The luck of the test items and the luck of the seeds, in a comparison of equal methods."""

import math
from functools import cache
from statistics import NormalDist

import numpy as np
from matplotlib.ticker import MultipleLocator

from lecture_lib.explore._interval_row import IntervalRow
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.plots import Picture, palette

_DISAGREEMENT = 0.1
_EXPERIMENTS = 60
_Z = NormalDist().inv_cdf(0.975)


def two_kinds_of_luck() -> Explorer:
    """Simulated comparisons of two equally good methods, which disagree on a tenth of the items.

    The measured gap has variance d / n from the n items and 2 σ² / k from the k runs a side.
    """
    draws = np.random.default_rng(0).standard_normal((2, _EXPERIMENTS))
    sliders = {
        "size": controls.log_slider("test items", 500, 200, 100_000, form=",.0f"),
        "runs": controls.slider("runs a side", 1, 1, 20),
        "spread": controls.slider("seed spread, points", 1.0, 0, 2, step=0.1),
    }

    def draw(figure: Picture) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1.6, 1])
        left.set(xlim=(0, _EXPERIMENTS + 1), xlabel="experiment")
        left.set_ylabel("measured gap, points")
        left.yaxis.set_major_locator(MultipleLocator(5))
        left.yaxis.set_label_coords(-0.085, 0.5)
        left.yaxis.set_animated(True)
        truth = left.axhline(0, animated=True, **palette.DASHED)
        row = IntervalRow(left, width=3)
        named = {"the true gap": truth, "95% interval": row.holding, "false alarm": row.misses}
        above = {"bbox_to_anchor": (0, 1), "columnspacing": 1, "handlelength": 1.4, "borderpad": 0}
        left.legend(named.values(), named, loc="lower left", ncols=3, **above)
        colours = [palette.FOURTH, palette.THIRD, palette.NEUTRAL]
        columns = right.bar(["items", "seeds", "both"], 0, color=colours, animated=True)
        right.set(ylim=(0, 4), xlabel="source of luck", ylabel="spread of the gap, points")
        (knobs,) = right.plot(
            [], [], "o", color=palette.HANDLE, ms=10, clip_on=False, animated=True
        )
        sizes = [controls.stop(sliders["size"], step) for step in range(0, 101, 4)]
        spreads = [controls.stop(sliders["spread"], step) for step in range(21)]

        @cache
        def grips(runs: int) -> list[handles.Spots]:
            bars = {
                "items": ("size", sizes, [_of_items(size) for size in sizes]),
                "seeds": ("spread", spreads, [_of_seeds(spread, runs) for spread in spreads]),
            }
            return [
                handles.Spots(
                    name,
                    "Drag the top of a bar",
                    right,
                    [(x, y) for y in tops],
                    [{control: stop} for stop in stops],
                    on="drag",
                    grip=(x, 2, 0.8, 4),
                )
                for x, (name, (control, stops, tops)) in enumerate(bars.items())
            ]

        def update(size: float, runs: int, spread: float, count_seeds: bool) -> Readout:
            items, seeds = _of_items(size), _of_seeds(spread, runs)
            both = math.hypot(items, seeds)
            gaps, reach = [items, seeds] @ draws, _Z * (both if count_seeds else items)
            wrong = np.abs(gaps) > reach
            ends = gaps[:, np.newaxis] + [-reach, reach]
            row.show(gaps, ends, ~wrong)
            limit = max(10, np.abs(ends).max()) + 0.5
            left.set_ylim(-limit, limit)
            knobs.set_data([0, 1], [items, seeds])
            for column, height in zip(columns, (items, seeds, both), strict=True):
                column.set_height(height)
            figures = {
                "false alarms here": f"{wrong.sum()} of {_EXPERIMENTS}",
                "in the long run": f"{2 * NormalDist().cdf(-reach / both):.0%}",
                "smallest significant gap": f"{reach:.1f} points",
            }
            unused = () if spread else ("runs", "count_seeds")
            return Readout(readouts.numbers(figures), handles=grips(runs), unused=unused)

        return update

    large = {"size": 20_000}
    return Explorer(
        draw,
        controls={
            **sliders,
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


def _of_items(size: float) -> float:
    """The standard deviation that the items give the gap, in points."""
    return 100 * math.sqrt(_DISAGREEMENT / round(size))


def _of_seeds(spread: float, runs: int) -> float:
    return spread * math.sqrt(2 / runs)
