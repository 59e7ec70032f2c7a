"""The best of many validation scores is partly the luckiest."""

import math

import numpy as np
from matplotlib.ticker import MaxNLocator
from scipy.special import ndtri

from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.plots._axes import plain_log_scales

_ACCURACY = 80
_MOST = 1000


def winners_curse() -> Explorer:
    """A simulated search among settings whose true accuracies are spread round 80%.

    Each is measured with its own independent error, that of an accuracy on the validation items.
    """
    counts = np.arange(1, _MOST + 1)
    # The largest of m uniform draws is distributed as u^(1/m), so this is the mean largest normal.
    largest = ndtri(((np.arange(2000) + 0.5) / 2000) ** (1 / counts[:, np.newaxis])).mean(axis=1)

    def draw(figure: Picture) -> Update:
        left, right = figure.subplots(1, 2)
        left.set_title("One search")
        for axis in (left.xaxis, left.yaxis):
            axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5], integer=True))
            axis.set_animated(True)
        left.set(xlabel="true accuracy, %", ylabel="validation accuracy, %")
        left.axline((80, 80), slope=1, animated=True, **palette.DASHED)
        (others,) = left.plot([], [], "o", color=palette.NEUTRAL, ms=4, animated=True)
        (fall,) = left.plot(
            [], [], color=palette.RIVAL, linewidth=3, label="its luck", animated=True
        )
        (winner,) = left.plot([], [], "*", color=palette.HANDLE, ms=15, label="the winner")
        winner.set_animated(True)
        right.set(xlim=(1, _MOST), ylim=(79, 92), title="The winner, on average")
        right.set(xlabel="settings tried", ylabel="accuracy, %")
        plain_log_scales(right, x=True)
        (seems,) = right.plot([], [], color=palette.RIVAL, label="on validation", animated=True)
        (truly,) = right.plot([], [], color=palette.MODEL, label="on new data", animated=True)
        (dots,) = right.plot([], [], "o", color=palette.HANDLE, ms=9, clip_on=False, animated=True)
        left.legend(loc="lower right", handlelength=1, borderpad=0, labelspacing=0.2)
        right.legend(loc="upper left", borderpad=0, labelspacing=0.2)
        grip = handles.Slide("tried", "Drag the dots along the curves", right, x="tried")

        def update(tried: float, size: float, spread: float, seed: int) -> Readout:
            m, error = round(tried), math.sqrt(_ACCURACY * (100 - _ACCURACY) / round(size))
            merit, luck = np.random.default_rng(seed).standard_normal((m, 2)).T
            true = _ACCURACY + spread * merit
            measured = true + error * luck
            best = measured.argmax()
            for set_limits, values, least in (left.set_xlim, true, 4), (left.set_ylim, measured, 8):
                reach = max(least, 1.15 * np.abs(values - _ACCURACY).max())
                set_limits(_ACCURACY - reach, _ACCURACY + reach)
            others.set_data(true, measured)
            winner.set_data([true[best]], [measured[best]])
            fall.set_data([true[best]] * 2, [true[best], measured[best]])
            lead = largest * math.hypot(spread, error)
            kept = lead * spread**2 / (spread**2 + error**2)
            seems.set_data(counts, _ACCURACY + lead)
            truly.set_data(counts, _ACCURACY + kept)
            dots.set_data([m, m], [_ACCURACY + lead[m - 1], _ACCURACY + kept[m - 1]])
            figures = {
                "this winner on validation": f"{measured[best]:.1f}%",
                "on new data": f"{true[best]:.1f}%",
                "average flattery": f"{abs(lead[m - 1] - kept[m - 1]):.1f} points",
            }
            return Readout(readouts.numbers(figures), handles=[grip])

        return update

    return Explorer(
        draw,
        controls={
            "tried": controls.log_slider("settings tried", 20, 1, _MOST, form=",.0f"),
            "size": controls.log_slider("validation items", 500, 200, 20_000, form=",.0f"),
            "spread": controls.slider("true spread, points", 1.0, 0, 2, step=0.1),
            "seed": controls.slider("seed", 0, 0, 99),
        },
        presets={
            "Search again": lambda now: {"seed": (now["seed"] + 1) % 100},
            "All equally good": {"tried": 100, "spread": 0},
            "Try a thousand": controls.only(tried=_MOST),
            "More validation data": controls.only(tried=_MOST, size=20_000),
        },
        alt="The true and the validation accuracy of each setting in a search, and how far the "
        "winner's two scores part as more settings are tried",
    )
