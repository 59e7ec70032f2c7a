"""What a speaker's notes say that the presenter acts on: the time, and the steps of a demo."""

import re
from typing import NamedTuple

_MINUTES = re.compile(r"\A\W*(\d+(?:\.\d+)?) min")
_ACTION = r"(?:press \*([^*\n]+)\*|set \*([^*\n]+)\* to \*([^*\n]+)\*)"
_STEP = re.compile(
    rf"^[-*] (?P<actions>{_ACTION}(?:,? (?:then |and )?{_ACTION})*)(?P<words>.*(?:\n  .*)*)",
    re.IGNORECASE | re.MULTILINE,
)


class Step(NamedTuple):
    """One click of the clicker.

    Attributes:
        actions: each is a button's label, or else a control's label and its value.
        words: what the notes say of it.
    """

    actions: list[tuple[str, str, str]]
    words: str


def minutes(notes: str) -> float | None:
    """The time that the notes open with.

    >>> minutes("**1.5 min.** Take a vote.")
    1.5
    """
    return float(found[1]) if (found := _MINUTES.match(notes)) else None


def steps(notes: str) -> list[Step]:
    """The items of a list that press buttons or set controls.

    >>> steps("- Press *Hot*, set *k* to *3*: flat.")
    [Step(actions=[('Hot', '', ''), ('', 'k', '3')], words=': flat.')]
    """
    return [
        Step(re.findall(_ACTION, found["actions"], re.IGNORECASE), found["words"])
        for found in _STEP.finditer(notes)
    ]
