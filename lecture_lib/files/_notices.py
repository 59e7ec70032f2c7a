"""How a reader tells its caller about something that it decided or left out."""

import warnings
from collections.abc import Callable, Collection
from itertools import islice
from typing import TypeAlias

from lecture_lib._checks import shortened

Notify: TypeAlias = Callable[[str], object]


def warn(notice: str) -> None:
    """What happens to a notice unless the caller passes ``on_notice``."""
    warnings.warn(notice, stacklevel=2)


def quoted(value: object, *, most: int = 60) -> str:
    """Someone's text in quotation marks: short, on one line, with no control codes."""
    return repr(shortened(value, most))


def listed(values: Collection[object], *, most: int = 8) -> str:
    """The first few values, quoted.

    >>> listed("abcd", most=2)
    "'a', 'b' and 2 more"
    """
    shown = ", ".join(map(quoted, islice(values, most)))
    return shown if len(values) <= most else f"{shown} and {len(values) - most:,} more"


def counted(number: int, noun: str) -> str:
    """As in "1 row" and "1,200 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
