"""The likelihood of some coin tosses, for each guess at the chance of heads."""

import numpy as np
from scipy.special import xlogy

from lecture_lib.explore.engine import Explorer, Update, controls, readouts
from lecture_lib.plots import Picture, palette

_DEPTH = 8.0


def coin_likelihood() -> Explorer:
    """Choose the tosses and a guess at P(heads), and see how well each guess explains them."""
    grid = np.linspace(1e-6, 1 - 1e-6, 501)

    def draw(figure: Picture) -> Update:
        plain, logs = figure.subplots(1, 2, subplot_kw={"xlim": (0, 1), "xlabel": "p = P(heads)"})
        plain.set(ylim=(0, 1.08), ylabel="likelihood ÷ its peak", title="The likelihood")
        logs.set(ylim=(-_DEPTH, 0.6), ylabel="log-likelihood − its peak")
        logs.set_title("Its logarithm peaks at the same p")
        panels = [
            (
                axes.plot([], [], color=palette.MODEL, animated=True)[0],
                axes.axvline(0.5, animated=True, **palette.DASHED),
                axes.plot([], [], "o", color=palette.HANDLE, markersize=10, animated=True)[0],
                transform,
            )
            for axes, transform in ((plain, np.exp), (logs, np.asarray))
        ]

        def update(p: float, heads: int, tails: int) -> str:
            best = heads / (heads + tails) if heads + tails else 0.5
            peak, here, along = (xlogy(heads, q) + xlogy(tails, 1 - q) for q in (best, p, grid))
            for curve, summit, dot, transform in panels:
                curve.set_data(grid, transform(along - peak))
                dot.set_data([p], [transform(max(here - peak, -_DEPTH))])
                summit.set_xdata([best, best])
                summit.set_visible(heads + tails > 0)
            figures = {
                "likelihood": f"{np.exp(here):.3g}",
                f"{heads} log p + {tails} log(1 − p)": f"{here:z.2f}",
                "best p": f"{best:.2f}" if heads + tails else "any",
            }
            return readouts.numbers(figures)

        return update

    return Explorer(
        draw,
        controls={
            "p": controls.slider("p", 0.5, 0.01, 0.99, step=0.01),
            "heads": controls.slider("heads", 3, 0, 100),
            "tails": controls.slider("tails", 1, 0, 100),
        },
        presets={
            "The peak": {"p": 0.75},
            "Twenty times the tosses": {"heads": 60, "tails": 20},
            "Never saw tails": {"tails": 0},
        },
        alt="The likelihood and log-likelihood of some coin tosses against the chance of heads",
        height=3.0,
    )
