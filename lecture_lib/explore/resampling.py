"""The bootstrap, one resample at a time."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.ticker import FuncFormatter
from numpy.typing import ArrayLike

from lecture_lib import classify, datasets, significance, text
from lecture_lib._checks import Floats
from lecture_lib.explore.engine import Explorer, Update, controls, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.plots._arguments import check_named
from lecture_lib.significance.bootstrap import bootstrap_p, percentile_interval

# Resamples on show at each step: one at a time at first, then faster and faster.
_DRAWN = [*range(1, 20), *(int(float(f"{n:.2g}")) for n in np.geomspace(20, 10_000, 41))]
_ENOUGH = 40  # with fewer, not even one resample lies in a 2.5% tail


def resampling(y_true: ArrayLike, pred_a: ArrayLike, rivals: Mapping[str, ArrayLike]) -> Explorer:
    """Watch bootstrap gaps in accuracy pile up. ``rivals`` maps names to predictions for B."""
    check_named(rivals, "rivals", "name: predictions")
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
        axes.axvline(0, animated=True, **palette.DASHED)
        ink: dict[str, Any] = {"color": palette.HANDLE, "animated": True}
        (newest,) = axes.plot([], [], "v", markersize=9, label="newest resample", **ink)
        (span,) = axes.plot([], [], "|-", markersize=10, label="middle 95%", **ink)
        (seen,) = axes.plot([], [], "o", markersize=9, label="the real test set", **ink)
        figure.legend(loc="outside upper center", ncols=5, columnspacing=1.2, handletextpad=0.4)

        def update(step: int, rival: str, paired: bool) -> str:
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
            "step": controls.player("step", last, value=_DRAWN.index(20) + 16, first=1),
            "rival": controls.choice("B is", list(rivals)),
            "paired": controls.checkbox("paired", True),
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


def example() -> Explorer:
    data, bag = datasets.sentiment(), text.BagOfWords(min_count=2)
    X, y = bag.fit_transform(data.train.text), data.train.label
    X_test, half = bag.transform(data.test.text), len(y) // 2
    rivals = {
        "naive Bayes": classify.NaiveBayes().fit(X, y).predict(X_test),
        "A with half the data": classify.LogisticRegression()
        .fit(X[:half], y[:half])
        .predict(X_test),
    }
    pred_a = classify.LogisticRegression().fit(X, y).predict(X_test)
    return resampling(data.test.label, pred_a, rivals)
