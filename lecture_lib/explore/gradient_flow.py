"""How far back the gradient of a recurrent network reaches."""

from functools import lru_cache

import numpy as np
from markupsafe import Markup

from lecture_lib import nn
from lecture_lib._checks import Floats
from lecture_lib.explore.engine import Explorer, Update, controls, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.probability import sigmoid

_DISTANCE, _SIZE, _BATCH = 50, 64, 4
_DECADES = (-15, 9)


def gradient_flow() -> Explorer:
    """Send a gradient back through an untrained RNN and LSTM, and see how much of it arrives."""
    distances = np.arange(_DISTANCE + 1)

    def draw(figure: Picture) -> Update:
        axes = figure.subplots()
        powers = range(_DECADES[0], _DECADES[1] + 1, 3)
        axes.set(
            xlim=(0, _DISTANCE), ylim=_DECADES, xlabel="steps back", ylabel="gradient, relative"
        )
        axes.set_title("How much of the gradient reaches an earlier input")
        axes.set_yticks(powers, [_power_of_ten(power) for power in powers])
        axes.axhline(0, **palette.DASHED)
        (of_rnn,) = axes.plot([], [], color=palette.RIVAL, label="RNN", animated=True)
        (of_lstm,) = axes.plot([], [], color=palette.MODEL, label="LSTM", animated=True)
        legend = axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
        for line in legend.get_lines():
            line.set_animated(False)

        def update(scale: float, forget_bias: float) -> Markup:
            rnn, lstm = _rnn_reach(scale), _lstm_reach(forget_bias)
            of_rnn.set_data(distances, rnn)
            of_lstm.set_data(distances, lstm)
            return readouts.numbers(
                {
                    f"RNN, {_DISTANCE} steps back": "≈ " + _power_of_ten(round(rnn[-1])),
                    f"LSTM, {_DISTANCE} steps back": "≈ " + _power_of_ten(round(lstm[-1])),
                    "forget gate at rest": f"{sigmoid(forget_bias):.2f}",
                }
            )

        return update

    return Explorer(
        draw,
        controls={
            "scale": controls.slider("RNN: size of U", 0.7, 0.2, 3.0, step=0.05),
            "forget_bias": controls.slider("LSTM: forget bias", 1.0, -2.0, 6.0, step=0.25),
        },
        presets={
            "Vanishing": {"scale": 0.5, "forget_bias": 0.0},
            "Balanced": {"scale": 1.25},
            "Exploding": {"scale": 3.0},
            "Gate held open": {"forget_bias": 5.0},
        },
        alt="The size of the gradient against the number of steps back, for an RNN and an LSTM",
        lines=3.5,
    )


@lru_cache(maxsize=128)
def _rnn_reach(scale: float) -> Floats:
    cell = nn.RNN(_SIZE, _SIZE)
    weights = cell.U.value
    weights *= scale / (weights.std() * _SIZE**0.5)  # U then stretches a vector by about `scale`
    return _reach(cell)


@lru_cache(maxsize=128)
def _lstm_reach(forget_bias: float) -> Floats:
    cell = nn.LSTM(_SIZE, _SIZE)
    cell.b.value[_SIZE : 2 * _SIZE] = forget_bias
    return _reach(cell)


def _reach(cell: nn.Layer) -> Floats:
    """log₁₀ of the gradient's length at each input, from the last one back, over the last one's."""
    rng = np.random.default_rng(1)
    x = nn.Tensor(rng.normal(0, 0.2, (_DISTANCE + 1, _BATCH, _SIZE)))
    cell(x)[-1].backward(rng.normal(size=(_BATCH, _SIZE)))
    lengths = np.linalg.norm(x.gradient[::-1], axis=(1, 2))
    decades: Floats = np.log10(lengths / lengths[0])
    return decades


def _power_of_ten(power: int) -> str:
    return (
        "10" + str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")) if power else "1"
    )
