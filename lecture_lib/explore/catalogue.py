"""Every explorer of the course, ready to build on its lesson's data."""

import importlib
import pkgutil
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from lecture_lib.explore.engine import Explorer

__all__ = ["catalogue"]

Builder: TypeAlias = Callable[[], Explorer]

_BUILDERS: dict[str, Builder] = {}


def catalogued(name: str) -> Callable[[Builder], Builder]:
    """List a function of no arguments in the `catalogue`, which also has it tested."""

    def add(builder: Builder) -> Builder:
        listed = _BUILDERS.setdefault(name, builder)
        if listed.__module__ != builder.__module__:
            raise ValueError(f"{listed.__module__} already has an explorer called {name!r}.")
        return builder

    return add


def catalogue() -> dict[str, Builder]:
    """Name → a function of no arguments that builds that explorer on its lesson's data."""
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        importlib.import_module(f"lecture_lib.explore.{module.name}")
    return dict(sorted(_BUILDERS.items()))
