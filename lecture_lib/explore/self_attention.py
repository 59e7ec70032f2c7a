"""One head of self-attention, worked out for one token."""

from functools import lru_cache

import numpy as np

from lecture_lib import datasets, lm, nn
from lecture_lib._checks import Array, brief
from lecture_lib.explore._typed_text import typed_tokens
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.lm.base import vocabulary_of
from lecture_lib.plots import palette
from lecture_lib.plots.canvas import Picture
from lecture_lib.plots.drawings import FAINT, Box, Drawing
from lecture_lib.plots.drawings.parts import INK
from lecture_lib.probability import softmax

_SENTENCES = (
    "Why should the queen send all her horses?",
    "Good night, sweet lady, good night",
    "If thou be a king, where is thy crown?",
    "Neither the sun nor the moon",
)
_MOST_TOKENS = 10  # with <s>
_TOP, _ROW = 126, 27


def self_attention(model: lm.TransformerLM, *, layer: int = 1, head: int = 1) -> Explorer:
    """Click a token, and follow its query to the mixture that it gets. Heads count from 1."""
    if not isinstance(model, lm.TransformerLM):
        raise TypeError(f"This explorer needs an lm.TransformerLM, not {brief(model)}.")
    vocabulary = vocabulary_of(model)
    if layer not in range(1, model.layers + 1) or head not in range(1, model.heads + 1):
        raise ValueError(f"layer must be from 1 to {model.layers}, and head to {model.heads}.")

    @lru_cache(maxsize=8)
    @nn.no_gradient()
    def read(sentence: str) -> tuple[list[str], list[Array], bool]:
        ids = vocabulary.encode_history(typed_tokens(model, sentence))
        shown = ids[: min(_MOST_TOKENS, model.window)]
        seen = model.network_.transformer.read([shown])[1][layer - 1]
        parts = [part.value[0, head - 1] for part in (seen.Q, seen.K, seen.V)]
        return vocabulary.decode(shown), parts, len(shown) < len(ids)

    def draw(figure: Picture) -> Update:
        drawing = Drawing(figure, animated=True)
        figure.folds = [0.5]

        def update(sentence: str, token: int, mask: bool, scale: bool) -> Readout:
            drawing.clear()
            tokens, (Q, K, V), cut = read(sentence)
            t = min(token, len(tokens) - 1)
            scores = K @ Q[t] / (np.sqrt(K.shape[1]) if scale else 1)
            seen = t + 1 if mask else len(tokens)
            weights = np.pad(softmax(scores[:seen]), (0, len(tokens) - seen))
            rows = _draw_scores(drawing, tokens, t, seen, Q, K, scores, scale)
            _draw_mixture(drawing, seen, weights, V)
            sets = [{"token": number} for number in range(len(rows))]
            centres = [row.centre for row in rows]
            spots = Spots("token", "Click a token", drawing.axes, centres, sets, size=rows[0].size)
            best = int(weights.argmax())
            said = f"“{tokens[t]}” takes most from “{tokens[best]}”: {weights[best]:.0%}."
            if seen > t + 1:
                said += f" {weights[t + 1 :].sum():.0%} comes from tokens that are not yet written."
            said += f" Only the first {len(tokens) - 1} tokens are read." * cut
            return Readout(readouts.paragraph(said), handles=[spots])

        return update

    return Explorer(
        draw,
        controls={
            "sentence": controls.textbox("sentence", _SENTENCES[0], examples=_SENTENCES[1:]),
            "token": controls.slider("token", 6, 0, _MOST_TOKENS - 1),
            "mask": controls.checkbox("mask the future", True),
            "scale": controls.checkbox("divide by √d", True),
        },
        presets={
            "The first token": {"token": 0},
            "No mask": {"token": 2, "mask": False},
            "No √d": {"scale": False},
        },
        alt="One token's query is compared with each key, and the softmax mixes the values",
        height=3.87,
        lines=1.5,
    )


def _draw_scores(
    drawing: Drawing,
    tokens: list[str],
    t: int,
    seen: int,
    Q: Array,
    K: Array,
    scores: Array,
    scale: bool,
) -> list[Box]:
    drawing.title("The query meets each key")
    asker = drawing.chip((62, 64), tokens[t], lit=True, room=104)
    query = drawing.strip((250, 64), Q[t], length=220, full=np.abs(Q).max(), label="query q")
    drawing.arrow(asker.east, query.west)
    drawing.text((250, _TOP - 23), "keys K")
    drawing.text((422, _TOP - 23), "q · k / √d" if scale else "q · k")
    drawing.arrow(query.east, (422, query.y), (422, _TOP - 34))
    rows = [Box(240, _TOP + _ROW * n, 464, _ROW) for n in range(len(tokens))]
    for n, row in enumerate(rows):
        hidden = n >= seen
        drawing.chip((62, row.y), tokens[n], lit=n == t, faint=hidden, room=104, size=10)
        key = K[n] * (np.nan if hidden else 1)
        drawing.strip((250, row.y), key, length=220, full=np.abs(K).max())
        score = "−∞" if hidden else f"{scores[n]:.1f}".replace("-", "−")
        drawing.text((440, row.y), score, align="right", colour=FAINT if hidden else INK)
    return rows


def _draw_mixture(drawing: Drawing, seen: int, weights: Array, V: Array) -> None:
    drawing.title("The softmax mixes the values", left=492)
    full = np.abs(V).max()
    mixture = drawing.strip((770, 64), weights @ V, length=220, full=full, label="the mixture, aV")
    plus = drawing.operation((930, 64), "+")
    drawing.arrow(plus.west, mixture.east)
    drawing.text((566, _TOP - 23), "weights a")
    drawing.text((770, _TOP - 23), "values V")
    for n, weight in enumerate(weights):
        y, hidden = _TOP + _ROW * n, n >= seen
        drawing.text((496, y), f"{weight:.2f}", align="left", colour=FAINT if hidden else INK)
        value = drawing.strip((770, y), V[n] * (np.nan if hidden else 1), length=220, full=full)
        if weight >= 0.005:
            bar = Box(538 + 55 * weight, y, 110 * weight, 13)
            drawing.cells(bar, [[1]], colour=palette.MODEL)
            drawing.line(
                value.east, (930, y), plus.south, colour=palette.MODEL, width=0.5 + 7 * weight
            )


def example() -> Explorer:
    return self_attention(datasets.pretrained_lm("transformer"), layer=2, head=1)
