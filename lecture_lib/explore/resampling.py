"""The bootstrap, one resample at a time."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.ticker import FuncFormatter
from numpy.typing import ArrayLike

from lecture_lib import classify, datasets, significance, text
from lecture_lib._checks import Floats, Ints
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.metrics._labels import paired_labels
from lecture_lib.plots import Picture, palette
from lecture_lib.plots._arguments import check_named
from lecture_lib.plots.drawings import FLOW, Box, Drawing, outlines, shade
from lecture_lib.plots.drawings.sheet import Style
from lecture_lib.significance.bootstrap import bootstrap_p, percentile_interval
from lecture_lib.significance.counting import of_predictions

# Resamples on show at each step: one at a time at first, then faster and faster.
_DRAWN = [*range(1, 20), *(int(float(f"{n:.2g}")) for n in np.geomspace(20, 10_000, 41))]
_ENOUGH = 40  # with fewer, not even one resample lies in a 2.5% tail
_SHOWN = 15  # items: the fewest that the bootstrap takes
_FOLD = 580


def resampling(y_true: ArrayLike, pred_a: ArrayLike, rivals: Mapping[str, ArrayLike]) -> Explorer:
    """Watch bootstrap gaps in accuracy pile up. ``rivals`` maps names to predictions for B."""
    check_named(rivals, "rivals", "name: predictions")
    results, draws, right = {}, {}, {}
    for name, pred_b in rivals.items():
        results[name, True] = significance.paired_bootstrap(y_true, pred_a, pred_b)
        results[name, False] = significance.unpaired_bootstrap(y_true, pred_a, y_true, pred_b)
        a, b = ({"y_true": y_true, "y_pred": y_pred} for y_pred in (pred_a, pred_b))
        draws[name, True] = _draws({**a, "pred_b": pred_b}) * 2
        draws[name, False] = _draws(a, b)
        _, (truth, *guesses) = paired_labels(**a, pred_b=pred_b)
        right[name] = np.equal(guesses, truth)
    gaps = {key: np.asarray(result.resampled) for key, result in results.items()}
    edges = _bin_edges(np.concatenate(list(gaps.values())), results[name, True].n)
    a_ahead = edges[:-1] > 0

    def draw(figure: Picture) -> Update:
        axes = figure.subplots()
        figure.set_layout_engine("constrained", rect=(0, 0, _FOLD / 960, 1))
        drawing, figure.folds = Drawing(figure, left=_FOLD, animated=True), [_FOLD / 960]
        axes.set(xlim=edges[[0, -1]], ylim=(0, 1.32), yticks=[], ylabel="resamples")
        axes.set_xlabel("accuracy of A − accuracy of B")
        axes.locator_params(axis="x", nbins=6)
        axes.xaxis.set_major_formatter(FuncFormatter(lambda gap, _: _signed(gap, "g")))
        piles = [
            axes.stairs(0.0 * a_ahead, edges, fill=True, color=colour, label=label, animated=True)
            for colour, label in [(palette.RIVAL, "B ahead, or a tie"), (palette.MODEL, "A ahead")]
        ]
        axes.axvline(0, animated=True, **palette.DASHED)
        ink: dict[str, Any] = {"color": palette.HANDLE, "animated": True}
        (span,) = axes.plot([], [], "|-", markersize=10, label="middle 95%", **ink)
        (seen,) = axes.plot([], [], "o", markersize=9, label="the real test set", **ink)
        (marker,) = axes.plot([], [], "v", markersize=9, label="this resample", **ink)
        above = {"bbox_to_anchor": (0, 1), "columnspacing": 1, "handlelength": 1.4, "borderpad": 0}
        axes.legend(loc="lower left", ncols=3, labelspacing=0.2, handletextpad=0.5, **above)
        middles, size = (edges[:-1] + edges[1:]) / 2, (edges[1] - edges[0], 1.1)

        def update(step: int, rival: str, paired: bool, picked: int) -> Readout:
            result, drawn = results[rival, paired], gaps[rival, paired][: _DRAWN[step - 1]]
            counts = np.histogram(drawn, edges)[0]
            heights = counts / max(counts.max(), 8)
            piles[0].set_data(heights * ~a_ahead)
            piles[1].set_data(heights * a_ahead)
            columns = np.searchsorted(edges, drawn) - 1
            shown = picked if 0 < picked <= len(drawn) else len(drawn)
            marker.set_data([middles[columns[shown - 1]]], [heights[columns[shown - 1]] + 0.06])
            copies = [_copies(*draw, shown) for draw in draws[rival, paired]]
            _draw_resample(drawing, shown, np.array(copies), right[rival])
            filled, from_last = np.unique(columns[::-1], return_index=True)
            tops = [{"picked": len(drawn) - back} for back in from_last.tolist()]
            points = [(middle, 0.55) for middle in middles[filled]]
            hint = "Click the pile to see who was drawn"
            pick = handles.Spots("pile", hint, axes, points, tops, size=size)
            seen.set_data([result.difference], [1.22])
            low, high = percentile_interval(drawn, 0.95)
            span.set_data([low, high], [1.22, 1.22])
            span.set_visible(enough := len(drawn) >= _ENOUGH)
            figures = {
                "resample" + "s" * (len(drawn) != 1): f"{len(drawn):,}",
                "A ahead": f"{np.mean(drawn > 0):.1%}",
                "real gap": _signed(result.difference),
                "95% interval": f"{_signed(low)} to {_signed(high)}" if enough else "too few",
                "two-sided p": f"{bootstrap_p(drawn, 'two-sided'):.2g}" if enough else "too few",
            }
            return Readout(readouts.numbers(figures), handles=[pick])

        return update

    last = len(_DRAWN)
    return Explorer(
        draw,
        controls={
            "step": controls.player("step", last, value=_DRAWN.index(20) + 16, first=1),
            "rival": controls.choice("B is", list(rivals)),
            "paired": controls.checkbox("paired", True),
            "picked": controls.held("picked resample (0 for the newest)", 0),
        },
        presets={
            "First resample": controls.only(step=1, picked=0),
            "Next step": lambda now: {"step": min(now["step"] + 1, last), "picked": 0},
            "All 10,000": controls.only(step=last, picked=0),
        },
        alt="A histogram of the gap between two systems over bootstrap resamples, with its "
        "95% interval, and the items that one resample drew",
    )


def _draws(*test_sets: Mapping[str, ArrayLike]) -> list[tuple[Ints, Ints]]:
    """Each item's kind, and the copies of each kind in each of the library's resamples."""
    rng = np.random.default_rng(0)
    samples = [of_predictions("accuracy", None, None, **named) for named in test_sets]
    return [(s.kind_of, np.concatenate(list(s.draw(_DRAWN[-1], rng)))) for s in samples]


def _copies(kind_of: Ints, of_kinds: Ints, number: int) -> Ints:
    """How often each item is in a resample.

    The library draws only how many come from each kind, such as "only A is right". Given those
    counts, every item of a kind is as likely as any other.
    """
    counts = of_kinds[number - 1]
    rng = np.random.default_rng([number, *counts])
    rows = [rng.choice(np.flatnonzero(kind_of == kind), n) for kind, n in enumerate(counts)]
    return np.bincount(np.concatenate(rows), minlength=len(kind_of))


def _draw_resample(drawing: Drawing, number: int, copies: Ints, right: Any) -> None:
    """A square for each copy of the first items: A's above their numbers, and B's below."""
    n, scores, x = copies.shape[1], (copies * right).sum(axis=1), _FOLD + 195
    drawing.clear()
    drawing.title(
        f"Resample {number:,}: gap {_signed((scores[0] - scores[1]) / n, '.4f')}", left=_FOLD + 18
    )
    columns, step = (
        Box(x, 168, 345, 0).split(_SHOWN),
        min(20, 80 / max(copies[:, :_SHOWN].max(), 1)),
    )
    for item, column in enumerate(columns):
        drawing.text(column.centre, str(item + 1), size=9.5)
    for system, (name, colour, way) in enumerate(
        [("A", palette.MODEL, -1), ("B", palette.RIVAL, 1)]
    ):
        for column, times, mark in zip(columns, copies[system], right[system], strict=False):
            centres = [(column.x, column.y + way * (12 + (c + 0.5) * step)) for c in range(times)]
            if centres:
                look = Style(2, shade(0.6, colour) if mark else "white", FLOW, 0.8)
                drawing.shape(outlines.rectangles(centres, (18, step - 2)), look)
        score = f"{name} gets {scores[system]:,} of {n:,} right"
        drawing.text((x, 168 + way * 106), score, bold=True)
    drawing.text((x, 304), f"Copies of the first {_SHOWN} items, filled if right", size=10.5)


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
