"""Gradient descent on one weight of a logistic model."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import datasets
from lecture_lib.explore._labelled_points import LabelledPoints, draw_history_frame
from lecture_lib.explore.engine import Explorer, Update, controls, readouts
from lecture_lib.plots import Picture, palette


def descent_curve(x: ArrayLike, y_true: ArrayLike) -> Explorer:
    """Step down the loss of sigmoid(w × x) for 0/1 labels. ``x`` should be a small count."""
    points, steps = LabelledPoints(y_true, x=x), 20
    grid = np.linspace(-2, 6, 200)
    curve, best = points.loss(grid[:, np.newaxis]), points.best()

    def draw(figure: Picture) -> Update:
        hill, history = figure.subplots(1, 2, width_ratios=[1.7, 1], sharey=True)
        hill.set(xlim=grid[[0, -1]], ylim=(0, 1.05 * curve.max()), xlabel="weight w")
        hill.set_ylabel("loss L")
        hill.plot(grid, curve, color=palette.NEUTRAL, linewidth=3)
        draw_history_frame(history, steps, float(points.loss(best)))
        trace = {"color": palette.MODEL, "markersize": 5, "linewidth": 1.3, "animated": True}
        (hops,) = hill.plot([], [], "o-", label="steps so far", **trace)
        (losses,) = history.plot([], [], "o-", **trace)
        (tangent,) = hill.plot([], [], color=palette.HANDLE, lw=1.6, label="tangent", animated=True)
        (dot,) = hill.plot([], [], "o", color=palette.HANDLE, markersize=10, animated=True)
        hill.legend(loc="upper right")

        def update(rate: float, start: float, step: int) -> str:
            path = points.descend((start,), rate, step)
            heights, w, slope = points.loss(path), path[-1, 0], points.gradient(path[-1])[0]
            hops.set_data(path[:, 0], heights)
            losses.set_data(range(step + 1), heights)
            reach = np.array([-0.9, 0.9])
            tangent.set_data(w + reach, heights[-1] + slope * reach)
            dot.set_data([w], [heights[-1]])
            figures = {"weight w": w, "loss L": heights[-1], "slope": slope}
            figures["next move, −η × slope"] = -rate * slope
            shown = readouts.numbers({name: f"{value:z.3f}" for name, value in figures.items()})
            return shown if grid[0] <= w <= grid[-1] else shown + "The weight has left the picture."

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
            "Too small": {"rate": 0.03, "step": steps},
            "About right": {"rate": 1.5, "step": steps},
            "Too large": {"rate": 10, "start": 1.3, "step": steps},
        },
        alt="A loss curve with its tangent and the steps of gradient descent, beside the loss "
        "at each step",
    )


def example() -> Explorer:
    table = datasets.warm_and_cold()
    return descent_curve(table.warm - table.cold, table.positive)
