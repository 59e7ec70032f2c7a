"""What the hidden units of a recurrent network hold."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, lm
from lecture_lib._checks import Array, brief, check_number
from lecture_lib.explore._typed_text import unknown_words
from lecture_lib.explore.engine import Explorer, Readout, controls, readouts
from lecture_lib.explore.engine.handles import Words
from lecture_lib.lm.base import vocabulary_of
from lecture_lib.text import tokenize

# Cassius, in Julius Caesar: one of the validation plays.
_SPEECH = (
    "Men at some time are masters of their fates: the fault, dear Brutus, is not in our stars, "
    "but in ourselves, that we are underlings. Why should that name be sounded more than yours? "
    "Upon what meat doth this our Caesar feed, that he is grown so great? Age, thou art shamed! "
    "Rome, thou hast lost the breed of noble bloods! When could they say till now, that talk'd of "
    "Rome, that her wide walls encompass'd but one man?"
)
_EXAMPLES = (
    "Why should the king send his horses to the sea? Then shall the king send his horses home.",
    "If thou dost love me, thou wilt tell me so. If you do love me, you will tell me so.",
    "O, my good lord! What news? The queen is dead, and all her sons are fled to France.",
)
_MOST_TOKENS = 200


def hidden_units(model: lm.RecurrentLM, *, units: Mapping[str, int] | None = None) -> Explorer:
    """Colour a speech, or any typed text, by one hidden unit of a model over words.

    ``units`` gives buttons for the units worth seeing: label → unit number.
    """
    if not isinstance(model, lm.RecurrentLM):
        raise TypeError(f"Only an lm.RecurrentLM has a hidden state, but got {brief(model)}.")
    vocabulary_of(model)
    units = units or {}
    for unit in units.values():
        check_number(unit, "A unit's number", least=0, below=model.size)

    at_start = model.network_.cell(model.network_.E.value[None, -1:]).value[0]  # after <s>

    @lru_cache(maxsize=8)
    def read(text: str) -> list[tuple[list[str], Array]]:
        return [(words, model.hidden_states(words)) for words in _sentences(text)]

    def update(text: str, unit: int) -> Markup | Readout:
        if not (sentences := read(text)):
            return readouts.paragraph("Type some text for the model to read.")
        full = max(0.1, *(float(np.abs(states[:, unit]).max()) for _, states in sentences))
        hand, lines = Words("word", "Click a word for the unit that changes most there"), []
        for words, states in sentences:
            moved = np.abs(np.diff(states, axis=0, prepend=at_start)).argmax(axis=1).tolist()
            marked = [hand.mark(word, unit=n) for word, n in zip(words, moved, strict=True)]
            lines.append(readouts.shaded(marked, states[:, unit], full=full))
        tokens = tokenize(text)
        note = unknown_words(model, tokens[:_MOST_TOKENS])
        if len(tokens) > _MOST_TOKENS:
            note += f" Only the first {_MOST_TOKENS} tokens are read."
        key = readouts.shaded([f"−{full:.2f}", "0", f"+{full:.2f}"], [-1, 0, 1], full=1)
        heading = readouts.heading(f"Unit {unit} after reading each word:", key)
        shown = heading + Markup().join(map(readouts.paragraph, lines)) + note
        return Readout(shown, handles=[hand])

    presets = {label: controls.only(unit=int(unit)) for label, unit in units.items()}
    return Explorer.without_picture(
        update,
        controls={
            "text": controls.textbox("text", _SPEECH, examples=_EXAMPLES),
            "unit": controls.slider("unit", int(next(iter(units.values()), 0)), 0, model.size - 1),
        },
        presets={**presets, "Next unit": lambda now: {"unit": (now["unit"] + 1) % model.size}},
        alt="A speech with each word coloured by the value of one hidden unit",
        lines=9,
    )


def _sentences(text: str) -> list[list[str]]:
    """The model's state starts afresh at each sentence, as it did in training."""
    sentences: list[list[str]] = [[]]
    for token in tokenize(text)[:_MOST_TOKENS]:
        sentences[-1].append(token)
        if token in (".", "?", "!"):
            sentences.append([])
    return [words for words in sentences if words]


def example() -> Explorer:
    return hidden_units(datasets.pretrained_lm("lstm"))
