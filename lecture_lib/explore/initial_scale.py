"""How a signal and its gradient fare through many untrained layers."""

import numpy as np
from markupsafe import Markup

from lecture_lib import nn
from lecture_lib._checks import Floats
from lecture_lib.explore.engine import Explorer, Update, controls, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.plots._axes import plain_log_scales

_ACTIVATIONS = {"tanh": nn.tanh, "ReLU": nn.relu}
_DEPTH, _WIDTH = 10, 100


def signal_by_layer(weights: Floats, x: Floats, activation: str) -> tuple[Floats, Floats]:
    """Each layer's outputs, and the gradient at its input when one of size 1 enters at the top."""
    signals = [nn.Tensor(x)]
    for W in weights:
        signals.append(_ACTIVATIONS[activation](signals[-1] @ W))
    signals[-1].backward(np.random.default_rng(1).standard_normal(x.shape))
    return np.array([h.value for h in signals[1:]]), np.array([h.gradient for h in signals[:-1]])


def initial_scale() -> Explorer:
    """Send random inputs through ten untrained layers, and a gradient back."""
    rng = np.random.default_rng(0)
    weights = rng.standard_normal((_DEPTH, _WIDTH, _WIDTH)) / _WIDTH**0.5
    x, depths = rng.standard_normal((30, _WIDTH)), np.arange(1, _DEPTH + 1)
    jitter = depths[:, None] + rng.uniform(-0.3, 0.3, (_DEPTH, _WIDTH))

    def draw(figure: Picture) -> Update:
        values, sizes = figure.subplots(1, 2)
        (cloud,) = values.plot([], [], ".", color=palette.MODEL, ms=3, animated=True)
        values.set(ylim=(-3, 3), ylabel="activation", title="Each unit, for one input")
        sizes.set(ylim=(1e-5, 1e5), ylabel="root mean square", title="Typical size")
        plain_log_scales(sizes, y=True)
        sizes.set_yticks([1e-4, 1e-2, 1, 1e2, 1e4])
        sizes.axhline(1, **palette.DASHED)
        lines = [
            sizes.plot([], [], "o-", color=colour, label=name, animated=True)[0]
            for name, colour in (("activations →", palette.MODEL), ("← gradient", palette.RIVAL))
        ]
        sizes.legend(loc="upper center", ncols=2, labelcolor="linecolor", handlelength=0.5)
        for axes in (values, sizes):
            axes.set(xlim=(0.4, _DEPTH + 0.6), xticks=depths, xlabel="layer")

        def update(scale: float, activation: str) -> Markup:
            outputs, gradients = signal_by_layer(scale * weights, x, activation)
            cloud.set_data(jitter.ravel(), outputs[:, 0].ravel())
            forward, back = (np.sqrt(np.mean(a**2, axis=(1, 2))) for a in (outputs, gradients))
            lines[0].set_data(depths, forward)
            lines[1].set_data(depths, back)
            flat = np.abs(outputs[-1]) > 0.99 if activation == "tanh" else outputs[-1] == 0
            return readouts.numbers(
                {
                    f"activations at layer {_DEPTH}": f"{forward[-1]:.2g}",
                    "gradient at layer 1": f"{back[0]:.2g}",
                    f"of layer {_DEPTH} on a flat part of the curve": f"{flat.mean():.0%}",
                }
            )

        return update

    return Explorer(
        draw,
        controls={
            "scale": controls.log_slider("initial scale", 1, 0.1, 10),
            "activation": controls.choice("activation", list(_ACTIVATIONS)),
        },
        presets={
            "Too small": {"scale": 0.35},
            "Too large": {"scale": 8},
            "ReLU, scale 1": {"scale": 1, "activation": "ReLU"},
            "ReLU, scale √2": {"scale": 2**0.5, "activation": "ReLU"},
        },
        alt="The activations in each of ten untrained layers, and the size of the activations and "
        "of the gradient by layer",
        height=3.1,
    )
