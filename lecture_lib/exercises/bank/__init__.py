"""The exercises, in one module a lesson, named as its notebook is.

A module reads from top to bottom: a solution under ``@exercise``, then its wrong versions.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from lecture_lib.exercises.exercise import AnyFunction, Cases, Exercise

DEFINED: list[Exercise] = []


def exercise(
    cases: Callable[[np.random.Generator], Cases], **options: Any
) -> Callable[[AnyFunction], AnyFunction]:
    """Decorate a solution, to set an `Exercise` of the same name."""

    def add(solution: AnyFunction) -> AnyFunction:
        DEFINED.append(Exercise(solution.__name__, solution, cases, **options))
        return solution

    return add


def mistake(diagnosis: str) -> Callable[[AnyFunction], AnyFunction]:
    """Decorate a wrong version of the exercise above it."""
    return DEFINED[-1].mistake(diagnosis)
