"""Choose a path through a trellis, and see it beside every other path."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise, product

import numpy as np

from lecture_lib import datasets, structure, text
from lecture_lib._checks import Floats, as_texts, brief
from lecture_lib.explore._trellis_parts import chosen_tags, grid, rounded_scores, tenths
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.controls import Values
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FAINT, FLOW, WEIGHTS, Box, Drawing
from lecture_lib.structure.trellis import scores_of

_WORDS, _BINS = 5, 40
_NAMES = [f"word_{t + 1}" for t in range(_WORDS)]
_SENTENCES = ("The report offers job losses.", "Interest rate fears hit stocks.")


def trellis(
    model: structure.WindowTagger,
    *,
    sentences: Sequence[str] = _SENTENCES,
    tags: Sequence[str] = ("B-NP", "I-NP", "B-VP"),
) -> Explorer:
    """Click a tag for each of a sentence's first five words, and try to beat Viterbi's score."""
    tags = chosen_tags(model, tags, most=4)
    tokens = {one: text.treebank_tokens(one) for one in as_texts(sentences, "sentences")}
    if short := [one for one in tokens if len(tokens[one]) < _WORDS]:
        raise ValueError(f"A sentence needs {_WORDS} tokens or more, unlike {brief(short[0])}.")
    every_path = np.array(list(product(range(len(tags)), repeat=_WORDS)))

    @cache
    def scored(sentence: str) -> tuple[Floats, Floats, Floats]:
        E, A = rounded_scores(model, tokens[sentence], tags)
        copies = np.broadcast_to(E[:_WORDS], (len(every_path), _WORDS, len(tags)))
        return E[:_WORDS], A, scores_of(copies, A, every_path).round(1)

    def taking(search: Callable[[Floats, Floats], Sequence[int]]) -> Callable[[Values], Values]:
        def preset(values: Values) -> Values:
            path = search(*scored(values["sentence"])[:2])
            return {name: tags[j] for name, j in zip(_NAMES, path, strict=True)}

        return preset

    def draw(figure: Picture) -> Update:
        figure.folds = [0.6]
        drawing = Drawing(figure, animated=True)

        def update(sentence: str, **chosen: str) -> Readout:
            E, A, scores = scored(sentence)
            path = [tags.index(chosen[name]) for name in _NAMES]
            mine = round(structure.path_score(E, A, path), 1)
            best = round(structure.viterbi(E, A)[1], 1)
            drawing.clear()
            drawing.title("Emissions E in the cells, transitions A on the way")
            cells = grid(drawing, tokens[sentence][:_WORDS], tags, columns=_WORDS, size=(46, 34))
            _draw_path(drawing, cells, E, A, path)
            _draw_transitions(drawing, A, tags, path)
            _draw_scores(drawing, scores, mine, best)

            emitted = E[range(_WORDS), path].sum()
            ahead = int((scores > mine).sum())
            verdict = (
                f"Viterbi's scores {tenths(best)}. Of the {len(scores)} paths, {ahead} "
                f"{'beats' if ahead == 1 else 'beat'} yours."
                if ahead
                else f"That equals Viterbi's, and none of the {len(scores)} paths scores more."
            )
            parts = f"Emissions give {tenths(emitted)} and transitions {tenths(mine - emitted)}."
            handle = Spots(
                "cell",
                "Click a cell to send your path through it",
                drawing.axes,
                [cell.centre for column in cells for cell in column],
                [{name: tag} for name in _NAMES for tag in tags],
                size=(90, 56),
            )
            said = readouts.heading(f"Your path scores {tenths(mine)}.", parts, verdict)
            return Readout(said, handles=[handle])

        return update

    first = next(iter(tokens))
    start = taking(_each_alone)({"sentence": first})
    return Explorer(
        draw,
        controls={
            "sentence": controls.choice("sentence", list(tokens)),
            **{
                name: controls.choice(name.replace("word_", "tag "), tags, start[name])
                for name in _NAMES
            },
        },
        presets={
            "Each word's best": taking(_each_alone),
            "Greedy, left to right": taking(_greedy),
            "Viterbi's path": taking(lambda E, A: structure.viterbi(E, A)[0]),
        },
        alt="A trellis of words and tags with your path through it, beside the scores of all paths",
        height=3.4,
        lines=2,
    )


def _each_alone(E: Floats, _: Floats) -> list[int]:
    return [int(row.argmax()) for row in E]


def _greedy(E: Floats, A: Floats) -> list[int]:
    path = [int(E[0].argmax())]
    for row in E[1:]:
        path.append(int((A[path[-1]] + row).argmax()))
    return path


def _draw_path(
    drawing: Drawing, cells: list[list[Box]], E: Floats, A: Floats, path: list[int]
) -> None:
    for column, row, j in zip(cells, E, path, strict=True):
        for cell, score in zip(column, row, strict=True):
            drawing.cells(cell, score, full=1.7 * np.abs(E).max())
            drawing.text(cell.centre, tenths(score), bold=cell == column[j])
        drawing.outline(column[j], colour=palette.HANDLE)
    for before, after in pairwise(cells):
        for a, b in product(before, after):
            drawing.line(a.east, b.west, colour=FAINT, width=0.6)
    for t, (i, j) in enumerate(pairwise(path)):
        a, b = cells[t][i], cells[t + 1][j]
        drawing.line(a.east, b.west, colour=palette.HANDLE, width=3)
        middle = (a.x + b.x) / 2, (a.y + b.y) / 2
        drawing.chip(middle, tenths(A[i, j]), lit=True, size=9.5)


def _draw_transitions(drawing: Drawing, A: Floats, tags: list[str], path: list[int]) -> None:
    drawing.title("A, from a row's tag to a column's", left=596)
    table = Box(800, 108, 240, 100)
    drawing.cells(table, A, full=1.7 * np.abs(A).max())
    drawing.outline(table, colour=WEIGHTS)
    for i, row in enumerate(table.split(len(tags), vertical=True)):
        drawing.text((row.left - 8, row.y), tags[i], align="right", room=76)
        for j, cell in enumerate(row.split(len(tags))):
            drawing.text(cell.centre, tenths(A[i, j]), bold=(i, j) in pairwise(path))
            if i == 0:
                drawing.text((cell.x, cell.top - 12), tags[j], room=cell.width - 4)


def _draw_scores(drawing: Drawing, scores: Floats, mine: float, best: float) -> None:
    """A histogram of every path's score, which ends at Viterbi's."""
    left, right, floor = 620, 920, 286
    drawing.text((596, 186), f"The scores of all {len(scores)} paths", bold=True, align="left")
    counts, edges = np.histogram(scores, _BINS)

    def x_of(score: float) -> float:
        return float(np.interp(score, edges[[0, -1]], [left, right]))

    for count, low, high in zip(counts, edges, edges[1:], strict=False):
        if count:
            height = 52 * count / counts.max()
            bar = Box(x_of((low + high) / 2), floor - height / 2, (right - left) / _BINS, height)
            drawing.cells(bar, 0.4, colour=palette.NEUTRAL)
    drawing.line((left, floor), (right, floor), width=1)
    drawing.text((left, floor + 16), tenths(scores.min()), colour=FLOW)
    drawing.line((x_of(best), floor + 6), (x_of(best), floor - 56), colour=palette.MODEL, width=3)
    drawing.text((950, floor + 16), f"Viterbi {tenths(best)}", align="right", colour=palette.MODEL)
    drawing.arrow((x_of(mine), floor - 64), (x_of(mine), floor), colour=palette.HANDLE)
    drawing.text((x_of(mine), floor - 75), "yours", bold=True)


def example() -> Explorer:
    return trellis(datasets.pretrained_chunker())
