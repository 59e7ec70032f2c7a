"""Where one-vs-all and softmax draw their lines between three classes."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon

from lecture_lib import classify
from lecture_lib._checks import Floats, Ints
from lecture_lib.explore.engine import Explorer, Update, controls, readouts
from lecture_lib.plots import Picture, palette

_FRAME = np.array([[-6.0, -3.5], [6, -3.5], [6, 7.5], [-6, 7.5]])
_MOST_POINTS = 60
_PANELS = ("One-vs-all: who says yes?", "One-vs-all: highest score", "Softmax")


def decision_regions() -> Explorer:
    """Slide a third class in between two others, and compare three ways to divide the plane."""
    noise = np.random.default_rng(3).normal(size=(3, _MOST_POINTS, 2)).clip(-2.6, 2.6)

    @lru_cache(maxsize=256)
    def trained(
        height: float, size: int
    ) -> tuple[Floats, Ints, classify.OneVsAll, classify.LogisticRegression]:
        centres = np.array([[-3, 0], [3, 0], [0, height]])
        X = np.concatenate(noise + centres[:, None])[: 2 * _MOST_POINTS + size]
        y = np.arange(len(X)) // _MOST_POINTS
        apart, together = classify.OneVsAll(l2=0.002), classify.LogisticRegression(l2=0.002)
        return X, y, apart.fit(X, y), together.fit(X, y)

    def draw(figure: Picture) -> Update:
        row = figure.subplots(1, 3)
        panels = [_draw_plane(axes, title) for axes, title in zip(row, _PANELS, strict=True)]

        def update(height: float, size: int) -> str:
            X, y, apart, together = trained(round(height, 2), size)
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
            return readouts.columns(table, readouts.numbers(conflicts))

        return update

    return Explorer(
        draw,
        controls={
            "height": controls.slider("height of the grey class", 4.5, 0, 4.5, step=0.25),
            "size": controls.slider("its points", _MOST_POINTS, 5, _MOST_POINTS, step=5),
        },
        presets={"Three in a row": {"height": 0}, "A small middle": {"height": 0, "size": 15}},
        alt="Three classes of generated points, over the regions that one-vs-all and softmax give "
        "to each",
        height=3.1,
        lines=4,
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
