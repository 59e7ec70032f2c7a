"""A metric's scores against people's ratings, with the texts behind any point."""

from collections.abc import Iterable, Mapping
from functools import partial

import numpy as np
import pandas as pd
from markupsafe import Markup
from numpy.typing import ArrayLike

from lecture_lib import datasets, metrics
from lecture_lib._checks import as_numbers, as_texts, check_same_length
from lecture_lib.explore.engine import Explorer, Readout, Update, Values, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.metrics.correlations import METHODS
from lecture_lib.plots import Picture, palette

_LONGEST_SHOWN = 330
_CELLS = 70, 20  # across and up: of points that share a cell, a click finds the first


def metric_against_people(
    ratings: ArrayLike,
    scores: Mapping[str, ArrayLike] | pd.DataFrame,
    *,
    hypotheses: Iterable[str],
    references: Iterable[str],
) -> Explorer:
    """Click a point in the scatter of a metric against people, and read its pair of texts.

    ``scores`` has a column for each metric. A pair with an empty text is plotted but never read.
    """
    people = as_numbers(ratings, "ratings", ndim=1)
    table = pd.DataFrame(scores)
    scored = {str(name): as_numbers(table[name], str(name)) for name in table}
    first, second = as_texts(hypotheses, "hypotheses"), as_texts(references, "references")
    check_same_length(ratings=people, scores=table, hypotheses=first, references=second)
    readable = np.flatnonzero([a.strip() and b.strip() for a, b in zip(first, second, strict=True)])
    if not len(readable):
        raise ValueError("Every pair has an empty text, so there is nothing to read.")
    summaries = {
        name: ", ".join(f"{kind.title()} {f(people, values):.2f}" for kind, f in METHODS.items())
        for name, values in scored.items()
    }
    # Both axes run from the lowest value to the highest, so that every metric fills the frame.
    x = (people - people.min()) / np.ptp(people)
    heights = {name: (values - values.min()) / np.ptp(values) for name, values in scored.items()}
    ticks = np.linspace(0, 1, 5)

    def draw(figure: Picture) -> Update:
        axes = figure.subplots()
        axes.set(xlim=(-0.02, 1.02), ylim=(-0.06, 1.06), xlabel="people's rating")
        axes.set_xticks(ticks, [f"{people.min() + t * np.ptp(people):.3g}" for t in ticks])
        axes.set_yticks([0, 1], ["", ""])
        axes.set_ylabel("metric's score", labelpad=36)
        axes.set_title(" ")  # keeps room for the title that changes
        title = axes.text(-0.02, 1.11, "", size=13, weight="bold")
        low, high = (axes.text(-0.03, y, "", ha="right", va="center") for y in (0, 1))
        (cloud,) = axes.plot(x, x, ".", color=palette.MODEL, alpha=0.55, mew=0, ms=9)
        (ring,) = axes.plot(0, 0, "o", color=palette.HANDLE, mfc="none", ms=13, mew=2)
        for artist in (title, low, high, cloud, ring):
            artist.set_animated(True)
        clicks = {}
        for name, y in heights.items():
            points = np.c_[x, y][readable]
            points = points[np.unique((points * _CELLS).round(), axis=0, return_index=True)[1]]
            sets = [{"across": across, "up": up} for across, up in points.tolist()]
            clicks[name] = Spots("pair", "Click a point to read it", axes, points, sets)

        def update(metric: str, across: float, up: float) -> Readout:
            y, values = heights[metric], scored[metric]
            # The frame is about four times as wide as it is tall.
            pair = readable[np.hypot(4 * (x - across), y - up)[readable].argmin()]
            cloud.set_ydata(y)
            ring.set_data([x[pair]], [y[pair]])
            title.set_text(f"{metric}: {summaries[metric]}")
            low.set_text(f"{values.min():.2f}")
            high.set_text(f"{values.max():.2f}")
            said = f"The ringed pair: people {people[pair]:.2f}, {metric} {values[pair]:.2f}"
            texts = _opening(first[pair]), _opening(second[pair])
            return Readout(
                readouts.heading(said) + readouts.columns(*texts), handles=[clicks[metric]]
            )

        return update

    def furthest(rightwards: int, upwards: int, now: Values) -> Values:
        y = heights[now["metric"]]
        pair = readable[(rightwards * x + upwards * y)[readable].argmax()]
        return {"across": float(x[pair]), "up": float(y[pair])}

    return Explorer(
        draw,
        controls={
            "metric": controls.choice("metric", list(scored)),
            "across": controls.held("across", 1.0),
            "up": controls.held("up", 0.5),
        },
        presets={
            "Both say alike": partial(furthest, 1, 1),
            "Only people say alike": partial(furthest, 1, -1),
            "Only the metric says alike": partial(furthest, -2, 1),
        },
        alt="A scatter of a metric's scores against people's ratings, with one pair ringed",
        height=3.0,
        lines=6,
    )


def _opening(text: str) -> Markup:
    cut = text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN].rsplit(" ", 1)[0] + " …"
    return Markup('<div style="padding:0 1.2em 0.4em 0">{}</div>').format(cut)


def example() -> Explorer:
    news, encoder = datasets.lee(), datasets.encoder()
    pairs, shown = news.pairs[news.pairs["second"] < 20], np.array(datasets.screened(news.texts))
    texts = [(news.texts[i], news.texts[j]) for i, j in pairs[["first", "second"]].to_numpy()]
    scores = {
        "BLEU": [metrics.sentence_bleu(a, references=b).score for a, b in texts],
        "BERTScore": [metrics.bertscore(a, reference=b, encoder=encoder).f1 for a, b in texts],
    }
    return metric_against_people(
        pairs["rating"], scores, hypotheses=shown[pairs["first"]], references=shown[pairs["second"]]
    )
