"""Which exercises a student has passed, in ``.lecture-progress.jsonl`` beside their lessons.

Each line is ``{"version": 1, "passed": name}``. Lines are only ever added, so two kernels cannot
undo each other's, and a line that is damaged, or from a later version, costs no other.
"""

import functools
import json
import os
import sys
from contextlib import suppress
from pathlib import Path

from lecture_lib._progress import in_notebook
from lecture_lib._shipped_files import NOTEBOOKS

NO_PROGRESS = {"LECTURE_LIB_NO_PROGRESS": "1"}
"""The environment of a kernel whose outputs are for other people."""

_FILE = ".lecture-progress.jsonl"
_VERSION = 1
_UNSAVED: set[str] = set()


def passed() -> set[str]:
    """The names of the exercises that this notebook's student has passed."""
    folder = _students_folder()
    return _read(folder / _FILE) | _UNSAVED if folder else set()


def record_pass(name: str, function: object) -> None:
    """Note that ``function`` passed, if a student wrote it and is checking it in a notebook."""
    folder = _students_folder()
    if not folder or not _is_own(function, folder):
        return
    _UNSAVED.add(name)
    waiting = set(_UNSAVED)
    new = sorted(waiting - _read(folder / _FILE))
    # A line starts with its break, so that it never joins one that was cut short.
    lines = "".join("\n" + json.dumps({"version": _VERSION, "passed": one}) for one in new)
    try:
        if lines:
            with (folder / _FILE).open("ab") as file:
                file.write(lines.encode())
    except OSError as error:
        print(
            f"This pass is not on your course map yet, as {folder / _FILE} cannot be written: "
            f"{error.strerror}. Once it can, run the cell again.",
            file=sys.stderr,
        )
    else:
        _UNSAVED.difference_update(waiting)


def _students_folder() -> Path | None:
    """The folder of lessons in or under which the kernel began, wherever it has gone since."""
    if not in_notebook() or any(map(os.environ.get, NO_PROGRESS)):
        return None
    start = Path(sys.modules["IPython"].get_ipython().starting_dir).resolve()
    for lesson in sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb")):
        for folder in (start, *start.parents):
            with suppress(OSError):
                if (folder / lesson.name).is_file():
                    return None if folder == NOTEBOOKS.resolve() else folder
    return None


def _is_own(function: object, folder: Path) -> bool:
    """Whether it was written in a cell, or in a file among the student's notebooks."""
    while isinstance(function, functools.partial):
        function = function.func
    module = str(getattr(function, "__module__", ""))
    file = Path(getattr(sys.modules.get(module), "__file__", None) or os.devnull).resolve()
    is_installed = module.startswith("lecture_lib") or "site-packages" in file.parts
    return module == "__main__" or (file.is_relative_to(folder) and not is_installed)


def _read(path: Path) -> set[str]:
    names = set()
    with suppress(OSError):
        for line in path.read_bytes().splitlines():
            with suppress(ValueError, KeyError, TypeError, RecursionError):
                entry = json.loads(line)
                if entry["version"] == _VERSION:
                    names.add(str(entry["passed"]))
    return names
