"""How a signal and its gradient fare through many untrained layers."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from lecture_lib import nn
from lecture_lib._checks import Array, Floats
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture, palette
from lecture_lib.plots._axes import plain_log_scales
from lecture_lib.plots.drawings import GRADIENT

_ACTIVATIONS = {"tanh": nn.tanh, "ReLU": nn.relu}
_DEPTH, _WIDTH, _DOTS = 10, 100, 30
_LARGEST_VALUE, _SIZES = 3, (1e-5, 1e5)


def signal_by_layer(weights: Floats, x: Floats, activation: str) -> tuple[Floats, Floats]:
    """Each layer's outputs, and the gradient at its input when one of size 1 enters at the top."""
    signals = [nn.Tensor(x)]
    for W in weights:
        signals.append(_ACTIVATIONS[activation](signals[-1] @ W))
    signals[-1].backward(np.random.default_rng(1).standard_normal(x.shape))
    return np.array([h.value for h in signals[1:]]), np.array([h.gradient for h in signals[:-1]])


class _Bounded:
    """Points that stop at the limits, where a triangle shows which way they went."""

    def __init__(self, axes: Axes, limits: tuple[float, float], form: str, colour: str) -> None:
        self._limits = limits
        (self._line,) = axes.plot([], [], form, color=colour, ms=5, animated=True)
        self._edges = [axes.plot([], [], way, color=colour, ms=8, animated=True)[0] for way in "v^"]

    def show(self, x: Array, y: Floats) -> bool:
        """Move the points, and say whether any is beyond a limit."""
        held = y.clip(*self._limits)
        self._line.set_data(x, held)
        for edge, beyond in zip(self._edges, (y < held, y > held), strict=True):
            edge.set_data(x[beyond], held[beyond])
        return bool((held != y).any())


def initial_scale() -> Explorer:
    """Send random inputs through ten untrained layers, and a gradient back."""
    rng = np.random.default_rng(0)
    weights = rng.standard_normal((_DEPTH, _WIDTH, _WIDTH)) / _WIDTH**0.5
    x, depths = rng.standard_normal((30, _WIDTH)), np.arange(1, _DEPTH + 1)
    jitter = depths[:, None] + rng.uniform(-0.3, 0.3, (_DEPTH, _DOTS))
    slider = controls.log_slider("initial scale", 1, 0.1, 10)
    scales = [controls.stop(slider, n) for n in range(0, 101, 2)]

    @lru_cache(maxsize=256)
    def measured(scale: float, activation: str) -> tuple[Floats, Floats, Floats, float]:
        outputs, gradients = signal_by_layer(scale * weights, x, activation)
        forward, back = (np.sqrt(np.mean(a**2, axis=(1, 2))) for a in (outputs, gradients))
        flat = np.abs(outputs[-1]) > 0.99 if activation == "tanh" else outputs[-1] == 0
        return outputs[:, 0, :_DOTS].copy(), forward, back, float(flat.mean())

    def draw(figure: Picture) -> Update:
        values, sizes = figure.subplots(1, 2)
        values.set(ylim=(-3.2, 3.2), ylabel="activation", title=f"{_DOTS} units, for one input")
        sizes.set(ylim=(3e-6, 3e5), ylabel="root mean square", title="Typical size")
        plain_log_scales(sizes, y=True)
        sizes.set_yticks([1e-4, 1e-2, 1, 1e2, 1e4])
        sizes.axhline(1, **palette.DASHED)
        cloud = _Bounded(values, (-_LARGEST_VALUE, _LARGEST_VALUE), ".", palette.MODEL)
        ahead = _Bounded(sizes, _SIZES, "o-", palette.MODEL)
        behind = _Bounded(sizes, _SIZES, "o-", GRADIENT)
        (knob,) = sizes.plot(
            [], [], "o", color=palette.HANDLE, mfc="none", ms=14, mew=2, animated=True
        )
        sizes.text(7.8, 8e5, "activations →", color=palette.MODEL, ha="right", size=11)
        sizes.text(10.6, 8e5, "← gradient", color=GRADIENT, ha="right", size=11)
        for axes in (values, sizes):
            axes.set(xlim=(0.4, _DEPTH + 0.6), xticks=depths, xlabel="layer")

        @lru_cache
        def pull(activation: str) -> Spots:
            """The scale for each height of the gradient at the first layer."""
            heights = {scale: measured(scale, activation)[2][0] for scale in scales}
            reach = {s: height for s, height in heights.items() if _SIZES[0] <= height <= _SIZES[1]}
            points, sets = [(1, height) for height in reach.values()], [{"scale": s} for s in reach]
            return Spots("gradient", "Drag the ring up or down", sizes, points, sets, on="drag")

        def update(scale: float, activation: str) -> Readout:
            some, forward, back, flat = measured(scale, activation)
            beyond = [
                cloud.show(jitter.ravel(), some.ravel()),
                ahead.show(depths, forward),
                behind.show(depths, back),
            ]
            knob.set_data([1], [np.clip(back[0], *_SIZES)])
            tiles = readouts.numbers(
                {
                    f"activations at layer {_DEPTH}": f"{forward[-1]:.2g}",
                    "gradient at layer 1": f"{back[0]:.2g}",
                    f"of layer {_DEPTH} on a flat part of the curve": f"{flat:.0%}",
                }
            )
            note = readouts.paragraph("A triangle is a value beyond the edge.") * any(beyond)
            return Readout(tiles + note, handles=[pull(activation)])

        return update

    return Explorer(
        draw,
        controls={
            "scale": slider,
            "activation": controls.choice("activation", list(_ACTIVATIONS)),
        },
        presets={
            "Too small": controls.only(scale=0.35),
            "Too large": controls.only(scale=8),
            "ReLU, scale 1": {"scale": 1, "activation": "ReLU"},
            "ReLU, scale √2": {"scale": 2**0.5, "activation": "ReLU"},
        },
        alt="The activations in each of ten untrained layers, and the size of the activations and "
        "of the gradient by layer",
        height=3.1,
    )
