"""A student's own copies of the lessons, which are updated only while they are untouched.

Beside the copies, ``.lecture-copies.json`` records what each one was when it was handed out:
``{"version": 1, "copies": {name: {"file": hash of its bytes, "cells": hash of what is typed}}}``.
If that record is lost, a copy that differs from the lesson counts as edited.
"""

import hashlib
import json
from pathlib import Path
from typing import Any, Literal, TypeAlias

from lecture_lib._shipped_files import NOTEBOOKS
from lecture_lib._storage import replacing

Outcome: TypeAlias = Literal["copied", "updated", "current", "kept"]

_RECORD = ".lecture-copies.json"
_VERSION = 1
_SET_BY_JUPYTER = {
    *("kernelspec", "language_info", "widgets"),
    *("trusted", "collapsed", "scrolled", "execution", "jupyter", "editable"),
}


def copy_lessons(folder: Path, *, source: Path = NOTEBOOKS) -> dict[str, Outcome]:
    """Copy or update each lesson. ``"kept"`` is an edited copy of a lesson that has moved on."""
    if folder.resolve() == source.resolve():
        raise ValueError(f"{folder} holds the original lessons. Choose another, such as work.")
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the lessons.")
    folder.mkdir(parents=True, exist_ok=True)
    given = _read_record(folder / _RECORD)
    outcomes: dict[str, Outcome] = {}
    for lesson in sorted(source.glob("*.ipynb")):
        content, copy = lesson.read_bytes(), folder / lesson.name
        now = {"file": hashlib.sha256(content).hexdigest(), "cells": _typed(lesson)}
        outcome = outcomes[lesson.name] = _decide(copy, given.get(lesson.name, {}), now)
        if outcome in ("copied", "updated"):
            with replacing(copy) as scratch:
                scratch.write_bytes(content)
        if outcome != "kept":
            given[lesson.name] = now
    with replacing(folder / _RECORD) as scratch:
        scratch.write_text(json.dumps({"version": _VERSION, "copies": given}), encoding="utf-8")
    return outcomes


def _decide(copy: Path, then: dict[str, str], now: dict[str, str]) -> Outcome:
    if not copy.exists():
        return "copied"
    if then.get("file") == now["file"]:
        return "current"
    typed = _typed(copy)
    if typed and typed == then.get("cells"):
        return "updated"
    return "current" if now["cells"] in (typed, then.get("cells")) else "kept"


def _typed(path: Path) -> str:
    """A hash of all that a person can put in a notebook, or "" if the file is not one."""
    try:
        notebook = json.loads(path.read_bytes())
        cells = [
            [cell["cell_type"], "".join(cell["source"]), cell.get("attachments") or {}, _own(cell)]
            for cell in notebook["cells"]
        ]
        described = json.dumps([cells, _own(notebook)], sort_keys=True)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return ""
    return hashlib.sha256(described.encode()).hexdigest()


def _own(part: dict[str, Any]) -> dict[str, Any]:
    metadata = part["metadata"].items()
    return {key: value for key, value in metadata if value and key not in _SET_BY_JUPYTER}


def _read_record(path: Path) -> dict[str, dict[str, str]]:
    try:
        record = json.loads(path.read_bytes())
        copies = {name: dict(entry) for name, entry in record["copies"].items()}
        return copies if record["version"] == _VERSION else {}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}
