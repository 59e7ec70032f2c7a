"""The precision-recall and ROC curves of several systems."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import metrics
from lecture_lib.metrics.curves import two_classes
from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_named
from lecture_lib.plots._axes import fitted
from lecture_lib.plots._curve_frames import draw_curve_frames
from lecture_lib.plots.canvas import Picture, canvas


def pr_and_roc(
    y_true: ArrayLike, systems: Mapping[str, ArrayLike], *, title: str, positive: object = None
) -> Picture:
    """The precision-recall and ROC curves of each ``name: scores``, side by side."""
    check_named(systems, "systems", "name: scores")
    with canvas(title, height=3.9) as figure:
        pr, roc = figure.subplots(1, 2)
        draw_curve_frames(pr, roc)
        for (name, scores), colour in zip(systems.items(), cycle(palette.SYSTEMS)):
            is_positive, scores = two_classes(y_true, scores, positive)
            precision, recall, _ = metrics.pr_curve(is_positive, scores)
            fpr, tpr, _ = metrics.roc_curve(is_positive, scores)
            look = {"color": colour, "clip_on": False, "zorder": 3}
            pr.step(np.append(0, recall), np.append(precision[0], precision), **look)
            label = f" {fitted(name, 28)}\n AUC {metrics.roc_auc(is_positive, scores):.2f}"
            roc.plot(fpr, tpr, label=label, **look)
        roc.legend(loc="center left", bbox_to_anchor=(1.02, 0.5), labelspacing=1)
        figure.suptitle(title)
    return figure
