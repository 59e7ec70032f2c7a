"""One block of a transformer, drawn from left to right with its own numbers."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lecture_lib import datasets, lm, nn
from lecture_lib._checks import Array, brief
from lecture_lib.explore._typed_text import typed_tokens
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.lm.base import vocabulary_of
from lecture_lib.plots import palette
from lecture_lib.plots.canvas import Picture
from lecture_lib.plots.drawings import Box, Drawing
from lecture_lib.plots.drawings.box import Point
from lecture_lib.probability import softmax

_SENTENCES = ("Good night, my noble", "If thou", "What is the", "I would I")
_MOST_TOKENS, _SHOWN = 7, 12  # rows, with <s>, and columns
_MAIN, _BRANCH, _ROW = 268, 122, 19


class _Pass(NamedTuple):
    """A block's x before, between and after its two parts, and the words read off the last."""

    x: list[Array]
    likeliest: list[dict[str, float]]


def transformer_block(model: lm.TransformerLM) -> Explorer:
    """Follow a few tokens through each block, and see what the vectors would predict after it."""
    if not isinstance(model, lm.TransformerLM):
        raise TypeError(f"This explorer needs an lm.TransformerLM, not {brief(model)}.")
    vocabulary = vocabulary_of(model)

    @lru_cache(maxsize=8)
    def read(sentence: str) -> tuple[list[str], list[_Pass], bool]:
        ids = vocabulary.encode_history(typed_tokens(model, sentence))
        shown = ids[: min(_MOST_TOKENS, model.window)]
        return vocabulary.decode(shown), _passes(model, shown), len(shown) < len(ids)

    def draw(figure: Picture) -> Update:
        drawing = Drawing(figure, animated=True)
        figure.folds = [0.48]

        def update(sentence: str, block: int, token: int) -> Readout:
            drawing.clear()
            tokens, passes, cut = read(sentence)
            t, seen = min(token, len(tokens) - 1), passes[block - 1]
            drawing.title(f"Block {block}: each part reads x, and adds to it")
            rows = _draw_block(drawing, tokens, t, seen.x, "x = E + P" if block == 1 else "x")
            last = block == len(passes)
            _draw_prediction(drawing, model, seen.likeliest[t], last)
            sets = [{"token": number} for number in range(len(rows))]
            centres = [row.centre for row in rows]
            spots = Spots("token", "Click a token", drawing.axes, centres, sets, size=rows[0].size)
            said = f"A row for each token, with {min(_SHOWN, model.size)} of its {model.size} "
            said += "numbers, and each table is shaded to its own scale. "
            said += f"The bars are for the word after “{tokens[t]}”"
            said += "." if last else ", if the blocks that follow are skipped."
            said += f" Only the first {len(tokens) - 1} tokens are read." * cut
            return Readout(readouts.paragraph(said), handles=[spots])

        return update

    return Explorer(
        draw,
        controls={
            "sentence": controls.textbox("sentence", _SENTENCES[0], examples=_SENTENCES[1:]),
            "block": controls.slider("block", 1, 1, model.layers),
            "token": controls.held("token", _MOST_TOKENS - 1),
        },
        presets={"Next block": lambda now: {"block": now["block"] % model.layers + 1}},
        alt="Attention and a feed-forward layer each add to the vector of every token",
        height=3.65,
        lines=2,
    )


@nn.no_gradient()
def _passes(model: lm.TransformerLM, ids: Array) -> list[_Pass]:
    network, words, passes = model.network_.transformer, model.vocabulary_.words, []
    x = network.E[ids[None]] + network.P[: len(ids)]
    for block in network.blocks:
        stages = [x, x + block.attention(block.norm_1(x)), x := block(x)]
        P = softmax(model.network_.scores(network.norm(x)).value[0])
        likeliest = [{words[n]: float(p[n]) for n in np.argsort(-p)[:4]} for p in P]
        passes.append(_Pass([stage.value[0, :, :_SHOWN] for stage in stages], likeliest))
    return passes


def _draw_block(
    drawing: Drawing, tokens: list[str], t: int, x: list[Array], name: str
) -> list[Box]:
    def table(at: Point, values: Array, label: str) -> Box:
        box = drawing.cells(Box(*at, 72, _ROW * len(tokens)), values, full=np.abs(values).max())
        drawing.outline(box.split(len(tokens), vertical=True)[t])
        drawing.text((box.x, box.bottom + 14 if at[1] == _MAIN else box.top - 12), label)
        return box

    before = table((132, _MAIN), x[0], name)
    rows = Box(88, _MAIN, 160, before.height).split(len(tokens), vertical=True)
    for n, row in enumerate(rows):
        drawing.text((before.left - 6, row.y), tokens[n], align="right", room=84, bold=n == t)
    for n, (left, part) in enumerate([(214, "attention"), (542, "feed-forward")]):
        norm, weights = (
            drawing.operation((left, 200), "norm"),
            drawing.matrix((left, _BRANCH), part),
        )
        added = table((left + 124, _BRANCH), x[n + 1] - x[n], "what it adds")
        plus = drawing.operation((added.x, _MAIN), "+")
        after = table((left + 200, _MAIN), x[n + 1], "x")
        drawing.arrow(before.east, plus.west, width=3)
        drawing.arrow((norm.x, _MAIN), norm.south)
        drawing.arrow(norm.north, weights.south)
        drawing.arrow(weights.east, added.west)
        drawing.arrow(added.south, plus.north)
        drawing.arrow(plus.east, after.west, width=3)
        before = after
    return rows


def _draw_prediction(
    drawing: Drawing, model: lm.TransformerLM, likeliest: dict[str, float], last: bool
) -> None:
    norm = drawing.operation((860, _MAIN), "norm")
    scores = drawing.matrix((860, 205), "Eᵀ", (model.size, len(model.vocabulary_)))
    drawing.arrow((778, _MAIN), norm.west, width=3 if last else 1.4, dashed=not last)
    drawing.arrow(norm.north, scores.south)
    drawing.arrow(scores.north, (860, 156))
    drawing.text((850, 50), "softmax: the next word")
    drawing.bars(Box(850, 108, 210, 88), likeliest, colour=palette.MODEL)


def example() -> Explorer:
    return transformer_block(datasets.pretrained_lm("transformer"))
