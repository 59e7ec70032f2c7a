"""Gradient descent on labelled points, and the panel that shows its loss."""

import itertools

import numpy as np
from matplotlib.axes import Axes

from lecture_lib._checks import Floats
from lecture_lib.explore._labelled_points import LabelledPoints
from lecture_lib.optim import SGD, minibatches
from lecture_lib.plots import palette


def descent_path(
    points: LabelledPoints, start: tuple[float, ...], rate: float, steps: int, batch: int = 0
) -> Floats:
    """The weights at the start and after each step. A batch of 0 is all the rows."""
    epochs = (minibatches(len(points.y), batch, seed=epoch) for epoch in itertools.count())
    batches = itertools.chain.from_iterable(epochs)
    path, rule = np.tile(np.array(start, dtype=float), (steps + 1, 1)), SGD(rate)
    for before, after in itertools.pairwise(path):
        after[:] = before
        rule.step(after, points.gradient(before, next(batches) if batch else None))
    return path


def draw_history_frame(axes: Axes, steps: int, lowest: float) -> None:
    axes.set(xlim=(-0.02 * steps, 1.02 * steps), xticks=range(0, steps + 1, steps // 4))
    axes.set_xlabel("step")
    axes.axhline(lowest, color=palette.REFERENCE, linestyle="--", linewidth=1.3)
    axes.annotate(
        "lowest possible",
        (0, lowest),
        (2, -15),
        textcoords="offset points",
        color=palette.REFERENCE,
    )
