"""Why F1 is the harmonic mean of precision and recall."""

import numpy as np

from lecture_lib.explore.engine import Explorer, Update, controls, readouts
from lecture_lib.plots import Picture, palette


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

        def update(precision: float, recall: float) -> str:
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
