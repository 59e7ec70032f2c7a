"""How far a test set can be trusted: resamples, intervals that miss, and power."""

import math
from collections.abc import Mapping
from statistics import NormalDist
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.collections import LineCollection
from matplotlib.ticker import FuncFormatter, PercentFormatter
from numpy.typing import ArrayLike

from lecture_lib import significance
from lecture_lib._checks import Floats, Ints, brief
from lecture_lib.classify.logistic_regression import LogisticRegression
from lecture_lib.classify.naive_bayes import NaiveBayes
from lecture_lib.datasets.sentiment import sentiment
from lecture_lib.explore import readouts
from lecture_lib.explore.controls import Control, checkbox, choice, log_slider, player, slider
from lecture_lib.explore.engine import Explorer, Update
from lecture_lib.explore.registry import catalogued
from lecture_lib.plots import palette
from lecture_lib.plots.charts import plain_log_scales
from lecture_lib.plots.pictures import Picture
from lecture_lib.significance.bootstrap import bootstrap_p
from lecture_lib.significance.resampling import percentile_interval
from lecture_lib.text.bag_of_words import BagOfWords

__all__ = ["coverage", "power", "resampling"]

# Resamples on show at each step: one at a time at first, then faster and faster.
_DRAWN = [*range(1, 20), *(int(float(f"{n:.2g}")) for n in np.geomspace(20, 10_000, 41))]
_ENOUGH = 40  # with fewer, not even one resample lies in a 2.5% tail
_Z = NormalDist().inv_cdf(0.975)


def resampling(y_true: ArrayLike, pred_a: ArrayLike, rivals: Mapping[str, ArrayLike]) -> Explorer:
    """Watch bootstrap gaps in accuracy pile up. ``rivals`` maps names to predictions for B."""
    if not isinstance(rivals, Mapping) or not rivals:
        raise TypeError(f'rivals must be a dict such as {{"B": pred_b}}, but got {brief(rivals)}.')
    results = {}
    for name, pred_b in rivals.items():
        results[name, True] = significance.paired_bootstrap(y_true, pred_a, pred_b)
        results[name, False] = significance.unpaired_bootstrap(y_true, pred_a, y_true, pred_b)
    gaps = {key: np.asarray(result.resampled) for key, result in results.items()}
    edges = _bin_edges(np.concatenate(list(gaps.values())), results[name, True].n)
    a_ahead = edges[:-1] > 0

    def draw(figure: Picture) -> Update:
        axes = figure.subplots()
        axes.set(xlim=edges[[0, -1]], ylim=(0, 1.32), yticks=[], ylabel="resamples")
        axes.set_xlabel("accuracy of A − accuracy of B")
        axes.xaxis.set_major_formatter(FuncFormatter(lambda gap, _: _signed(gap, "g")))
        piles = [
            axes.stairs(0.0 * a_ahead, edges, fill=True, color=colour, label=label, animated=True)
            for colour, label in [(palette.RIVAL, "B ahead, or a tie"), (palette.MODEL, "A ahead")]
        ]
        axes.axvline(0, color=palette.REFERENCE, linestyle="--", linewidth=1.3, animated=True)
        ink: dict[str, Any] = {"color": palette.HANDLE, "animated": True}
        (newest,) = axes.plot([], [], "v", markersize=9, label="newest resample", **ink)
        (span,) = axes.plot([], [], "|-", markersize=10, label="middle 95%", **ink)
        (seen,) = axes.plot([], [], "o", markersize=9, label="the real test set", **ink)
        figure.legend(loc="outside upper center", ncols=5, columnspacing=1.2, handletextpad=0.4)

        def update(step: int, rival: str, paired: bool) -> Markup:
            result, drawn = results[rival, paired], gaps[rival, paired][: _DRAWN[step - 1]]
            counts = np.histogram(drawn, edges)[0]
            heights = counts / max(counts.max(), 8)
            piles[0].set_data(heights * ~a_ahead)
            piles[1].set_data(heights * a_ahead)
            column = np.searchsorted(edges, drawn[-1]) - 1
            newest.set_data([edges[column : column + 2].mean()], [heights[column] + 0.06])
            seen.set_data([result.difference], [1.22])
            low, high = percentile_interval(drawn, 0.95)
            span.set_data([low, high], [1.22, 1.22])
            span.set_visible(enough := len(drawn) >= _ENOUGH)
            figures = {
                "resamples": f"{len(drawn):,}",
                "A ahead": f"{np.mean(drawn > 0):.1%}",
                "real gap": _signed(result.difference),
                "95% interval": f"{_signed(low)} to {_signed(high)}" if enough else "too few",
                "two-sided p": f"{bootstrap_p(drawn, 'two-sided'):.2g}" if enough else "too few",
            }
            return readouts.numbers(figures)

        return update

    last = len(_DRAWN)
    return Explorer(
        draw,
        controls={
            "step": player("step", last, value=_DRAWN.index(20) + 16, first=1),
            "rival": choice("B is", list(rivals)),
            "paired": checkbox("paired", True),
        },
        presets={
            "First resample": lambda _: {"step": 1},
            "Next step": lambda now: {"step": min(now["step"] + 1, last)},
            "All 10,000": lambda _: {"step": last},
        },
        alt="A histogram of the gap between two systems over bootstrap resamples, with its "
        "95% interval",
    )


def _bin_edges(gaps: Floats, n_items: int) -> Floats:
    """Gaps are whole items over n, so each bin takes equally many. One bin ends just above 0."""
    low, high = min(gaps.min(), 0) * n_items, max(gaps.max(), 0) * n_items
    width = max(1, round((high - low) / 80))
    bins = np.arange(math.floor(low / width) - 2, math.ceil(high / width) + 2)
    return np.asarray((bins * width + 0.5) / n_items)


def _signed(value: float, form: str = ".3f") -> str:
    return format(round(value, 9), f"+{form}").replace("-", "−") if round(value, 9) else "0"


def _size_slider(value: int, low: int, high: int) -> Control:
    control = log_slider("test items", value, low, high)
    control.readout_format = ",.0f"
    return control


@catalogued("coverage")
def coverage() -> Explorer:
    """A hundred simulated test sets, the 95% interval from each, and how many hold the truth."""
    from scipy.stats import binom

    def intervals(correct: Ints, n: int, method: str) -> Floats:
        if method == "Wilson":
            return np.array([significance.wilson_interval(k, n).interval for k in correct.tolist()])
        # The number right in a resample is binomial, so this is the bootstrap without its noise.
        return np.asarray(binom.ppf([0.025, 0.975], n, correct[:, np.newaxis] / n) / n)

    def draw(figure: Picture) -> Update:
        axes = figure.subplots()
        axes.set(xlim=(0, 101), ylim=(0.35, 1.02), xlabel="test set", ylabel="accuracy")
        bars = LineCollection([], linewidths=3.5, animated=True)
        axes.add_collection(bars, autolim=False)
        dot: dict[str, Any] = {"markersize": 3, "animated": True}
        (hits,) = axes.plot([], [], "o", color=palette.HANDLE, label="measured accuracy", **dot)
        axes.plot([], [], color=palette.MODEL, linewidth=3.5, label="interval holds the truth")
        (misses,) = axes.plot(
            [], [], "X", color=palette.NEGATIVE, ms=9, label="misses", animated=True
        )
        truth = axes.axhline(0, color=palette.REFERENCE, ls="--", label="the truth", animated=True)
        figure.legend(loc="outside upper center", ncols=4)

        def update(size: float, accuracy: float, method: str, seed: int) -> Markup:
            n, sets = round(size), np.arange(1, 101)
            correct = np.random.default_rng(seed).binomial(n, accuracy, 100)
            chances = binom.pmf(np.arange(n + 1), n, accuracy)
            possible = np.union1d(np.flatnonzero(chances > 1e-7), correct)
            ends = intervals(possible, n, method)
            holds = (ends[:, 0] <= accuracy + 1e-9) & (accuracy - 1e-9 <= ends[:, 1])
            rows = np.searchsorted(possible, correct)
            held = holds[rows]
            bars.set_segments(list(np.dstack([np.column_stack([sets, sets]), ends[rows]])))
            bars.set_color(np.where(held, palette.MODEL, palette.NEGATIVE).tolist())
            hits.set_data(sets[held], correct[held] / n)
            misses.set_data(sets[~held], correct[~held] / n)
            truth.set_ydata([accuracy, accuracy])
            figures = {
                "hold the truth here": f"{held.sum()} of 100",
                "in the long run": f"{chances[possible] @ holds:.1%}",
                "mean width": float(np.diff(ends[rows]).mean()),
            }
            return readouts.numbers(figures)

        return update

    small = {"size": 20, "accuracy": 0.9}
    return Explorer(
        draw,
        controls={
            "size": _size_slider(200, 10, 1000),
            "accuracy": slider("true accuracy", 0.7, 0.6, 0.99, step=0.01),
            "method": choice("interval", ["bootstrap", "Wilson"]),
            "seed": slider("seed", 0, 0, 99),
        },
        presets={
            "New test sets": lambda now: {"seed": (now["seed"] + 1) % 100},
            "Small set, good system": small,
            "The same, by Wilson": {**small, "method": "Wilson"},
        },
        alt="The confidence intervals of a hundred test sets, with those that miss the true "
        "accuracy marked",
    )


@catalogued("power")
def power() -> Explorer:
    """The chance of detecting a true gap, by test-set size and how often the systems agree."""
    sizes = np.geomspace(100, 1e6, 49).round().astype(int).tolist()

    def draw(figure: Picture) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1.4, 1])
        left.set(xlim=(-6, 10), ylim=(0, 1.05), yticks=[], ylabel="how often")
        left.set_xlabel("measured gap, in points of accuracy")
        (null,) = left.plot([], [], "--", color=palette.REFERENCE, label="if no gap", animated=True)
        (real,) = left.plot([], [], color=palette.MODEL, label="with the true gap", animated=True)
        tail = {"color": palette.MODEL, "alpha": 0.4, "linewidth": 0, "animated": True}
        tails = left.fill([0], [0], label="p ≤ 0.05", **tail) + left.fill([0], [0], **tail)
        left.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, columnspacing=1, borderpad=0)
        right.set(xlim=(100, 1e6), ylim=(0, 1.03), xlabel="test items", ylabel="power")
        plain_log_scales(right, x=True)
        right.set_xticks([100, 10_000, 1_000_000])
        right.yaxis.set_major_formatter(PercentFormatter(1))
        right.axhline(0.8, color=palette.REFERENCE, linestyle="--", linewidth=1.3)
        (curve,) = right.plot([], [], color=palette.MODEL, animated=True)
        (dot,) = right.plot([], [], "o", color=palette.HANDLE, ms=10, clip_on=False, animated=True)

        def update(size: float, gap: float, agreement: int) -> Markup:
            n, share, differ = round(size), gap / 100, 1 - agreement / 100
            noise, spread = (100 * math.sqrt((differ - g**2) / n) for g in (0, share))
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
            return readouts.numbers(figures)

        return update

    return Explorer(
        draw,
        controls={
            "size": _size_slider(1000, 100, 1_000_000),
            "gap": slider("true gap, points", 1.0, 0, 5, step=0.1),
            "agreement": slider("agreement, %", 90, 50, 95),
        },
        presets={
            "No gap": {"gap": 0},
            ".915 v .902": {"gap": 1.3, "size": 2300},
            ".854 v .853": {"gap": 0.1, "size": 384_000},
            "Unlike systems": {"gap": 1.3, "size": 2300, "agreement": 60},
        },
        alt="The spread of the measured gap with and without a true gap, and power against "
        "test-set size",
    )


@catalogued("resampling")
def _sentiment_systems() -> Explorer:
    data, bag = sentiment(), BagOfWords(min_count=2)
    X, y, X_test = (
        bag.fit_transform(data.train.text),
        data.train.label,
        bag.transform(data.test.text),
    )
    half = len(y) // 2
    rivals = {
        "naive Bayes": NaiveBayes().fit(X, y).predict(X_test),
        "A with half the data": LogisticRegression().fit(X[:half], y[:half]).predict(X_test),
    }
    return resampling(data.test.label, LogisticRegression().fit(X, y).predict(X_test), rivals)
