"""How a small network's hidden layer bends the plane."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from lecture_lib import nn
from lecture_lib._checks import Array, Floats, Ints
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Slide, Spots
from lecture_lib.optim import Adam
from lecture_lib.plots import Picture, palette
from lecture_lib.probability import softmax

# An empty Sequential passes its input on unchanged.
_ACTIVATIONS = {"tanh": nn.Tanh(), "ReLU": nn.ReLU(), "none": nn.Sequential()}
_POINTS, _STEPS, _MOST_UNITS, _REACH, _HIGHEST_LOSS = 160, 150, 8, 2.0, 1.2


def toy_points(shape: str) -> tuple[Floats, Ints]:
    """Generated points in two classes that no line separates: ``"XOR"`` or ``"rings"``."""
    rng = np.random.default_rng(0)
    y = np.arange(_POINTS) % 2
    radius: float | Array
    if shape == "XOR":
        angle, radius, noise = (np.arange(_POINTS) % 4 + 0.5) * np.pi / 2, 1.4, 0.2
    else:
        angle, radius, noise = np.linspace(0, 2 * np.pi, _POINTS), 1.5 - y[:, None], 0.1
    centres = radius * np.column_stack([np.cos(angle), np.sin(angle)])
    return centres + rng.normal(0, noise, centres.shape), y


@dataclass(frozen=True)
class _Moment:
    """A network with one hidden layer, at one step of its training."""

    activation: str
    W1: Floats
    b1: Floats
    W2: Floats
    b2: Floats

    def hidden(self, X: Floats) -> Floats:
        return _ACTIVATIONS[self.activation](nn.Tensor(X @ self.W1 + self.b1)).value

    def scores(self, X: Floats) -> Floats:
        return self.hidden(X) @ self.W2 + self.b2


@lru_cache(maxsize=32)
def _run(shape: str, units: int, activation: str, seed: int) -> tuple[list[_Moment], list[float]]:
    """The network and its loss after 0, 1, 2, … steps."""
    (X, y), rng = toy_points(shape), np.random.default_rng(seed)
    first, last = nn.Linear(2, units, seed=rng), nn.Linear(units, 2, seed=rng)
    network = nn.Sequential(first, _ACTIVATIONS[activation], last)
    moments = []

    def loss(points: Floats) -> nn.Tensor:
        weights = (held.value.astype(float) for held in network.parameters().values())
        moments.append(_Moment(activation, *weights))
        return nn.cross_entropy(network(points), y)

    history = nn.train(network, loss, [X], optimizer=Adam(0.06), epochs=_STEPS + 1)
    return moments, history.losses


def _hidden_view(now: _Moment, end: _Moment, X: Floats) -> Floats:
    """The hidden vectors in a plane, scaled to ±1, where the boundary is the line x = 0.

    Across is the distance from the boundary. Up is the direction along the boundary in which the
    trained network spreads the points most, so that the view does not jump from step to step.
    """

    def along_boundary(moment: _Moment) -> Floats:
        h, w = moment.hidden(X), moment.W2 @ [-1, 1]
        h = h - h.mean(axis=0)
        flattened: Floats = h - np.outer(h @ w, w) / (w @ w)
        return flattened

    across = now.scores(X) @ [-1, 1] / np.linalg.norm(now.W2 @ [-1, 1])
    up = along_boundary(now) @ np.linalg.svd(along_boundary(end), full_matrices=False)[2][0]
    view = np.column_stack([across, up])
    scaled: Floats = view / np.maximum(np.abs(view).max(axis=0), 1e-6)
    return scaled


def _unit_lines(moment: _Moment) -> Floats:
    """Where each unit's input is zero, as the x and y of segments with NaN between them."""
    lengths = np.linalg.norm(moment.W1, axis=0)
    normal = moment.W1 / lengths
    nearest, along = -moment.b1 / lengths * normal, 2 * _REACH * normal[::-1] * [[-1], [1]]
    return np.stack([nearest - along, nearest + along, nearest * np.nan], axis=-1).reshape(2, -1)


def _knobs(moment: _Moment) -> dict[int, Floats]:
    """A place near the edge on each line that crosses the picture, by unit, counting from 1."""
    knobs = {}
    for unit, (start, end, _) in enumerate(_unit_lines(moment).T.reshape(-1, 3, 2), 1):
        line = np.linspace(start, end, 400)
        if len(inside := line[np.abs(line).max(axis=1) < 0.92 * _REACH]):
            knobs[unit] = inside[0]
    return knobs


def _class_dots(axes: Axes) -> list[Line2D]:
    return [
        axes.plot([], [], marker, color=colour, ms=5, mec="white", mew=0.5, animated=True)[0]
        for marker, colour in (("s", palette.NEGATIVE), ("o", palette.POSITIVE))
    ]


def hidden_space() -> Explorer:
    """Replay training on XOR or rings: the boundary among the inputs, and among the features.

    The knob on a unit's line shades the plane by that unit's output.
    """
    side = np.linspace(-_REACH, _REACH, 80)
    grid = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)

    def draw(figure: Picture) -> Update:
        plane, inside, course = figure.subplots(1, 3)
        frame = (-_REACH, _REACH, -_REACH, _REACH)
        shading = plane.imshow(
            [[0]], palette.SIGNED, vmin=-1, vmax=2, extent=frame, origin="lower", aspect="auto"
        )
        shading.set(animated=True, interpolation="none")
        (folds,) = plane.plot([], [], color=palette.HANDLE, linewidth=0.8, animated=True)
        (chosen,) = plane.plot([], [], color=palette.HANDLE, linewidth=2.5, animated=True)
        (knobs,) = plane.plot([], [], "o", color=palette.HANDLE, ms=8, zorder=3, animated=True)
        plane.set(xlim=frame[:2], ylim=frame[2:], xticks=[], yticks=[], title="The inputs")
        plane.set(xlabel="x₁ (a line for each unit)", ylabel="x₂")
        inside.axvspan(-1.1, 0, color=palette.NEGATIVE, alpha=0.2, linewidth=0)
        inside.axvspan(0, 1.1, color=palette.POSITIVE, alpha=0.2, linewidth=0)
        inside.set(xlim=(-1.1, 1.1), ylim=(-1.1, 1.1), xticks=[], yticks=[])
        inside.set(title="The hidden layer", xlabel="across the boundary", ylabel="along it")
        course.set(xlim=(-4, _STEPS + 4), ylim=(-0.05, 1.25), xlabel="step", title="The loss")
        course.axhline(np.log(2), **palette.DASHED)
        course.text(_STEPS, 0.75, "guessing", color=palette.REFERENCE, ha="right")
        (curve,) = course.plot([], [], color=palette.RIVAL, animated=True)
        (over,) = course.plot([], [], "^", color=palette.RIVAL, animated=True)
        (dot,) = course.plot([], [], "o", color=palette.HANDLE, ms=10, animated=True)
        scrub = Slide("step", "Drag the dot on the loss", course, x="step")
        dots = _class_dots(plane), _class_dots(inside)

        def update(
            step: int, units: int, shape: str, activation: str, seed: int, unit: int
        ) -> Readout:
            (X, y), (moments, losses) = toy_points(shape), _run(shape, units, activation, seed)
            now = moments[step]
            places, lines = _knobs(now), _unit_lines(now)
            said = "The shading is the network's answer."
            if unit in places:
                output = now.hidden(grid)[:, unit - 1]
                shades = 0.5 + 0.5 * output / (np.abs(output).max() or 1)
                said = f"The shading is unit {unit}'s output: blue above zero, orange below."
            else:
                shades = softmax(now.scores(grid))[:, 1]
            if len(places) < units:
                said += f" Lines that miss the picture: {units - len(places)}."
            shading.set_data(shades.reshape(len(side), -1))
            folds.set_data(*lines)
            chosen.set_data(*lines[:, 3 * unit - 3 : 3 * unit if unit in places else 0])
            at = np.reshape([*places.values()], (-1, 2))
            knobs.set_data(*at.T)
            sets = [{"unit": 0 if other == unit else other} for other in places]
            pick = Spots("unit", "Click a line's knob", plane, at, sets, size=(0.6, 0.6))
            for pair, points in zip(dots, (X, _hidden_view(now, moments[-1], X)), strict=True):
                for label, line in enumerate(pair):
                    line.set_data(*points[y == label].T)
            capped = np.minimum(losses, _HIGHEST_LOSS)
            curve.set_data(range(len(losses)), capped)
            over.set_data(range(len(losses)), np.where(capped < losses, capped, np.nan))
            dot.set_data([step], [capped[step]])
            right = np.mean(now.scores(X).argmax(axis=1) == y)
            tiles = readouts.numbers(
                {
                    "points right": f"{right:.0%}",
                    "loss": f"{losses[step]:.2f}",
                    "weights and biases": 5 * units + 2,
                }
            )
            return Readout(tiles + readouts.paragraph(said), handles=[scrub, pick])

        return update

    return Explorer(
        draw,
        controls={
            "step": controls.player("step", _STEPS, value=_STEPS, interval=80),
            "units": controls.slider("units", 4, 1, _MOST_UNITS),
            "shape": controls.choice("data", ["XOR", "rings"]),
            "activation": controls.choice("activation", list(_ACTIVATIONS)),
            "seed": controls.choice("seed", range(6)),
            "unit": controls.held("unit shown", 0),
        },
        presets={
            "Rewind": controls.only(step=0),
            "No activation": {"activation": "none", "units": _MOST_UNITS},
            "Rings, 2 units": {"shape": "rings", "units": 2},
            "Rings, 3 units": {"shape": "rings", "units": 3},
            "XOR, 2 units": {"units": 2},
            "An unlucky start": {"units": 2, "seed": 1},
        },
        alt="Two classes of generated points under a network's decision boundary, the same points "
        "as its hidden layer sees them, and its loss at each step",
        height=3.0,
        lines=4.5,
    )
