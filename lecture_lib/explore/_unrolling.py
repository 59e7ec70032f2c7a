"""What the drawings of the neural language models share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, lm
from lecture_lib._checks import Array, brief
from lecture_lib.explore._typed_text import unknown_words
from lecture_lib.explore.engine import readouts
from lecture_lib.lm.base import vocabulary_of
from lecture_lib.plots import palette
from lecture_lib.plots.drawings import FAINT, Box, Drawing, outlines
from lecture_lib.plots.drawings.box import Point
from lecture_lib.plots.drawings.sheet import Style

CELLS = 8
"""How many of a vector's numbers are drawn: its first."""


def check_cell(model: object, cell: str) -> None:
    """Refuse all but a fitted recurrent model with this kind of cell."""
    if not isinstance(model, lm.RecurrentLM) or model.cell != cell:
        raise TypeError(f"This draws an lm.RecurrentLM(cell={cell!r}), but got {brief(model)}.")
    vocabulary_of(model)


def weights_of(model: Any) -> dict[str, Array]:
    """Each of the network's parameters, under its symbol in the formula."""
    named = model.network_.parameters().items()
    return {name.rpartition(".")[2]: parameter.value for name, parameter in named}


def likeliest(model: lm.LanguageModel, scores: Array, count: int) -> dict[str, int]:
    """Token → its number, for those with the highest scores that are fit to be shown."""
    enough = min(3 * count, len(scores))
    ids = np.argpartition(-scores, enough - 1)[:enough]
    ids = ids[np.argsort(-scores[ids], kind="stable")]
    tokens = datasets.screened(vocabulary_of(model).decode(ids))
    return dict([pair for pair in zip(tokens, ids.tolist(), strict=True) if pair[0]][:count])


def notices(model: lm.LanguageModel, tokens: list[str], room: int) -> Markup:
    """What a drawing with ``room`` for that many tokens, <s> among them, does not show as typed."""
    cut = f"The model reads every token, and the last {room} are drawn." * (len(tokens) >= room)
    said = f"{unknown_words(model, tokens[-room:])} {cut}".strip()
    return readouts.paragraph(said) if said else Markup()


def draw_rail(drawing: Drawing, stops: Sequence[Point], at: Point) -> None:
    """A line through the stops, with a knob to drag along it."""
    drawing.line(stops[0], stops[-1], colour=FAINT, width=2)
    drawing.shape(outlines.circle(Box(*at, 13, 13)), Style(9, palette.HANDLE))


def signed(number: float) -> str:
    """To two decimals, with a true minus sign.

    >>> signed(-0.5), signed(-0.001)
    ('−0.50', '0.00')
    """
    return f"{round(float(number), 2) + 0.0:.2f}".replace("-", "−")


def indexed(symbol: str, index: int) -> str:
    """A symbol with a subscript.

    >>> indexed("h", 12)
    'h₁₂'
    """
    return symbol + str(index).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
