"""The exercises, in one module a lesson, named as its notebook is.

A module reads from top to bottom: a solution with its hints, then its slips.
"""

import inspect
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np

from lecture_lib.exercises.exercise import AnyFunction, Case, Exercise, Function
from lecture_lib.exercises.slip_tables import read_slips

Cases: TypeAlias = Iterator[Case]

METRICS = ("lecture_lib.metrics", "sklearn.metrics")
DEFINED: list[Exercise] = []


def exercise(
    cases: Callable[[np.random.Generator], Cases], **options: Any
) -> Callable[[AnyFunction], AnyFunction]:
    """Set an `Exercise` named as this solution is. Each paragraph of its docstring is a hint."""

    def add(solution: AnyFunction) -> AnyFunction:
        paragraphs = (inspect.getdoc(solution) or "").split("\n\n")
        hints = [paragraph.replace("\n", " ") for paragraph in paragraphs]
        DEFINED.append(Exercise(solution.__name__, solution, cases, hints, **options))
        return solution

    return add


def mistake(diagnosis: str) -> Callable[[AnyFunction], AnyFunction]:
    """Decorate a wrong version of the exercise above it."""
    return DEFINED[-1].mistake(diagnosis)


def slips(table: str, of: Function | None = None) -> None:
    """Add wrong versions of the exercise above, as edits of its solution or ``of`` another."""
    latest = DEFINED[-1]
    for diagnosis, wrong in read_slips(table, of or latest.solution):
        latest.mistake(diagnosis)(wrong)
