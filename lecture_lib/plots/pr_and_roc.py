"""The precision-recall and ROC curves of several systems."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lecture_lib import metrics
from lecture_lib.metrics.curves import two_classes
from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_named
from lecture_lib.plots._axes import fitted
from lecture_lib.plots._panels import Panels, panels, title_over


def pr_and_roc(
    y_true: ArrayLike,
    systems: Mapping[str, ArrayLike],
    *,
    title: str,
    positive: object = None,
    ax: Panels | None = None,
) -> Figure:
    """The precision-recall and ROC curves of each ``name: scores``, side by side."""
    check_named(systems, "systems", "name: scores")
    with panels(title, ax, 2, height=3.9) as (figure, (pr, roc)):
        draw_curve_frames(pr, roc)
        for (name, scores), colour in zip(systems.items(), cycle(palette.SYSTEMS)):
            is_positive, scores = two_classes(y_true, scores, positive)
            precision, recall, _ = metrics.pr_curve(is_positive, scores)
            fpr, tpr, _ = metrics.roc_curve(is_positive, scores)
            look: dict[str, Any] = {"color": colour, "clip_on": False, "zorder": 3}
            pr.step(np.append(0, recall), np.append(precision[0], precision), **look)
            label = f" {fitted(name, 28)}\n AUC {metrics.roc_auc(is_positive, scores):.2f}"
            roc.plot(fpr, tpr, label=label, **look)
        roc.legend(loc="center left", bbox_to_anchor=(1.02, 0.5), labelspacing=1)
        title_over([pr, roc], title)
    return figure


def draw_curve_frames(pr: Axes, roc: Axes) -> None:
    """Axes for a precision-recall curve, and for a ROC curve with the diagonal of chance."""
    pr.set(title="Precision and recall", xlabel="recall", ylabel="precision")
    roc.set(title="ROC", xlabel="false positive rate", ylabel="true positive rate")
    for axes in (pr, roc):
        axes.set(xlim=(0, 1), ylim=(0, 1.02), xticks=(0, 0.5, 1), yticks=(0, 0.5, 1))
    roc.plot([0, 1], [0, 1], **palette.DASHED)
