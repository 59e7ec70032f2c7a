"""The company that a word keeps, ranked by count and by PPMI."""

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, embeddings
from lecture_lib._checks import Floats, brief
from lecture_lib.explore.engine import Explorer, Readout, controls, readouts
from lecture_lib.explore.engine.handles import Words

_LISTED = 8


def word_company(counted: embeddings.Cooccurrence) -> Explorer:
    """Type a word, and see its top contexts by count and by PPMI.

    Contexts that ``datasets.screened`` hides are not listed.
    """
    if not isinstance(counted, embeddings.Cooccurrence):
        raise TypeError(f"Pass the result of embeddings.cooccurrence, not {brief(counted)}.")
    rows = {word: row for row, word in enumerate(counted.words)}
    scored = embeddings.ppmi(counted.counts)
    listable = np.array([bool(word) for word in datasets.screened(counted.words)])

    def update(word: str, least: int) -> Readout:
        row = rows.get(word.strip(), rows.get(word.strip().lower()))
        if row is None:
            missing = f"{brief(word.strip())} was not counted: it is absent, or too rare."
            return Readout(missing if word.strip() else "Type a word.", unused=["least"])
        counts, scores = (table[row : row + 1].toarray()[0] for table in (counted.counts, scored))
        allowed = np.flatnonzero(listable & (counts >= least))
        if len(allowed) == 0:
            return Readout(f"No context reaches a count of {least}.")
        words = Words("context", "Click a context for its own company")

        def top(heading: str, by: Floats) -> Markup:
            best = allowed[np.argsort(-by[allowed].round(9), kind="stable")[:_LISTED]]
            names = {i: words.mark(counted.words[i], word=counted.words[i]) for i in best}
            lines = [(names[i], f"{counts[i]:,.0f}", f"{scores[i]:.1f}") for i in best]
            return readouts.table([heading, "count", "PPMI"], lines)

        shown = readouts.columns(top("Highest count", counts), top("Highest PPMI", scores))
        if counted.words[row] != word.strip():
            shown += readouts.paragraph(f"Looked up as {counted.words[row]}.")
        return Readout(shown, handles=[words])

    return Explorer.without_picture(
        update,
        controls={
            "word": controls.textbox(
                "word", "coffee", wide=False, examples=["tea", "church", "music", "president"]
            ),
            "least": controls.slider("lowest count listed", 3, 1, 10),
        },
        presets={
            "Another word": controls.only(word="car"),
            "Trust a single meeting": controls.only(least=1),
        },
        alt="A word's top contexts by count, beside its top contexts by PPMI",
        lines=11,
    )


def example() -> Explorer:
    return word_company(embeddings.cooccurrence(datasets.brown()))
