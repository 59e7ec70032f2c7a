"""One step of a GRU, drawn with its own numbers."""

from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lecture_lib import nn
from lecture_lib._checks import as_numbers, brief
from lecture_lib.plots import palette
from lecture_lib.plots._panels import drawing_on
from lecture_lib.plots.drawings import Box

_KEPT, _UPDATE, _CANDIDATE, _RESET = 85, 175, 270, 335  # the height of each row
_CELL = 12


def gru_step(
    gru: nn.GRU,
    x: ArrayLike,
    h: ArrayLike,
    *,
    title: str = "A GRU mixes its old state with a candidate, unit by unit",
    ax: Axes | None = None,
) -> Figure:
    """From the vectors x and h to the next state. A strip shows at most 4 of x, and 8 units."""
    if not isinstance(gru, nn.GRU):
        raise TypeError(f"gru must be an nn.GRU, but got {brief(gru)}.")
    x, h = as_numbers(x, "x", ndim=1), as_numbers(h, "h", ndim=1)
    if (len(x), len(h)) != (gru.n_in, gru.size):
        raise ValueError(
            f"x and h need {gru.n_in} and {gru.size} numbers, but have {len(x)} and {len(h)}."
        )
    found = (*gru.gates(x[None], h[None]), gru.step(x[None], h[None]))
    r, z, g, new = (tensor.value[0, :8] for tensor in found)
    x, h, shape = x[:4], h[:8], gru.reset.weights.shape
    with drawing_on(title, ax, height=3.8) as (figure, drawing):

        def strip(at: tuple[int, int], values: ArrayLike, label: str, gate: bool = False) -> Box:
            colour, length = palette.MODEL if gate else None, _CELL * np.size(values)
            return drawing.strip(at, values, length=length, label=label, colour=colour)

        drawing.title(title)
        word, old = strip((55, _KEPT), x, "input x"), strip((160, _KEPT), h, "old state h")
        both = strip((110, _UPDATE), [*x, *h], "[x, h]")
        drawing.arrow(word.south, (max(word.x, both.left), both.top))
        drawing.arrow(old.south, (min(old.x, both.right), both.top))

        R, squash = drawing.matrix((110, 255), "R", shape), drawing.operation((110, _RESET), "σ")
        reset, muted = strip((250, _RESET), r, "", True), drawing.operation((250, _CANDIDATE), "×")
        drawing.text((reset.x, reset.bottom + 14), "reset gate r")
        for a, b in ((both, R), (R, squash)):
            drawing.arrow(a.south, b.north)
        drawing.arrow(reset.north, muted.south)
        drawing.arrow((muted.x, _KEPT), muted.north)

        Z, G = (
            drawing.matrix((490, _UPDATE), "Z", shape),
            drawing.matrix((490, _CANDIDATE), "G", shape),
        )
        update = strip((670, _UPDATE), z, "update gate z", True)
        keep, write = (drawing.operation((755, y), "×") for y in (_KEPT, _CANDIDATE))
        rest, plus = drawing.operation((755, 215), "1 − z"), drawing.operation((815, _KEPT), "+")
        read = strip((360, _CANDIDATE), [*x, *(r * h)], "[x, r ⊙ h]")
        bend, candidate = (
            drawing.operation((570, _CANDIDATE), "tanh"),
            strip((670, _CANDIDATE), g, "candidate g"),
        )
        for row in (
            [old, keep, plus, strip((900, _KEPT), new, "new state")],
            [both, Z, drawing.operation((570, _UPDATE), "σ"), update],
            [muted, read, G, bend, candidate, write],
            [squash, reset],
        ):
            for a, b in pairwise(row):
                drawing.arrow(a.east, b.west)
        drawing.arrow(update.east, (keep.x, _UPDATE), keep.south)
        drawing.arrow((keep.x, _UPDATE), rest.north)
        drawing.arrow(rest.south, write.north)
        drawing.arrow(write.east, (plus.x, _CANDIDATE), plus.south)
    return figure
