"""Taking an explorer through the steps of a slide's notes."""

from collections.abc import Iterable, Sequence
from typing import Any

from lecture_lib._checks import check_choice
from lecture_lib.explore.engine import Explorer, wire
from lecture_lib.explore.engine.controls import Control, options_of


def take_step(explorer: Explorer, actions: Iterable[Sequence[str]]) -> None:
    """Each action is a button's label, or else a control's label and its value in words."""
    names = {wire.described(n, c)["label"]: n for n, c in explorer.controls.items()}
    for button, label, words in actions:
        if button:
            explorer.press(button)
        else:
            check_choice(label, "The control", names)
            explorer.set(**{names[label]: _value(explorer.controls[names[label]], words)})


def _value(control: Control, words: str) -> Any:
    kind = wire.kind_of(control)
    if kind in ("menu", "checkbox"):
        labels = list(control._options_labels) if kind == "menu" else ["off", "on"]
        check_choice(words, "The value", labels)
        return (options_of(control) if kind == "menu" else [False, True])[labels.index(words)]
    if isinstance(control.value, str):
        return words
    number = float(words.replace("−", "-").replace(",", "").rstrip("%"))
    number /= 100 if words.endswith("%") else 1
    return int(number) if isinstance(control.value, int) and number.is_integer() else number
