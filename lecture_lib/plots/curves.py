"""Score histograms, and precision-recall and ROC curves."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecture_lib._checks import Floats
from lecture_lib.metrics.curves import pr_curve, roc_auc, roc_curve, two_classes
from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_named
from lecture_lib.plots.charts import fitted
from lecture_lib.plots.pictures import Picture, canvas

__all__ = ["pr_and_roc"]

_UNIT_SQUARE = {
    "xlim": (0, 1),
    "ylim": (0, 1.02),
    "xticks": (0, 0.5, 1),
    "yticks": (0, 0.5, 1),
}


def pr_and_roc(
    y_true: ArrayLike, systems: Mapping[str, ArrayLike], *, title: str, positive: object = None
) -> Picture:
    """The precision-recall and ROC curves of each ``name: scores``, side by side."""
    check_named(systems, "systems", "name: scores")
    with canvas(title, height=3.9) as figure:
        pr, roc = figure.subplots(1, 2)
        draw_pr_frame(pr)
        draw_roc_frame(roc)
        for (name, scores), colour in zip(systems.items(), cycle(palette.SYSTEMS)):
            is_positive, scores = two_classes(y_true, scores, positive)
            precision, recall, _ = pr_curve(is_positive, scores)
            fpr, tpr, _ = roc_curve(is_positive, scores)
            look = {"color": colour, "clip_on": False, "zorder": 3}
            pr.step(np.append(0, recall), np.append(precision[0], precision), **look)
            label = f" {fitted(name, 28)}\n AUC {roc_auc(is_positive, scores):.2f}"
            roc.plot(fpr, tpr, label=label, **look)
        roc.legend(loc="center left", bbox_to_anchor=(1.02, 0.5), labelspacing=1)
        figure.suptitle(title)
    return figure


def draw_pr_frame(axes: Axes) -> None:
    """Axes for a precision-recall curve."""
    axes.set(title="Precision and recall", xlabel="recall", ylabel="precision", **_UNIT_SQUARE)


def draw_roc_frame(axes: Axes) -> None:
    """Axes for a ROC curve, with the diagonal of chance."""
    axes.set(title="ROC", xlabel="false positive rate", ylabel="true positive rate", **_UNIT_SQUARE)
    axes.plot([0, 1], [0, 1], color=palette.REFERENCE, linestyle="--", linewidth=1.3)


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
