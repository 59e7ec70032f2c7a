"""A translator at work, one word at a time."""

from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, lm
from lecture_lib._checks import Array
from lecture_lib.explore._typed_source import check_translator, typed_source
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.lm.vocabulary import UNKNOWN_ID
from lecture_lib.plots import palette
from lecture_lib.plots.canvas import Picture
from lecture_lib.plots.drawings import FAINT, FLOW, Box, Drawing, shade
from lecture_lib.translation import Translator, Workings

_START = "Nous voulons une politique sociale européenne."
_SENTENCES = {
    "A serious problem": "Il s'agit d'un problème grave.",
    "Rarer words": "Les pêcheurs espagnols attendent une réponse claire.",
    "Not politics": "Le chat dort dans la cuisine.",
}
_MOST_TOKENS = 10
_MOST_STEPS = 14
_COLUMNS = 8  # of the decoder in view
_SHOWN = 12  # of each vector's numbers
_STATES, _WORDS = 218, 302  # how far down they lie


def encoder_decoder(model: Translator) -> Explorer:
    """Type a sentence, and step through its greedy translation, with or without attention."""
    check_translator(model)

    @lru_cache(maxsize=8)
    def translate(*source: str) -> tuple[list[str], Workings]:
        (target,) = model.predict([source], width=1)
        return target, model.workings(source, target)

    def draw(figure: Picture) -> Update:
        figure.folds = [0.5]
        drawing = Drawing(figure, animated=True)

        def update(text: str, step: int) -> Readout:
            drawing.clear()
            drawing.title("The encoder reads")
            shown = f"showing {min(_SHOWN, model.size)} of {model.size} numbers"
            drawing.text((470, 15), shown, size=9.5, colour=FLOW, align="right")
            drawing.title("The decoder writes", left=492)
            source, note = typed_source(model, text, _MOST_TOKENS)
            if not source:
                return Readout(readouts.paragraph(note), unused=["step"])
            target, seen = translate(*source)
            t = min(step - 1, len(target))
            if seen.P[t].argmax() == UNKNOWN_ID:
                note += f" It may not write {lm.UNKNOWN}, so it takes the next best."
            context = _encoder(drawing, source, seen, t)
            columns = _decoder(drawing, [lm.START, *target][:_MOST_STEPS], seen.s, t)
            _output(drawing, model, context, columns[t], seen.P[t], [*target, lm.END][t])
            states = handles.Spots(
                "state",
                "Click a state s, or a word of the translation",
                drawing.axes,
                [box.centre for box in columns.values()],
                [{"step": n + 1} for n in columns],
                size=(50, 120),
            )
            words = handles.Words("word", states.hint)
            written = [
                readouts.tinted(word, palette.MARK, float(n == t))
                for n, word in enumerate([*target, lm.END])
            ]
            marked = [words.mark(word, step=n) for n, word in enumerate(written[:_MOST_STEPS], 1)]
            line = readouts.heading("Translation:", *marked, *written[_MOST_STEPS:])
            return Readout(line + _looking(source, seen, t, note), handles=[states, words])

        return update

    return Explorer(
        draw,
        controls={
            "text": controls.textbox("French", _START, examples=list(_SENTENCES.values())),
            "step": controls.player("word", _MOST_STEPS, value=1, first=1, interval=900),
        },
        presets={
            "Next word": lambda now: {"step": min(now["step"] + 1, _MOST_STEPS)},
            **{label: {"text": s} for label, s in _SENTENCES.items()},
        },
        alt="An encoder's states under a context vector, and a decoder choosing its next word",
        height=3.5,
        lines=2,
    )


def _column(
    drawing: Drawing, x: float, n: int, word: str, state: Array, pitch: float, **look: Any
) -> Box:
    """A word under the state that it leads to. Every other word is lower, to make room."""
    room = min(2 * pitch - 10, 2 * (x % 480) - 4, 2 * (480 - x % 480) - 4)
    chip = drawing.chip((x, _WORDS + 30 * (n % 2)), word, room=room, size=10, **look)
    strip = drawing.strip((x, _STATES), state[:_SHOWN], vertical=True, length=108)
    drawing.arrow(chip.north, strip.south)
    return strip


def _encoder(drawing: Drawing, source: list[str], seen: Workings, t: int) -> Box:
    context = drawing.strip((250, 62), seen.c[t, :_SHOWN])
    name = "c: the summary" if seen.a is None else "c = Σ a h"
    drawing.text((context.x, 42), name)
    places = Box(250, 0, 420, 0).split(len(source))
    shares = np.zeros(len(source)) if seen.a is None else seen.a[t]
    states = [
        _column(drawing, place.x, n, word, h, place.width, fill=shade(0.7 * a, palette.MODEL))
        for n, (place, word, h, a) in enumerate(zip(places, source, seen.h, shares, strict=True))
    ]
    drawing.text((18, _STATES), "h", bold=True)
    for one, other in pairwise(states):
        drawing.arrow((one.right, _STATES - 27), (other.left, _STATES - 27))
        drawing.arrow((other.left, _STATES + 27), (one.right, _STATES + 27))
    if seen.a is None:
        for state, shift in [(states[0], -20), (states[-1], 20)]:
            drawing.arrow(state.north, (state.x, 130), (context.x + shift, context.bottom))
        return context
    drawing.text((18, 150), "a", bold=True)
    for state, a in zip(states, shares, strict=True):
        share = drawing.text((state.x, 150), f"{a:.2f}", size=10, bold=a == shares.max())
        colour = palette.MODEL if a >= 0.05 else FAINT
        drawing.line(share.north, context.south, colour=colour, width=0.5 + 8 * a)
    return context


def _decoder(drawing: Drawing, read: list[str], s: Array, t: int) -> dict[int, Box]:
    first = max(0, min(t + 2, len(read)) - _COLUMNS)
    columns = {}
    for n, place in zip(range(first, len(read)), Box(728, 0, 424, 0).split(_COLUMNS), strict=False):
        state = s[n] if n <= t else s[n] * np.nan
        columns[n] = _column(drawing, place.x, n, read[n], state, place.width, faint=n > t)
    for one, other in pairwise(columns.values()):
        drawing.arrow(one.east, other.west)
    drawing.arrow((486, _STATES), columns[first].west, dashed=first > 0)
    drawing.text((506, _STATES - 14), "…" if first else "start", size=9.5)
    drawing.text((506, _STATES + 30), "s", bold=True)
    drawing.band(Box.around(columns[t], margin=6))
    return columns


def _output(
    drawing: Drawing, model: Translator, context: Box, state: Box, P: Array, chosen: str
) -> None:
    W = drawing.matrix((542.5, 62), "W", model.network_.W.shape)
    tanh = drawing.operation((623, 62), "tanh")
    E = drawing.matrix((712, 62), "Eᵀ", (model.size, len(P)))
    for one, other in pairwise([context, W, tanh, E]):
        drawing.arrow(one.east, other.west)
    drawing.arrow(state.north, (state.x, 138), (W.x, 138), W.south)
    drawing.arrow(E.east, (780, 62))
    top = np.argsort(-P)[:4]
    likeliest = dict(zip(model.target_vocabulary_.decode(top), P[top], strict=True))
    drawing.bars(Box(870, 80, 176, 88), likeliest, names=88, lit=chosen)


def _looking(source: list[str], seen: Workings, t: int, note: str) -> Markup:
    if seen.a is None:
        return readouts.paragraph(
            f"The context is the same {len(seen.summary)} numbers for every word.", note
        )
    return readouts.paragraph(
        f"For this word it looks most at “{source[seen.a[t].argmax()]}”.", note
    )


def example() -> Explorer:
    return encoder_decoder(datasets.pretrained_translator("attention"))


def example_without_attention() -> Explorer:
    return encoder_decoder(datasets.pretrained_translator("encoder_decoder"))
