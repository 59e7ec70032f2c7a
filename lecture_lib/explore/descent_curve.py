"""Gradient descent on one weight of a logistic model."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import datasets
from lecture_lib.explore._labelled_points import START, LabelledPoints, draw_history_frame
from lecture_lib.explore._trail import BEYOND, Trail
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.plots import Picture, palette


def descent_curve(x: ArrayLike, y_true: ArrayLike) -> Explorer:
    """Step down the loss of sigmoid(w × x) for 0/1 labels. ``x`` should be a small count."""
    points, steps = LabelledPoints(y_true, x=x), 20
    grid = np.linspace(-2, 6, 200)
    curve, best = points.loss(grid[:, np.newaxis]), points.best()

    def draw(figure: Picture) -> Update:
        hill, history = figure.subplots(1, 2, width_ratios=[1.4, 1], sharey=True)
        hill.set(xlim=grid[[0, -1]], ylim=(0, 1.05 * curve.max()), xlabel="weight w")
        hill.set_ylabel("loss L")
        history.tick_params(labelleft=True)
        history.set_ylabel("loss L")
        hill.plot(grid, curve, color=palette.NEUTRAL, linewidth=3)
        draw_history_frame(history, steps, float(points.loss(best)))
        hops, losses = (
            Trail(axes, palette.MODEL, head=palette.HANDLE, dots=5) for axes in (hill, history)
        )
        (tangent,) = hill.plot([], [], color=palette.HANDLE, lw=1.6, label="tangent", animated=True)
        (ring,) = hill.plot([], [], "o", label="start", animated=True, **START)
        hill.legend(loc="upper right", ncols=2)
        grips = [
            handles.Slide("start", "Drag the ring along the curve", hill, x="start"),
            handles.Slide("step", "Drag through the steps", history, x="step"),
        ]

        def update(rate: float, start: float, step: int) -> Readout:
            path = points.descend((start,), rate, step)
            heights, w, slope = points.loss(path), path[-1, 0], points.gradient(path[-1])[0]
            strayed = hops.show(path[:, 0], heights) | losses.show(range(step + 1), heights)
            reach = np.array([-0.9, 0.9])
            tangent.set_data(w + reach, heights[-1] + slope * reach)
            ring.set_data([start], heights[:1])
            figures = {"weight w": w, "loss L": heights[-1], "slope": slope}
            figures["next move, −η × slope"] = -rate * slope
            shown = readouts.numbers({name: f"{value:z.3f}" for name, value in figures.items()})
            return Readout(shown + BEYOND * strayed, handles=grips)

        return update

    return Explorer(
        draw,
        controls={
            "rate": controls.log_slider("learning rate η", 0.5, 0.01, 20),
            "start": controls.slider("start", -1.5, -2, 6, step=0.1),
            "step": controls.player("step", steps, value=2, interval=350),
        },
        presets={
            "One more step": lambda now: {"step": min(now["step"] + 1, steps)},
            "Too small": controls.only(rate=0.03, step=steps),
            "About right": controls.only(rate=1.5, step=steps),
            "Too large": {"rate": 10, "start": 1.3, "step": steps},
        },
        alt="A loss curve with its tangent and the steps of gradient descent, beside the loss "
        "at each step",
    )


def example() -> Explorer:
    table = datasets.warm_and_cold()
    return descent_curve(table.warm - table.cold, table.positive)
