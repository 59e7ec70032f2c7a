"""How metrics behave, on idealised classifiers where every number is exact."""

import numpy as np
from markupsafe import Markup
from scipy.special import ndtr

from lecture_lib.explore import readouts
from lecture_lib.explore.controls import log_slider, slider
from lecture_lib.explore.engine import Explorer, Update
from lecture_lib.explore.registry import catalogued
from lecture_lib.plots import palette
from lecture_lib.plots.curves import draw_pr_frame, draw_roc_frame
from lecture_lib.plots.pictures import Picture

__all__ = ["prevalence", "three_means"]


@catalogued("prevalence")
def prevalence() -> Explorer:
    """Two bell curves of scores: how far apart they lie, and how rare the positive class is."""
    cuts = np.linspace(9, -9, 361)

    def draw(figure: Picture) -> Update:
        spread, pr, roc = figure.subplots(1, 3, width_ratios=[1.6, 1, 1])
        spread.set(title="Scores", xlabel="score", ylabel="density, over all items")
        spread.set(xlim=(-6, 6), ylim=(0, 0.48))
        draw_pr_frame(pr)
        draw_roc_frame(roc)
        (negatives,) = spread.plot([], [], color=palette.NEGATIVE, label="negative", animated=True)
        (positives,) = spread.plot([], [], color=palette.POSITIVE, label="positive", animated=True)
        spread.legend(loc="upper center", ncols=2, borderaxespad=0, labelcolor="linecolor")
        chance = pr.axhline(0, color=palette.REFERENCE, ls="--", lw=1.3, animated=True)
        (pr_line,), (roc_line,) = (
            axes.plot([], [], color=palette.MODEL, animated=True) for axes in (pr, roc)
        )

        def update(separation: float, share: float) -> Markup:
            up, down = cuts - separation / 2, cuts + separation / 2
            positives.set_data(cuts, share * np.exp(-(up**2) / 2) / np.sqrt(2 * np.pi))
            negatives.set_data(cuts, (1 - share) * np.exp(-(down**2) / 2) / np.sqrt(2 * np.pi))
            tpr, fpr = ndtr(-up), ndtr(-down)
            precision = share * tpr / (share * tpr + (1 - share) * fpr)
            pr_line.set_data(tpr, precision)
            roc_line.set_data(fpr, tpr)
            chance.set_ydata([share, share])
            return readouts.numbers(
                {
                    "ROC AUC": float(ndtr(separation / np.sqrt(2))),
                    "average precision": float(np.trapezoid(precision, tpr)),
                    "precision at 80% recall": float(np.interp(0.8, tpr, precision)),
                }
            )

        return update

    return Explorer(
        draw,
        controls={
            "separation": slider("separation", 2.0, -5, 5, step=0.1),
            "share": log_slider("share positive", 0.5, 0.005, 0.5),
        },
        presets={
            "1 in 100": {"share": 0.01},
            "No better than chance": {"separation": 0.0},
            "Nearly perfect": {"separation": 5.0},
            "Backwards": {"separation": -5.0},
        },
        alt="Two bell curves of scores, with the precision-recall and ROC curves that they give",
        height=2.9,
    )


@catalogued("three_means")
def three_means() -> Explorer:
    """The arithmetic, geometric and harmonic means of a precision and a recall."""
    recalls = np.linspace(0, 1, 201)
    colours = {"arithmetic": palette.RIVAL, "geometric": palette.THIRD, "harmonic": palette.MODEL}

    def draw(figure: Picture) -> Update:
        axes = figure.subplots()
        axes.set(title="The harmonic mean stays near the weaker number", xlim=(0, 1), ylim=(0, 1))
        axes.set(xlabel="recall", ylabel="mean of the two")
        curves = [axes.plot([], [], color=c, label=n, animated=True)[0] for n, c in colours.items()]
        axes.legend(loc="center left", bbox_to_anchor=(1.01, 0.5), labelcolor="linecolor")
        (dots,) = axes.plot([], [], "o:", color=palette.HANDLE, clip_on=False, animated=True)

        def update(precision: float, recall: float) -> Markup:
            r = np.append(recalls, recall)
            total = np.maximum(precision + r, 1e-12)
            means = np.array([total / 2, np.sqrt(precision * r), 2 * precision * r / total])
            for curve, mean in zip(curves, means, strict=True):
                curve.set_data(recalls, mean[:-1])
            dots.set_data([recall] * 3, means[:, -1])
            names = ("arithmetic", "geometric", "harmonic (F1)")
            return readouts.numbers(dict(zip(names, means[:, -1], strict=True)))

        return update

    return Explorer(
        draw,
        controls={
            "precision": slider("precision", 0.8, 0, 1, step=0.01),
            "recall": slider("recall", 0.4, 0, 1, step=0.01),
        },
        presets={
            "Balanced": {"precision": 0.6, "recall": 0.6},
            "Flag everything": {"precision": 0.11, "recall": 1.0},
            "Flag one sure thing": {"precision": 1.0, "recall": 0.01},
        },
        alt="Three kinds of mean of precision and recall, as recall goes from 0 to 1",
        height=2.9,
    )
