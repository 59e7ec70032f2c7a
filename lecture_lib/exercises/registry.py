"""Finding an exercise by its name, to check it or to ask for help."""

import difflib
import functools
import importlib
import pkgutil
from pathlib import Path

from lecture_lib._checks import brief, check_count
from lecture_lib._listings import Code, Note
from lecture_lib._passes import record_pass
from lecture_lib._storage import PathLike, as_path
from lecture_lib.exercises import bank
from lecture_lib.exercises.assignments import steps
from lecture_lib.exercises.exercise import Exercise, Function
from lecture_lib.exercises.feedback import Feedback
from lecture_lib.exercises.marking import mark
from lecture_lib.exercises.own_file import own_exercises
from lecture_lib.exercises.solutions import ready_to_paste
from lecture_lib.exercises.stand_ins import check_step
from lecture_lib.exercises.step import Step

_LOADED: dict[Path, dict[str, Exercise]] = {}


def check(name: str, function: Function) -> Feedback:
    """Run your function on chosen and random inputs, and say what is wrong with it, if anything.

    >>> check("f1", lambda y_true, y_pred: 0.5).passed
    False
    """
    found = find(name)
    feedback = check_step(found, function) if isinstance(found, Step) else mark(found, function)
    if feedback and known().get(name) in (found, None):  # and not a teacher's namesake
        record_pass(name, function)
    return feedback


def hint(name: str, level: int = 1) -> Note:
    """A nudge. Higher levels give more away."""
    check_count(level, "level")
    hints = find(name).hints
    if level > len(hints) and isinstance(find(name), Step):
        return Note("There are no more hints. Try the statement's example by hand, then in code.")
    if level > len(hints):
        return Note(f'There are no more hints. `exercises.solution("{name}")` shows an answer.')
    return Note(f"**Hint {level} of {len(hints)}.** {hints[level - 1]}")


def solution(name: str) -> Code:
    """One correct answer, as source that can be pasted into a cell."""
    if isinstance(find(name), Step):
        return Code(f'# A step of an assignment is yours to solve. Try exercises.hint("{name}").')
    return Code(ready_to_paste(find(name).solution, f"my_{name}"))


def load(path: PathLike) -> None:
    """Run a Python file of your own, so that `check`, `hint` and `solution` know its exercises.

    Loading it again replaces them. Of two exercises with one name, the last loaded is used.
    """
    file = as_path(path).resolve()
    with own_exercises(file) as found:
        _LOADED.pop(file, None)
        _LOADED[file] = found


def names() -> list[str]:
    """The name of every exercise, but for the assignments' steps."""
    return sorted(_available())


def find(name: str) -> Exercise:
    """The exercise called ``name``."""
    if not isinstance(name, str):
        raise TypeError(f"The exercise's name comes first, in quotes, but got {brief(name)}.")
    if name not in (available := _available()):
        available |= steps()
    if name not in available:
        near = difflib.get_close_matches(name, available, n=1)
        advice = f"Did you mean {near[0]!r}?" if near else "exercises.names() lists them."
        raise ValueError(
            f"There is no exercise called {brief(name)}. {advice} "
            "If it is in a file of your teacher's, first run the cell with exercises.load."
        )
    return available[name]


def _available() -> dict[str, Exercise]:
    return known() | {name: one for found in _LOADED.values() for name, one in found.items()}


@functools.cache
def known() -> dict[str, Exercise]:
    """Every exercise in the bank, by name."""
    for module in pkgutil.iter_modules(bank.__path__, f"{bank.__name__}."):
        importlib.import_module(module.name)
    found = {exercise.name: exercise for exercise in bank.DEFINED}
    for exercise in bank.DEFINED:
        if (home := exercise.solution.__module__) != found[exercise.name].solution.__module__:
            raise ValueError(f"Two exercises are called {exercise.name!r}; see {home}.")
    return found
