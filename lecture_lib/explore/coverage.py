"""How often a 95% interval holds the truth."""

import numpy as np
from matplotlib.ticker import MultipleLocator

from lecture_lib import significance
from lecture_lib._checks import Floats, Ints
from lecture_lib.explore._interval_row import IntervalRow
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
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
        axes.set(xlim=(0, 103), xticks=[1, 20, 40, 60, 80, 100], ylabel="accuracy")
        axes.set_xlabel("test set", loc="left")
        axes.yaxis.set_major_locator(MultipleLocator(0.2))
        axes.yaxis.set_animated(True)
        row = IntervalRow(axes, width=3.5)
        truth = axes.axhline(0, animated=True, **palette.DASHED)
        (knob,) = axes.plot([], [], "o", color=palette.HANDLE, ms=10, clip_on=False, animated=True)
        figure.legend(
            [row.hits, truth], ["measured accuracy", "the truth"], loc="outside upper left", ncols=2
        )
        names = ["interval holds the truth", "misses"]
        figure.legend([row.holding, row.misses], names, loc="outside upper right", ncols=2)
        figure.folds = [0.52]

        def update(size: float, accuracy: float, method: str, seed: int) -> Readout:
            n = round(size)
            correct = np.random.default_rng(seed).binomial(n, accuracy, 100)
            chances = binom.pmf(np.arange(n + 1), n, accuracy)
            possible = np.union1d(np.flatnonzero(chances > 1e-7), correct)
            ends = intervals(possible, n, method)
            holds = (ends[:, 0] <= accuracy + 1e-9) & (accuracy - 1e-9 <= ends[:, 1])
            rows = np.searchsorted(possible, correct)
            held = holds[rows]
            row.show(correct / n, ends[rows], held)
            # The scale follows the size alone, so that it stays still while the truth is dragged.
            axes.set_ylim(min(max(0.6 - 3 / n**0.5, 0), ends[rows].min()) - 0.02, 1.03)
            knob.set_data([103], [accuracy])
            truth.set_ydata([accuracy, accuracy])
            hint, line = "Drag the truth up and down", (51.5, accuracy, 103, 0)
            grip = handles.Slide("truth", hint, axes, y="accuracy", grip=line)
            figures = {
                "hold the truth here": f"{held.sum()} of 100",
                "in the long run": f"{chances[possible] @ holds:.1%}",
                "mean width": float(np.diff(ends[rows]).mean()),
            }
            return Readout(readouts.numbers(figures), handles=[grip])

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
