"""Viterbi and the forward algorithm, one cell at a time."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lecture_lib import datasets, structure, text
from lecture_lib._checks import Floats, shortened
from lecture_lib.explore._trellis_parts import chosen_tags, grid, rounded_scores, tenths
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.controls import Values
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FAINT, FLOW, Box, Drawing
from lecture_lib.probability import softmax

_LONGEST = 7
_BEST, _SUM = "the best way in (Viterbi)", "the sum of all (forward)"
_COLUMNS = (668, 730, 810, 890)  # of the working: the tag before, its number, A, and their sum


def filling_the_trellis(
    model: structure.WindowTagger,
    *,
    tags: Sequence[str] = ("B-NP", "I-NP", "B-VP", "I-VP", "B-PP", "O"),
) -> Explorer:
    """Type a short sentence, and click a cell to see it worked out from the column before."""
    tags = chosen_tags(model, tags, most=6)

    @lru_cache(maxsize=32)
    def filled(sentence: str, keep: str) -> tuple[list[str], Floats, Floats, Floats]:
        tokens = text.treebank_tokens(sentence)
        E, A = rounded_scores(model, tokens[: _LONGEST + model.window], tags)
        table, combine = E[:_LONGEST].copy(), np.maximum if keep == _BEST else np.logaddexp
        for t in range(1, len(table)):
            table[t] += combine.reduce(table[t - 1][:, None] + A)
        return tokens, E[:_LONGEST], A, table

    def at_the_end(values: Values) -> Values:
        table = filled(values["sentence"], values["keep"])[3]
        return {"word": len(table), "tag": tags[table[-1].argmax()]} if len(table) else {}

    def draw(figure: Picture) -> Update:
        figure.folds = [0.6]
        drawing = Drawing(figure, animated=True)

        def update(sentence: str, word: int, tag: str, keep: str) -> Readout:
            tokens, E, A, table = filled(sentence, keep)
            drawing.clear()
            if not tokens:
                return Readout("Type a sentence.", unused=["word", "tag", "keep"])
            t, j, is_best = min(word, len(E)) - 1, tags.index(tag), keep == _BEST
            drawing.title(
                "δ: the best score of any path that ends in a cell"
                if is_best
                else "α: log Σ exp over all paths that end in a cell"
            )
            cells = grid(drawing, tokens[:_LONGEST], tags, columns=max(len(E), 5), size=(44, 26))
            _draw_cells(drawing, cells, table, t)
            drawing.band(Box.around(cells[t][j], margin=6), strength=0.9)
            drawing.outline(cells[t][j], colour=palette.HANDLE)
            drawing.title(f"{tag} at “{shortened(tokens[t], 14)}”", left=596)
            _draw_working(drawing, tags, E, A, table, t, j, is_best)
            if is_best:
                path = " ".join(tags[i] for i in _draw_pointers(drawing, cells, A, table, t, j))
                said = [f"The best path to this cell is {path}."]
                ending = f"The largest δ of the last column, {tenths(table[-1].max())}, wins."
            else:
                _draw_shares(drawing, cells, A, table, t, j)
                said = [f"Paths that end in this cell: {len(tags) ** t:,}."]
                ending = (
                    f"Over the last column, log Z = {tenths(structure.log_partition(E, A))}. "
                    f"The best path has probability {_chance_of_best(E, A):.2f}."
                )
            if t == len(E) - 1:
                said.append(ending)
            else:
                steps, paths = t * len(tags) ** 2, len(tags) ** (t + 1)
                said.append(f"So far: {steps} transitions tried, and {paths:,} paths covered.")
            if len(tokens) > _LONGEST:
                said.append(f"Only the first {_LONGEST} of {len(tokens)} tokens are drawn.")
            handle = Spots(
                "cell",
                "Click a cell",
                drawing.axes,
                [cell.centre for column in cells for cell in column],
                [{"word": n + 1, "tag": one} for n in range(len(cells)) for one in tags],
                size=(70, 42),
            )
            return Readout(readouts.heading(*said), handles=[handle])

        return update

    examples = ["The old man the boats.", "Time flies like an arrow.", "Prices may rise in May."]
    return Explorer(
        draw,
        controls={
            "sentence": controls.textbox(
                "sentence", "The report offers job losses.", examples=examples
            ),
            "word": controls.player("word", _LONGEST, value=3, first=1, interval=900),
            "tag": controls.choice("tag", tags, tags[(len(tags) - 1) // 2]),
            "keep": controls.choice("keep", [_BEST, _SUM]),
        },
        presets={
            "First word": controls.only(word=1),
            "The winner": at_the_end,
            "Sum, not max": controls.only(keep=_SUM),
        },
        alt="A trellis that is filled column by column, beside the arithmetic of one cell",
        height=3.6,
        lines=2,
    )


def _chance_of_best(E: Floats, A: Floats) -> float:
    return float(np.exp(structure.viterbi(E, A)[1] - structure.log_partition(E, A)))


def _draw_cells(drawing: Drawing, cells: list[list[Box]], table: Floats, last: int) -> None:
    for t, (column, row) in enumerate(zip(cells, table, strict=True)):
        for cell, value, share in zip(column, row, softmax(row), strict=True):
            drawing.cells(cell, 0.5 * share if t <= last else np.nan, colour=palette.MODEL)
            if t <= last:
                drawing.text(cell.centre, tenths(value), size=9.5)


def _draw_pointers(
    drawing: Drawing, cells: list[list[Box]], A: Floats, table: Floats, last: int, j: int
) -> list[int]:
    """Each cell's best way in, and in bold the path to cell j, which is returned."""
    path = [j]
    for t in range(last, 0, -1):
        came_from = (table[t - 1][:, None] + A).argmax(axis=0)
        for to, i in enumerate(came_from):
            colour, width = (palette.HANDLE, 3) if to == path[0] else (FAINT, 1)
            drawing.line(cells[t - 1][i].east, cells[t][to].west, colour=colour, width=width)
        path.insert(0, int(came_from[path[0]]))
    return path


def _draw_shares(
    drawing: Drawing, cells: list[list[Box]], A: Floats, table: Floats, t: int, j: int
) -> None:
    """Every way into cell j, as wide as its share of the sum."""
    if t:
        for cell, share in zip(cells[t - 1], softmax(table[t - 1] + A[:, j]), strict=True):
            drawing.line(cell.east, cells[t][j].west, colour=FLOW, width=0.6 + 5 * share)


def _draw_working(
    drawing: Drawing,
    tags: list[str],
    E: Floats,
    A: Floats,
    table: Floats,
    t: int,
    j: int,
    is_best: bool,
) -> None:
    symbol = "δ" if is_best else "α"
    totals = [("emission E", E[t, j]), (symbol, table[t, j])]
    if t:
        ways = table[t - 1] + A[:, j]
        rows = [["from", symbol, "+ A", "="]] + [
            [tag, *map(tenths, (table[t - 1, i], A[i, j], ways[i]))] for i, tag in enumerate(tags)
        ]
        for n, row in enumerate(rows):
            for x, entry in zip(_COLUMNS, row, strict=True):
                drawing.text((x, 56 + 28 * n), entry, align="right", bold=n == 0, room=66)
        if is_best:
            drawing.band(Box(755, 84 + 28 * int(ways.argmax()), 300, 26))
        totals.insert(0, ("max" if is_best else "log Σ exp", table[t, j] - E[t, j]))
        drawing.line((605, 246), (905, 246), width=1)
    else:
        drawing.text((596, 56), "Nothing comes before the first word.", align="left")
    for n, (name, value) in enumerate(reversed(totals)):
        label = ("= " if n == 0 else "+ " if n == 1 and t else "") + name
        for x, entry in zip(_COLUMNS[2:], (label, tenths(value)), strict=True):
            drawing.text((x, (322 if t else 126) - 28 * n), entry, align="right", bold=n == 0)


def example() -> Explorer:
    return filling_the_trellis(datasets.pretrained_chunker())
