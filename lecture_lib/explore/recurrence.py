"""Inside a recurrent network: what its units hold, and how far back its gradient reaches."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from markupsafe import Markup

from lecture_lib import nn
from lecture_lib._checks import Floats, brief, check_number
from lecture_lib.datasets.pretrained_lm import pretrained_lm
from lecture_lib.explore import readouts
from lecture_lib.explore.controls import slider, textbox
from lecture_lib.explore.engine import Explorer, Preset, Update
from lecture_lib.explore.registry import catalogued
from lecture_lib.lm.recurrent import RecurrentLM
from lecture_lib.nn.layer import Array
from lecture_lib.plots import palette
from lecture_lib.plots.pictures import Picture
from lecture_lib.probability import sigmoid
from lecture_lib.text.tokens import tokenize

__all__ = ["gradient_flow", "hidden_units"]

# Cassius, in Julius Caesar: one of the validation plays.
_SPEECH = (
    "Men at some time are masters of their fates: the fault, dear Brutus, is not in our stars, "
    "but in ourselves, that we are underlings. Why should that name be sounded more than yours? "
    "Upon what meat doth this our Caesar feed, that he is grown so great? Age, thou art shamed! "
    "Rome, thou hast lost the breed of noble bloods! When could they say till now, that talk'd of "
    "Rome, that her wide walls encompass'd but one man?"
)
_MOST_TOKENS = 200
_DISTANCE, _SIZE, _BATCH = 50, 64, 4
_DECADES = (-15, 9)


def hidden_units(model: RecurrentLM, *, units: Mapping[str, int] | None = None) -> Explorer:
    """Colour a speech, or any typed text, by one hidden unit of a model over words.

    ``units`` gives buttons for the units worth seeing: label → unit number.
    """
    if not isinstance(model, RecurrentLM):
        raise TypeError(f"Only an lm.RecurrentLM has a hidden state, but got {brief(model)}.")
    for unit in (units or {}).values():
        check_number(unit, "A unit's number", least=0, below=model.size)

    @lru_cache(maxsize=1)
    def read(text: str) -> list[tuple[list[str], Array]]:
        return [(words, model.hidden_states(words)) for words in _sentences(text)]

    def update(text: str, unit: int) -> Markup:
        if not (sentences := read(text)):
            return readouts.paragraph("Type some text for the model to read.")
        full = max(0.1, *(float(np.abs(states[:, unit]).max()) for _, states in sentences))
        lines = (readouts.shaded(words, states[:, unit], full=full) for words, states in sentences)
        key = readouts.shaded([f"−{full:.2f}", "0", f"+{full:.2f}"], [-1, 0, 1], full=1)
        heading = Markup("<b>Unit {} after reading each word:</b>").format(unit)
        return readouts.paragraph(heading, key) + Markup().join(map(readouts.paragraph, lines))

    def showing(unit: int) -> Preset:
        return lambda _: {"unit": int(unit)}  # as a function, so that typed text is kept

    presets = {label: showing(unit) for label, unit in (units or {}).items()}
    first = int(next(iter((units or {}).values()), 0))
    return Explorer.without_picture(
        update,
        controls={
            "text": textbox("text", _SPEECH),
            "unit": slider("unit", first, 0, model.size - 1),
        },
        presets={**presets, "Next unit": lambda now: {"unit": (now["unit"] + 1) % model.size}},
        alt="A speech with each word coloured by the value of one hidden unit",
        lines=11,
    )


@catalogued("gradient_flow")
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
        axes.axhline(0, color=palette.REFERENCE, linestyle="--", linewidth=1.3)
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
            "scale": slider("RNN: size of U", 0.7, 0.2, 3.0, step=0.05),
            "forget_bias": slider("LSTM: forget bias", 1.0, -2.0, 6.0, step=0.25),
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
    weights = cell.recurrent.value
    weights *= scale / (weights.std() * _SIZE**0.5)  # U then stretches a vector by about `scale`
    return _reach(cell)


@lru_cache(maxsize=128)
def _lstm_reach(forget_bias: float) -> Floats:
    cell = nn.LSTM(_SIZE, _SIZE)
    cell.input.bias.value[_SIZE : 2 * _SIZE] = forget_bias
    return _reach(cell)


def _reach(cell: nn.Layer) -> Floats:
    """log₁₀ of the gradient's length at each input, from the last one back, over the last one's."""
    rng = np.random.default_rng(1)
    d_y = np.zeros_like(cell.forward(rng.normal(0, 0.2, (_DISTANCE + 1, _BATCH, _SIZE))))
    d_y[-1] = rng.normal(size=(_BATCH, _SIZE))
    lengths = np.linalg.norm(cell.backward(d_y)[::-1], axis=(1, 2))
    decades: Floats = np.log10(lengths / lengths[0])
    return decades


def _power_of_ten(power: int) -> str:
    return (
        "10" + str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")) if power else "1"
    )


def _sentences(text: str) -> list[list[str]]:
    """The model's state starts afresh at each sentence, as it did in training."""
    sentences: list[list[str]] = [[]]
    for token in tokenize(text)[:_MOST_TOKENS]:
        sentences[-1].append(token)
        if token in (".", "?", "!"):
            sentences.append([])
    return [words for words in sentences if words]


@catalogued("hidden_units")
def _trained_lstm() -> Explorer:
    return hidden_units(pretrained_lm("lstm"))
