"""A one-hot vector picking its row out of a table of embeddings."""

from collections.abc import Iterable

import numpy as np

from lecture_lib import datasets, embeddings
from lecture_lib._checks import as_texts, brief
from lecture_lib.explore._number_cells import signed
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FLOW, WEIGHTS, Box, Drawing

_MOST_WORDS, _NUMBERS, _ROW, _TOP = 8, 28, 28, 62


def embedding_lookup(vectors: embeddings.WordVectors, words: Iterable[str]) -> Explorer:
    """Click one of a few words, for its row of the table and its cosines with the others."""
    if not isinstance(vectors, embeddings.WordVectors):
        raise TypeError(f"vectors must be an embeddings.WordVectors, but got {brief(vectors)}.")
    listed = list(dict.fromkeys(as_texts(words, "words")))
    if not 2 <= len(listed) <= _MOST_WORDS:
        raise ValueError(f"Pass 2 to {_MOST_WORDS} different words, not {len(listed)}.")
    E = np.array([vectors[word] for word in listed])
    part, size = E[:, :_NUMBERS], E.shape[1]
    table = Box(372, _TOP + _ROW * len(E) / 2, 336, _ROW * len(E))
    rows, full = table.split(len(E), vertical=True), float(np.abs(part).max())

    def draw(figure: Picture) -> Update:
        figure.folds = [0.585]
        drawing = Drawing(figure, animated=True)
        sets = [{"word": word} for word in listed]
        centres = [(480, row.y) for row in rows]
        pick = Spots("word", "Click a word", drawing.axes, centres, sets, size=(960, _ROW))

        def update(word: str) -> Readout:
            x = np.eye(len(E))[listed.index(word)]
            chosen, cosines = rows[x.argmax()], E @ (x @ E)
            drawing.clear()
            drawing.title("A one-hot vector picks one row")
            drawing.title("Its cosine with each word", left=580)
            drawing.band(Box(480, chosen.y, 952, _ROW + 2))
            hot = Box(140, table.y, _ROW, table.height)
            drawing.cells(hot, 0.5 * x[:, None])
            drawing.cells(table, part, full=full)
            drawing.outline(table, colour=WEIGHTS)
            drawing.arrow((hot.right, chosen.y), chosen.west)
            for at, heading in (
                (hot.x, "one-hot x"),
                (table.x, f"E, {len(vectors):,} × {size}"),
                (700, "one-hot"),
                (850, "embeddings"),
            ):
                drawing.text((at, _TOP - 14), heading)
            for name, row, on, cosine in zip(listed, rows, x, cosines, strict=True):
                drawing.chip((60, row.y), name, room=108, size=10)
                drawing.text((650, row.y), name, align="right", room=80)
                for at in (hot.x, 700):
                    drawing.text((at, row.y), f"{on:.0f}", bold=bool(on))
                length = 130 * abs(cosine)
                hue = palette.MODEL if cosine > 0 else palette.NEGATIVE
                drawing.cells(Box(770 + length / 2, row.y, length, 13), 1, colour=hue)
                drawing.text((776 + length, row.y), signed(cosine), align="left")
            for at in (60, hot.x, table.x):
                drawing.text((at, table.bottom + 13), "⋮", colour=FLOW)
            e = Box(table.x, table.bottom + 44, table.width, _ROW)
            drawing.cells(e, x @ part, full=full)
            drawing.text((e.left - 10, e.y), "its embedding, xE", align="right")
            drawing.arrow(chosen.east, (e.right + 18, chosen.y), (e.right + 18, e.y), e.east)
            nearest = listed[np.where(x, -np.inf, cosines).argmax()]
            said = (
                f"Of these words, {nearest} is nearest. The picture has {len(E)} of the"
                f" {len(vectors):,} rows and {part.shape[1]} of the {size} columns."
                " A cosine uses every column."
            )
            return Readout(readouts.heading(f"{word}.", said), handles=[pick])

        return update

    following = dict(zip(listed, [*listed[1:], listed[0]], strict=True))
    return Explorer(
        draw,
        controls={"word": controls.choice("word", listed)},
        presets={"Next word": lambda values: {"word": following[values["word"]]}},
        alt="A word's one-hot vector beside a table of embeddings, the row that it picks, and "
        "that word's cosines with the others, as one-hot vectors and as embeddings",
        height=(table.bottom + 66) / 100,
        lines=1.5,
    )


def example() -> Explorer:
    vectors = embeddings.WordVectors.from_table(datasets.word2vec())
    return embedding_lookup(vectors, ["coffee", "tea", "cup", "truck", "car", "Monday", "Tuesday"])
