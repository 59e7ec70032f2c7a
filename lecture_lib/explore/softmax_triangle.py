"""From three scores to probabilities: the softmax in its triangle."""

import math
from functools import lru_cache, partial

import numpy as np
from matplotlib.axes import Axes

from lecture_lib._checks import Floats
from lecture_lib.explore.engine import (
    Explorer,
    Readout,
    Update,
    Values,
    controls,
    handles,
    readouts,
)
from lecture_lib.plots import Picture, palette
from lecture_lib.probability import softmax

_CLASSES = ("positive", "neutral", "negative")
_CORNERS = np.array([[1, 0], [0.5, math.sqrt(3) / 2], [0, 0]])
_LIMIT = 10
_GRID = 18  # steps along a side of the triangle


def softmax_triangle() -> Explorer:
    """Three scores and a temperature, as bars and as a point among all possible distributions."""
    colours = [palette.SENTIMENT[name] for name in _CLASSES]
    temperatures = np.geomspace(0.01, 1000, 90)[:, np.newaxis]

    def draw(figure: Picture) -> Update:
        left, middle, right = figure.subplots(1, 3, width_ratios=[1, 1, 1.25])
        left.set(ylim=(-_LIMIT, _LIMIT), ylabel="score z", yticks=range(-_LIMIT, _LIMIT + 1, 5))
        left.axhline(0, color=palette.REFERENCE, linewidth=1)
        middle.set(ylim=(0, 1), ylabel="probability")
        bars = [axes.bar(_CLASSES, 0, color=colours, animated=True) for axes in (left, middle)]
        _draw_triangle(right)
        (trail,) = right.plot([], [], color=palette.MODEL, linewidth=1.6, animated=True)
        (dot,) = right.plot([], [], "o", color=palette.HANDLE, markersize=12, animated=True)
        (knobs,) = left.plot([], [], "o", color=palette.HANDLE, ms=9, clip_on=False, animated=True)
        hint = "Drag a score's bar, or the dot in the triangle"
        grips = [
            handles.Slide(name, hint, left, y=name, grip=(place, 0, 0.9, 2 * _LIMIT))
            for place, name in enumerate(_CLASSES)
        ]

        @lru_cache(maxsize=128)
        def point(temperature: float) -> handles.Spots:
            z = _scores_across_the_triangle(temperature)
            sets = [dict(zip(_CLASSES, row, strict=True)) for row in z.tolist()]
            places = softmax(z, temperature=temperature) @ _CORNERS
            return handles.Spots("point", hint, right, places, sets, on="drag")

        def update(temperature: float, **scores: float) -> Readout:
            z = np.array([scores[name] for name in _CLASSES])
            p = softmax(z, temperature=temperature)
            for panel, heights in zip(bars, (z, p), strict=True):
                for bar, height in zip(panel, heights, strict=True):
                    bar.set_height(height)
            knobs.set_data(range(3), z)
            trail.set_data(*(softmax(z / temperatures) @ _CORNERS).T)
            dot.set_data(*(p[np.newaxis] @ _CORNERS).T)
            powers = np.exp(z / temperature)
            above = ["exp(z/T)", *map(_power, [*powers, powers.sum()])]
            below = ["P", *(f"{share:.4f}" for share in [*p, p.sum()])]
            table = readouts.table(["", *_CLASSES, "sum"], [above, below])
            return Readout(table, handles=[*grips, point(temperature)])

        return update

    scores = {
        name: controls.slider(name, start, -_LIMIT, _LIMIT, step=0.1)
        for name, start in zip(_CLASSES, (2.0, 1.0, 0.0), strict=True)
    }
    worked = dict(zip(_CLASSES, (8, 5, 0), strict=True))
    return Explorer(
        draw,
        controls={**scores, "temperature": controls.log_slider("temperature T", 1, 0.1, 100)},
        presets={
            "8, 5, 0": worked,
            "Add 1 to all": partial(_shifted, 1),
            "Take 1 from all": partial(_shifted, -1),
            "Cold": lambda _: {"temperature": 0.1},
            "Hot": lambda _: {"temperature": 100},
        },
        alt="Three scores, their softmax probabilities, and those as a point in a triangle whose "
        "corners are the classes",
        height=2.9,
        lines=4,
    )


def _draw_triangle(axes: Axes) -> None:
    """Each class's corner, and tinted, the region in which it is the likeliest."""
    axes.set(xlim=(-0.2, 1.2), ylim=(-0.14, 1), aspect="equal")
    axes.set_axis_off()
    for index, (name, corner) in enumerate(zip(_CLASSES, _CORNERS, strict=True)):
        before, after = (corner + np.delete(_CORNERS, index, axis=0)) / 2
        region = np.array([corner, before, _CORNERS.mean(axis=0), after])
        axes.fill(*region.T, color=palette.SENTIMENT[name], alpha=0.22, linewidth=0)
        axes.text(corner[0], corner[1] + (0.05 if corner[1] else -0.12), name, ha="center")


def _scores_across_the_triangle(temperature: float) -> Floats:
    """The softmax undone, z = T log p, on a grid of p. A score is drawn back to fit its slider."""
    shares = [(a, b, _GRID - a - b) for a in range(_GRID + 1) for b in range(_GRID + 1 - a)]
    z = temperature * np.log(np.array(shares) + 0.1)  # no share is ever exactly 0
    z -= (z.max(axis=1, keepdims=True) + z.min(axis=1, keepdims=True)) / 2
    z /= np.maximum(z.max(axis=1, keepdims=True) / _LIMIT, 1)
    return np.unique(z.round(1) + 0.0, axis=0)


def _power(value: float) -> str:
    return f"{value:,.1f}" if 1 <= value < 1e6 else f"{value:.2g}"


def _shifted(amount: float, now: Values) -> Values:
    """Move all the scores together, stopping when one reaches the end of its slider."""
    z = np.array([now[name] for name in _CLASSES])
    z += np.clip(amount, -_LIMIT - z.min(), _LIMIT - z.max())
    return dict(zip(_CLASSES, z.round(9).tolist(), strict=True))
