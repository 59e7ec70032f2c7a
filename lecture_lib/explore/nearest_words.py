"""The words nearest to a typed word or analogy."""

import re
from itertools import cycle

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, embeddings
from lecture_lib._checks import brief
from lecture_lib.embeddings.scoring import Systems, check_systems
from lecture_lib.explore.engine import Explorer, controls, readouts
from lecture_lib.plots import palette

_LISTED = 8
_TERM = re.compile(r"([-−+]?)\s*([^-−+\s][^−+\s]*)")  # a hyphen inside a word is not a minus


def nearest_words(systems: Systems, *, start: str = "coffee") -> Explorer:
    """Type a word, or a sum such as ``king - man + woman``, and see each system's nearest words.

    Words that ``datasets.screened`` hides are not listed.
    """
    check_systems(systems)

    def update(query: str, exclude: bool) -> Markup:
        terms = [(-1 if sign in ("-", "−") else 1, word) for sign, word in _TERM.findall(query)]
        if not terms:
            return readouts.paragraph("Type a word, or a sum such as king - man + woman.")
        charts = (
            readouts.heading(name) + _nearest(systems[name], terms, exclude, colour)
            for name, colour in zip(systems, cycle(palette.SYSTEMS))
        )
        return readouts.columns(*charts)

    return Explorer.without_picture(
        update,
        controls={
            "query": controls.textbox("word or sum", start, wide=False),
            "exclude": controls.checkbox("leave out the words typed", True),
        },
        presets={
            "A day": {"query": "Monday"},
            "Opposites": {"query": "good"},
            "Two senses": {"query": "bank"},
            "A rare word": {"query": "violinist"},
            "Royalty": {"query": "king - man + woman"},
            "Capitals": {"query": "Paris - France + Italy"},
            "Tenses": {"query": "walked - walk + go"},
        },
        alt="The words nearest to a typed word or sum of words, with their cosines",
        lines=10,
    )


def _nearest(
    vectors: embeddings.WordVectors, terms: list[tuple[int, str]], exclude: bool, colour: str
) -> Markup:
    typed = [word for _, word in terms]
    if missing := [word for word in typed if word not in vectors]:
        return readouts.paragraph(f"No vector for {brief(missing[0])}.")
    total = np.sum([sign * vectors[word] for sign, word in terms], axis=0)
    if np.allclose(total, 0):
        return readouts.paragraph("That comes to zero, which has no direction.")
    found = vectors.nearest(total, k=5 * _LISTED, exclude=typed if exclude else [])
    shown = [word for word in datasets.screened(["", *found.index]) if word][:_LISTED]
    return readouts.bars({word: found[word] for word in shown}, colour=colour, digits=2)


def example() -> Explorer:
    return nearest_words({"word2vec": embeddings.WordVectors.from_table(datasets.word2vec())})
