"""Reading the exercises in a teacher's own file."""

import contextlib
import runpy
import sys
from collections.abc import Iterator
from pathlib import Path

from lecture_lib.exercises import bank
from lecture_lib.exercises.exercise import Exercise


@contextlib.contextmanager
def own_exercises(path: Path) -> Iterator[dict[str, Exercise]]:
    """The exercises in a Python file. Until the block ends, it can use what lies beside it."""
    if not path.is_file():
        raise FileNotFoundError(f"There is no file {path}. Check its name and folder.")
    file = path.resolve()
    sys.path.insert(0, str(file.parent))
    try:
        with contextlib.chdir(file.parent):
            yield _defined_in(file)
    finally:
        sys.path.remove(str(file.parent))


def _defined_in(file: Path) -> dict[str, Exercise]:
    before = len(bank.DEFINED)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            names = runpy.run_path(str(file))
    except Exception as error:
        raise ValueError(f"{file} failed with {type(error).__name__}: {error}") from error
    finally:  # what the file set with the bank's decorator is no part of the bank
        decorated = [one for one in bank.DEFINED[before:] if not _is_ours(one)]
        bank.DEFINED[:] = [one for one in bank.DEFINED if one not in decorated]
    found: dict[str, Exercise] = {}
    for one in (*decorated, *(value for value in names.values() if isinstance(value, Exercise))):
        if found.setdefault(one.name, one) is not one:
            raise ValueError(f"{file} has two exercises called {one.name!r}. Rename one.")
    if not found:
        raise ValueError(f"{file} defines no Exercise. Give each one a name at its top level.")
    return found


def _is_ours(exercise: Exercise) -> bool:
    return exercise.solution.__module__.startswith(bank.__name__)
