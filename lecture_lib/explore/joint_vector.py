"""One model written two ways: a weight vector for each class, and one vector over f(x, y)."""

import numpy as np
import pandas as pd

from lecture_lib._checks import Floats, as_numbers
from lecture_lib.explore._score_flow import signed
from lecture_lib.explore.engine import (
    Explorer,
    Readout,
    Update,
    Values,
    controls,
    handles,
    readouts,
)
from lecture_lib.plots import Picture, palette
from lecture_lib.plots._arguments import check_numbers
from lecture_lib.plots.drawings import FAINT, FLOW, Box, Drawing

_MOST = 3
_NAMES, _INPUT, _WEIGHTS, _CELL = 56, 92, 172, 28


def joint_vector(weights: pd.DataFrame) -> Explorer:
    """Click a label or a word, and see both forms reach the same score.

    ``weights`` has a row for each class and a column for each word: up to three of each.
    """
    check_numbers(weights, "weights", pd.DataFrame)
    if max(weights.shape) > _MOST:
        raise ValueError(
            f"weights has shape {weights.shape}, but {_MOST} by {_MOST} is all that fits."
        )
    W = as_numbers(weights, "weights", ndim=2)
    labels, words = [*map(str, weights.index)], [*map(str, weights.columns)]

    def draw(figure: Picture) -> Update:
        figure.folds = [0.415]
        drawing = Drawing(figure, animated=True)

        def update(label: str, x: tuple[int, ...]) -> Readout:
            k = labels.index(label)
            drawing.clear()
            chips, rows = _draw_table(drawing, W, np.array(x), k, labels, words)
            blocks = _draw_vector(drawing, W, np.array(x), k, labels, words)
            toggles: list[Values] = [{"x": (*x[:j], 1 - x[j], *x[j + 1 :])} for j in range(len(x))]
            choices: list[Values] = [{"label": name} for name in labels * 2]
            clicks = [
                _clickable(drawing, "word", chips, toggles),
                _clickable(drawing, "label", rows + blocks, choices),
            ]
            fired = [f"{word} & y={label}" for word, on in zip(words, x, strict=True) if on]
            said = readouts.heading("Joint features that fire:", ", ".join(fired) or "none")
            return Readout(said, handles=clicks)

        return update

    return Explorer(
        draw,
        controls={
            "label": controls.choice("label y", labels),
            "x": controls.held("the text's words", (1, 1, 0)[: len(words)]),
        },
        presets={
            "Next label": lambda now: {"label": labels[(labels.index(now["label"]) + 1) % len(W)]},
            "Every word": controls.only(x=(1,) * len(words)),
        },
        alt="A table of weights with a row for each class, beside the same rows laid end to end",
        height=2.65,
        lines=1.5,
    )


def _clickable(drawing: Drawing, name: str, boxes: list[Box], sets: list[Values]) -> handles.Spots:
    places, sizes = [box.centre for box in boxes], [box.size for box in boxes]
    return handles.Spots(name, "Click a label or a word", drawing.axes, places, sets, size=sizes)


def _draw_table(
    drawing: Drawing, W: Floats, x: Floats, k: int, labels: list[str], words: list[str]
) -> tuple[list[Box], list[Box]]:
    """Returns the places of the words, and of the labels' rows."""
    drawing.title("A weight vector for each class")
    cells = _numbers(drawing, Box(222, _INPUT, 228, _CELL), x)
    drawing.text((100, _INPUT), "x", bold=True, align="right")
    for cell, word, on in zip(cells, words, x, strict=True):
        drawing.chip((cell.x, _NAMES), word, size=10, room=cell.width - 2, faint=not on)
    drawing.text((366, _WEIGHTS - 32 - _CELL), "z", bold=True)
    rows = [Box(198, _WEIGHTS + 34 * (n - 1), 388, 32) for n in range(len(W))]
    for n, (row, label) in enumerate(zip(rows, labels, strict=True)):
        drawing.chip((54, row.y), label, lit=n == k, room=92)
        used = _numbers(drawing, Box(222, row.y, 228, _CELL), W[n], full=np.abs(W).max())
        drawing.text((366, row.y), signed(W[n] @ x), bold=n == k, room=54)
        for j in np.flatnonzero(x * (n == k)).tolist():
            drawing.outline(used[j])
    _sum(drawing, 8, "z = wₖ · x", W[k], x)
    return [Box(cell.x, (_NAMES + _INPUT) / 2, cell.width, 64) for cell in cells], rows


def _draw_vector(
    drawing: Drawing, W: Floats, x: Floats, k: int, labels: list[str], words: list[str]
) -> list[Box]:
    """Returns the place of each label's block."""
    drawing.title("One vector for everything", left=408)
    f = np.outer(np.eye(len(W))[k], x)
    drawing.text((462, _INPUT), "f(x, y)", bold=True, align="right")
    drawing.text((462, _WEIGHTS), "w", bold=True, align="right")
    blocks = Box(713, 125, 486, 165).split(len(W))
    for n, (block, label) in enumerate(zip(blocks, labels, strict=True)):
        drawing.chip((block.x, _NAMES), f"y = {label}", lit=n == k, room=block.width - 8)
        above = _numbers(drawing, Box(block.x, _INPUT, block.width, _CELL), f[n])
        below = _numbers(drawing, Box(block.x, _WEIGHTS, block.width, _CELL), W[n], np.abs(W).max())
        for top, cell, word, on in zip(above, below, words, f[n], strict=True):
            drawing.text(
                (cell.x, cell.bottom + 12), word, size=8.5, colour=FLOW, room=cell.width - 2
            )
            if on:
                drawing.arrow(top.south, cell.north)
                drawing.operation((cell.x, (_INPUT + _WEIGHTS) / 2 - 3), "×")
                drawing.outline(cell)
    _sum(drawing, 408, "z = w · f(x, y)", W.ravel(), f.ravel())
    return blocks


def _numbers(drawing: Drawing, box: Box, values: Floats, full: float | None = None) -> list[Box]:
    """A strip with its values written in: weights up to ±``full``, or else zeros and ones."""
    drawing.cells(box, values, full=2 * (full or 1), colour=None if full else palette.NEUTRAL)
    cells = box.split(len(values))
    for cell, value in zip(cells, values, strict=True):
        words = f"{value:g}" if full is None else signed(value)
        drawing.text(cell.centre, words, colour=palette.HANDLE if value else FAINT, room=cell.width)
    return cells


def _sum(drawing: Drawing, left: float, formula: str, weights: Floats, features: Floats) -> None:
    terms = " + ".join(f"{weight:.1f}" for weight in weights[features > 0]).replace("+ -", "- ")
    line = " = ".join([formula, *dict.fromkeys([terms or "0.0", f"{weights @ features:z.1f}"])])
    drawing.text((left, 247), line.replace("-", "−"), size=12, align="left", room=384)


def example() -> Explorer:
    W = [[2.1, 2.3, -5.0], [-2.1, -3.8, 5.2], [1.1, -1.7, -1.3]]
    topics, features = ["health", "sports", "science"], ["drug", "patients", "baseball"]
    return joint_vector(pd.DataFrame(W, index=topics, columns=features))
