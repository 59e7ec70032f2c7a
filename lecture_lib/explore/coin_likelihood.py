"""The likelihood of some coin tosses, for each guess at the chance of heads."""

import numpy as np
from scipy.special import xlogy

from lecture_lib.explore.engine import (
    Explorer,
    Readout,
    Update,
    Values,
    controls,
    handles,
    readouts,
)
from lecture_lib.plots import Picture, palette

_DEPTH = 8.0
_MOST_TOSSES = 100


def coin_likelihood() -> Explorer:
    """Choose the tosses and a guess at P(heads), and see how well each guess explains them."""
    grid = np.linspace(0, 1, 501)

    def draw(figure: Picture) -> Update:
        plain, logs = figure.subplots(1, 2, subplot_kw={"xlim": (0, 1), "xlabel": "p = P(heads)"})
        plain.set(ylim=(0, 1.08), ylabel="likelihood ÷ its peak", title="The likelihood")
        logs.set(ylim=(-_DEPTH, 0.6), ylabel="log-likelihood − its peak")
        logs.set_title("Its logarithm peaks at the same p")
        dot = {"color": palette.HANDLE, "markersize": 11, "clip_on": False, "animated": True}
        panels = [
            (
                axes.plot([], [], color=palette.MODEL, animated=True)[0],
                axes.axvline(0.5, animated=True, **palette.DASHED),
                axes.plot([], [], "o", **dot)[0],
            )
            for axes in (plain, logs)
        ]
        slides = [
            handles.Slide(name, "Drag the dot along either curve", axes, x="p")
            for name, axes in (("likelihood", plain), ("logarithm", logs))
        ]

        def update(p: float, heads: int, tails: int) -> Readout:
            best = heads / (heads + tails) if heads + tails else 0.5
            peak, here, along = (xlogy(heads, q) + xlogy(tails, 1 - q) for q in (best, p, grid))
            heights = np.exp(along - peak), np.maximum(along - peak, -2 * _DEPTH)
            places = np.exp(here - peak), max(here - peak, -_DEPTH)
            for (curve, summit, dot), height, place in zip(panels, heights, places, strict=True):
                curve.set_data(grid, height)
                dot.set_data([p], [place])
                summit.set_xdata([best, best])
                summit.set_visible(heads + tails > 0)
            is_below = here - peak < -_DEPTH
            panels[1][2].set_marker("v" if is_below else "o")
            figures = {
                "likelihood": f"{np.exp(here):.3g}",
                f"{heads} log p + {tails} log(1 − p)": f"{here:z.2f}".replace("-", "−").replace(
                    "inf", "∞"
                ),
                "best p": f"{best:.2f}" if heads + tails else "any",
            }
            if is_below:
                figures["the logarithm is below the chart"] = "▼"
            return Readout(readouts.numbers(figures), handles=slides)

        return update

    return Explorer(
        draw,
        controls={
            "p": controls.slider("p", 0.5, 0, 1, step=0.01),
            "heads": controls.slider("heads", 3, 0, _MOST_TOSSES),
            "tails": controls.slider("tails", 1, 0, _MOST_TOSSES),
        },
        presets={
            "The peak": _peak,
            "Twenty times the tosses": _more_tosses,
            "Never saw tails": controls.only(tails=0),
        },
        alt="The likelihood and log-likelihood of some coin tosses against the chance of heads",
        height=3.0,
    )


def _peak(now: Values) -> Values:
    tosses = now["heads"] + now["tails"]
    return {"p": round(now["heads"] / tosses, 2)} if tosses else {}


def _more_tosses(now: Values) -> Values:
    """In the same ratio: twenty times as many, or as many times as the sliders hold."""
    times = min(20, _MOST_TOSSES // max(now["heads"], now["tails"], 1))
    return {side: times * now[side] for side in ("heads", "tails")}
