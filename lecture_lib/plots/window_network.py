"""A window network at one word, with its own numbers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib._checks import as_list, brief, check_count, shortened
from lecture_lib.plots._panels import drawing_on
from lecture_lib.plots.drawings import FLOW, Box
from lecture_lib.structure import WindowTagger

_ROWS, _ROW, _CELLS, _TAGS = 9, 30, 16, 6


def window_network(
    model: WindowTagger, sentence: Sequence[Any], position: int, *, ax: Axes | None = None
) -> Figure:
    """How the tokens round ``position``, which counts from 0, become that word's emissions."""
    if not isinstance(model, WindowTagger):
        raise TypeError(f"model must be a structure.WindowTagger, but got {brief(model)}.")
    if model.window > _ROWS:
        raise ValueError(f"There is room for a window of {_ROWS} tokens, not {model.window}.")
    tokens = as_list(sentence, "sentence", of="tokens")
    e, h = model.activations(tokens)
    check_count(position, "position", least=0, most=len(tokens) - 1)
    E, margin = model.emissions([tokens])[0][position], model.window // 2
    blanks = [""] * margin
    words = [*blanks, *(one if isinstance(one, str) else one[0] for one in tokens), *blanks]
    first = max(min(position + margin - _ROWS // 2, len(words) - _ROWS), 0)
    shown = range(first, min(first + _ROWS, len(words)))

    title = f"A window round “{shortened(words[position + margin], 20)}” gives a score to each tag"
    with drawing_on(title, ax, height=3.6) as (figure, drawing):
        drawing.title(title)
        rows = {}
        for n, t in enumerate(shown):
            y = 85.0 + _ROW * n
            chip = drawing.chip(
                (75, y), words[t] or "blank", faint=not words[t], lit=t == position + margin
            )
            rows[t] = drawing.strip((250, y), e[t, :_CELLS], length=176, full=np.abs(e).max())
            drawing.arrow(chip.east, rows[t].west)
        drawing.text((250, 50), f"e: {min(_CELLS, model.size)} of {model.size} numbers")
        window = Box.around(rows[position], rows[position + 2 * margin], margin=7)
        drawing.outline(drawing.band(window), dashed=True)

        y = min(max(window.y, 165), 245)
        W = drawing.matrix((425, y), "W", (model.window * model.size, model.hidden))
        relu = drawing.operation((530, y), "ReLU")
        units = h[position, : 2 * _CELLS]
        hidden = drawing.strip((610, y), units, vertical=True, length=200, full=units.max())
        drawing.text((610, hidden.top - 15), f"h: {len(units)} of {model.hidden}")
        V = drawing.matrix((695, y), "V", (model.hidden, len(E)))
        best = np.argsort(-E, kind="stable")[:_TAGS]
        scores = Box(800, y, 56, _ROW * len(best))
        drawing.cells(scores, E[best, None], full=1.7 * np.abs(E[best]).max())
        drawing.text((830, scores.top - 15), f"E: the top {len(best)} of {len(E)}")
        for cell, j in zip(scores.split(len(best), vertical=True), best, strict=True):
            drawing.text(cell.centre, f"{E[j]:z.1f}".replace("-", "−"))
            drawing.text((cell.right + 8, cell.y), model.classes_[j], align="left", room=115)
        drawing.arrow(window.east, W.west, colour=FLOW)
        for a, b in [(W, relu), (relu, hidden), (hidden, V), (V, scores)]:
            drawing.arrow(a.east, b.west)
    return figure
