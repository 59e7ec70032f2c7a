"""Marks the code that is a model's formula, for ``explore.source`` to show."""

from collections.abc import Callable
from typing import Any, TypeVar

Thing = TypeVar("Thing")

FORMULAS: dict[object, tuple[Any, ...]] = {}


def formula(*parts: Any) -> Callable[[Thing], Thing]:
    """Say which functions or classes are the formula of the one below, in reading order."""

    def mark(thing: Thing) -> Thing:
        FORMULAS[thing] = parts
        return thing

    return mark
