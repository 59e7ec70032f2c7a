"""A feed-forward language model, drawn with its own numbers as it reads a typed context."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, lm
from lecture_lib._checks import Array, brief, check_number
from lecture_lib.explore._typed_text import reads_characters, typed_tokens, unknown_words
from lecture_lib.explore._unrolling import CELLS, likeliest, signed, weights_of
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.lm.base import vocabulary_of
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FAINT, FLOW, Box, Drawing
from lecture_lib.probability import softmax

_START = "I do beseech your"
_CONTEXTS = {
    "A similar word": "I do entreat your",
    "Another order": "Your beseech do I",
    "A longer start": "Good my lord, I do beseech your",
}
_STAGES = {
    "embed": Box(284, 337, 560, 120),
    "concatenate": Box(284, 245, 560, 60),
    "tanh": Box(284, 124, 560, 178),
    "softmax": Box(765, 216, 382, 362),
}
_WINDOW = Box(354, 378, 412, 26)
_ROWS = Box(765, 256, 374, 216)
_LISTED = 8
_WIDEST_WINDOW = 8


class _Pass(NamedTuple):
    before: list[str]
    window: list[str]
    ids: list[int]
    embeddings: Array
    h: Array
    z: Array
    P: Array
    top: dict[str, int]


def feed_forward_stages(model: lm.FeedForwardLM) -> Explorer:
    """Type a context, and follow it through the network: embed, concatenate, tanh, softmax."""
    if not isinstance(model, lm.FeedForwardLM):
        raise TypeError(f"This draws an lm.FeedForwardLM, but got {brief(model)}.")
    check_number(model.window, "A window that is drawn", most=_WIDEST_WINDOW)
    vocabulary, weights = vocabulary_of(model), weights_of(model)
    E, W, b, c = (weights[symbol] for symbol in "EWbc")
    lengths = np.linalg.norm(E[:-1], axis=1)
    space = "" if reads_characters(model) else " "

    @lru_cache(maxsize=64)
    def forward(context: str) -> _Pass:
        tokens = typed_tokens(model, context)
        window = ([lm.START] * model.window + tokens)[-model.window :]
        ids = [vocabulary.id(token) for token in window]
        h = np.tanh(E[ids].ravel() @ W + b)
        z = h @ E[:-1].T + c
        top = likeliest(model, z, _LISTED)
        return _Pass(tokens[: -model.window], window, ids, E[ids], h, z, softmax(z), top)

    @lru_cache(maxsize=256)
    def neighbours(word: str) -> str:
        near = likeliest(model, E[:-1] @ E[vocabulary.id(word)] / lengths, 4)
        return ", ".join([other for other in near if other != word][:3])

    def explained(stage: str, now: _Pass) -> Markup:
        size, read = model.size, vocabulary.decode(now.ids)
        if stage == "embed":
            rule = f"Each token picks its own row of E, which is {size} learned numbers."
            near = (f"{word} → {neighbours(word)}" for word in read if word in vocabulary)
            sums = "The nearest other rows: " + (" · ".join(near) or "type a word to see them.")
        elif stage == "concatenate":
            rule = "Nothing is learned here. A token's place in x decides which rows of W it meets."
            sums = " · ".join(f"{w}: {n * size + 1}–{(n + 1) * size}" for n, w in enumerate(read))
        elif stage == "tanh":
            rule = f"Each of the {size} units of h weighs all {len(W)} numbers of x."
            total = f"{signed((now.embeddings.ravel() @ W)[0])} + {signed(b[0])}"
            sums = f"The first unit is tanh({total}) = {signed(now.h[0])}."
        else:
            word, n = next(iter(now.top.items()))
            rule = "A word scores high if its own row of E points the same way as h."
            sums = (
                f"For “{word}”, z = {signed(now.h @ E[n])} + {signed(c[n])} = {signed(now.z[n])}. "
                f"Its share of exp(z), over all {len(c):,} words, is {now.P[n]:.2f}."
            )
        new = unknown_words(model, [token for token in now.window if token != lm.START])
        return readouts.heading(f"{stage.capitalize()}.", rule) + readouts.paragraph(sums, new)

    def draw(figure: Picture) -> Update:
        drawing, figure.folds = Drawing(figure, animated=True), [569 / 960]
        hover = Spots(
            "stage",
            "Point at a stage",
            drawing.axes,
            [box.centre for box in _STAGES.values()],
            [{"stage": stage} for stage in _STAGES],
            size=[box.size for box in _STAGES.values()],
            on="hover",
        )

        def update(context: str, stage: str) -> Readout:
            now = forward(context)
            drawing.clear()
            drawing.title(f"From {model.window} tokens to a probability for every word")
            for name, box in _STAGES.items():
                lit = name == stage
                colour = palette.MARK if lit else palette.NEUTRAL
                drawing.band(box, colour=colour, strength=0.3 if lit else 0.17)
            rows = _draw_scores(drawing, now, _draw_reading(drawing, now, E.shape))
            going_on = {word: row for word, row in rows.items() if word not in (lm.END, lm.UNKNOWN)}
            add = Spots(
                "next word",
                "Click a word to add it",
                drawing.axes,
                [row.centre for row in going_on.values()],
                [{"context": context + space + word} for word in going_on],
                size=(_ROWS.width, _ROWS.height / len(rows)),
            )
            return Readout(explained(stage, now), handles=[hover, add])

        return update

    examples = [*_CONTEXTS.values(), "She waited seven or", "The Duke of"]
    return Explorer(
        draw,
        controls={
            "context": controls.textbox("so far", _START, examples=examples),
            "stage": controls.choice("stage", list(_STAGES)),
        },
        presets={label: controls.only(context=typed) for label, typed in _CONTEXTS.items()},
        alt="A feed-forward language model: the window's embeddings are laid end to end, "
        "pass through a hidden layer, and give each word a score and a probability",
        height=4,
        lines=3,
    )


def _draw_reading(drawing: Drawing, now: _Pass, shape_of_E: tuple[int, ...]) -> Box:
    """From the window, at the bottom, up to h."""
    count, size = now.embeddings.shape
    places, shown = _WINDOW.split(count), now.embeddings[:, :CELLS]
    length, full = 0.85 * places[0].width, float(np.abs(shown).max())
    x = drawing.strip((_WINDOW.x, 236), shown, length=count * length, thickness=18, full=full)
    for n, (place, part) in enumerate(zip(places, x.split(count), strict=True)):
        word = drawing.chip(place.centre, now.window[n], room=place.width - 4)
        table = drawing.matrix((place.x, 334), "E")
        row = drawing.strip((place.x, 293), shown[n], length=length, thickness=18, full=full)
        drawing.arrow(word.north, table.south)
        drawing.arrow(table.north, row.south)
        drawing.arrow(row.north, part.south)
        drawing.outline(part, colour=FLOW)
    if now.before:
        drawing.chip((76, _WINDOW.y), " ".join(["…", *now.before[-2:]]), faint=True)
        drawing.text((76, _WINDOW.y - 25), "outside the window", size=9.5, colour=FLOW)
    W = drawing.matrix((x.x, 180), "W", (count * size, size))
    tanh = drawing.operation((x.x, 120), "tanh")
    h = drawing.strip((x.x, 74), now.h[:CELLS], length=length, thickness=18)
    for edge, corner in [(x.left, W.left), (x.right, W.right)]:
        drawing.line((edge, x.top), (corner, W.bottom), colour=FAINT, width=1, dashed=True)
    for start, end in [(x, W), (W, tanh), (tanh, h)]:
        drawing.arrow(start.north, end.south)
    drawing.text((h.x, h.top - 13), f"h: {size} numbers")
    _name(drawing, 12, 296, "1  embed", f"E: {shape_of_E[0]:,} × {size}")
    _name(drawing, 12, 233, "2  concatenate", f"x: {count * size} numbers")
    _name(drawing, 12, 54, "3  tanh", "h = tanh(xW + b)")
    key = drawing.strip((72, 136), np.linspace(-1, 1, 7), length=84, thickness=12)
    drawing.text((key.left - 11, key.y), "−")
    drawing.text((key.right + 11, key.y), "+")
    cut = f"Only the first {len(shown[0])} numbers\nof each {size} are drawn."
    drawing.text((12, 168), cut, size=9.5, colour=FLOW, align="left")
    return h


def _draw_scores(drawing: Drawing, now: _Pass, h: Box) -> dict[str, Box]:
    """From h to the likeliest words. Returns each one's row."""
    ids = list(now.top.values())
    rows = _ROWS.split(len(ids), vertical=True)
    table = drawing.matrix((690, h.y), "Eᵀ", (len(now.h), len(now.z)))
    z = Box(table.x, _ROWS.y, 54, _ROWS.height)
    drawing.cells(z, now.z[ids, None], full=2.2 * float(np.abs(now.z[ids]).max()))
    for row, (word, n) in zip(rows, now.top.items(), strict=True):
        drawing.text((z.left - 6, row.y), word, align="right", room=80)
        drawing.text((z.x, row.y), signed(now.z[n]), size=10)
    squash = drawing.operation((774, z.y), "softmax")
    bars = Box(893, z.y, 106, z.height)
    for row, p in zip(rows, now.P[ids].tolist(), strict=True):
        end = bars.left + 68 * p / max(0.3, now.P[ids[0]])
        drawing.line((bars.left, row.y), (end, row.y), colour=palette.MODEL, width=10)
        drawing.text((end + 5, row.y), f"{p:.2f}", align="left")
    drawing.line((bars.left, z.top), (bars.left, z.bottom), width=0.8)
    drawing.arrow(h.east, table.west)
    drawing.arrow(table.south, z.north)
    drawing.line(z.east, squash.west)
    drawing.arrow(squash.east, bars.west)
    drawing.text((z.x - 14, z.top - 13), "z")
    drawing.text((bars.left + 6, z.top - 13), "P")
    others = f"{len(now.z) - len(ids):,} other words share {max(1 - now.P[ids].sum(), 0):.2f}"
    drawing.text((948, 381), others, size=10, colour=FLOW, align="right")
    _name(drawing, 820, 54, "4  softmax", "z = hEᵀ + c")
    drawing.text((820, 94), "P = softmax(z)", size=10.5, align="left")
    return dict(zip(now.top, rows, strict=True))


def _name(drawing: Drawing, left: float, y: float, name: str, under: str) -> None:
    drawing.text((left, y), name, bold=True, align="left")
    drawing.text((left, y + 21), under, size=10.5, align="left", room=138)


def example() -> Explorer:
    return feed_forward_stages(datasets.pretrained_lm("feedforward"))
