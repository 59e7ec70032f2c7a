"""Where each head of a transformer looks."""

from functools import lru_cache

import numpy as np

from lecture_lib import datasets, lm
from lecture_lib._checks import Array, brief
from lecture_lib.explore._typed_text import typed_tokens
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.lm.base import vocabulary_of
from lecture_lib.plots import palette
from lecture_lib.plots.canvas import Picture
from lecture_lib.plots.drawings import FAINT, Box, Drawing
from lecture_lib.plots.drawings.parts import INK

_SENTENCES = {
    "A question": "Why should the king send all his horses to the sea?",
    "She and her": "The queen came weeping from the field and took her leave.",
    "A repeat": "Stone goose river candle, stone goose river candle",
}
_START = "If thou be a king, where is thy crown?"
_MOST_TOKENS = 14  # with <s>
_TOP, _SIDE = 40, 308


def attention_heads(model: lm.TransformerLM | lm.GPT2) -> Explorer:
    """Every head of one layer on a typed sentence, and one of them enlarged."""
    if not isinstance(model, lm.TransformerLM | lm.GPT2):
        raise TypeError(f"This explorer needs an lm.TransformerLM or GPT2, not {brief(model)}.")
    read = lru_cache(maxsize=8)(lambda sentence: _read(model, sentence))
    n_layers, n_heads = read(_START)[1].shape[:2]

    def draw(figure: Picture) -> Update:
        drawing = Drawing(figure, animated=True)
        figure.folds = [0.58]
        panels = _panels(n_heads)
        heads = Spots(
            "head",
            "Click a head",
            drawing.axes,
            [panel.centre for panel in panels],
            [{"head": number + 1} for number in range(n_heads)],
            size=panels[0].size,
        )

        def update(sentence: str, layer: int, head: int, token: int) -> Readout:
            drawing.clear()
            tokens, A, cut = read(sentence)
            t, chosen = min(token, len(tokens) - 1), A[layer - 1, head - 1]
            drawing.title(f"Layer {layer}, head {head}: each row looks at the columns")
            rows = _draw_head(drawing, tokens, chosen, t)
            drawing.title(f"All heads of layer {layer}", left=572)
            for panel, weights in zip(panels, A[layer - 1], strict=True):
                drawing.cells(panel, weights, colour=palette.MODEL)
            drawing.outline(Box.around(panels[head - 1], margin=3))
            sets = [{"token": number} for number in range(len(rows))]
            centres = [row.centre for row in rows]
            spots = Spots("token", "Click a row", drawing.axes, centres, sets, size=rows[0].size)
            most = np.argsort(-chosen[t, : t + 1].round(2), kind="stable")[:3]
            shares = (
                readouts.tinted(f"{tokens[n]} {chosen[t, n]:.0%}", palette.MODEL, chosen[t, n])
                for n in most
            )
            note = f"Only the first {len(tokens) - 1} tokens are read." * cut
            said = readouts.heading(f"“{tokens[t]}” looks most at:", *shares, note)
            return Readout(said, handles=[heads, spots])

        return update

    return Explorer(
        draw,
        controls={
            "sentence": controls.textbox("sentence", _START, examples=[*_SENTENCES.values()]),
            "layer": controls.slider("layer", 1, 1, n_layers),
            "head": controls.slider("head", 1, 1, n_heads),
            "token": controls.held("token", 9),
        },
        presets={
            **{name: controls.only(sentence=text, token=7) for name, text in _SENTENCES.items()},
            "Next token": lambda now: {"token": (now["token"] + 1) % len(read(now["sentence"])[0])},
        },
        alt="The attention weights of each head of a transformer, as a table of tokens by tokens",
        height=3.6,
        lines=1.5,
    )


def _read(model: lm.TransformerLM | lm.GPT2, sentence: str) -> tuple[list[str], Array, bool]:
    """The tokens, their attention, and whether any were left out."""
    if isinstance(model, lm.GPT2):
        start = sentence[:200]
        tokens = [lm.START, *(piece.replace(" ", "·") for piece in model.encoding.tokenize(start))]
        tokens, A = [t if t.isprintable() else repr(t) for t in tokens], model.attention(start)
    else:
        vocabulary, words = vocabulary_of(model), typed_tokens(model, sentence)
        tokens = vocabulary.decode(vocabulary.encode_history(words))
        A = model.attention(words[: min(_MOST_TOKENS, model.window) - 1])
    n = min(_MOST_TOKENS, A.shape[-1])  # the mask keeps later tokens from changing these
    return tokens[:n], A[..., :n, :n], n < len(tokens)


def _panels(n_heads: int) -> list[Box]:
    across = int(np.ceil(np.sqrt(n_heads)))
    step = min(380 / across, (_SIDE + 8) / np.ceil(n_heads / across))
    places = (divmod(number, across) for number in range(n_heads))
    side = 0.9 * step
    return [
        Box(574 + step * x + side / 2, _TOP + step * y + side / 2, side, side) for y, x in places
    ]


def _draw_head(drawing: Drawing, tokens: list[str], A: Array, t: int) -> list[Box]:
    """Only what the mask allows is drawn, which leaves room to name each column at its top."""
    cell = min(_SIDE / len(tokens), 34)
    side = cell * len(tokens)
    table = Box(120 + side / 2, _TOP + side / 2, side, side)
    rows = table.split(len(tokens), vertical=True)
    for n, (token, row) in enumerate(zip(tokens, rows, strict=True)):
        drawing.text((112, row.y), token, align="right", bold=n == t, room=104)
        unmasked = Box(table.left + cell * (n + 1) / 2, row.y, cell * (n + 1), cell)
        drawing.cells(unmasked, A[n, : n + 1], colour=palette.MODEL)
        x, ink = unmasked.right + 5, INK if n <= t else FAINT
        drawing.text((x, row.y), token, size=10, align="left", colour=ink, room=104)
        if n == t:
            drawing.outline(unmasked)
    return [Box(row.x - 56, row.y, row.width + 112, row.height) for row in rows]


def example() -> Explorer:
    return attention_heads(datasets.pretrained_lm("transformer"))
