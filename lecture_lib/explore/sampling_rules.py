"""What temperature, top-k and top-p do to one draw."""

from typing import Any

import numpy as np
import pandas as pd

from lecture_lib import datasets, lm
from lecture_lib.explore._sampling import TOP_K
from lecture_lib.explore.engine import Explorer, Update, controls, readouts
from lecture_lib.plots import Picture, palette

_BARS = 14


def sampling_rules(distribution: "pd.Series[float]") -> Explorer:
    """Reshape one ``next_distribution`` with temperature, top-k and top-p."""
    ranked = distribution[distribution > 0].sort_values(ascending=False, kind="stable")
    probs = lm.sampling_distribution(ranked.to_numpy())
    names = [*map(str, ranked.index[:_BARS]), f"{max(len(probs) - _BARS, 0):,} others"]

    def heights(values: Any) -> list[float]:
        return [*values[:_BARS], values[_BARS:].sum()]

    def draw(figure: Picture) -> Update:
        axes = figure.subplots()
        places = range(len(names))
        axes.bar(places, heights(probs), 0.85, color=palette.NEUTRAL, alpha=0.5, label="the model")
        bars = axes.bar(places, 0, 0.5, color=palette.MODEL, label="drawn from", animated=True)
        axes.legend(loc="upper center", ncols=2)
        axes.set_xticks(places, names, rotation=40, ha="right", rotation_mode="anchor")
        axes.set(ylim=(0, 1), xlim=(-0.7, len(names) - 0.3))
        axes.set(xlabel="next word", ylabel="probability")

        def update(temperature: float, top_k: int, top_p: float) -> str:
            new = lm.sampling_distribution(
                probs, temperature=temperature, top_k=top_k or None, top_p=top_p
            )
            for bar, height in zip(bars, heights(new), strict=True):
                bar.set_height(height)
            figures = {
                "words still possible": f"{np.count_nonzero(new):,}",
                "chance of the likeliest": f"{new[0]:.2f}",
                "chance of the others": f"{new[_BARS:].sum():.2f}",
            }
            return readouts.numbers(figures)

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
        "top-k and top-p",
        height=3.3,
    )


def example() -> Explorer:
    model = lm.NGramModel(3).fit(datasets.shakespeare().train)
    return sampling_rules(model.next_distribution(["by", "my"]))
