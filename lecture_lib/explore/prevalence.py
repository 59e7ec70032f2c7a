"""What a rare class does to PR and ROC, on an idealised classifier."""

import numpy as np
from scipy.special import ndtr

from lecture_lib.explore.engine import Explorer, Update, controls, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.pr_and_roc import draw_curve_frames


def prevalence() -> Explorer:
    """Two bell curves of scores: how far apart they lie, and how rare the positive class is."""
    cuts = np.linspace(9, -9, 361)

    def draw(figure: Picture) -> Update:
        spread, pr, roc = figure.subplots(1, 3, width_ratios=[1.6, 1, 1])
        spread.set(title="Scores", xlabel="score", ylabel="density, over all items")
        spread.set(xlim=(-6, 6), ylim=(0, 0.48))
        draw_curve_frames(pr, roc)
        (negatives,) = spread.plot([], [], color=palette.NEGATIVE, label="negative", animated=True)
        (positives,) = spread.plot([], [], color=palette.POSITIVE, label="positive", animated=True)
        spread.legend(loc="upper center", ncols=2, borderaxespad=0, labelcolor="linecolor")
        chance = pr.axhline(0, animated=True, **palette.DASHED)
        (pr_line,) = pr.plot([], [], color=palette.MODEL, animated=True)
        (roc_line,) = roc.plot([], [], color=palette.MODEL, animated=True)

        def update(separation: float, share: float) -> str:
            up, down = cuts - separation / 2, cuts + separation / 2
            positives.set_data(cuts, share * np.exp(-(up**2) / 2) / np.sqrt(2 * np.pi))
            negatives.set_data(cuts, (1 - share) * np.exp(-(down**2) / 2) / np.sqrt(2 * np.pi))
            tpr, fpr = ndtr(-up), ndtr(-down)
            precision = share * tpr / (share * tpr + (1 - share) * fpr)
            pr_line.set_data(tpr, precision)
            roc_line.set_data(fpr, tpr)
            chance.set_ydata([share, share])
            figures = {
                "ROC AUC": float(ndtr(separation / np.sqrt(2))),
                "average precision": float(np.trapezoid(precision, tpr)),
                "precision at 80% recall": float(np.interp(0.8, tpr, precision)),
            }
            return readouts.numbers(figures)

        return update

    return Explorer(
        draw,
        controls={
            "separation": controls.slider("separation", 2.0, -5, 5, step=0.1),
            "share": controls.log_slider("share positive", 0.5, 0.005, 0.5),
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
