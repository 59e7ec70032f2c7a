"""One resample of a tiny test set, item by item: paired, and unpaired."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Bools, Ints, as_numbers, check_same_length
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FAINT, FLOW, Box, Drawing, outlines, shade
from lecture_lib.plots.drawings.sheet import Style

_MOST, _DRAWS = 12, 20
_HALVES = {"Paired: one draw for both": 0, "Unpaired: a draw for each": 480}
# Each system's colour, and the heights of its row of the test set and of its resample.
_SYSTEMS = {"A": (palette.MODEL, 132, 56), "B": (palette.RIVAL, 162, 238)}
_WHO = [["neither system gets", "only B gets"], ["only A gets", "both get"]]


def one_resample(right_a: ArrayLike, right_b: ArrayLike) -> Explorer:
    """Follow up to twelve items into a resample, given which ones each system got right."""
    a, b = as_numbers(right_a, "right_a", ndim=1), as_numbers(right_b, "right_b", ndim=1)
    check_same_length(right_a=a, right_b=b)
    if not 2 <= len(a) <= _MOST or not np.isin([a, b], (0, 1)).all():
        raise ValueError(f"right_a and right_b must each hold 2 to {_MOST} marks of True or False.")
    right, n = np.array([a, b], dtype=bool), len(a)
    draws = np.sort(np.random.default_rng(0).integers(n, size=(_DRAWS, 2, n)))

    def draw(figure: Picture) -> Update:
        drawing, figure.folds = Drawing(figure, animated=True), [0.5]
        columns = [box for left in _HALVES.values() for box in _row(left, 147, n)]
        points, sets = [box.centre for box in columns], [{"item": i + 1} for i in range(n)] * 2
        size = (columns[0].width, 60)
        pick = handles.Spots(
            "item", "Click an item of the test set", drawing.axes, points, sets, size=size
        )

        def update(resample: int, item: int) -> Readout:
            drawing.clear()
            both = draws[resample - 1][[0, 0]], draws[resample - 1]
            for (title, left), rows in zip(_HALVES.items(), both, strict=True):
                drawing.title(title, left=left + 8)
                _draw_half(drawing, left, right, rows, item - 1)
            marks = right[:, item - 1].astype(int)
            copies = [(rows == item - 1).sum(axis=1) for rows in both]
            table = [
                [name, *times.tolist(), _signed(times * marks @ [1, -1])]
                for name, times in zip(("paired", "unpaired"), copies, strict=True)
            ]
            heading = readouts.heading(f"Item {item}, which {_WHO[marks[0]][marks[1]]} right")
            header = ["", "copies for A", "copies for B", "adds to A's lead"]
            return Readout(heading + readouts.table(header, table), handles=[pick])

        return update

    return Explorer(
        draw,
        controls={
            "resample": controls.player("resample", _DRAWS, value=1, first=1, interval=900),
            "item": controls.slider("follow item", int(right.all(axis=0).argmax()) + 1, 1, n),
        },
        presets={"Draw again": lambda now: {"resample": now["resample"] % _DRAWS + 1}},
        alt="The items of a small test set, joined to their copies in a resample for each of two "
        "systems. Paired, the two resamples are the same items; unpaired, they are not",
        height=2.95,
        lines=4,
    )


def _row(left: float, y: float, n: int) -> list[Box]:
    return Box(left + 250, y, 324, 26).split(n)


def _draw_half(drawing: Drawing, left: float, right: Bools, rows: Ints, followed: int) -> None:
    n, scores = right.shape[1], []
    for (name, (colour, near, far)), marks, drawn in zip(
        _SYSTEMS.items(), right, rows, strict=True
    ):
        sources, copies = _row(left, near, n), _row(left, far, n)
        for cells, items, label in (sources, np.arange(n), "test set"), (copies, drawn, "drawn"):
            for cell, item in zip(cells, items.tolist(), strict=True):
                box = Box(*cell.centre, cell.width - 3, 24)
                fill = shade(0.5, colour) if marks[item] else "white"
                drawing.shape(outlines.rounded(box, 0), Style(2, fill, FLOW, 0.8))
                drawing.text(box.centre, str(item + 1), size=10)
                if item == followed:
                    drawing.outline(box)
            y = cells[0].y
            drawing.text((left + 84, y), f"{label}, {name}", size=10, align="right")
            drawing.text((left + 418, y), f"{marks[items].sum()}/{n}", align="left")
        for copy, item in zip(copies, drawn.tolist(), strict=True):
            step, lit = np.sign(far - near) * 13, item == followed
            ends = (sources[item].x, near + step), (copy.x, far - step)
            drawing.arrow(*ends, colour=palette.HANDLE if lit else FAINT, width=1.8 if lit else 1)
        scores.append(int(marks[drawn].sum()))
    lead = f"A's lead: {scores[0]} − {scores[1]} = {_signed(scores[0] - scores[1])}"
    drawing.text((left + 250, 274), lead, size=12, bold=True)


def _signed(count: int) -> str:
    return f"{count:+}".replace("-", "−") if count else "0"


def example() -> Explorer:
    return one_resample([1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 1], [1, 1, 1, 0, 1, 0, 0, 0, 0, 1, 1, 1])
