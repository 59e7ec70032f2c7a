"""A weight that is used three times, and the three parts of its gradient."""

from itertools import pairwise

import numpy as np

from lecture_lib import nn
from lecture_lib.explore._number_cells import number_cell, signed
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Slide
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FAINT, FLOW, GRADIENT, Box, Drawing

_FIRST_STATE, _INPUTS, _TARGET = -0.5, (1.0, 0.0, 0.0), 0.7
_MOST, _REACH = 2.0, 0.3  # the largest u, and how far the line goes to each side of the dot


def unrolled(u: float) -> tuple[list[float], float, list[float]]:
    """The states, the loss, and each use's part of ∂L/∂u, found by giving each its own copy."""
    copies, h = [nn.Tensor(u) for _ in _INPUTS], [nn.Tensor(_FIRST_STATE)]
    for x, copy in zip(_INPUTS, copies, strict=True):
        h.append(nn.tanh(x + copy * h[-1]))
    loss = (h[-1] - _TARGET) ** 2
    loss.backward()
    return [*map(float, h)], float(loss), [float(copy.gradient) for copy in copies]


def shared_weight() -> Explorer:
    """Drag the weight of a one-unit RNN along its loss, and add its gradients or overwrite them."""

    def draw(figure: Picture) -> Update:
        figure.folds = [0.58]
        drawing = Drawing(figure, right=556, animated=True)
        axes = figure.add_axes((0.665, 0.17, 0.32, 0.72))
        axes.set(xlim=(-0.08, _MOST + 0.08), ylim=(-0.05, 0.6), xlabel="weight u", ylabel="loss L")
        axes.set(title="Does the slope fit?", xticks=[0, 0.5, 1, 1.5, 2], yticks=[0, 0.2, 0.4])
        grid = np.linspace(0, _MOST, 81)
        axes.plot(grid, [unrolled(u)[1] for u in grid], color=palette.NEUTRAL)
        (line,) = axes.plot([], [], color=GRADIENT, linewidth=3, animated=True)
        (knob,) = axes.plot([], [], "o", color=palette.HANDLE, ms=12, animated=True)
        handle = Slide("weight", "Drag the dot along the curve", axes, x="u")

        def update(u: float, overwrite: bool) -> Readout:
            states, loss, parts = unrolled(u)
            gradient = parts[0] if overwrite else sum(parts)  # the first use is the last to write
            span = np.array([-1, 1]) * _REACH / np.hypot(1, 3 * gradient)
            line.set_data(u + span, loss + gradient * span)
            knob.set_data([u], [loss])
            drawing.clear()
            _draw_uses(drawing, states, parts, gradient, overwrite)
            nudged = (unrolled(u + 1e-5)[1] - unrolled(u - 1e-5)[1]) / 2e-5
            shown = {"loss": loss, "the engine's gradient": gradient, "slope by nudging u": nudged}
            numbers = readouts.numbers({name: signed(value) for name, value in shown.items()})
            return Readout(numbers, handles=[handle])

        return update

    return Explorer(
        draw,
        controls={
            "u": controls.slider("weight u", 0.8, 0, _MOST, step=0.05),
            "overwrite": controls.checkbox("write = in place of +="),
        },
        presets={
            "Overwrite": controls.only(overwrite=True),
            "Add": controls.only(overwrite=False),
            "Near the bottom": controls.only(u=1.4),
        },
        alt="Three uses of one weight, each sending back a part of its gradient, beside the loss "
        "as a curve with that gradient drawn as a slope",
        height=3.5,
        lines=3.2,
    )


def _draw_uses(
    drawing: Drawing, states: list[float], parts: list[float], gradient: float, overwrite: bool
) -> None:
    drawing.title(f"hₜ = tanh(xₜ + u × hₜ₋₁), and L = (h₃ − {_TARGET})²")
    cells = [Box(40 + 158 * t, 245, 56, 28) for t in range(len(states))]
    for t, (cell, state) in enumerate(zip(cells, states, strict=True)):
        number_cell(drawing, cell, state)
        drawing.text((cell.x, cell.top - 13), "h" + "₀₁₂₃"[t], bold=True)
    join, total = drawing.operation((277, 72), "=" if overwrite else "+"), Box(385, 72, 56, 28)
    drawing.arrow(join.east, total.west, colour=GRADIENT)
    number_cell(drawing, total, gradient, colour=GRADIENT)
    drawing.text((total.right + 8, total.y), "∂L/∂u", bold=True, colour=GRADIENT, align="left")
    for t, (before, after) in enumerate(pairwise(cells)):
        use = drawing.matrix(((before.x + after.x) / 2, before.y), "u")
        x, part = Box(use.x, 315, 56, 28), Box(use.x, 160, 56, 28)
        drawing.line(before.east, use.west, colour=FLOW)
        drawing.arrow(use.east, after.west)
        number_cell(drawing, x, _INPUTS[t])
        drawing.text((x.left - 14, x.y), "x" + "₁₂₃"[t], bold=True)
        drawing.arrow(x.north, use.south)
        lost = overwrite and t > 0
        number_cell(drawing, part, parts[t], colour=FAINT if lost else GRADIENT)
        drawing.arrow(use.north, part.south, colour=GRADIENT, width=1 + 4 * min(abs(parts[t]), 1))
        if lost:
            drawing.text((part.x, part.top - 13), "overwritten", colour=FLOW)
        else:
            end = (join.x + 10 * (t - 1), join.bottom - 3 * abs(t - 1))
            drawing.arrow(part.north, end, colour=GRADIENT)


def example() -> Explorer:
    return shared_weight()
