"""The part of grading that runs inside a student's kernel, writing down each check's verdict."""

import json
import runpy
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lecture_lib.exercises import registry
from lecture_lib.exercises.exercise import Exercise
from lecture_lib.exercises.feedback import Feedback
from lecture_lib.exercises.marking import mark

NOT_ATTEMPTED = "Not attempted."
UNEXPLAINED = "Wrong, but not in a known way."

_checked: dict[str, object] = {}


def private_exercises(path: Path) -> dict[str, Exercise]:
    """The exercises in an instructor's file, each with a solution that passes."""
    try:
        names = runpy.run_path(str(path))
        found = {value.name: value for value in names.values() if isinstance(value, Exercise)}
        failing = [name for name, one in found.items() if not mark(one, one.solution).passed]
    except Exception as error:
        raise ValueError(f"{path} failed with {type(error).__name__}: {error}") from error
    if not found:
        raise ValueError(f"{path} defines no Exercise. Give each one a name at its top level.")
    if failing:
        raise ValueError(f"In {path}, the solution to {failing[0]} does not pass its own check.")
    return found


def begin(log: str, checks: str | None) -> None:
    """From now on, add a line to ``log`` whenever an exercise is checked."""
    if checks:
        registry.known().update(private_exercises(Path(checks)))

    def record(function: object, feedback: Feedback) -> None:
        _checked[feedback.exercise] = function
        fault = (feedback.diagnosis or UNEXPLAINED) if feedback.attempted else NOT_ATTEMPTED
        verdict = [feedback.exercise, feedback.passed, "" if feedback.passed else fault]
        with Path(log).open("a", encoding="utf-8") as file:
            print(json.dumps(verdict), file=file)

    registry.listeners.append(record)


def finish(wanted: Sequence[str], namespace: Mapping[str, Any]) -> None:
    """Check each ``my_NAME`` as the notebook leaves it, unless it was the last one checked."""
    for name in wanted:
        function = namespace.get(f"my_{name}")
        last: Any = _checked.get(name)
        # A function of another name was checked on purpose, in place of the empty one.
        chosen = last is not None and getattr(last, "__name__", "") != f"my_{name}"
        if callable(function) and function is not last and not chosen:
            registry.check(name, function)
