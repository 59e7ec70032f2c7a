"""Two texts side by side, with a line for each pair of tokens that a metric matches."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.plots import palette
from lecture_lib.plots.drawings import FLOW, Box, Drawing, shade

Word: TypeAlias = tuple[int, ...]
"""A side (0 for the candidate, 1 for the reference) and a position. Empty for no word."""

MOST_LABELS = 24
_TOP, _HEIGHT, _PITCH, _ROOM = 30, 312, 28, 120
_SIDES = {"candidate": 510, "reference": 830}


class Alignment(NamedTuple):
    """``links`` has a row for each of the candidate's tokens, with strengths from 0 to 1.

    A metric that gives every pair a number has those as ``amounts``, and calls them ``unit``.
    """

    candidate: Sequence[str]
    reference: Sequence[str]
    links: Floats
    amounts: Floats | None = None
    unit: str = ""

    def facing(self, word: Word) -> Floats:
        """The word's number for each token of the other text. Empty if there is no such word."""
        if not word or word[1] >= self.links.shape[word[0]]:
            return np.zeros(0)
        table = self.links if self.amounts is None else self.amounts
        return table[:, word[1]] if word[0] else table[word[1]]

    def about(self, word: Word) -> str:
        """The word's match, as a sentence."""
        if not len(values := self.facing(word)):
            return ""
        texts = self.candidate, self.reference
        name, best = texts[word[0]][word[1]], texts[1 - word[0]][int(values.argmax())]
        if self.unit:
            return f"“{name}” goes most with “{best}”: {self.unit} {values.max():.2f}."
        return f"“{name}” matches “{best}”." if values.any() else f"“{name}” has no match."


def draw_alignment(drawing: Drawing, alignment: Alignment, word: Word) -> dict[Word, Box]:
    """Draw it on the right of the sheet, with ``word`` picked out. Returns each token's place."""
    longest = max(*alignment.links.shape, 1)
    pitch, values = min(_PITCH, _HEIGHT / longest), alignment.facing(word)
    size = min(11, pitch / 1.8)
    places, ends = dict[Word, Box](), dict[Word, Box]()
    for side, (heading, x) in enumerate(_SIDES.items()):
        drawing.text((x, 15), heading, size=13, bold=True)
        for i, token in enumerate((alignment.candidate, alignment.reference)[side]):
            place = places[side, i] = ends[side, i] = Box(x, _TOP + (i + 0.5) * pitch, _ROOM, pitch)
            if longest > MOST_LABELS:
                continue
            lit = (side, i) == word
            value = values[i] if len(values) and side != word[0] else 0
            fill = shade(0.55 * value / values.max(), palette.MODEL) if value > 1e-9 else "#F2F2F2"
            if pitch >= 26:
                ends[side, i] = drawing.chip(place.centre, token, lit=lit, fill=fill, room=_ROOM)
            else:
                label = drawing.text(place.centre, token, size=size, room=_ROOM - 8)
                ends[side, i] = Box(*place.centre, label.width + 8, pitch - 1)
                drawing.band(ends[side, i], colour=palette.MARK if lit else fill, strength=1)
            if alignment.unit and abs(value) > 1e-9:
                beside = x + (_ROOM / 2 + 24) * (1 if side else -1), place.y
                drawing.text(beside, f"{value:.2f}", size=size, bold=value == values.max())
    links = alignment.links.copy()
    if len(values) and values.max() > 0:  # a token's own favourite may not have chosen it
        pair = (word[1], int(values.argmax()))[:: -1 if word[0] else 1]
        links[pair] = links[pair] or values.max()
    pairs = np.argwhere(links > 1e-9).tolist()
    for chosen, i, j in sorted(
        (not len(values) or word in ((0, i), (1, j)), i, j) for i, j in pairs
    ):
        left, right = places[0, i], places[1, j]
        drawing.line(
            ends[0, i].east,
            left.east,
            right.west,
            ends[1, j].west,
            colour=palette.MODEL if chosen else shade(0.3, FLOW),
            width=0.5 + 2.5 * min(links[i, j], 1),
        )
    return places
