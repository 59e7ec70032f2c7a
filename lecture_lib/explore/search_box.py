"""A search box over real documents, with tf-idf and BM25 side by side."""

from collections.abc import Callable, Mapping
from functools import cache

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes

from lecture_lib import datasets, metrics, text
from lecture_lib.explore.engine import Explorer, Update, readouts
from lecture_lib.explore.engine.controls import choice, slider, textbox
from lecture_lib.plots import Picture, palette

_SYSTEMS = {"BM25": palette.MODEL, "tf-idf": palette.RIVAL}
_DEPTH, _PLOTTED, _LISTED = 1000, 40, 5
_LENGTHS = {"¼ length": (0.25, 1.0), "average": (1.0, 2.4), "4 × length": (4.0, 4.2)}
_PRESETS: dict[str, dict[str, object]] = {
    "One rare word": {"topic": "pet-chem", "query": "petrochemicals"},
    "More words": {"topic": "pet-chem", "query": "petrochemicals petrochemical ethylene plant"},
    "Ignore length": {"b": 0.0},
    "Ignore repeats": {"k1": 0.0},
}


def search_box(task: datasets.SearchTask) -> Explorer:
    """Type a query, and see what BM25 and tf-idf find and how much of it is on the chosen topic."""
    if not isinstance(task, datasets.SearchTask):
        raise TypeError("search_box takes a SearchTask, such as datasets.reuters_search().")
    tfidf, bm25 = text.TfidfSearch().fit(task.texts), text.BM25().fit(task.texts)
    topics = [topic for topic, grades in task.qrels.items() if any(grades.values())]
    start = "gold" if "gold" in topics else topics[0]

    @cache
    def headline(position: int) -> Markup:
        words = task.texts[position].split()
        opening = datasets.screened([" ".join(words[:14])])[0] or "(not shown)"
        return Markup("<small>{} words</small> {}").format(len(words), opening)

    def draw(figure: Picture) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1.3, 1])
        show_precision, show_weights = _precision_panel(left), _weight_panel(right)

        def update(query: str, topic: str, k1: float, b: float) -> Markup:
            indexes = {"BM25": bm25.with_settings(k1=k1, b=b), "tf-idf": tfidf}
            found = {name: index.search(query, k=_DEPTH) for name, index in indexes.items()}
            grades = task.qrels[topic]
            show_precision({name: [grades.get(d, 0) > 0 for d in found[name]] for name in found})
            show_weights(k1, b)
            if not found["tf-idf"]:
                return readouts.paragraph("No document has any word of this query.")
            relevant = sum(grade > 0 for grade in grades.values())
            reached = sum(grades.get(d, 0) > 0 for d in found["BM25"])
            return readouts.columns(
                *(_results(name, found[name], grades, headline) for name in _SYSTEMS)
            ) + readouts.paragraph(
                f"BM25 retrieves {len(found['BM25']):,}, with {reached:,} of the {relevant:,} "
                f"documents on the topic {topic}."
            )

        return update

    return Explorer(
        draw,
        controls={
            "query": textbox("query", task.queries[start], wide=False),
            "topic": choice("relevant topic", topics, start),
            "k1": slider("k1: repeats", 1.2, 0.0, 4.0, step=0.1),
            "b": slider("b: length", 0.75, 0.0, 1.0, step=0.05),
        },
        presets={
            name: set_ for name, set_ in _PRESETS.items() if set_.get("topic", start) in topics
        },
        alt="Precision at each depth for BM25 and tf-idf, and how BM25 weighs repeats of a word in "
        "short, average and long documents",
        height=2.6,
        lines=8,
    )


def _precision_panel(axes: Axes) -> Callable[[Mapping[str, list[bool]]], None]:
    axes.set(title="Precision down the list", xlabel="k", ylabel="P@k")
    axes.set(xlim=(1, _PLOTTED), ylim=(-0.04, 1.06))
    lines = {
        name: axes.plot([], [], color=colour, linewidth=width, label=name, animated=True)[0]
        for (name, colour), width in zip(_SYSTEMS.items(), (4, 2), strict=True)
    }
    axes.legend(loc="center left", bbox_to_anchor=(1.06, 0.5), handlelength=1, borderpad=0)
    ranks = np.arange(1, _PLOTTED + 1)

    def show(hits: Mapping[str, list[bool]]) -> None:
        for name, line in lines.items():
            line.set_data(ranks, np.cumsum((hits[name] + [False] * _PLOTTED)[:_PLOTTED]) / ranks)

    return show


def _weight_panel(axes: Axes) -> Callable[[float, float], None]:
    axes.set(title="BM25 tires of repeats", xlabel="uses of the word", ylabel="weight")
    axes.set(xlim=(0, 10), ylim=(0, 5))
    counts = np.arange(11)
    lines = [
        (axes.plot([], [], color=palette.MODEL, lw=width, label=name, animated=True)[0], length)
        for name, (length, width) in _LENGTHS.items()
    ]
    axes.legend(loc="center left", bbox_to_anchor=(1.06, 0.5), handlelength=1, borderpad=0)

    def show(k1: float, b: float) -> None:
        for line, length in lines:
            line.set_data(counts, text.bm25_weight(counts, length, k1=k1, b=b))

    return show


def _results(
    name: str,
    found: Mapping[int, float],
    grades: Mapping[int, int],
    headline: Callable[[int], Markup],
) -> Markup:
    # Judging every result keeps score_run from suspecting mismatched names when none is relevant.
    judged = {**dict.fromkeys(found, 0), **grades}
    ap = metrics.score_run({name: judged}, {name: found})["AP"].iloc[0]
    heading = readouts.tinted(Markup("<b>{}</b>: AP {:.2f}").format(name, ap), _SYSTEMS[name])
    rows = (
        (
            readouts.tinted("✓", palette.POSITIVE)
            if judged[d]
            else readouts.tinted("✗", palette.NEUTRAL)
        )
        + " "
        + headline(d)
        for d in list(found)[:_LISTED]
    )
    return readouts.paragraph(heading) + readouts.listing(rows)


def example() -> Explorer:
    return search_box(datasets.reuters_search())
