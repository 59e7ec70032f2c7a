"""Why F1 is the harmonic mean of precision and recall."""

from typing import Any

import numpy as np

from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.plots import Picture, palette


def three_means() -> Explorer:
    """The arithmetic, geometric and harmonic means of a precision and a recall."""
    recalls = np.linspace(0, 1, 81) ** 2  # closest where the curves bend most
    names = ("arithmetic", "geometric", "harmonic (F1)")
    colours = (palette.RIVAL, palette.THIRD, palette.MODEL)

    def draw(figure: Picture) -> Update:
        axes, chart = figure.subplots(1, 2, width_ratios=[1.6, 1])
        axes.set(title="F1 stays near the weaker number", xlim=(0, 1), ylim=(0, 1))
        axes.set(xlabel="recall", ylabel="precision, and the means")
        moving: dict[str, Any] = {"clip_on": False, "animated": True}
        curves = [axes.plot([], [], "o-", color=c, markevery=[-1], **moving)[0] for c in colours]
        (guides,) = axes.plot([], [], ":", color=palette.HANDLE, linewidth=1.2, **moving)
        (dot,) = axes.plot([], [], "o", color=palette.HANDLE, markersize=12, **moving)
        rows = ["precision", *names, "recall"]
        bars = chart.barh(
            rows, 0, color=[palette.NEUTRAL, *colours, palette.NEUTRAL], animated=True
        )
        chart.set(xlim=(0, 1), ylim=(4.6, -0.6), xticks=[0, 0.5, 1], title="At the dot")
        grip = handles.Slide("dot", "Drag the large dot", axes, x="recall", y="precision")

        def update(precision: float, recall: float) -> Readout:
            r = np.append(recalls, [np.nan, recall])  # each curve, a gap, and its marker
            total = np.maximum(precision + r, 1e-12)
            means = np.array([total / 2, np.sqrt(precision * r), 2 * precision * r / total])
            for curve, mean in zip(curves, means, strict=True):
                curve.set_data(r, mean)
            guides.set_data([0, recall, recall, recall], [precision, precision, means[0, -1], 0])
            dot.set_data([recall], [precision])
            for bar, value in zip(bars, [precision, *means[:, -1], recall], strict=True):
                bar.set_width(value)
            figures = dict(zip(names, means[:, -1], strict=True))
            if precision == recall == 0:
                figures[names[-1]] = "0 ÷ 0"
            return Readout(readouts.numbers(figures), handles=[grip])

        return update

    return Explorer(
        draw,
        controls={
            "precision": controls.slider("precision", 0.8, 0, 1, step=0.01),
            "recall": controls.slider("recall", 0.4, 0, 1, step=0.01),
        },
        presets={
            "Balanced": {"precision": 0.6, "recall": 0.6},
            "Flag everything": {"precision": 0.11, "recall": 1.0},
            "Flag one sure thing": {"precision": 1.0, "recall": 0.01},
        },
        alt="Three kinds of mean of precision and recall, as recall goes from 0 to 1",
        height=2.9,
    )
