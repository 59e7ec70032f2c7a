"""What a rare class does to PR and ROC, on an idealised classifier."""

import numpy as np
from scipy.special import ndtr

from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.pr_and_roc import draw_curve_frames


def prevalence() -> Explorer:
    """Two bell curves of scores: how far apart they lie, and how rare the positive class is."""
    cuts = np.linspace(11, -11, 441)

    def draw(figure: Picture) -> Update:
        spread, pr, roc = figure.subplots(1, 3, width_ratios=[1.6, 1, 1])
        spread.set(title="Scores", xlabel="score", ylabel="density, over all items")
        spread.set(xlim=(-8, 8), ylim=(0, 0.48))
        draw_curve_frames(pr, roc)
        (negatives,) = spread.plot([], [], color=palette.NEGATIVE, label="negative", animated=True)
        (positives,) = spread.plot([], [], color=palette.POSITIVE, label="positive", animated=True)
        spread.legend(loc="upper center", ncols=2, borderaxespad=0, labelcolor="linecolor")
        chance = pr.axhline(0, animated=True, **palette.DASHED)
        (pr_line,) = pr.plot([], [], color=palette.MODEL, animated=True)
        (roc_line,) = roc.plot([], [], color=palette.MODEL, animated=True)
        peak, level = (
            axes.plot(0, 0, "o", color=palette.HANDLE, ms=10, clip_on=False, animated=True)[0]
            for axes in (spread, pr)
        )
        grips = [
            handles.Slide("bell", "Drag either dot", spread, x="separation"),
            handles.Slide("share", "Drag either dot", pr, y="share"),
        ]

        def update(separation: float, share: float) -> Readout:
            up, down = cuts - separation, cuts
            peak.set_data([separation], [share / np.sqrt(2 * np.pi)])
            level.set_data([0.15], [share])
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
            return Readout(readouts.numbers(figures), handles=grips)

        return update

    return Explorer(
        draw,
        controls={
            "separation": controls.slider("separation", 2.0, -5, 5, step=0.1),
            "share": controls.log_slider("share positive", 0.5, 0.005, 0.5),
        },
        presets={
            "1 in 100": controls.only(share=0.01),
            "No better than chance": controls.only(separation=0.0),
            "Nearly perfect": controls.only(separation=5.0),
            "Backwards": controls.only(separation=-5.0),
        },
        alt="Two bell curves of scores, with the precision-recall and ROC curves that they give",
        height=2.9,
    )
