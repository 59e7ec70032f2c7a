"""One review through a small MLP and its gradient back, with every number on show."""

from collections.abc import Callable
from itertools import product
from typing import TypeAlias

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from lecture_lib import nn
from lecture_lib._checks import Floats, as_numbers
from lecture_lib.explore._number_cells import number_cell, signed
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.controls import Values
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FAINT, FLOW, GRADIENT, WEIGHTS, Box, Drawing, shade
from lecture_lib.probability import softmax

Numbers: TypeAlias = dict[str, Floats]
Cell: TypeAlias = tuple[str, int]  # a quantity, and a place among its flattened values

_WORDS, _CLASSES, _UNITS = ("not", "good"), ("negative", "positive"), 3
_REVIEWS = {"not good": 0, "not bad": 1, "good": 1, "bad": 0}
_RATE = 0.5
# What each stage works out, and why. "dZ" is ∂L/∂Z.
_STAGES = {
    "X": "The input. Each feature says whether its word is in the review.",
    "A": "Weighted sums. A unit multiplies each input by the weight on its wire, and adds up.",
    "H": "The bend. tanh squeezes each sum between −1 and 1, which makes the hidden features.",
    "Z": "Scores. Each class takes a weighted sum of the hidden features.",
    "P": "Probabilities. The softmax makes the scores positive, with a sum of 1.",
    "L": "The loss. It is large when the true class has a small probability.",
    "dZ": "The error. The way back starts from each probability, less what it should have been.",
    "dW2": "The gradient for W₂. A wire's is the value at its start times the error at its end.",
    "dH": "Back through W₂. A unit collects the errors along its wires, by the same weights.",
    "dA": "Back through tanh. The flatter the curve is at a unit, the less gets through.",
    "dW1": "The gradient for W₁. Again, the value at a wire's start times the error at its end.",
    "step": f"One step. Each weight has moved by −{_RATE} times its gradient. Forward again:",
}
_ORDER = list(_STAGES)
_BY_UNIT = ("A", "H", "dW2", "dH", "dA", "dW1")
_HEADINGS = {
    **{"X": "X", "W1": "W₁", "A": "A", "H": "H", "W2": "W₂", "Z": "Z", "P": "P", "L": "L"},
    **{"Y": "Y", "dZ": "∂L/∂Z", "dW2": "∂L/∂W₂", "dH": "∂L/∂H", "dA": "∂L/∂A", "dW1": "∂L/∂W₁"},
}
_FORWARD, _BACK = 132, 350  # the middle of each lane
_TANH, _SOFTMAX = 370, 738


def both_ways(W1: Floats, W2: Floats, review: str) -> Numbers:
    """Every value on the way forward, flattened, and with a "d" before its name its gradient."""
    X, y = np.array([[word in review.split() for word in _WORDS]], float), _REVIEWS[review]
    T1, T2 = nn.Parameter(W1), nn.Parameter(W2)
    A = X @ T1
    H = nn.tanh(A)
    Z = H @ T2
    L = nn.cross_entropy(Z, [y])
    L.backward()
    found = {"X": X, "Y": np.eye(2)[y], "P": softmax(Z.value), "L": L.value}
    for name, tensor in {"W1": T1, "A": A, "H": H, "W2": T2, "Z": Z}.items():
        found |= {name: tensor.value, f"d{name}": tensor.gradient}
    return {name: np.ravel(values) for name, values in found.items()}


def backpropagation(W1: ArrayLike, W2: ArrayLike) -> Explorer:
    """Step through P = softmax(tanh(XW₁)W₂) for one review, back again, and then one update.

    The inputs are *not* and *good*, and there are three hidden units, two classes and no biases.
    """
    first, second = as_numbers(W1, "W1", ndim=2), as_numbers(W2, "W2", ndim=2)
    if (first.shape, second.shape) != ((2, _UNITS), (_UNITS, 2)):
        raise ValueError(
            f"W1 and W2 need shapes (2, 3) and (3, 2), not {first.shape} and {second.shape}."
        )

    def draw(figure: Picture) -> Update:
        figure.folds = [0.5]
        drawing = Drawing(figure, animated=True)
        cells = [(name, n) for name in _BOXES if name in _STAGES for n in range(len(_BOXES[name]))]
        boxes = [_BOXES[name][n] for name, n in cells]
        pick = Spots(
            "number",
            "Click a number for its arithmetic",
            drawing.axes,
            [box.centre for box in boxes],
            [_setting_for(*cell) for cell in cells],
            size=[box.size for box in boxes],
        )

        def update(stage: int, review: str, unit: int) -> Readout:
            name, before = _ORDER[stage], both_ways(first, second, review)
            now = before
            if name == "step":
                W1 = first - _RATE * before["dW1"].reshape(first.shape)
                W2 = second - _RATE * before["dW2"].reshape(second.shape)
                now = both_ways(W1, W2, review)
            made, used, sums = _working(name, unit - 1, before, now)
            drawing.clear()
            shown = {key: (before if key[0] == "d" else now)[key] for key in now}
            _draw_joins(drawing, shown, before, stage, made + used)
            _draw_numbers(drawing, shown, stage, made, used)
            heading, _, why = _STAGES[name].partition(". ")
            lines = Markup().join(map(readouts.paragraph, sums))
            text = readouts.heading(f"{heading}.", why) + lines
            return Readout(text, handles=[pick], unused=[] if name in _BY_UNIT else ["unit"])

        return update

    def by(steps: int) -> Callable[[Values], Values]:
        return lambda values: {"stage": (values["stage"] + steps) % len(_ORDER)}

    last = len(_ORDER) - 1
    return Explorer(
        draw,
        controls={
            "stage": controls.player("stage", last, value=last - 1, interval=2200),
            "review": controls.choice("review", list(_REVIEWS)),
            "unit": controls.slider("hidden unit", 3, 1, _UNITS),
        },
        presets={
            "Rewind": controls.only(stage=0),
            "Back": by(-1),
            "Next": by(1),
            "The loss": controls.only(stage=_ORDER.index("L")),
            "Take a step": controls.only(stage=last),
        },
        alt="A network of two inputs, three hidden units and two classes, with every value on the "
        "way forward, and under each its gradient on the way back",
        height=4.35,
        lines=3.6,
    )


def _layout() -> dict[str, list[Box]]:
    """Each gradient lies straight under its value, and each weight on its wire."""
    two, three = (-40, 40), (-62, 0, 62)
    columns = {"X": (92, two), "A": (292, three), "H": (448, three), "Z": (646, two)}
    columns |= {"P": (830, two), "L": (926, (0,))}
    boxes = {
        name: [Box(x, _FORWARD + y, 54, 30) for y in rows] for name, (x, rows) in columns.items()
    }
    for name, start, end, share in (("W1", "X", "A", 0.76), ("W2", "H", "Z", 0.24)):
        wires = np.array([(a.east, b.west) for a, b in product(boxes[start], boxes[end])])
        boxes[name] = [Box(x, y, 42, 17) for x, y in np.array([1 - share, share]) @ wires]
    under = {"P": "Y"} | {name: f"d{name}" for name in ("W1", "A", "H", "W2", "Z")}
    for name, lower in under.items():
        boxes[lower] = [_lowered(box) for box in boxes[name]]
    return boxes


def _lowered(box: Box) -> Box:
    return Box(box.x, box.y + _BACK - _FORWARD, *box.size)


_BOXES = _layout()


def _setting_for(name: str, place: int) -> Values:
    unit = place // 2 if name == "dW2" else place % _UNITS
    return {"stage": _ORDER.index(name)} | ({"unit": unit + 1} if name in _BY_UNIT else {})


def _reached(name: str, stage: int) -> bool:
    """The weights are there from the start, and the label from when it is needed."""
    return stage >= _ORDER.index({"W1": "X", "W2": "X", "Y": "dZ"}.get(name, name))


def _working(
    stage: str, j: int, v: Numbers, after: Numbers
) -> tuple[list[Cell], list[Cell], list[str]]:
    """The cells that a stage makes for unit ``j``, those that they come from, and the sums."""

    def n(cell: Cell) -> str:
        return signed(v[cell[0]][cell[1]])

    def term(cell: Cell) -> str:
        return f"({n(cell)})" if n(cell).startswith("−") else n(cell)

    made: list[Cell] = []
    used: list[Cell] = []

    def line(label: str, result: Cell, form: str, *cells: Cell) -> str:
        made.append(result)
        used.extend(cells)
        return f"{label}: {form.format(*map(term, cells))} = {n(result)}"

    def dot(label: str, result: Cell, *pairs: tuple[Cell, Cell]) -> str:
        return line(label, result, " + ".join(["{} × {}"] * len(pairs)), *sum(pairs, ()))

    unit, y = f"unit {j + 1}", int(v["Y"].argmax())
    words, classes = list(enumerate(_WORDS)), list(enumerate(_CLASSES))
    match stage:
        case "X":
            made += [("X", i) for i, _ in words]
            sums = [", ".join(f"{word}: {v['X'][i]:.0f}" for i, word in words)]
        case "A":
            sums = [dot(unit, ("A", j), *((("X", i), ("W1", 3 * i + j)) for i, _ in words))]
        case "H":
            sums = [line(unit, ("H", j), "tanh {}", ("A", j))]
        case "Z":
            sums = [
                dot(c, ("Z", k), *((("H", u), ("W2", 2 * u + k)) for u in range(_UNITS)))
                for k, c in classes
            ]
        case "P":
            form = "exp {} ÷ (exp {} + exp {})"
            sums = [line(c, ("P", k), form, ("Z", k), ("Z", 0), ("Z", 1)) for k, c in classes]
        case "L":
            sums = [line(f"The review is {_CLASSES[y]}", ("L", 0), "−log {}", ("P", y))]
        case "dZ":
            sums = [line(c, ("dZ", k), "{} − {}", ("P", k), ("Y", k)) for k, c in classes]
        case "dW2":
            sums = [
                dot(f"{unit} → {c}", ("dW2", 2 * j + k), (("H", j), ("dZ", k))) for k, c in classes
            ]
        case "dH":
            sums = [dot(unit, ("dH", j), *((("dZ", k), ("W2", 2 * j + k)) for k, _ in classes))]
        case "dA":
            sums = [line(unit, ("dA", j), "{} × (1 − {}²)", ("dH", j), ("H", j))]
        case "dW1":
            sums = [
                dot(f"{w} → {unit}", ("dW1", 3 * i + j), (("X", i), ("dA", j))) for i, w in words
            ]
        case _:
            made += [("L", 0), *product(("W1", "W2"), range(2 * _UNITS))]
            sums = [
                f"P({_CLASSES[y]}) was {n(('P', y))}, and is {signed(after['P'][y])}.",
                f"The loss was {n(('L', 0))}, and is {signed(after['L'][0])}.",
            ]
    return made, used, sums


def _draw_joins(
    drawing: Drawing, v: Numbers, before: Numbers, stage: int, busy: list[Cell]
) -> None:
    """The wires, as thick as their weights, and the operations between the columns."""

    def colour(name: str) -> str:
        return shade(0.6, FAINT) if not _reached(name, stage) else GRADIENT if "d" in name else FLOW

    for name, start, end in (("W1", "X", "A"), ("W2", "H", "Z")):
        for n, (a, b) in enumerate(product(_BOXES[start], _BOXES[end])):
            ahead = (name, n) in busy and not _reached("dZ", stage)
            back = (f"d{name}", n) in busy or ((name, n) in busy and _ORDER[stage] == "dH")
            for ends, weights, hue, lit in (
                ((a.east, b.west), v, colour(end), ahead),
                ((_lowered(a).east, _lowered(b).west), before, colour(f"d{name}"), back),
            ):
                width = 0.8 + 2.4 * min(abs(weights[name][n]), 1.5)
                drawing.line(*ends, colour=hue if lit else shade(0.4, hue), width=width)
    for j, (a, h) in enumerate(zip(_BOXES["A"], _BOXES["H"], strict=True)):
        bend = drawing.operation((_TANH, a.y), "tanh", faint=not _reached("H", stage))
        drawing.line(a.east, bend.west, colour=colour("H"))
        drawing.arrow(bend.east, h.west, colour=colour("H"))
        d_a, d_h, done = _lowered(a), _lowered(h), _reached("dA", stage)
        times = f"× {1 - before['H'][j] ** 2:.2f}" if done else "× slope"
        slope = drawing.operation((_TANH + 4, d_a.y), times, faint=not done)
        drawing.line(d_h.west, slope.east, colour=colour("dA"))
        drawing.arrow(slope.west, d_a.east, colour=colour("dA"))
    drawing.text((_TANH + 4, _BACK - 92), "1 − H²", colour=colour("dA"))
    share = drawing.operation((_SOFTMAX, _FORWARD), "softmax", faint=not _reached("P", stage))
    error = drawing.operation((_SOFTMAX, _BACK), "P − Y", faint=not _reached("dZ", stage))
    (loss,) = _BOXES["L"]
    drawing.arrow(loss.south, (loss.x, _BACK), error.east, colour=colour("dZ"))
    for k, (z, p) in enumerate(zip(_BOXES["Z"], _BOXES["P"], strict=True)):
        side = 12 if k else -12
        drawing.line(z.east, (share.x - 24, share.y + side), colour=colour("P"))
        drawing.arrow((share.x + 24, share.y + side), p.west, colour=colour("P"))
        drawing.line(_lowered(p).west, (error.x + 16, error.y + side), colour=colour("Y"))
        drawing.arrow((error.x - 16, error.y + side), _lowered(z).east, colour=colour("dZ"))
        for box in (z, p, _lowered(p)):
            drawing.text((box.x, box.y + 2.2 * side), _CLASSES[k], size=9.5, colour=FLOW)
        if v["Y"][k]:
            drawing.arrow(p.east, (loss.left, loss.y + side / 2), colour=colour("L"))
            drawing.text((loss.left - 10, p.y), "−log", size=9.5, colour=colour("L"))


def _draw_numbers(
    drawing: Drawing, v: Numbers, stage: int, made: list[Cell], used: list[Cell]
) -> None:
    back = GRADIENT if _reached("dZ", stage) else FAINT
    title = (
        "The gradients before the step" if _reached("step", stage) else "← Back: their gradients"
    )
    drawing.title("Forward: the values →")
    drawing.text((8, _BACK - 117), title, size=13, bold=True, colour=back, align="left")
    for word, box, on in zip(_WORDS, _BOXES["X"], v["X"], strict=True):
        drawing.chip((31, box.y), word, faint=not on)
        drawing.chip((box.x, _lowered(box).y), word, faint=not on)
    for name, boxes in _BOXES.items():
        known, is_weight = _reached(name, stage), "W" in name
        hue = GRADIENT if "d" in name else palette.MODEL if name in ("P", "Y") else None
        lane = _FORWARD if boxes[0].y < _BACK - 100 else _BACK
        ink = FAINT if not known else GRADIENT if "d" in name else palette.HANDLE
        drawing.text((boxes[0].x, lane - 92), _HEADINGS[name], bold=True, colour=ink)
        for n, box in enumerate(boxes):
            if not known:
                drawing.cells(box, np.nan)
            elif name in ("W1", "W2"):
                drawing.cells(box, 0.3, colour=WEIGHTS)
                drawing.text(box.centre, signed(v[name][n]), size=9.5, room=box.width)
            else:
                hue = FAINT if name == "L" else hue
                number_cell(drawing, box, v[name][n], colour=hue, size=9.5 if is_weight else 11)
            if (name, n) in made:
                drawing.outline(box)
            elif (name, n) in used:
                drawing.band(Box.around(box, margin=4 if is_weight else 6), strength=1)


def example() -> Explorer:
    rng = np.random.default_rng(0)
    return backpropagation(rng.normal(size=(2, 3)), rng.normal(size=(3, 2)))
