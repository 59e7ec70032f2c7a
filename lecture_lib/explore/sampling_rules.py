"""What temperature, top-k and top-p do to one draw."""

from typing import Any

import numpy as np
import pandas as pd

from lecture_lib import datasets, lm
from lecture_lib.explore._sampling import TOP_K, idle_rules
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Slide
from lecture_lib.plots import Picture, palette
from lecture_lib.plots._axes import fitted, plain_log_scales

_BARS = 14


def sampling_rules(distribution: "pd.Series[float]") -> Explorer:
    """Reshape one ``next_distribution`` with temperature, top-k and top-p."""
    ranked = distribution[distribution > 0].sort_values(ascending=False, kind="stable")
    probs = lm.sampling_distribution(ranked.to_numpy())
    names = [
        *(fitted(word, 12) for word in ranked.index[:_BARS]),
        f"{max(len(probs) - _BARS, 0):,} others",
    ]

    def heights(values: Any) -> list[float]:
        return [*values[:_BARS], values[_BARS:].sum()]

    def draw(figure: Picture) -> Update:
        axes, total = figure.subplots(1, 2, width_ratios=[1.5, 1])
        places = range(len(names))
        axes.bar(places, heights(probs), 0.85, color=palette.NEUTRAL, alpha=0.5, label="the model")
        bars = axes.bar(places, 0, 0.5, color=palette.MODEL, label="drawn from", animated=True)
        axes.legend(loc="upper center", ncols=2)
        axes.set_xticks(places, names, rotation=50, ha="right", rotation_mode="anchor")
        axes.set(ylim=(0, 1), xlim=(-0.7, len(names) - 0.3))
        axes.set(xlabel="next word", ylabel="probability")
        ranks, end = np.arange(1, len(probs) + 1), 1.2 * max(len(probs), 10)
        total.set(xlim=(0.85, end), ylim=(0, 1.06), xlabel="likeliest words kept")
        total.set_ylabel("their total, before top-p")
        plain_log_scales(total, x=True)
        kept = total.axvspan(0.85, end, color=palette.MARK, alpha=0.15, lw=0, animated=True)
        (curve,) = total.plot([], [], color=palette.MODEL, drawstyle="steps-post", animated=True)
        (cut,) = total.plot([], [], "o-", color=palette.HANDLE, lw=1.5, ms=10, markevery=[1])
        cut.set_animated(True)
        line = Slide("cut", "Drag the top-p cut up and down", total, y="top_p")

        def update(temperature: float, top_k: int, top_p: float) -> Readout:
            unused = idle_rules(temperature, top_k)
            before = lm.sampling_distribution(probs, temperature=temperature, top_k=top_k or None)
            new = lm.sampling_distribution(
                probs, temperature=temperature, top_k=top_k or None, top_p=top_p
            )
            for bar, height in zip(bars, heights(new), strict=True):
                bar.set_height(height)
            count, level = np.count_nonzero(new), 1 if unused else top_p
            curve.set_data([*ranks, end], [*np.cumsum(before), 1])
            cut.set_data([0.85, count, count], [level, level, 0])
            kept.set_width(count - 0.85)
            figures = {
                f"{'word' if count == 1 else 'words'} still possible": f"{count:,}",
                "chance of the likeliest": f"{new[0]:.2f}",
                "chance of the others": f"{new[_BARS:].sum():.2f}",
            }
            return Readout(
                readouts.numbers(figures), handles=[] if unused else [line], unused=unused
            )

        return update

    return Explorer(
        draw,
        controls={
            "temperature": controls.slider("temperature", 1.0, 0, 3, step=0.05),
            "top_p": controls.slider("top-p", 1.0, 0.05, 1, step=0.05),
            "top_k": controls.choice("top-k", TOP_K),
        },
        presets={
            "Greedy": {"temperature": 0},
            "Cool": {"temperature": 0.5},
            "Hot": {"temperature": 2},
            "Top-k 5": {"top_k": 5},
            "Top-p 0.5": {"top_p": 0.5},
        },
        alt="A model's next-word probabilities, and what is left of them after temperature, "
        "top-k and top-p, beside their running total with the top-p cut",
        height=3.6,
    )


def example() -> Explorer:
    model = lm.NGramModel(3).fit(datasets.shakespeare().train)
    return sampling_rules(model.next_distribution(["by", "my"]))
