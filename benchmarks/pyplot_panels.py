"""The threshold explorer as it is usually written: a new pyplot figure for every move."""

import io
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from lecture_lib import metrics
from lecture_lib._checks import Bools, Floats


def four_panels(truth: Bools, scores: Floats, threshold: float, *, scale: int = 1) -> Any:
    """Histograms, confusion matrix, PR and ROC, in as many pixels as the explorer's picture."""
    figure, panels = plt.subplots(1, 4, figsize=(9.6, 2.9), dpi=100 * scale)
    spread, matrix, pr, roc = panels
    flagged = scores >= threshold
    for name, chosen in [("positive", truth), ("negative", ~truth)]:
        spread.hist(scores[chosen], bins=25, range=(0, 1), alpha=0.6, label=name)
    spread.axvline(threshold, color="black")
    spread.legend()
    counts = metrics.confusion_matrix(truth, flagged, labels=[True, False]).to_numpy()
    matrix.imshow(counts, cmap="Blues")
    matrix.set(xticks=[0, 1], yticks=[0, 1])
    for (row, column), count in np.ndenumerate(counts):
        matrix.text(column, row, count, ha="center")
    precision, recall, _ = metrics.pr_curve(truth, scores)
    fpr, tpr, _ = metrics.roc_curve(truth, scores)
    pr.plot(recall, precision, flagged[truth].mean(), truth[flagged].mean(), "o")
    roc.plot(fpr, tpr, flagged[~truth].mean(), flagged[truth].mean(), "o")
    spread.set(title="Scores", xlabel="score", ylabel="items")
    matrix.set(title="Confusion matrix", xlabel="predicted", ylabel="true")
    pr.set(title="Precision and recall", xlabel="recall", ylabel="precision")
    roc.set(title="ROC", xlabel="false positive rate", ylabel="true positive rate")
    figure.tight_layout()
    return figure


def redraw(truth: Bools, scores: Floats, threshold: float) -> bytes:
    """What a kernel does for one move under ``interact``: draw, and encode as Jupyter does."""
    figure, file = four_panels(truth, scores, threshold), io.BytesIO()
    figure.savefig(file, format="png", bbox_inches="tight")
    plt.close(figure)
    return file.getvalue()
