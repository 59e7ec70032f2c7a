"""Where one-vs-all and softmax draw their lines between three classes."""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.path import Path

from lecture_lib import classify
from lecture_lib._checks import Floats, Ints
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

Placed: TypeAlias = tuple[tuple[int, float, float], ...]
"""The number and place of each point that was moved or added."""

_FRAME = np.array([[-6.0, -3.5], [6, -3.5], [6, 7.5], [-6, 7.5]])
_MOST_POINTS = 60
_GENERATED = 3 * _MOST_POINTS
_REACH = 0.4
_UP_AND_DOWN = Path.make_compound_path(
    *(Path([(-0.55, s / 3), (0.55, s / 3), (0, s), (0, 0)], closed=True) for s in (1, -1))
)
_PANELS = ("One-vs-all: who says yes?", "One-vs-all: highest score", "Softmax")


def decision_regions() -> Explorer:
    """Drag a third class in between two others, and compare three ways to divide the plane.

    Any point can be dragged too, and a click on an empty place adds one to the third class.
    """
    noise = np.random.default_rng(3).normal(size=(3, _MOST_POINTS, 2)).clip(-2.6, 2.6)

    def points(height: float, size: int, placed: Placed) -> dict[int, Floats]:
        centres = np.array([[-3, 0], [3, 0], [0, height]])
        generated = np.concatenate(noise + centres[:, None])[: 2 * _MOST_POINTS + size]
        return dict(enumerate(generated)) | {number: np.array(at) for number, *at in placed}

    @lru_cache(maxsize=256)
    def trained(
        height: float, size: int, placed: Placed
    ) -> tuple[Floats, Ints, classify.OneVsAll, classify.LogisticRegression]:
        found = points(height, size, placed)
        X, y = np.array([*found.values()]), np.minimum(np.array([*found]) // _MOST_POINTS, 2)
        apart, together = classify.OneVsAll(l2=0.002), classify.LogisticRegression(l2=0.002)
        return X, y, apart.fit(X, y), together.fit(X, y)

    def carried(path: Floats, now: Values) -> Values:
        found = points(**now)
        number = min(found, key=lambda n: float(np.linalg.norm(found[n] - path[0])))
        if np.linalg.norm(found[number] - path[0]) > _REACH:
            number = max(*found, _GENERATED - 1) + 1
        elif len(path) == 1:
            return {"placed": now["placed"]}
        others = (point for point in now["placed"] if point[0] != number)
        return {"placed": (*others, (number, *path[-1].round(2).tolist()))}

    def draw(figure: Picture) -> Update:
        row = figure.subplots(1, 3)
        panels = [_draw_plane(axes, title) for axes, title in zip(row, _PANELS, strict=True)]
        look = {"color": palette.HANDLE, "animated": True, "zorder": 3}
        rings = [axes.plot([], [], "o", ms=11, mfc="none", **look)[0] for axes in row]
        knobs = [axes.plot([], [], "o", ms=17, mec="white", **look)[0] for axes in row]
        arrows = [
            axes.plot([], [], marker=_UP_AND_DOWN, ms=11, mew=0, **look | {"color": "white"})[0]
            for axes in row
        ]
        traces = [
            handles.Trace(
                f"points {n}", "Drag a point, or click to add one", axes, carried, ["placed"]
            )
            for n, axes in enumerate(row, start=1)
        ]

        def update(height: float, size: int, placed: Placed) -> Readout:
            X, y, apart, together = trained(round(height, 2), size, placed)
            for ring in rings:
                ring.set_data(*np.reshape(placed, (-1, 3))[:, 1:].T)
            for mark in (*knobs, *arrows):
                mark.set_data([0], [height])
            slides = [
                handles.Slide(
                    f"class {n}", "Drag the knob down", axes, y="height", grip=(0, height, 1, 1)
                )
                for n, axes in enumerate(row, start=1)
            ]
            models = (apart, apart, together)
            for number, (model, (regions, dots)) in enumerate(zip(models, panels, strict=True)):
                lines = np.column_stack(model._class_weights())
                for k in range(3):
                    leads = lines[[k]] if number == 0 else lines[k] - lines
                    regions[k].set_xy(_where_all_positive(leads))
                    dots[k].set_data(*X[y == k].T)
            yes = apart.scores(X) >= 0
            claims = yes.sum(axis=1)
            alone = np.where(claims == 1, yes.argmax(axis=1), -1)
            answers = (alone, apart.predict(X), together.predict(X))
            overall = ["all points right", *(f"{np.mean(a == y):.0%}" for a in answers)]
            grey = ["grey points right", *(f"{np.mean(a[y == 2] == 2):.0%}" for a in answers)]
            table = readouts.table(["", "one yes", "highest score", "softmax"], [overall, grey])
            conflicts = {"points with no yes": (claims == 0).sum(), "with two": (claims > 1).sum()}
            return Readout(
                readouts.columns(table, readouts.numbers(conflicts)),
                offers={"Undo my points": {"placed": ()}} if placed else {},
                handles=[*slides, *traces],
            )

        return update

    return Explorer(
        draw,
        controls={
            "height": controls.slider("height of the grey class", 4.5, 0, 4.5, step=0.25),
            "size": controls.slider("its points", _MOST_POINTS, 5, _MOST_POINTS, step=5),
            "placed": controls.held("points placed by hand", ()),
        },
        presets={
            "Three in a row": controls.only(height=0, size=_MOST_POINTS),
            "A small middle": controls.only(height=0, size=15),
        },
        alt="Three classes of generated points, over the regions that one-vs-all and softmax give "
        "to each",
        height=3.1,
        lines=3.5,
    )


def _draw_plane(axes: Axes, title: str) -> tuple[list[Polygon], list[Line2D]]:
    (left, bottom), (right, top) = _FRAME[0], _FRAME[2]
    axes.set(xlim=(left, right), ylim=(bottom, top), xticks=[], yticks=[], title=title)
    axes.set(xlabel="feature 1", ylabel="feature 2")
    regions, dots = [], []
    for colour, marker in zip(palette.CLASSES, "os^", strict=True):
        regions += axes.fill(*_FRAME.T, facecolor=(colour, 0.25), edgecolor=colour, animated=True)
        dots += axes.plot([], [], marker, color=colour, ms=5, mec=palette.HANDLE, mew=0.4)
        dots[-1].set_animated(True)
    return regions, dots


def _where_all_positive(lines: Floats) -> Floats:
    """The corners of the part of the frame where w·x + b ≥ 0 for every row (w, b) of ``lines``."""
    corners = list(_FRAME)
    for line in lines:
        kept = []
        for here, there in zip(corners, corners[1:] + corners[:1], strict=True):
            a, b = (point @ line[:2] + line[2] for point in (here, there))
            if a >= 0:
                kept.append(here)
            if (a >= 0) != (b >= 0):
                kept.append(here + (there - here) * a / (a - b))
        corners = kept
    return np.array(corners or [_FRAME[0]] * 3)
