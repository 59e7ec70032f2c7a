"""From a score to a probability: the sigmoid over real points."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecture_lib import datasets
from lecture_lib._checks import as_numbers
from lecture_lib.explore._labelled_points import LabelledPoints
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.probability import sigmoid

_LIMIT = 4


def sigmoid_fit(x: ArrayLike, y_true: ArrayLike, *, xlabel: str = "x") -> Explorer:
    """Fit sigmoid(weight × x + bias) by hand to 0/1 labels. ``x`` should be a small count."""
    x = as_numbers(x, "x", ndim=1)
    points = LabelledPoints(y_true, x=x, bias=np.ones(len(x)))
    values, value_of, sizes = np.unique(x.round(), return_inverse=True, return_counts=True)
    shares = np.bincount(value_of, points.y) / sizes
    grid = np.linspace(x.min() - 0.6, x.max() + 0.6, 150)
    best_weight, best_bias = points.best().round(2).clip(-_LIMIT, _LIMIT).tolist()

    def draw(figure: Picture) -> Update:
        axes, spread = figure.subplots(1, 2, width_ratios=[1.6, 1])
        axes.set(xlim=grid[[0, -1]], ylim=(-0.14, 1.14), xlabel=xlabel, ylabel="P(positive)")
        axes.set_yticks([0, 0.5, 1])
        axes.locator_params(axis="x", integer=True)
        dots, labels = points.scattered(1000)
        for label, name, level in [(1, "positive", 1.07), (0, "negative", -0.07)]:
            across, jitter = dots[labels == label].T
            colour = palette.SENTIMENT[name]
            axes.scatter(across, level + (jitter - 1) / 7, 8, colour, lw=0)
            side = {"x": 0.02, "y": 0.85} if label else {"x": 0.98, "y": 0.13, "ha": "right"}
            axes.text(0, 0, f"{name} items", color=colour, transform=axes.transAxes).set(**side)
        areas = 12 + 220 * sizes / sizes.max()
        axes.scatter(values, shares, areas, palette.NEUTRAL)
        axes.set_title("Grey discs: the share that are positive")
        axes.axhline(0.5, **palette.DASHED)
        (curve,) = axes.plot([], [], color=palette.MODEL, lw=3, animated=True)
        knob: dict[str, Any] = {
            "color": palette.HANDLE,
            "clip_on": False,
            "animated": True,
            "in_layout": False,
        }
        (half,) = axes.plot([], [], "D", markersize=10, **knob)
        (lever,) = axes.plot([], [], "o", markersize=11, mfc="white", mew=2.5, **knob)
        spread.set(xlim=(0, 1), ylim=(0, 1), xlabel="P(true label)", ylabel="share of the items")
        spread.set(title="What the true labels get", xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        edges = np.linspace(0, 1, 12)
        given = spread.stairs(np.zeros(11), edges, fill=True, color=palette.MODEL, animated=True)

        def update(weight: float, bias: float) -> Readout:
            curve.set_data(grid, sigmoid(weight * grid + bias))
            crossing = -bias / weight if weight else 0.0
            middle = float(np.clip(crossing, grid[0], grid[-1]))
            half.set(data=([middle], [0.5]), visible=weight != 0)
            half.set_marker("D" if middle == crossing else "<" if crossing < middle else ">")
            pivot = min(middle, grid[-1] - 1)
            lever.set_data([pivot + 1], [sigmoid(weight * (pivot + 1) + bias)])
            p_true = sigmoid((2 * points.y - 1) * (weight * x + bias))
            given.set_data(np.histogram(p_true, edges)[0] / len(x))
            grips = [_steepness(axes, weight, bias, pivot)]
            if weight:
                grips.append(_midpoint(axes, weight, middle))
            flat = "no x" if bias else "every x"
            figures = {
                "P is ½ at": f"x = {crossing:z.2f}" if weight else flat,
                "accuracy": points.accuracy([weight, bias]),
                "typical P(true label)": math.exp(-points.loss([weight, bias])),
            }
            return Readout(readouts.numbers(figures), handles=grips)

        return update

    return Explorer(
        draw,
        controls={
            "weight": controls.slider("weight w", 0.25, -_LIMIT, _LIMIT, step=0.01),
            "bias": controls.slider("bias b", 0.0, -_LIMIT, _LIMIT, step=0.01),
        },
        presets={
            "No opinion": {"weight": 0},
            "Backwards": {"weight": -1},
            "Overconfident": {"weight": 4},
            "Best fit": {"weight": best_weight, "bias": best_bias},
        },
        alt="A sigmoid curve over positive and negative items, and the share of positives at "
        "each value of the feature, beside the probabilities given to the true labels",
    )


def _midpoint(axes: Axes, weight: float, middle: float) -> handles.Spots:
    """The curve crosses ½ at x when b = −wx."""
    low, high = axes.get_xlim()
    places = np.arange(math.ceil(4 * low), 4 * high) / 4
    biases = np.unique((-weight * places).clip(-_LIMIT, _LIMIT).round(2) + 0.0).tolist()
    points, sets = [(-b / weight, 0.5) for b in biases], [{"bias": b} for b in biases]
    hint = "Drag the diamond sideways"
    return handles.Spots("midpoint", hint, axes, points, sets, on="drag", grip=(middle, 0.5))


def _steepness(axes: Axes, weight: float, bias: float, pivot: float) -> handles.Spots:
    """A step to the right of ``pivot`` adds w to the score. The score at ``pivot`` is kept."""
    z = weight * pivot + bias
    weights = np.arange(-5 * _LIMIT, 5 * _LIMIT + 1) / 5
    biases = (z - weights * pivot).clip(-_LIMIT, _LIMIT).round(2) + 0.0
    points = np.c_[np.full(len(weights), pivot + 1), sigmoid(z + weights)]
    sets = [
        {"weight": w, "bias": b} for w, b in zip(weights.tolist(), biases.tolist(), strict=True)
    ]
    grip = (pivot + 1, float(sigmoid(z + weight)))
    return handles.Spots("steepness", "Drag the ring up", axes, points, sets, on="drag", grip=grip)


def example() -> Explorer:
    table = datasets.warm_and_cold()
    return sigmoid_fit(
        table.warm - table.cold, table.positive, xlabel="x = warm words − cold words"
    )
