"""The words nearest to a typed word or analogy."""

import re
from itertools import cycle

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, embeddings
from lecture_lib._checks import brief, shortened
from lecture_lib.embeddings.scoring import Systems, check_systems
from lecture_lib.explore.engine import Explorer, Readout, controls, readouts
from lecture_lib.explore.engine.handles import Words
from lecture_lib.plots import palette

_LISTED = 8
_TERM = re.compile(r"([-−+]?)\s*([^-−+\s][^−+\s]*)")
_EXAMPLES = ("guitar", "three", "bigger - big + cold")
_QUERIES = {
    "A day": "Monday",
    "Opposites": "good",
    "Two senses": "bank",
    "A rare word": "violinist",
    "Royalty": "king - man + woman",
    "Capitals": "Paris - France + Italy",
    "Tenses": "walked - walk + go",
}


def nearest_words(systems: Systems, *, start: str = "coffee") -> Explorer:
    """Type a word, or a sum such as ``king - man + woman``, and see each system's nearest words.

    A hyphen is a minus unless some system knows the word that holds it.
    Words that ``datasets.screened`` hides are not listed.
    """
    check_systems(systems)

    def is_known(word: str) -> bool:
        return any(word in vectors for vectors in systems.values())

    def update(query: str, exclude: bool) -> Readout:
        terms = []
        for sign, word in _TERM.findall(query):
            first, *others = [word] if is_known(word) else filter(None, word.split("-"))
            terms += [(-1 if sign in ("-", "−") else 1, first), *((-1, part) for part in others)]
        if not terms:
            return Readout("Type a word, or a sum such as king - man + woman.", unused=["exclude"])
        words = Words("word", "Click a word for its own neighbours")
        charts = (
            readouts.heading(name) + _nearest(systems[name], terms, exclude, colour, words)
            for name, colour in zip(systems, cycle(palette.SYSTEMS))
        )
        shown = readouts.columns(*charts)
        if len(terms) > 1:
            read = " ".join(f"{'+' if sign > 0 else '−'} {word}" for sign, word in terms)
            shown += readouts.paragraph(f"Read as {shortened(read.removeprefix('+ '), 200)}.")
        return Readout(shown, handles=[words])

    return Explorer.without_picture(
        update,
        controls={
            "query": controls.textbox("word or sum", start, wide=False, examples=_EXAMPLES),
            "exclude": controls.checkbox("leave out the words typed", True),
        },
        presets={label: controls.only(query=query) for label, query in _QUERIES.items()},
        alt="The words nearest to a typed word or sum of words, with their cosines",
        lines=10,
    )


def _nearest(
    vectors: embeddings.WordVectors,
    terms: list[tuple[int, str]],
    exclude: bool,
    colour: str,
    words: Words,
) -> Markup:
    typed = list(dict.fromkeys(word for _, word in terms))
    if missing := [brief(word) for word in typed if word not in vectors]:
        return readouts.paragraph(f"No vector for {', '.join(missing)}.")
    total = np.sum([sign * vectors[word] for sign, word in terms], axis=0)
    if np.allclose(total, 0):
        return readouts.paragraph("That comes to zero, which has no direction.")
    found = vectors.nearest(total, k=5 * _LISTED, exclude=typed if exclude else [])
    shown = [word for word in datasets.screened(["", *found.index]) if word][:_LISTED]
    cosines: dict[str, float] = {words.mark(word, query=word): found[word] for word in shown}
    chart = readouts.bars(cosines, colour=colour, digits=2)
    if respelt := [vectors.spelling(word) for word in typed if vectors.spelling(word) != word]:
        chart += readouts.paragraph(f"Looked up as {', '.join(respelt)}.")
    return chart


def example() -> Explorer:
    return nearest_words({"word2vec": embeddings.WordVectors.from_table(datasets.word2vec())})
