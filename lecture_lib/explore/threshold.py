"""The threshold explorer: one line through the scores, and everything that depends on it."""

import math
from collections.abc import Iterable, Mapping

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecture_lib import classify, datasets, metrics, text
from lecture_lib._checks import Bools, Floats, as_texts, brief, check_same_length
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.metrics.classification import scores_from_counts
from lecture_lib.metrics.curves import two_classes
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.pr_and_roc import draw_curve_frames

# Each cell of the confusion matrix as (truly positive, predicted positive).
_CELLS = {
    "false positives": (False, True),
    "false negatives": (True, False),
    "true positives": (True, True),
    "true negatives": (False, False),
}
_LISTED = 4
_CLASSES = {"positive": palette.POSITIVE, "negative": palette.NEGATIVE}


def threshold(
    y_true: ArrayLike,
    scores: ArrayLike,
    *,
    texts: Iterable[str] | None = None,
    positive: object = None,
    classes: Mapping[str, str] | None = None,
) -> Explorer:
    """Drag a threshold through the scores, and watch the confusion matrix, PR and ROC follow.

    With ``texts``, it lists those of the chosen cell that lie nearest the threshold. Empty texts
    are counted but never listed. ``classes`` gives the two histograms' names and colours, as
    ``name: colour``, with the positive class first.
    """
    classes = _CLASSES if classes is None else classes
    if not isinstance(classes, Mapping) or len(classes) != 2:
        raise ValueError(f"classes needs two entries of name: colour, but got {brief(classes)}.")
    is_positive, scores = two_classes(y_true, scores, positive)
    shown = [] if texts is None else as_texts(texts, "texts")
    if shown:
        check_same_length(scores=scores, texts=shown)
    low, high, step = _slider_range(scores)
    ranked = [np.sort(scores[is_positive]), np.sort(scores[~is_positive])]
    grid = np.linspace(low, high, round((high - low) / step) + 1).round(10)
    tp, fp, fn, tn = _counts(ranked, grid)
    along = scores_from_counts(tp, fp, fn)
    on_curves = np.c_[along["recall"], along["precision"]], np.c_[fp / (fp + tn), along["recall"]]
    flags_some = tp + fp > 0
    listable = np.array([bool(line.strip()) for line in shown])

    def draw(figure: Picture) -> Update:
        spread, pr, roc = figure.subplots(1, 3, width_ratios=[1.6, 1, 1])
        _draw_scores(spread, ranked, low, high, classes)
        draw_curve_frames(pr, roc)
        precision, recall, _ = metrics.pr_curve(is_positive, scores)
        fpr, tpr, _ = metrics.roc_curve(is_positive, scores)
        pr.plot(recall, precision, color=palette.MODEL, drawstyle="steps-pre")
        pr.axhline(is_positive.mean(), **palette.DASHED)
        roc.plot(fpr, tpr, color=palette.MODEL)
        line = spread.axvline(low, color=palette.HANDLE, animated=True)
        region = spread.axvspan(low, high, color=palette.MARK, alpha=0.25, lw=0, animated=True)
        tag = {"facecolor": palette.MARK, "linewidth": 0, "pad": 2}
        name = spread.text(0, 0, "", bbox=tag, transform=spread.transAxes, animated=True)
        dot = {"color": palette.HANDLE, "markersize": 10, "clip_on": False, "animated": True}
        (on_pr,), (on_roc,) = pr.plot(0, 0, "o", **dot), roc.plot(0, 0, "o", **dot)
        (knob,) = spread.plot(low, 0, "o", zorder=3, **dot)
        hint, stops = "Drag in any panel", [{"threshold": t} for t in grid[flags_some].tolist()]
        grips = [
            handles.Slide("line", hint, spread, x="threshold"),
            handles.Spots("pr", hint, pr, on_curves[0][flags_some], stops, on="drag"),
            handles.Spots(
                "roc", hint, roc, on_curves[1], [{"threshold": t} for t in grid.tolist()], on="drag"
            ),
        ]

        def update(threshold: float, cell: str) -> Readout:
            tp, fp, fn, tn = _counts(ranked, np.array(threshold))
            found = {name: float(score) for name, score in scores_from_counts(tp, fp, fn).items()}
            truly, flagged = _CELLS[cell]
            line.set_xdata([threshold, threshold])
            knob.set_xdata([threshold])
            edge = high if flagged else low
            region.set_bounds(threshold, 0.5 * truly, edge - threshold, 0.5)
            name.set(text=cell, x=0.98 if flagged else 0.02, y=0.97 if truly else 0.03)
            name.set(ha="right" if flagged else "left", va="top" if truly else "bottom")
            on_pr.set_data([found["recall"]], [found["precision"]])
            on_pr.set_visible(tp + fp > 0)
            on_roc.set_data([fp / (fp + tn)], [found["recall"]])
            four = {
                "accuracy": float((tp + tn) / len(scores)),
                "precision": found["precision"] if tp + fp else "0 ÷ 0",
                "recall": found["recall"],
                "F1": found["f1"],
            }
            cells = handles.Words("cell", "Click a cell of the table")
            matrix = _matrix((fp, fn, tp, tn), cell, cells)
            summary = readouts.columns(matrix, readouts.numbers(four))
            if shown:
                inside = (is_positive == truly) & ((scores >= threshold) == flagged)
                summary += _nearest(shown, scores, inside, listable, threshold, cell)
            return Readout(summary, handles=[*grips, cells])

        return update

    start = 0.5 if (low, high) == (0, 1) else 0.0 if low < 0 < high else grid[len(grid) // 2]
    return Explorer(
        draw,
        controls={
            "threshold": controls.slider("threshold", float(start), low, high, step=step),
            "cell": controls.choice("highlight", list(_CELLS)),
        },
        presets={
            "Flag everything": controls.only(threshold=low),
            "Find 90%": controls.only(threshold=float(grid[along["recall"] >= 0.9][-1])),
            "Best F1": controls.only(threshold=float(grid[along["f1"].argmax()])),
            "Flag nothing": controls.only(threshold=high),
        },
        alt="Histograms of the two classes' scores cut by a threshold, and its point on the "
        "precision-recall and ROC curves",
        height=2.9,
        lines=9 if shown else 4,
    )


def _draw_scores(
    axes: Axes, ranked: list[Floats], low: float, high: float, classes: Mapping[str, str]
) -> None:
    """The positives' histogram above the line and the negatives' below.

    Heights are square roots, so that a rare class can be seen beside a common one.
    """
    edges = np.linspace(low, high, 26)
    up, down = (np.sqrt(np.histogram(part, edges)[0]) for part in ranked)
    tallest = max(up.max(), down.max())
    counts = [int(float(f"{(share * tallest) ** 2:.1g}")) for share in (0.3, 0.85)]
    ticks = sorted({0, *counts, *(-count for count in counts)})
    axes.set_yticks(np.sign(ticks) * np.sqrt(np.abs(ticks)), [f"{abs(t):,}" for t in ticks])
    axes.set(title="Scores", xlabel="score", ylabel="items (square-root scale)")
    axes.set(xlim=(low, high), ylim=(-1.1 * tallest, 1.1 * tallest))
    place = {"rotation": -90, "va": "center", "transform": axes.transAxes}
    for (name, colour), bars, y in zip(classes.items(), (up, -down), (0.75, 0.25), strict=True):
        axes.stairs(bars, edges, fill=True, color=colour)
        axes.text(1.02, y, name, place, color=colour)


def _slider_range(scores: Floats) -> tuple[float, float, float]:
    """Round ends and a round step, about a hundredth of the range."""
    low, high = float(scores.min()), float(scores.max())
    if low >= 0 and high <= 1:
        return 0.0, 1.0, 0.01
    digits = 2 - round(math.log10((high - low) or abs(high)))
    step = 10.0**-digits
    first, last = math.floor(low / step) - 1, math.floor(high / step) + 1
    return round(first * step, digits), round(last * step, digits), step


def _counts(ranked: list[Floats], thresholds: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """TP, FP, FN and TN, by binary search in each class's sorted scores."""
    fn, tn = (np.searchsorted(scores, thresholds).astype(float) for scores in ranked)
    return len(ranked[0]) - fn, len(ranked[1]) - tn, fn, tn


def _matrix(counts: Iterable[Floats], chosen: str, cells: handles.Words) -> Markup:
    fp, fn, tp, tn = (
        cells.mark(
            readouts.tinted(f"{short} {count:,.0f}", palette.MARK, name == chosen), cell=name
        )
        for name, short, count in zip(_CELLS, ("FP", "FN", "TP", "TN"), counts, strict=True)
    )
    return readouts.table(
        ["predicted →", "positive", "negative"],
        [["truly positive", tp, fn], ["truly negative", fp, tn]],
    )


def _nearest(
    texts: list[str], scores: Floats, inside: Bools, listable: Bools, cut: float, cell: str
) -> Markup:
    rows = np.flatnonzero(inside & listable)
    rows = rows[np.argsort(np.abs(scores[rows] - cut), kind="stable")[:_LISTED]]
    lines = (Markup("<b>{:.2f}</b> {}").format(scores[row], texts[row][:300]) for row in rows)
    heading = readouts.heading(f"The {cell} nearest the threshold")
    why = (
        "Their texts are blank or hidden." if inside.any() else "At this threshold there are none."
    )
    return heading + readouts.listing(lines, empty=why)


def example() -> Explorer:
    data, bag = datasets.sentiment(), text.BagOfWords(min_count=2, weighting="tfidf")
    reader, held_out = classify.TextClassifier(bag, classify.LogisticRegression()), data.validation
    scores = reader.fit(data.train.text, data.train.rating <= -2).predict_proba(held_out.text)
    return threshold(held_out.rating <= -2, scores[:, 1], texts=datasets.screened(held_out.text))
