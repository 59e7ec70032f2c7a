"""A recurrent network unrolled over a line: its state going forward, and its gradient back."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, lm
from lecture_lib._checks import Array, Floats, Ints
from lecture_lib.explore._typed_text import typed_tokens
from lecture_lib.explore._unrolling import (
    CELLS,
    check_cell,
    draw_rail,
    indexed,
    likeliest,
    notices,
    weights_of,
)
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FAINT, FLOW, GRADIENT, Box, Drawing, shade
from lecture_lib.plots.drawings.box import Point
from lecture_lib.probability import softmax

_QUESTION = "Why should the king send all his horses?"
_STATEMENT = "Then shall the king send all his horses."
_EXAMPLES = (_STATEMENT, "Wilt thou not speak to me, my lord?", "I do beseech your grace")
_COLUMNS, _PITCH, _LEFT = 10, 89, 22
_LANE, _STATES, _WORDS, _RAIL = 118, 232, 384, 412  # heights, from the top
_GUESSES = 3


class _Line(NamedTuple):
    """Token t, counting <s> as 1, is ``tokens[t - 1]``. It leads to ``h[t]``."""

    tokens: list[str]
    ids: Ints
    x: Array
    h: Array
    skipped: int


def unrolled_rnn(model: lm.RecurrentLM, *, backward: bool = False) -> Explorer:
    """Step through a line as an RNN reads it, with one copy of the network for each token.

    With ``backward``, the last token is to be predicted, and the steps carry the gradient of its
    loss back through the states.
    """
    check_cell(model, "rnn")
    weights = weights_of(model)
    E, W, U, b, c = (weights[symbol] for symbol in "EWUbc")

    @lru_cache(maxsize=32)
    def read(sentence: str) -> _Line:
        words = typed_tokens(model, sentence)
        ids = model.vocabulary_.encode_history(words)
        h = [np.zeros_like(b)]
        for x in E[ids]:
            h.append(np.tanh(x @ W + h[-1] @ U + b))
        return _Line([lm.START, *words], ids, E[ids], np.array(h), max(len(ids) - _COLUMNS, 0))

    @lru_cache(maxsize=256)
    def expected(sentence: str, t: int) -> tuple[Floats, dict[str, int]]:
        z = read(sentence).h[t] @ E[:-1].T + c
        return softmax(z), likeliest(model, z, _GUESSES)

    @lru_cache(maxsize=32)
    def gradients(sentence: str) -> dict[int, Floats]:
        """t → ∂L/∂hₜ, where L is the loss on the last token."""
        line = read(sentence)
        last = len(line.ids) - 1
        d_h = {last: expected(sentence, last)[0].astype(E.dtype) @ E[:-1] - E[line.ids[-1]]}
        for t in range(last, line.skipped + 1, -1):
            d_h[t - 1] = (d_h[t] * (1 - line.h[t] ** 2)) @ U.T
        return d_h

    def going_forward(drawing: Drawing, sentence: str, step: int) -> tuple[Markup, range]:
        line = read(sentence)
        steps = range(line.skipped + 1, len(line.ids) + 1)
        now = steps[min(step, len(steps)) - 1]
        drawing.title("One network, used again at every token")
        _draw_chain(drawing, line, steps, read_to=now, lit=now)
        for t in range(steps[0], now + 1):
            P, top = expected(sentence, t)
            _draw_guesses(drawing, _across(line, t), {word: P[n] for word, n in top.items()})
        P, top = expected(sentence, now)
        h, old, x = indexed("h", now), indexed("h", now - 1), indexed("x", now)
        guesses = ", ".join(f"“{word}” {P[n]:.2f}" for word, n in top.items())
        formula = f"{h} = tanh({x}W + {old}U + b)."
        words = f"It has read “{line.tokens[now - 1]}”, and expects next: {guesses}."
        return readouts.heading(formula, words), steps

    def going_back(drawing: Drawing, sentence: str, step: int) -> tuple[Markup, range]:
        line = read(sentence)
        steps = range(len(line.ids) - 1, line.skipped, -1)
        drawing.title("The gradient goes back the way the state came")
        if not steps:
            return readouts.paragraph("Type a token for the model to predict."), steps
        now, d_h = steps[min(step, len(steps)) - 1], gradients(sentence)
        length = {t: float(np.linalg.norm(d_h[t])) for t in steps}
        p = float(expected(sentence, steps[0])[0][line.ids[-1]])
        _draw_chain(drawing, line, steps[::-1], read_to=steps[0], lit=now)
        _draw_loss(drawing, line, p)
        _draw_gradients(drawing, line, d_h, now)
        if now == steps[0]:
            words = f"The loss on “{line.tokens[-1]}” sends back a gradient of length"
            return readouts.heading(f"At {indexed('h', now)}.", words, f"{length[now]:.2f}."), steps
        sloped = np.linalg.norm(d_h[now + 1] * (1 - line.h[now + 1] ** 2))
        words = (
            f"The gradient's length is {length[now + 1]:.2f}. The slope of tanh makes it "
            f"{sloped:.2f}, and then Uᵀ makes it {length[now]:.2f}."
        )
        back = f"From {indexed('h', now + 1)} to {indexed('h', now)}."
        return readouts.heading(back, words), steps

    def draw(figure: Picture) -> Update:
        drawing, figure.folds = Drawing(figure, animated=True), [(_LEFT + 5 * _PITCH + 36) / 960]

        def update(sentence: str, step: int) -> Readout:
            drawing.clear()
            line = read(sentence)
            words, steps = (going_back if backward else going_forward)(drawing, sentence, step)
            places = [(_across(line, t), _RAIL) for t in steps]
            if places:
                draw_rail(drawing, places, places[min(step, len(places)) - 1])
            sets = [{"step": n + 1} for n in range(len(steps))]
            hand = Spots(
                "token", "Drag the dot along the line", drawing.axes, places, sets, on="drag"
            )
            text = words + notices(model, line.tokens[1:], _COLUMNS)
            return Readout(text, handles=[hand] if steps else [])

        return update

    last = _COLUMNS - backward
    return Explorer(
        draw,
        controls={
            "sentence": controls.textbox("line", _QUESTION, examples=_EXAMPLES),
            "step": controls.player("step", last, value=_COLUMNS - 1, first=1, interval=900),
        },
        presets={
            "First step": controls.only(step=1),
            "Next step": lambda now: {"step": min(now["step"] + 1, last)},
            "A statement": controls.only(sentence=_STATEMENT),
        },
        alt="An RNN unrolled over a line, with "
        + ("the gradient going back from state to state" if backward else "its guess at each step"),
        height=4.25,
        lines=1.5,
    )


def _across(line: _Line, t: int) -> float:
    return _LEFT + _PITCH * (t - line.skipped)


def _state(
    drawing: Drawing, at: Point, values: Array, *, full: float = 1, colour: str | None = None
) -> Box:
    return drawing.cells(Box(*at, 18, 80), values[:CELLS, None], full=full, colour=colour)


def _draw_chain(drawing: Drawing, line: _Line, steps: range, *, read_to: int, lit: int) -> None:
    """Each token, its embedding and the state that it leads to. Those unread are left blank."""
    drawing.band(Box(_across(line, lit), 217, _PITCH - 5, 370), strength=0.3)
    old = _state(drawing, (_LEFT, _STATES), line.h[line.skipped])
    drawing.text((old.x, old.top - 12), indexed("h", line.skipped))
    full = float(np.abs(line.x[line.skipped :, :CELLS]).max())
    for t in steps:
        across, faint = _across(line, t), t > read_to
        blank, flow, ink = (np.nan, FAINT, FAINT) if faint else (1, FLOW, palette.HANDLE)
        word = drawing.chip(
            (across, _WORDS), line.tokens[t - 1], lit=t == lit, faint=faint, room=78
        )
        x = drawing.strip(
            (across, 346), line.x[t - 1, :CELLS] * blank, length=64, thickness=14, full=full
        )
        W = drawing.matrix((across, 306), "W", faint=faint)
        U = drawing.matrix((across - _PITCH + 51, _STATES), "U", faint=faint)
        h = _state(drawing, (across, _STATES), line.h[t] * blank)
        for start, end in [(word, x), (x, W), (W, h)]:
            drawing.arrow(start.north, end.south, colour=flow, width=1.2)
        drawing.line(old.east, U.west, colour=flow, width=2)
        drawing.arrow(U.east, h.west, colour=flow, width=2)
        drawing.text((h.left - 3, h.top + 6), indexed("h", t), colour=ink, align="right")
        old = h
    drawing.text((_LEFT, 346), "x")


def _draw_guesses(drawing: Drawing, across: float, guesses: dict[str, float]) -> None:
    """Above a state, the likeliest next tokens, each on a bar for its probability."""
    out = drawing.matrix((across, 158), "Eᵀ")
    drawing.arrow((across, _STATES - 40), out.south, width=1.2)
    drawing.arrow(out.north, (across, 126), width=1.2)
    rows = Box(across, 86, 72, 75).split(_GUESSES, vertical=True)
    for row, (word, p) in zip(rows, guesses.items(), strict=False):
        drawing.band(Box(*row.centre, row.width, 22), colour=palette.NEUTRAL, strength=0.17)
        bar = (row.left, row.y), (row.left + row.width * p, row.y)
        drawing.line(*bar, colour=shade(0.55, palette.MODEL), width=15.8)
        drawing.text((row.left + 5, row.y), word, size=10, align="left", room=66)
    if across == _LEFT + _PITCH:
        drawing.text((_LEFT + 8, 86), "next\nword", size=10, colour=FLOW)


def _draw_loss(drawing: Drawing, line: _Line, p: float) -> None:
    """After the last state: the probability of the token that came, and its loss."""
    across = _across(line, len(line.ids))
    out = drawing.matrix((across, _STATES), "Eᵀ")
    target = drawing.chip((across, _WORDS), line.tokens[-1], room=78)
    drawing.text((across, target.top - 22), "came\nnext", size=10, colour=FLOW)
    chance = drawing.text((across, 176), f"P = {p:.2f}" if p >= 0.005 else "P < 0.01", size=10.5)
    loss = drawing.operation((across, _LANE), "L")
    drawing.text((across, _LANE - 36), f"−ln P\n= {-np.log(p) + 0.0:.2f}", size=10.5)
    drawing.arrow((across - _PITCH + 9, _STATES), out.west, width=2)
    drawing.arrow(out.north, chance.south, width=1.2)
    drawing.arrow(chance.north, loss.south, width=1.2)


def _draw_gradients(drawing: Drawing, line: _Line, d_h: dict[int, Floats], reached: int) -> None:
    """Above each state, its gradient and that gradient's length, which is the arrow's width too."""
    length = {t: float(np.linalg.norm(gradient)) for t, gradient in d_h.items()}
    full = max(float(np.abs(gradient[:CELLS]).max()) for gradient in d_h.values())
    longest, start = max(length.values()) or 1, _across(line, len(line.ids)) - 13
    for t, gradient in d_h.items():
        arrived = t >= reached
        values = gradient if arrived else gradient * np.nan
        strip = _state(drawing, (_across(line, t), _LANE), values, full=full, colour=GRADIENT)
        if arrived:
            width = max(9 * length[t] / longest, 0.3)
            drawing.arrow((start, _LANE), strip.east, colour=GRADIENT, width=width)
            drawing.text((strip.x, strip.top - 13), f"{length[t]:.2f}", bold=True, colour=GRADIENT)
            if t < max(d_h):
                drawing.text((strip.x + 52, _LANE - 22), "Uᵀ", colour=GRADIENT)
        start = strip.left
    drawing.text((8, 65), "length", size=10.5, colour=GRADIENT, align="left")
    drawing.text((8, _LANE), "∂L/∂h", colour=GRADIENT, align="left")


def example() -> Explorer:
    return unrolled_rnn(datasets.pretrained_lm("rnn"))


def example_backward() -> Explorer:
    return unrolled_rnn(datasets.pretrained_lm("rnn"), backward=True)
