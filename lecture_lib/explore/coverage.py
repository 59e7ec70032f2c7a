"""How often a 95% interval holds the truth."""

import numpy as np
from matplotlib.collections import LineCollection

from lecture_lib import significance
from lecture_lib._checks import Floats, Ints
from lecture_lib.explore.engine import Explorer, Update, controls, readouts
from lecture_lib.plots import Picture, palette


def coverage() -> Explorer:
    """A hundred simulated test sets, the 95% interval from each, and how many hold the truth."""
    from scipy.stats import binom

    def intervals(correct: Ints, n: int, method: str) -> Floats:
        if method == "Wilson":
            return np.array([significance.wilson_interval(k, n).interval for k in correct.tolist()])
        # The number right in a resample is binomial, so this is the bootstrap without its noise.
        return np.asarray(binom.ppf([0.025, 0.975], n, correct[:, np.newaxis] / n) / n)

    def draw(figure: Picture) -> Update:
        axes = figure.subplots()
        axes.set(xlim=(0, 101), ylim=(0.35, 1.02), xlabel="test set", ylabel="accuracy")
        bars = LineCollection([], linewidths=3.5, animated=True)
        axes.add_collection(bars, autolim=False)
        (hits,) = axes.plot([], [], "o", color=palette.HANDLE, ms=3, label="measured accuracy")
        axes.plot([], [], color=palette.MODEL, linewidth=3.5, label="interval holds the truth")
        (misses,) = axes.plot([], [], "X", color=palette.NEGATIVE, ms=9, label="misses")
        for dots in (hits, misses):
            dots.set_animated(True)
        truth = axes.axhline(0, color=palette.REFERENCE, ls="--", label="the truth", animated=True)
        figure.legend(loc="outside upper center", ncols=4)

        def update(size: float, accuracy: float, method: str, seed: int) -> str:
            n, sets = round(size), np.arange(1, 101)
            correct = np.random.default_rng(seed).binomial(n, accuracy, 100)
            chances = binom.pmf(np.arange(n + 1), n, accuracy)
            possible = np.union1d(np.flatnonzero(chances > 1e-7), correct)
            ends = intervals(possible, n, method)
            holds = (ends[:, 0] <= accuracy + 1e-9) & (accuracy - 1e-9 <= ends[:, 1])
            rows = np.searchsorted(possible, correct)
            held = holds[rows]
            bars.set_segments(list(np.dstack([np.column_stack([sets, sets]), ends[rows]])))
            bars.set_color(np.where(held, palette.MODEL, palette.NEGATIVE).tolist())
            hits.set_data(sets[held], correct[held] / n)
            misses.set_data(sets[~held], correct[~held] / n)
            truth.set_ydata([accuracy, accuracy])
            figures = {
                "hold the truth here": f"{held.sum()} of 100",
                "in the long run": f"{chances[possible] @ holds:.1%}",
                "mean width": float(np.diff(ends[rows]).mean()),
            }
            return readouts.numbers(figures)

        return update

    small = {"size": 20, "accuracy": 0.9}
    return Explorer(
        draw,
        controls={
            "size": controls.log_slider("test items", 200, 10, 1000, form=",.0f"),
            "accuracy": controls.slider("true accuracy", 0.7, 0.6, 0.99, step=0.01),
            "method": controls.choice("interval", ["bootstrap", "Wilson"]),
            "seed": controls.slider("seed", 0, 0, 99),
        },
        presets={
            "New test sets": lambda now: {"seed": (now["seed"] + 1) % 100},
            "Small set, good system": small,
            "The same, by Wilson": {**small, "method": "Wilson"},
        },
        alt="The confidence intervals of a hundred test sets, with those that miss the true "
        "accuracy marked",
    )
