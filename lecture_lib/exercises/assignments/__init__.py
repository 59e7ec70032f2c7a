"""The assignments' steps, in one module an assignment, named as its notebook is.

A module holds no answer. Its oracles call the library, which the steps rule out.
"""

import functools
import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from lecture_lib.exercises.exercise import AnyFunction, Case, Function
from lecture_lib.exercises.step import Goal, Step

_DEFINED: list[Step] = []


def step(
    cases: Callable[[np.random.Generator], Iterable[Case]], *, points: int, **options: Any
) -> Callable[[AnyFunction], AnyFunction]:
    """Set a `Step` named as this oracle is. Each paragraph of its docstring is a hint."""
    return functools.partial(_add, kind=Step, cases=cases, points=points, **options)


def goal(levels: Mapping[float, int], **options: Any) -> Callable[[AnyFunction], AnyFunction]:
    """Set a `Goal` named as this scorer is. Each paragraph of its docstring is a hint."""
    options = {"points": max(levels.values()), "levels": levels, "seconds": 60, **options}
    return functools.partial(_add, kind=Goal, cases=lambda _: (), **options)


def mistake(diagnosis: str) -> Callable[[AnyFunction], AnyFunction]:
    """Decorate a wrong version of the step above it."""
    return _DEFINED[-1].mistake(diagnosis)


@functools.cache
def steps() -> dict[str, Step]:
    """Every step of every assignment, by name."""
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        importlib.import_module(module.name)
    found = {one.name: one for one in _DEFINED}
    if twice := [one.name for one in _DEFINED if found[one.name] is not one]:
        raise ValueError(f"Two steps are called {twice[0]!r}.")
    return found


def _add(
    oracle: AnyFunction, *, kind: type[Step], stand_in: Function | None = None, **options: Any
) -> AnyFunction:
    hints = [part.replace("\n", " ") for part in (inspect.getdoc(oracle) or "").split("\n\n")]
    earlier = tuple(one for one in _DEFINED if one.solution.__module__ == oracle.__module__)
    options |= {"hints": hints, "earlier": earlier, "stand_in": stand_in or oracle}
    _DEFINED.append(kind(oracle.__name__, oracle, **options))
    return oracle
