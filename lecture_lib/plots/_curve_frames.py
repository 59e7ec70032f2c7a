"""Axes for score histograms, and for precision-recall and ROC curves."""

import numpy as np
from matplotlib.axes import Axes

from lecture_lib._checks import Floats
from lecture_lib.plots import palette


def draw_curve_frames(pr: Axes, roc: Axes) -> None:
    """Axes for a precision-recall curve, and for a ROC curve with the diagonal of chance."""
    pr.set(title="Precision and recall", xlabel="recall", ylabel="precision")
    roc.set(title="ROC", xlabel="false positive rate", ylabel="true positive rate")
    for axes in (pr, roc):
        axes.set(xlim=(0, 1), ylim=(0, 1.02), xticks=(0, 0.5, 1), yticks=(0, 0.5, 1))
    roc.plot([0, 1], [0, 1], **palette.DASHED)


def draw_score_frame(
    axes: Axes, positives: Floats, negatives: Floats, *, low: float, high: float
) -> None:
    """The positives' histogram above the line and the negatives' below.

    Heights are square roots, so that a rare class can be seen beside a common one.
    """
    edges = np.linspace(low, high, 26)
    up, down = (np.sqrt(np.histogram(part, edges)[0]) for part in (positives, negatives))
    axes.stairs(up, edges, fill=True, color=palette.POSITIVE)
    axes.stairs(-down, edges, fill=True, color=palette.NEGATIVE)
    tallest = max(up.max(), down.max())
    counts = [int(float(f"{(share * tallest) ** 2:.1g}")) for share in (0.3, 0.85)]
    ticks = sorted({0, *counts, *(-count for count in counts)})
    axes.set_yticks(np.sign(ticks) * np.sqrt(np.abs(ticks)), [f"{abs(t):,}" for t in ticks])
    axes.set(title="Scores", xlabel="score", ylabel="items (square-root scale)")
    axes.set(xlim=(low, high), ylim=(-1.1 * tallest, 1.1 * tallest))
    for name, colour, height in (
        ("positive", palette.POSITIVE, 0.75),
        ("negative", palette.NEGATIVE, 0.25),
    ):
        place = {"rotation": -90, "va": "center", "transform": axes.transAxes}
        axes.text(1.02, height, name, place, color=colour)
