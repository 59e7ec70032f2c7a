"""A sentence with arcs over it, and a parser's stack and buffer."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np
from matplotlib.path import Path

from lecture_lib.plots import palette
from lecture_lib.plots.drawings import outlines
from lecture_lib.plots.drawings.box import Box
from lecture_lib.plots.drawings.parts import FAINT, FLOW, Drawing
from lecture_lib.plots.drawings.sheet import Style, width_of
from lecture_lib.structure.arc_standard import ParserState

Arc: TypeAlias = tuple[int, int]
"""A head and its dependent."""

MOST_WORDS = 15
FOLDS = (0.5,)
"""No word lies across the middle, so that a phone can cut the picture there."""
MADE = Style(1, None, palette.MODEL, 1.8)
WRONG = Style(1, None, palette.NEGATIVE, 1.8)
WANTED = Style(0, None, palette.NEUTRAL, 1.2, dashed=True)
NEW = Style(2, None, palette.HANDLE, 2.8)

_HALF, _MARGIN, _TALLEST_STEP = 480, 6, 30


def arcs_of(heads: Sequence[int | None]) -> list[Arc]:
    """The arcs of the words that have a head."""
    return [(head, word) for word, head in enumerate(heads, 1) if head is not None]


def draw_words(
    drawing: Drawing, words: Sequence[str], y: float, *, tags: Sequence[str] = ()
) -> list[Box]:
    """A chip for ROOT and for each word, with its tag below."""
    names, under = ["ROOT", *words], ["", *(tags or [""] * len(words))]
    size = 12 if len(words) < 10 else 10
    needs = np.array([min(max(width_of(name, size), 30), 130) + 18 for name in names])
    cut = 1 + int(np.abs(needs.cumsum()[:-1] - needs.sum() / 2).argmin())
    chips = []
    for half, members in enumerate(np.split(np.arange(len(names)), [cut])):
        spare = _HALF - _MARGIN - needs[members].sum()
        widths = needs[members] + spare * (
            1 / len(members) if spare > 0 else needs[members] / needs[members].sum()
        )
        centres = (_HALF if half else _MARGIN) + widths.cumsum() - widths / 2
        for n, x, width in zip(members, centres, widths, strict=True):
            chips.append(drawing.chip((x, y), names[n], room=width - 3, size=size))
            drawing.text((x, y + 25), under[n], size=9.5, colour=FLOW, room=width)
    return chips


def draw_arcs(
    drawing: Drawing,
    chips: Sequence[Box],
    arcs: Mapping[Arc, Style | None],
    top: float,
) -> None:
    """An arrow from each head to its dependent, above those inside it. None only keeps a place."""
    spans = {arc: sorted(arc) for arc in arcs}
    level: dict[Arc, int] = {}
    for arc in sorted(arcs, key=lambda arc: abs(arc[0] - arc[1])):
        low, high = spans[arc]
        inside = (n for a, n in level.items() if spans[a][0] < high and low < spans[a][1])
        level[arc] = 1 + max(inside, default=0)
    base = chips[0].top - 1
    step = min((base - top - 8) / max(level.values(), default=1), _TALLEST_STEP)
    for (head, word), style in arcs.items():
        if style is None:
            continue
        height, end = base - 8 - step * level[head, word], chips[word].x
        side = 1 if word > head else -1
        start = chips[head].x + side * max(
            min(chips[head].width / 2 - 3, 18) - 2 * level[head, word], 6
        )
        bend = side * min(abs(end - start) / 2, 22)
        knee = min(height + 22, base - 8)
        across = [start, start, start, start + bend, end - bend, end, end, end]
        down = [base, knee, height, height, height, height, knee, base - 7]
        curve = [Path.LINETO, Path.CURVE3, Path.CURVE3]
        codes = [Path.MOVETO, *curve, *curve, Path.LINETO]
        drawing.shape(Path(np.column_stack([across, down]), codes), style)
        _, tip = outlines.arrow([(end, base - 20), (end, base)], 10)
        drawing.shape(tip, Style(style.layer, style.edge))


def draw_stack_and_buffer(
    drawing: Drawing, words: Sequence[str], state: ParserState, y: float
) -> dict[str, Box]:
    """The top of the stack and the front of the buffer, in the left half. Returns them by name."""
    names, chips = ["ROOT", *words], {}
    for title, left, right, held, xs, letter in [
        ("stack", 8, 280, state.stack[::-1], (237, 153, 69), "s"),
        ("buffer", 290, 474, state.buffer, (333, 417), "b"),
    ]:
        box = Box((left + right) / 2, y + 8, right - left, 66)
        drawing.outline(box, colour=FLOW, dashed=True)
        drawing.text((left + 4, box.top - 12), title, bold=True, align="left")
        for n, (word, x) in enumerate(zip(held, xs, strict=False), 1):
            chips[f"{letter}{n}"] = drawing.chip((x, y), names[word], room=82, size=10.5)
            drawing.text((x, y + 28), f"{letter}{n}", size=10, colour=FLOW)
        if len(held) > len(xs):
            drawing.text((left + 10 if letter == "s" else right - 9, y), "…", size=9)
        if not held:
            drawing.text((box.x, y + 8), "empty", colour=FAINT)
    return chips


def in_words(words: Sequence[str], state: ParserState, move: str) -> str:
    """What an allowed move would do.

    >>> in_words(["owls", "hunt"], ParserState.start(2).after("shift").after("shift"), "left")
    'owls ← hunt'
    """
    names = ["ROOT", *(word if len(word) <= 14 else f"{word[:13]}…" for word in words)]
    if move == "shift":
        return f"read “{names[state.buffer[0]]}”"
    return f" {'←' if move == 'left' else '→'} ".join(names[word] for word in state.stack[-2:])
