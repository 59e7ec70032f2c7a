"""One unit of an LSTM, with its gates opening and shutting as it reads a line."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, lm
from lecture_lib._checks import Array, check_count
from lecture_lib.explore._typed_text import typed_tokens
from lecture_lib.explore._unrolling import CELLS, check_cell, draw_rail, notices, signed, weights_of
from lecture_lib.explore.engine import Explorer, Readout, Update, Values, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.nn.lstm import lstm_step
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FLOW, Box, Drawing, shade
from lecture_lib.plots.drawings.box import Point

_QUESTION = "Why should the king send his horses to the sea?"
_STATEMENT = "Then shall the king send his horses to the sea."
_EXAMPLES = (_STATEMENT, "If thou dost love me, thou wilt tell me.", "Where is the king of France?")
_ROWS = 12
_TABLE = Box(768, 230, 376, 336)
_BELT, _SQUASHES, _WEIGHTS, _BUS = 100, 272, 319, 353  # heights


class _Step(NamedTuple):
    """A token, and a vector for each symbol of the formula, with an entry for each unit."""

    token: str
    x: Array
    old_h: Array
    old_m: Array
    f: Array
    i: Array
    g: Array
    o: Array
    m: Array
    h: Array


def lstm_cell(model: lm.RecurrentLM, *, unit: int = 0) -> Explorer:
    """Step through a line, and see what one unit of an LSTM forgets, writes and shows."""
    check_cell(model, "lstm")
    check_count(unit, "unit", least=0, most=model.size - 1)
    weights = weights_of(model)
    E, W, U, b = (weights[symbol] for symbol in "EWUb")

    @lru_cache(maxsize=32)
    def read(sentence: str) -> list[_Step]:
        words, steps = typed_tokens(model, sentence), []
        inputs = E[model.vocabulary_.encode_history(words)]
        h = m = np.zeros((1, model.size), E.dtype)
        for token, x in zip([lm.START, *words], inputs, strict=True):
            with np.errstate(over="ignore"):  # 1 / ∞ is the right gate, 0
                new_h, new_m, (i, f, o, g, _, _) = lstm_step(x[None] @ W + b, h, m, U)
            steps.append(_Step(token, x, *np.vstack([h, m, f, i, g, o, new_m, new_h])))
            h, m = new_h, new_m
        return steps

    def draw(figure: Picture) -> Update:
        drawing, figure.folds = Drawing(figure, animated=True), [572 / 960]

        def update(sentence: str, step: int, unit: int) -> Readout:
            steps = read(sentence)[-_ROWS:]
            place = min(step, len(steps)) - 1
            full = max(1, *(abs(float(m[unit])) for s in steps for m in (s.old_m, s.m)))
            drawing.clear()
            drawing.title(f"Inside unit {unit}")
            _draw_cell(drawing, steps[place], unit, full)
            rows = _draw_table(drawing, steps, unit, full, place)
            hand = Spots(
                "token",
                "Drag the dot down the line",
                drawing.axes,
                [row.centre for row in rows],
                [{"step": n + 1} for n in range(len(rows))],
                on="drag",
                grip=(*_TABLE.centre, *_TABLE.size),
            )
            words = [s.token for s in read(sentence)[1:]]
            return Readout(_sums(steps[place], unit) + notices(model, words, _ROWS), handles=[hand])

        return update

    def where(now: Values, sign: int) -> Values:
        """The step at which the forget gate is most open and the input gate most shut, or least."""
        held = [s.f[now["unit"]] - s.i[now["unit"]] for s in read(now["sentence"])[-_ROWS:]]
        return {"step": int(np.argmax(sign * np.array(held))) + 1}

    return Explorer(
        draw,
        controls={
            "sentence": controls.textbox("line", _QUESTION, examples=_EXAMPLES),
            "step": controls.player("step", _ROWS, value=4, first=1, interval=1100),
            "unit": controls.slider("unit", int(unit), 0, model.size - 1),
        },
        presets={
            "Overwriting": lambda now: where(now, -1),
            "Holding": lambda now: where(now, 1),
            "A statement": controls.only(sentence=_STATEMENT),
        },
        alt="One LSTM unit with its forget, input and output gates, beside their values at "
        "each token of a line",
        height=4.05,
        lines=1.5,
    )


def _sums(now: _Step, unit: int) -> Markup:
    old_m, f, i, g, o, m, h = (signed(vector[unit]) for vector in now[3:])
    return readouts.heading(
        f"Reading “{now.token}”:",
        f"m = {f} × {old_m} + {i} × {g} =",
        readouts.bold(m),
        f"and h = {o} × tanh({m}) =",
        readouts.bold(h),
    )


def _draw_cell(drawing: Drawing, now: _Step, unit: int, full: float) -> None:
    """The cell runs along the top. A pipe's width and colour are the number that it carries."""
    old_m, f, i, g, o, m, h = (float(vector[unit]) for vector in now[3:])

    def pipe(value: float, *points: Point) -> None:
        colour = shade(0.4 if value > 0 else -0.4)
        drawing.line(*points, colour=colour, width=0.1 + 18 * abs(value) / full)

    def number(at: Point, value: float, label: str = "") -> Box:
        box = drawing.cells(Box(*at, 56, 28), [value], full=2 * full)
        drawing.text(at, signed(value), bold=True)
        drawing.text((box.x, box.top - 13), label)
        return box

    before, after = number((38, _BELT), old_m, "mₜ₋₁"), number((532, _BELT), m, "mₜ")
    forget, plus = drawing.gate((140, _BELT), f), drawing.operation((290, _BELT), "+")
    pipe(old_m, before.east, forget.centre)
    pipe(f * old_m, forget.centre, plus.centre)
    pipe(m, plus.centre, after.centre)

    candidate, write = number((plus.x, 224), g), drawing.gate((plus.x, 172), i, vertical=True)
    pipe(g, candidate.north, write.centre)
    pipe(i * g, write.centre, plus.centre)

    squash, show = drawing.operation((432, 146), "tanh"), drawing.gate((432, 200), o, vertical=True)
    out = number((after.x, _SQUASHES), h, "hₜ")
    pipe(m, (squash.x, _BELT), squash.centre)
    pipe(float(np.tanh(m)), squash.centre, show.centre)
    pipe(h, show.centre, (show.x, out.y), out.centre)
    for course in [
        (before.east, forget.west),
        (forget.east, plus.west),
        (plus.east, after.west),
        (candidate.north, write.south),
        (write.north, plus.south),
        ((squash.x, _BELT), squash.north),
        (squash.south, show.north),
        (show.south, (show.x, out.y), out.west),
    ]:
        drawing.arrow(*course, width=0.9)
    drawing.text((396, _BELT - 26), "the cell", size=10.5, colour=FLOW)

    for at, name, value in [
        ((forget.x, 56), "forget gate\nf", f),
        ((212, 146), "input gate\ni", i),
        ((514, 198), "output gate\no", o),
    ]:
        drawing.text(at, f"{name} = {value:.2f}", size=10.5)
    drawing.text((candidate.right + 10, candidate.y), "g")

    for across, path in [
        (forget.x, [forget.south]),
        (215, [(215, write.y), write.west]),
        (plus.x, []),
        (365, [(365, show.y), show.west]),
    ]:
        learned = drawing.matrix((across, _WEIGHTS), "W, U")
        operation = drawing.operation((across, _SQUASHES), "σ" if path else "tanh")
        drawing.arrow((across, _BUS), learned.south, width=1.2)
        drawing.arrow(learned.north, operation.south, width=1.2)
        if path:
            drawing.arrow(operation.north, *path, colour=palette.MODEL, dashed=True)
        else:
            drawing.arrow(operation.north, candidate.south, width=1.2)
    old_h = drawing.strip((50, _BUS), now.old_h[:CELLS], length=80, label="hₜ₋₁")
    x = drawing.strip((252, 385), now.x[:CELLS], length=80, full=float(np.abs(now.x).max()) / 2)
    word = drawing.chip((forget.x, x.y), now.token, lit=True, room=110)
    drawing.text((x.right + 14, x.y), "xₜ")
    drawing.arrow(word.east, x.west, width=1.2)
    drawing.line(old_h.east, (365, _BUS), width=1.2)
    drawing.line(x.north, (x.x, _BUS), width=1.2)


def _draw_table(
    drawing: Drawing, steps: list[_Step], unit: int, full: float, place: int
) -> list[Box]:
    """A row for each token: its three gates, and the cell that they leave. Returns the rows."""
    rows, zero = _TABLE.split(_ROWS, vertical=True)[: len(steps)], 862
    line = Box.around(*rows)
    drawing.band(rows[place], strength=0.6)
    stops = [(row.left + 10, row.y) for row in rows]
    draw_rail(drawing, stops, stops[place])
    drawing.text(
        (_TABLE.left, 15), "Its gates and cell along the line", size=13, bold=True, align="left"
    )
    for across, symbol in [(698, "f"), (743, "i"), (788, "o")]:
        shares = [getattr(step, symbol)[unit] for step in steps]
        column = Box(across, line.y, 42, line.height)
        drawing.cells(column, np.reshape(shares, (-1, 1)), full=1.5, colour=palette.MODEL)
        drawing.text((across, line.top - 13), symbol, bold=True)
        for row, share in zip(rows, shares, strict=True):
            drawing.text((across, row.y), f"{share:.2f}", size=10)
    drawing.text((zero, line.top - 13), "m", bold=True)
    drawing.line((zero, line.top), (zero, line.bottom), width=0.8)
    for n, (row, step) in enumerate(zip(rows, steps, strict=True)):
        m = float(step.m[unit])
        drawing.text((671, row.y), step.token, align="right", room=72, bold=n == place)
        drawing.line(
            (zero, row.y), (zero + 46 * m / full, row.y), colour=shade(np.sign(m)), width=10
        )
        drawing.text((row.right - 3, row.y), signed(m), size=10, align="right")
    return rows


def example() -> Explorer:
    return lstm_cell(datasets.pretrained_lm("lstm"), unit=174)
