"""A search box over real documents, with tf-idf and BM25 side by side."""

from collections.abc import Mapping
from functools import cache

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, metrics, text
from lecture_lib.explore.engine import Explorer, Update, controls, readouts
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

    def results(name: str, found: Mapping[int, float], grades: Mapping[int, int]) -> Markup:
        # With every result judged, score_run does not suspect mismatched names if none is relevant.
        judged = {**dict.fromkeys(found, 0), **grades}
        ap = metrics.score_run({name: judged}, {name: found})["AP"].iloc[0]
        heading = readouts.tinted(readouts.bold(name) + f": AP {ap:.2f}", _SYSTEMS[name])
        right, wrong = readouts.tinted("✓", palette.POSITIVE), readouts.tinted("✗", palette.NEUTRAL)
        rows = ((right if judged[d] else wrong) + " " + headline(d) for d in list(found)[:_LISTED])
        return readouts.paragraph(heading) + readouts.listing(rows)

    def draw(figure: Picture) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1.3, 1])
        left.set(title="Precision down the list", xlabel="k", ylabel="P@k")
        left.set(xlim=(1, _PLOTTED), ylim=(-0.04, 1.06))
        for (name, colour), width in zip(_SYSTEMS.items(), (4, 2), strict=True):
            left.plot([], [], color=colour, linewidth=width, label=name, animated=True)
        right.set(title="BM25 tires of repeats", xlabel="uses of the word", ylabel="weight")
        right.set(xlim=(0, 10), ylim=(0, 5))
        for name, (_, thickness) in _LENGTHS.items():
            right.plot([], [], color=palette.MODEL, linewidth=thickness, label=name, animated=True)
        for axes in (left, right):
            axes.legend(loc="center left", bbox_to_anchor=(1.06, 0.5), handlelength=1, borderpad=0)
        ranks, counts = np.arange(1, _PLOTTED + 1), np.arange(11)

        def update(query: str, topic: str, k1: float, b: float) -> Markup:
            indexes = {"BM25": bm25.with_settings(k1=k1, b=b), "tf-idf": tfidf}
            found = {name: index.search(query, k=_DEPTH) for name, index in indexes.items()}
            grades = task.qrels[topic]
            for line, name in zip(left.lines, _SYSTEMS, strict=True):
                hits = [grades.get(d, 0) > 0 for d in found[name]] + [False] * _PLOTTED
                line.set_data(ranks, np.cumsum(hits[:_PLOTTED]) / ranks)
            for line, (length, _) in zip(right.lines, _LENGTHS.values(), strict=True):
                line.set_data(counts, text.bm25_weight(counts, length, k1=k1, b=b))
            if not found["tf-idf"]:
                return readouts.paragraph("No document has any word of this query.")
            relevant = sum(grade > 0 for grade in grades.values())
            reached = sum(grades.get(d, 0) > 0 for d in found["BM25"])
            lists = (results(name, found[name], grades) for name in _SYSTEMS)
            return readouts.columns(*lists) + readouts.paragraph(
                f"BM25 retrieves {len(found['BM25']):,}, with {reached:,} of the {relevant:,} "
                f"documents on the topic {topic}."
            )

        return update

    return Explorer(
        draw,
        controls={
            "query": controls.textbox("query", task.queries[start], wide=False),
            "topic": controls.choice("relevant topic", topics, start),
            "k1": controls.slider("k1: repeats", 1.2, 0.0, 4.0, step=0.1),
            "b": controls.slider("b: length", 0.75, 0.0, 1.0, step=0.05),
        },
        presets={
            name: set_ for name, set_ in _PRESETS.items() if set_.get("topic", start) in topics
        },
        alt="Precision at each depth for BM25 and tf-idf, and how BM25 weighs repeats of a word in "
        "short, average and long documents",
        height=2.6,
        lines=8,
    )


def example() -> Explorer:
    return search_box(datasets.reuters_search())
