"""Gradient descent on two weights: the path, the boundary and the loss."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecture_lib import datasets
from lecture_lib._checks import Floats
from lecture_lib.explore._labelled_points import START, LabelledPoints, draw_history_frame
from lecture_lib.explore._trail import BEYOND, Trail
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.plots import Picture, palette

_START = (-1.0, 1.5)
_WARM, _COLD = (-1.5, 4), (-3.5, 2)
_STEPS = 60
_BATCHES = {"all sentences": 0, "32 sentences": 32, "1 sentence": 1}


def descent_contours(warm: ArrayLike, cold: ArrayLike, y_true: ArrayLike) -> Explorer:
    """Train a two-weight model of counts of warm and cold words: path, boundary and loss."""
    points = LabelledPoints(y_true, warm=warm, cold=cold)
    best, n = points.best(), len(points.y)

    def draw(figure: Picture) -> Update:
        weights, data, history = figure.subplots(1, 3)
        _draw_contours(weights, points, best)
        edge = _draw_sentences(data, points)
        draw_history_frame(history, _STEPS, float(points.loss(best)))
        highest = points.loss([_WARM[0], _COLD[1]])
        history.set(title="Loss", ylabel="on all sentences", ylim=(0, 1.05 * highest))
        route = Trail(weights, palette.MODEL, head=palette.HANDLE, dots=3)
        losses = Trail(history, palette.MODEL, head=palette.HANDLE)
        (ring,) = weights.plot([], [], "o", animated=True, **START)
        (side,) = data.fill([0], [0], color=palette.POSITIVE, alpha=0.15, lw=0, animated=True)
        (boundary,) = data.plot([], [], color=palette.HANDLE, animated=True)
        tight: dict[str, Any] = {"borderpad": 0, "handlelength": 0.8, "columnspacing": 1}
        data.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, markerscale=2, **tight)
        grips = [
            handles.Slide(
                "start", "Click the contours to start there", weights, x="warm", y="cold"
            ),
            handles.Slide("step", "Drag through the steps", history, x="step"),
        ]

        def update(rate: float, batch: int, step: int, warm: float, cold: float) -> Readout:
            path = points.descend((warm, cold), rate, step, batch)
            heights, w = points.loss(path), path[-1]
            strayed = route.show(*path.T) | losses.show(range(step + 1), heights)
            ring.set_data([warm], [cold])
            ahead = 3 * edge * w / (np.linalg.norm(w) or 1)
            along = np.array([-ahead[1], ahead[0]])
            boundary.set_data(*np.transpose([-along, along]))
            side.set_xy([-along, along, along + ahead, ahead - along])
            figures = {
                "w warm": f"{w[0]:z.2f}",
                "w cold": f"{w[1]:z.2f}",
                "loss": float(heights[-1]),
                "accuracy": points.accuracy(w),
                "sentences read": f"{step * min(batch or n, n):,}",
            }
            return Readout(readouts.numbers(figures) + BEYOND * strayed, handles=grips)

        return update

    return Explorer(
        draw,
        controls={
            "rate": controls.log_slider("learning rate η", 0.3, 0.01, 20),
            "batch": controls.choice("batch", _BATCHES),
            "step": controls.player("step", _STEPS, value=20),
            "warm": controls.slider("start w warm", _START[0], *_WARM, step=0.1),
            "cold": controls.slider("start w cold", _START[1], *_COLD, step=0.1),
        },
        presets={
            "Before training": controls.only(step=0),
            "Batch": controls.only(batch=0, step=_STEPS),
            "Mini-batch": controls.only(batch=32, step=_STEPS),
            "Stochastic": controls.only(batch=1, step=_STEPS),
            "Too large": controls.only(rate=5, batch=0, step=_STEPS),
        },
        alt="The path of two weights over the loss contours, the decision boundary among the "
        "sentences, and the loss at each step",
        height=3.2,
    )


def _draw_contours(axes: Axes, points: LabelledPoints, best: Floats) -> None:
    across, up = np.linspace(*_WARM, 60), np.linspace(*_COLD, 60)
    losses = np.array([points.loss(np.column_stack([across, np.full(60, w)])) for w in up])
    levels = points.loss(best) + np.geomspace(0.01, 3, 9)
    axes.contour(across, up, losses, levels, colors=palette.NEUTRAL, linewidths=0.9)
    axes.plot(best[0], best[1], "+", color=palette.REFERENCE, markersize=12)
    axes.set(title="Weights", xlabel="w warm", ylabel="w cold", xlim=_WARM, ylim=_COLD)


def _draw_sentences(axes: Axes, points: LabelledPoints) -> float:
    """Returns the largest count on show."""
    dots, labels = points.scattered()
    for label, name, marker in [(1, "positive", "o"), (0, "negative", "v")]:
        across, up = dots[labels == label].T
        axes.scatter(across, up, 13, palette.SENTIMENT[name], marker=marker, lw=0, label=name)
    edge = float(dots.max()) + 0.4
    axes.set(xlabel="warm words", ylabel="cold words")
    axes.set(xlim=(-0.5, edge), ylim=(-0.5, edge))
    axes.locator_params(integer=True)
    return edge


def example() -> Explorer:
    table = datasets.warm_and_cold()
    return descent_contours(table.warm, table.cold, table.positive)
