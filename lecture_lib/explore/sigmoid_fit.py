"""From a score to a probability: the sigmoid over real points."""

import math

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import datasets
from lecture_lib._checks import as_numbers
from lecture_lib.explore._labelled_points import LabelledPoints
from lecture_lib.explore.engine import Explorer, Update, controls, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.probability import sigmoid


def sigmoid_fit(x: ArrayLike, y_true: ArrayLike, *, xlabel: str = "x") -> Explorer:
    """Fit sigmoid(weight × x + bias) by hand to 0/1 labels. ``x`` should be a small count."""
    x = as_numbers(x, "x", ndim=1)
    points = LabelledPoints(y_true, x=x, bias=np.ones(len(x)))
    values, value_of, sizes = np.unique(x.round(), return_inverse=True, return_counts=True)
    shares = np.bincount(value_of, points.y) / sizes
    grid = np.linspace(x.min() - 0.6, x.max() + 0.6, 300)
    best_weight, best_bias = points.best().round(2).clip(-4, 4).tolist()

    def draw(figure: Picture) -> Update:
        axes = figure.subplots()
        axes.set(xlim=grid[[0, -1]], ylim=(-0.14, 1.14), xlabel=xlabel, ylabel="P(positive)")
        axes.set_yticks([0, 0.5, 1])
        axes.locator_params(axis="x", integer=True)
        dots, labels = points.scattered(1000)
        for label, name, level in [(1, "positive", 1.07), (0, "negative", -0.07)]:
            across, jitter = dots[labels == label].T
            colour = palette.SENTIMENT[name]
            axes.scatter(across, level + (jitter - 1) / 7, 8, colour, lw=0, label=f"{name} items")
        areas = 12 + 220 * sizes / sizes.max()
        axes.scatter(values, shares, areas, palette.NEUTRAL, label="share that are positive")
        axes.axhline(0.5, color=palette.REFERENCE, linestyle="--", linewidth=1)
        (curve,) = axes.plot([], [], color=palette.MODEL, lw=3, label="the model", animated=True)
        (half,) = axes.plot([], [], "D", color=palette.HANDLE, label="z = 0", animated=True)
        figure.legend(loc="outside upper center", ncols=5, columnspacing=1, handletextpad=0.3)

        def update(weight: float, bias: float) -> str:
            curve.set_data(grid, sigmoid(weight * grid + bias))
            crossing = -bias / weight if weight else math.nan
            half.set_data([crossing], [0.5])
            flat = "no x" if bias else "every x"
            figures = {
                "P is ½ at": f"x = {crossing:z.2f}" if weight else flat,
                "accuracy": points.accuracy([weight, bias]),
                "typical P(true label)": math.exp(-points.loss([weight, bias])),
            }
            return readouts.numbers(figures)

        return update

    return Explorer(
        draw,
        controls={
            "weight": controls.slider("weight w", 0.25, -4, 4, step=0.01),
            "bias": controls.slider("bias b", 0.0, -4, 4, step=0.01),
        },
        presets={
            "No opinion": {"weight": 0},
            "Backwards": {"weight": -1},
            "Overconfident": {"weight": 4},
            "Best fit": {"weight": best_weight, "bias": best_bias},
        },
        alt="A sigmoid curve over positive and negative items, and the share of positives at "
        "each value of the feature",
    )


def example() -> Explorer:
    table = datasets.warm_and_cold()
    return sigmoid_fit(
        table.warm - table.cold, table.positive, xlabel="x = warm words − cold words"
    )
