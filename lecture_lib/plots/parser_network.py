"""One decision of a neural parser, from the words in view to the three moves' probabilities."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib._checks import check_count
from lecture_lib.plots._panels import drawing_on
from lecture_lib.plots.drawings import FLOW, Box
from lecture_lib.structure.arc_standard import MOVES
from lecture_lib.structure.greedy_parser import EMPTY, SLOTS, slots
from lecture_lib.structure.neural_parser import NeuralParser

_CELLS, _UNITS = 5, 40  # of each embedding, and of the hidden layer


def parser_network(
    parser: NeuralParser,
    words: Sequence[str],
    tags: Sequence[str],
    *,
    step: int,
    title: str,
    ax: Axes | None = None,
) -> Figure:
    """The network's own numbers as it chooses move number ``step``, counting from 1."""
    if not isinstance(parser, NeuralParser):
        raise TypeError(f"Only a NeuralParser has this network, not a {type(parser).__name__}.")
    decisions = parser.explain(words, tags)
    check_count(step, "step", most=len(decisions))
    state, P, move = decisions[step - 1]
    E, T, W, b, U = (getattr(parser.network_, symbol).value for symbol in "ETWbU")
    seen = parser.seen(state, words, tags)
    x = np.stack([E[seen[:, 0]], T[seen[:, 1]]], axis=1)
    h = np.maximum(x.ravel() @ W + b, 0)
    names, kinds = ["ROOT", *words, "none"], ["root", *tags, "none"]

    with drawing_on(title, ax, height=4.3) as (figure, drawing):
        drawing.title(title)
        row = Box(500, 238, 900, 20)
        columns = row.split(len(SLOTS))
        full = float(np.abs(x[..., :_CELLS]).max())
        for column, slot, word, vectors in zip(columns, SLOTS, slots(state), x, strict=True):
            drawing.cells(column, vectors[:, :_CELLS].ravel(), full=full)
            put = partial(drawing.chip, faint=word == EMPTY, size=10)
            for symbol, half in zip("ET", column.split(2), strict=True):
                table = drawing.matrix((half.x, 285), symbol)
                drawing.arrow(table.north, half.south, width=1)
            left, right = (half.x for half in column.split(2))
            tag = put((right - 6, 328), kinds[word], room=50)
            chip = put((column.x - 12, 362), names[word], room=86)
            drawing.line((right, tag.top), (right, 299), width=1)
            drawing.line((left + 4, chip.top), (left + 4, 299), width=1)
            drawing.text((column.x - 12, 390), slot, size=10.5, bold="." not in slot)
        for name, part in [("stack", columns[:7]), ("buffer", columns[7:])]:
            span = Box.around(*part)
            band = Box(span.x - 2, 368, span.width - 4, 114)
            drawing.outline(band, colour=FLOW, dashed=True)
            drawing.text((band.x, 413), f"the {name}", colour=FLOW)
        drawing.text((28, row.y), "x", size=13, bold=True)

        first = drawing.matrix((95, 172), "W", W.shape)
        relu = drawing.operation((95, 96), "ReLU")
        hidden = drawing.strip(
            (330, 96), h[:_UNITS], length=340, full=float(h[:_UNITS].max()), label="h"
        )
        second = drawing.matrix((562, 96), "U", U.shape)
        softmax = drawing.operation((664, 96), "softmax")
        drawing.arrow((first.x, row.top - 8), first.south)
        drawing.line((row.left, row.top - 3), (row.left, row.top - 8), (row.right, row.top - 8))
        drawing.line((row.right, row.top - 8), (row.right, row.top - 3))
        drawing.arrow(first.north, relu.south)
        for start, end in [(relu, hidden), (hidden, second), (second, softmax)]:
            drawing.arrow(start.east, end.west)
        drawing.arrow(softmax.east, (732, 96))
        drawing.bars(Box(846, 96, 216, 84), dict(zip(MOVES, P, strict=True)), names=52, lit=move)
        shown = (
            f"Shown: {min(_CELLS, parser.size)} of each embedding's {parser.size} numbers, "
            f"and {len(h[:_UNITS])} of the {len(h)} hidden units."
        )
        drawing.text((950, 200), shown, size=10, colour=FLOW, align="right")
    return figure
