"""How far back the gradient of a recurrent network reaches."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from lecture_lib import nn
from lecture_lib._checks import Floats
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture, palette
from lecture_lib.probability import sigmoid

_DISTANCE, _SIZE, _BATCH = 50, 64, 4
_DECADES = (-15, 9)
_KNOB_AT = 18  # steps back: near enough for every setting to be on the chart
# Where a dragged dot comes to rest. Each costs a pass through a network.
_SCALES = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.85, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0)
_BIASES = (-2.0, -1.0, -0.5, 0.0, 0.5, 1.0, 2.0, 3.0, 5.0)


def gradient_flow() -> Explorer:
    """Send a gradient back through an untrained RNN and LSTM, and see how much of it arrives."""

    def draw(figure: Picture) -> Update:
        left, right = figure.subplots(1, 2)
        rnn, lstm = _Panel(left, "RNN", palette.RIVAL), _Panel(right, "LSTM", palette.MODEL)

        def update(scale: float, forget_bias: float) -> Readout:
            handles = [
                rnn.show(_rnn_reach, "scale", scale, _SCALES),
                lstm.show(_lstm_reach, "forget_bias", forget_bias, _BIASES),
            ]
            ends = {"RNN": _rnn_reach(scale)[-1], "LSTM": _lstm_reach(forget_bias)[-1]}
            numbers = {
                f"{name}, {_DISTANCE} steps back": "≈ " + _power_of_ten(round(end))
                for name, end in ends.items()
            }
            numbers["forget gate at rest"] = f"{sigmoid(forget_bias):.2f}"
            return Readout(readouts.numbers(numbers), handles=handles)

        return update

    return Explorer(
        draw,
        controls={
            "scale": controls.slider("RNN: size of U", 0.7, 0.2, 3.0, step=0.05),
            "forget_bias": controls.slider("LSTM: forget bias", 1.0, -2.0, 6.0, step=0.25),
        },
        presets={
            "Vanishing": {"scale": 0.5, "forget_bias": 0.0},
            "Balanced": controls.only(scale=1.25),
            "Exploding": controls.only(scale=3.0),
            "Gate held open": controls.only(forget_bias=5.0),
        },
        alt="The size of the gradient against the number of steps back, for an RNN and an LSTM",
        lines=3.5,
    )


class _Panel:
    """A network's line, a knob to bend it by, and a triangle where it leaves the chart."""

    def __init__(self, axes: Axes, name: str, colour: str) -> None:
        self._axes, self._name = axes, name
        powers = range(_DECADES[0], _DECADES[1] + 1, 3)
        axes.set(xlim=(0, _DISTANCE), ylim=_DECADES, xlabel="steps back")
        axes.set(title=f"What gets back through an {name}", ylabel="gradient, relative")
        axes.set_yticks(powers, [_power_of_ten(power) for power in powers])
        axes.grid(axis="y", color="#EEEEEE")
        axes.axhline(0, **palette.DASHED)
        (self._line,) = axes.plot([], [], color=colour, animated=True)
        (self._exit,) = axes.plot([], [], "v", color=colour, ms=11, clip_on=False, animated=True)
        self._exit.set_in_layout(False)
        (self._knob,) = axes.plot(
            [], [], "o", color=palette.HANDLE, mec=colour, mew=2.5, ms=12, animated=True
        )

    def show(
        self, reach: Callable[[float], Floats], control: str, value: float, stops: Sequence[float]
    ) -> Spots:
        """Draw ``reach(value)``. Returns the handle that moves ``control`` among ``stops``."""

        decades = reach(value)
        self._line.set_data(np.arange(len(decades)), decades)
        self._knob.set_data([_KNOB_AT], [decades[_KNOB_AT]])
        inside = decades.clip(*_DECADES)
        leaves = np.flatnonzero(inside != decades)[:1]
        self._exit.set_data(leaves, inside[leaves])
        self._exit.set_marker("^" if decades[-1] > 0 else "v")
        points = [(_KNOB_AT, reach(stop)[_KNOB_AT]) for stop in stops]
        sets = [{control: stop} for stop in stops]
        hint = "Drag a dot up or down"
        return Spots(self._name, hint, self._axes, points, sets, on="drag")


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
