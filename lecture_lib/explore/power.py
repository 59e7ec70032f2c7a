"""How large a test set must be to show a gap."""

import math
from statistics import NormalDist

import numpy as np
from matplotlib.ticker import PercentFormatter

from lecture_lib import significance
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.plots._axes import plain_log_scales

_Z = NormalDist().inv_cdf(0.975)


def power() -> Explorer:
    """The chance of detecting a true gap, by test-set size and how often the systems agree."""
    sizes = np.geomspace(100, 1e6, 49).round().astype(int).tolist()

    def draw(figure: Picture) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1.4, 1])
        left.xaxis.set_animated(True)  # the bells' width changes a hundredfold
        left.locator_params(axis="x", nbins=6)
        left.set(ylim=(0, 1.07), yticks=[], ylabel="how often")
        left.set_xlabel("measured gap, in points of accuracy")
        (null,) = left.plot([], [], "--", color=palette.REFERENCE, label="if no gap", animated=True)
        (real,) = left.plot([], [], color=palette.MODEL, label="with the true gap", animated=True)
        tail = {"color": palette.MODEL, "alpha": 0.4, "linewidth": 0, "animated": True}
        tails = left.fill([0], [0], label="p ≤ 0.05", **tail) + left.fill([0], [0], **tail)
        left.legend(
            loc="lower left",
            bbox_to_anchor=(0, 1),
            ncols=3,
            columnspacing=1,
            borderpad=0,
            handlelength=1.4,
        )
        right.set(xlim=(100, 1e6), ylim=(0, 1.03), xlabel="test items", ylabel="power")
        plain_log_scales(right, x=True)
        right.set_xticks([100, 10_000, 1_000_000])
        right.yaxis.set_major_formatter(PercentFormatter(1))
        right.axhline(0.8, **palette.DASHED)
        (curve,) = right.plot([], [], color=palette.MODEL, animated=True)
        (dot,) = right.plot([], [], "o", color=palette.HANDLE, ms=10, clip_on=False, animated=True)
        (peak,) = left.plot([], [], "o", color=palette.HANDLE, ms=10, animated=True)
        grips = [
            handles.Slide("gap", "Drag either dot", left, x="gap"),
            handles.Slide("size", "Drag either dot", right, x="size"),
        ]

        def update(size: float, gap: float, agreement: int) -> Readout:
            n, share, differ = round(size), gap / 100, 1 - agreement / 100
            noise, spread = (100 * math.sqrt((differ - g**2) / n) for g in (0, share))
            reach = gap + 4 * noise
            left.set_xlim(-4 * noise - 0.03 * gap, max(1.03 * reach, 7.5 * noise))
            peak.set_data([gap], [1])
            z = np.linspace(-4, 4, 81)
            null.set_data(z * noise, np.exp(-(z**2) / 2))
            real.set_data(gap + z * spread, np.exp(-(z**2) / 2))
            for side, patch in zip((1, -1), tails, strict=True):
                beyond = np.linspace(np.clip((side * _Z * noise - gap) / spread, -4, 4), 4 * side)
                heights = [0, *np.exp(-(beyond**2) / 2), 0]
                patch.set_xy(np.column_stack([gap + np.pad(beyond, 1, "edge") * spread, heights]))
            here, *along = (
                significance.power(m, gap=share, disagreement=differ) for m in [n, *sizes]
            )
            curve.set_data(sizes, along)
            dot.set_data([n], [here])
            needed = (
                f"{significance.items_needed(share, disagreement=differ):,}" if gap else "never"
            )
            figures = {
                "power" if gap else "false alarms": f"{here:.0%}",
                "smallest significant gap": f"{_Z * noise:.2f} points",
                "test items for 80% power": needed,
            }
            return Readout(readouts.numbers(figures), handles=grips)

        return update

    return Explorer(
        draw,
        controls={
            "size": controls.log_slider("test items", 1000, 100, 1_000_000, form=",.0f"),
            "gap": controls.slider("true gap, points", 1.0, 0, 5, step=0.1),
            "agreement": controls.slider("agreement, %", 90, 50, 95),
        },
        presets={
            "No gap": controls.only(gap=0),
            ".915 v .902": {"gap": 1.3, "size": 2300},
            ".854 v .853": {"gap": 0.1, "size": 384_000},
            "Unlike systems": {"gap": 1.3, "size": 2300, "agreement": 60},
        },
        alt="The spread of the measured gap with and without a true gap, and power against "
        "test-set size",
    )
