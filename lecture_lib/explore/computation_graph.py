"""One neuron's loss as a graph: values on the way forward, and gradients on the way back."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from lecture_lib import nn
from lecture_lib.explore._number_cells import number_cell, signed
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.controls import Values
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FAINT, FLOW, GRADIENT, Box, Drawing, outlines
from lecture_lib.plots.drawings.sheet import Style


class _Operation(NamedTuple):
    sign: str
    inputs: str  # a letter each: the node before it on the chain, then any from above
    output: str
    form: str
    slopes: str


_OPERATIONS = (
    _Operation("×", "wx", "m", "{} × {}", "The slope for each factor is the other factor."),
    _Operation("+", "mb", "a", "{} + {}", "A sum has slope 1, so the gradient is copied to both."),
    _Operation("tanh", "a", "h", "tanh {}", "The slope of tanh is 1 − h²."),
    _Operation("−", "hy", "e", "{} − {}", "The slope is 1 for h, and −1 for y."),
    _Operation("square", "e", "L", "{}²", "The slope of a square is 2e."),
)
_START = {"w": 0.5, "x": 1.5, "b": -0.25, "y": 1.0}
_STOPS = np.arange(-2, 2.25, 0.25).tolist()
_TURN, _LAST = 6, 11  # the steps at which the way back starts and ends
_CHAIN, _ABOVE, _GAP = 240, 115, 171
_NODES = {name: Box(66 + _GAP * n, _CHAIN, 56, 56) for n, name in enumerate("wmaheL")} | {
    name: Box(66 + _GAP * (n + 0.5), _ABOVE, 56, 56) for name, n in (("x", 0), ("b", 1), ("y", 3))
}
_TRACKS = {name: Box(_NODES[name].x, 297 if name == "w" else 62, 104, 28) for name in _START}


def both_ways(**inputs: float) -> dict[str, nn.Tensor]:
    """Every node of L = (tanh(wx + b) − y)², each with its gradient."""
    w, x, b, y = (nn.Tensor(inputs[name]) for name in "wxby")
    m = w * x
    a = m + b
    h = nn.tanh(a)
    e = h - y
    L = e**2
    L.backward()
    return dict(zip("wxbymaheL", (w, x, b, y, m, a, h, e, L), strict=True))


def computation_graph() -> Explorer:
    """Step forward through the graph of L = (tanh(wx + b) − y)² and back, and drag its inputs."""

    def draw(figure: Picture) -> Update:
        figure.folds = [0.475]
        drawing = Drawing(figure, animated=True)
        handles = [
            Spots(
                name,
                "Drag an input's dot",
                drawing.axes,
                [_knob(name, stop) for stop in _STOPS],
                [{name: stop} for stop in _STOPS],
                on="drag",
                grip=(*track.centre, track.width + 20, track.height),
            )
            for name, track in _TRACKS.items()
        ]
        nodes = [_NODES[operation.output] for operation in _OPERATIONS]
        places = [(node.x - _GAP / 2, node.y) for node in nodes]
        places += [(node.x, node.y - 14) for node in nodes]
        steps = [{"step": n} for n in (*range(_LAST, _TURN, -1), *range(1, _TURN))]
        hint = "Click an operation for its way back"
        handles.append(Spots("step", hint, drawing.axes, places, steps, size=(56, 28)))

        def update(step: int, **inputs: float) -> Readout:
            graph = both_ways(**inputs)
            drawing.clear()
            _draw_operations(drawing, graph, step)
            _draw_nodes(drawing, graph, step)
            return Readout(_working(graph, step), handles=handles)

        return update

    def by(steps: int) -> Callable[[Values], Values]:
        return lambda values: {"step": (values["step"] + steps) % (_LAST + 1)}

    sliders = {name: controls.slider(name, at, -2, 2, step=0.25) for name, at in _START.items()}
    return Explorer(
        draw,
        controls={"step": controls.player("step", _LAST, value=_LAST, interval=1800), **sliders},
        presets={
            "Rewind": controls.only(step=0),
            "Back": by(-1),
            "Next": by(1),
            "No input": {"x": 0.0},
            "Sure and wrong": {"w": -1.5, "b": -1.25},
        },
        alt="The graph of one neuron's loss, with each node's value over its gradient",
        height=3.2,
        lines=3.4,
    )


def _knob(name: str, value: float) -> tuple[float, float]:
    track = _TRACKS[name]
    return track.x + track.width * value / 4, track.y


def _slopes(operation: _Operation, graph: dict[str, nn.Tensor]) -> dict[str, float]:
    """∂output/∂input, for each input."""
    w, x, h, e = (float(graph[name]) for name in "wxhe")
    slopes = {"w": x, "x": w, "m": 1, "b": 1, "a": 1 - h**2, "h": 1, "y": -1, "e": 2 * e}
    return {name: slopes[name] for name in operation.inputs}


def _working(graph: dict[str, nn.Tensor], step: int) -> Markup:
    def term(value: float) -> str:
        return f"({signed(value)})" if signed(value).startswith("−") else signed(value)

    if step == 0:
        return readouts.heading("The inputs.", "Nothing has been worked out yet.")
    if step == _TURN:
        return readouts.heading("The turn.", "The way back starts from ∂L/∂L, which is 1.")
    if step < _TURN:
        _, inputs, output, form, _ = _OPERATIONS[step - 1]
        numbers = form.format(*(term(float(graph[name])) for name in inputs))
        sums = [f"{output} = {form.format(*inputs)} = {numbers} = {signed(float(graph[output]))}"]
        text = readouts.heading("Forward.", "The new node remembers what it was made from.")
    else:
        operation = _OPERATIONS[_LAST - step]
        arrived = term(float(graph[operation.output].gradient))
        sums = [
            f"∂L/∂{name} = ∂L/∂{operation.output} × slope = {arrived} × {term(slope)} = "
            + signed(float(graph[name].gradient))
            for name, slope in _slopes(operation, graph).items()
        ]
        text = readouts.heading("Back.", operation.slopes)
    return text + Markup().join(map(readouts.paragraph, sums))


def _draw_operations(drawing: Drawing, graph: dict[str, nn.Tensor], step: int) -> None:
    for n, operation in enumerate(_OPERATIONS):
        made, before = _NODES[operation.output], _NODES[operation.inputs[0]]
        done, lit = step > n, step in (n + 1, _LAST - n)
        sign = drawing.operation(
            (made.x - _GAP / 2, _CHAIN), operation.sign, faint=not done, lit=lit
        )
        colour, above = FLOW if done else FAINT, operation.inputs[1:]
        drawing.line((before.right, _CHAIN - 14), (sign.left, _CHAIN - 5), colour=colour)
        drawing.arrow((sign.right, _CHAIN - 5), (made.left, _CHAIN - 14), colour=colour)
        if above:
            drawing.arrow((sign.x - 6, _NODES[above].bottom), (sign.x - 6, sign.top), colour=colour)
        if step < _LAST - n:
            continue
        slopes = [f"× {signed(slope)}" for slope in _slopes(operation, graph).values()]
        drawing.line((made.left, _CHAIN + 14), (sign.right, _CHAIN + 5), colour=GRADIENT)
        drawing.arrow((sign.left, _CHAIN + 5), (before.right, _CHAIN + 14), colour=GRADIENT)
        drawing.text((sign.x, _CHAIN + 30), slopes[0], colour=GRADIENT)
        if above:
            top = _NODES[above].bottom
            drawing.arrow((sign.x + 6, sign.top), (sign.x + 6, top), colour=GRADIENT)
            drawing.text((sign.x + 14, top + 34), slopes[1], colour=GRADIENT, align="left")


def _draw_nodes(drawing: Drawing, graph: dict[str, nn.Tensor], step: int) -> None:
    drawing.title("L = (tanh(w × x + b) − y)²")
    drawing.text((945, _ABOVE - 12), "above: the value →", align="right")
    drawing.text((945, _ABOVE + 12), "← below: its gradient", align="right", colour=GRADIENT)
    value_at = {operation.output: n for n, operation in enumerate(_OPERATIONS, 1)}
    gradient_at = {name: _LAST - n for n, o in enumerate(_OPERATIONS) for name in o.inputs}
    for name, node in _NODES.items():
        at = (node.left - 14, node.y - 14) if node.y == _ABOVE else (node.x, node.top - 13)
        drawing.text(at, name, size=13, bold=True)
        upper, lower = node.split(2, vertical=True)
        for box, number, due, colour in (
            (upper, graph[name].value, value_at.get(name, 0), None),
            (lower, graph[name].gradient, gradient_at.get(name, _TURN), GRADIENT),
        ):
            if step < due:
                drawing.cells(box, np.nan)
            else:
                number_cell(drawing, box, float(number), colour=colour)
            if step == due:
                drawing.outline(box)
    for name, track in _TRACKS.items():
        drawing.line(track.west, track.east, colour=FAINT, width=3)
        knob = Box(*_knob(name, float(graph[name])), 15, 15)
        drawing.shape(outlines.circle(knob), Style(9, palette.HANDLE))


def example() -> Explorer:
    return computation_graph()
