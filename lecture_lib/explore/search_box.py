"""A search box over real documents, with tf-idf and BM25 side by side."""

from functools import cache, lru_cache

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, metrics, text
from lecture_lib._checks import shortened
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.text.search import search_words

_SYSTEMS = {"BM25": palette.MODEL, "tf-idf": palette.RIVAL}
_DEPTH, _PLOTTED, _LISTED = 1000, 40, 5
_LENGTHS = {"¼ length": (0.25, 1.0), "average": (1.0, 2.4), "4 × length": (4.0, 4.2)}
_PRESETS: dict[str, dict[str, object]] = {
    "One rare word": {"topic": "pet-chem", "query": "petrochemicals"},
    "More words": {"topic": "pet-chem", "query": "petrochemicals petrochemical ethylene plant"},
}
_EXAMPLES = ("gold mine", "bullion ounces", "precious metals", "the price of gold")


def search_box(task: datasets.SearchTask) -> Explorer:
    """Type a query, and see what BM25 and tf-idf find and how much of it is on the chosen topic."""
    if not isinstance(task, datasets.SearchTask):
        raise TypeError("search_box takes a SearchTask, such as datasets.reuters_search().")
    tfidf, bm25 = text.TfidfSearch().fit(task.texts), text.BM25().fit(task.texts)
    topics = [topic for topic, grades in task.qrels.items() if any(grades.values())]
    start = "gold" if "gold" in topics else topics[0]
    examples = _EXAMPLES if start == "gold" else list(task.queries.values())[:4]

    @cache
    def headline(position: int) -> Markup:
        words = task.texts[position].split()
        opening = datasets.screened([" ".join(words[:14])])[0] or "(not shown)"
        return Markup("<small>({} words)</small> {}").format(len(words), opening)

    @lru_cache(maxsize=1024)
    def is_known(word: str) -> bool:
        return bool(bm25.scores(word).any())

    @lru_cache(maxsize=64)
    def searched(query: str, topic: str, k1: float, b: float) -> dict[str, tuple[list[int], float]]:
        """Each system's results, and their AP."""
        outcomes = {}
        for name, index in {"BM25": bm25.with_settings(k1=k1, b=b), "tf-idf": tfidf}.items():
            found = index.search(query, k=_DEPTH)
            # With every result judged, score_run does not suspect mismatched names.
            judged = {**dict.fromkeys(found, 0), **task.qrels[topic]}
            ap = metrics.score_run({name: judged}, {name: found})["AP"].iloc[0] if found else 0.0
            outcomes[name] = list(found), ap
        return outcomes

    def results(name: str, found: list[int], ap: float, topic: str, first: int) -> Markup:
        heading = readouts.tinted(readouts.bold(name) + f": AP {ap:.2f}", _SYSTEMS[name])
        right, wrong = readouts.tinted("✓", palette.POSITIVE), readouts.tinted("✗", palette.NEUTRAL)
        rows = (
            (right if task.qrels[topic].get(d, 0) > 0 else wrong) + f" {rank}. " + headline(d)
            for rank, d in enumerate(found[first - 1 : first - 1 + _LISTED], start=first)
        )
        end = f"The list ends at rank {len(found)}."
        return readouts.paragraph(heading) + readouts.listing(rows, empty=end)

    def draw(figure: Picture) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1.3, 1])
        left.set(title="Precision down the list", xlabel="k", ylabel="P@k")
        left.set(xlim=(0.5, _PLOTTED + 0.5), ylim=(-0.04, 1.06))
        for (name, colour), width in zip(_SYSTEMS.items(), (4, 2), strict=True):
            left.plot([], [], color=colour, linewidth=width, label=name, animated=True)
        right.set(title="BM25 tires of repeats", xlabel="uses of the word", ylabel="weight")
        right.set(xlim=(0, 10), ylim=(0, 5))
        for name, (_, thickness) in _LENGTHS.items():
            right.plot([], [], color=palette.MODEL, linewidth=thickness, label=name, animated=True)
        for axes in (left, right):
            axes.legend(loc="center left", bbox_to_anchor=(1.06, 0.5), handlelength=1, borderpad=0)
        ranks, counts = np.arange(1, _PLOTTED + 1), np.arange(11)
        curves, weights = list(left.lines), list(right.lines)
        window = left.axvspan(0, 1, color=palette.MARK, alpha=0.3, lw=0, zorder=0, animated=True)
        reader, tip = (
            axes.plot(0, 0, "o", color=palette.HANDLE, ms=9, clip_on=False, animated=True)[0]
            for axes in (left, right)
        )
        firsts, k1s = range(1, _PLOTTED - _LISTED + 2), (np.arange(41) / 10).tolist()
        tips = [(10, float(text.bm25_weight(10, 1.0, k1=k1))) for k1 in k1s]
        hint, middles = "Drag either dot", [(first + _LISTED // 2, -0.04) for first in firsts]
        grips = [
            handles.Spots("window", hint, left, middles, [{"first": n} for n in firsts], on="drag"),
            handles.Spots("k1", hint, right, tips, [{"k1": k1} for k1 in k1s], on="drag"),
        ]

        def update(query: str, topic: str, k1: float, b: float, first: int) -> Readout:
            outcomes, grades = searched(query, topic, k1, b), task.qrels[topic]
            for line, (found, _) in zip(curves, outcomes.values(), strict=True):
                hits = [grades.get(d, 0) > 0 for d in found[:_PLOTTED]] + [False] * _PLOTTED
                line.set_data(ranks, np.cumsum(hits[:_PLOTTED]) / ranks)
            for line, (length, _) in zip(weights, _LENGTHS.values(), strict=True):
                line.set_data(counts, text.bm25_weight(counts, length, k1=k1, b=b))
            window.set_bounds(first - 0.5, 0, _LISTED, 1)
            reader.set_data([first + _LISTED // 2], [-0.04])
            tip.set_data([10], text.bm25_weight(np.array([10]), 1.0, k1=k1))
            own = task.queries.get(topic, query)
            offers = {"Use this topic's own query": {"query": own}} if own != query else {}
            summary = readouts.paragraph("No document has any word of this query.")
            if found := outcomes["BM25"][0]:
                relevant = sum(grade > 0 for grade in grades.values())
                reached = sum(grades.get(d, 0) > 0 for d in found)
                unknown = ", ".join(
                    w for w in dict.fromkeys(search_words(query)) if not is_known(w)
                )
                lists = (results(name, *outcomes[name], topic, first) for name in _SYSTEMS)
                summary = readouts.columns(*lists) + readouts.paragraph(
                    f"BM25 retrieves {len(found):,}, with {reached:,} of the {relevant:,} "
                    f"documents on the topic {topic}.",
                    f"In no document, and so ignored: {shortened(unknown, 80)}." if unknown else "",
                )
            return Readout(summary, offers, grips, unused=() if k1 else ["b"])

        return update

    return Explorer(
        draw,
        controls={
            "query": controls.textbox("query", task.queries[start], wide=False, examples=examples),
            "topic": controls.choice("relevant topic", topics, start),
            "k1": controls.slider("k1: repeats", 1.2, 0.0, 4.0, step=0.1),
            "b": controls.slider("b: length", 0.75, 0.0, 1.0, step=0.05),
            "first": controls.held("list from rank", 1),
        },
        presets={
            **{name: set_ for name, set_ in _PRESETS.items() if set_["topic"] in topics},
            "Ignore length": controls.only(k1=1.2, b=0.0),
            "Ignore repeats": controls.only(k1=0.0, b=0.75),
        },
        alt="Precision at each depth for BM25 and tf-idf, and how BM25 weighs repeats of a word in "
        "short, average and long documents",
        height=2.6,
        lines=8,
    )


def example() -> Explorer:
    return search_box(datasets.reuters_search())
