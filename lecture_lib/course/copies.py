"""A student's own copies of the lessons, which are updated only while they are untouched.

Beside the copies, ``.lecture-copies.json`` records what each one was when it was handed out:
``{"version": 1, "copies": {name: {"file": …, "cells": …, "outputs": …}}}``, which are hashes of its
bytes, of what is typed in it, and of its results. Where the record lacks one, a copy whose bytes
differ counts as the student's work.
"""

import hashlib
import json
from collections.abc import Collection
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Literal, TypeAlias

from lecture_lib._shipped_files import NOTEBOOKS
from lecture_lib._storage import replacing

Outcome: TypeAlias = Literal["copied", "updated", "current", "kept", "repaired"]

_RECORD = ".lecture-copies.json"
_VERSION = 1
_SET_BY_JUPYTER = {
    *("kernelspec", "language_info", "widgets"),
    *("trusted", "collapsed", "scrolled", "execution", "jupyter", "editable"),
}


def copy_lessons(
    folder: Path, *, source: Path = NOTEBOOKS, pattern: str = "*.ipynb", skip: Collection[str] = ()
) -> dict[str, Outcome]:
    """Copy or update each file of ``source`` that matches ``pattern`` and is not hidden.

    ``"kept"`` is a copy that was edited or run, of a lesson that has moved on. ``"repaired"`` is
    one that was emptied or cut short: what was left of it is kept beside it, as ``.damaged``.
    """
    if folder.resolve() in (source.resolve(), NOTEBOOKS.resolve()):
        raise ValueError(f"{folder} holds the original lessons. Choose another, such as work.")
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the lessons.")
    folder.mkdir(parents=True, exist_ok=True)
    given = _read_record(folder / _RECORD)
    outcomes: dict[str, Outcome] = {}
    for name in (name for name in _names(source, pattern, but_not=folder) if name not in skip):
        content, copy = (source / name).read_bytes(), folder / name
        now = _hashes(content)
        outcome = outcomes[name] = _decide(copy, given.get(name, {}), now)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if outcome == "repaired" and copy.stat().st_size:
            spares = (copy.with_name(f"{copy.name}.damaged{n or ''}") for n in count())
            copy.rename(next(spare for spare in spares if not spare.exists()))
        if outcome in ("copied", "updated", "repaired"):
            with replacing(copy) as scratch:
                scratch.write_bytes(content)
        if copy.read_bytes() == content:
            given[name] = now
    with replacing(folder / _RECORD) as scratch:
        scratch.write_text(json.dumps({"version": _VERSION, "copies": given}), encoding="utf-8")
    return outcomes


def _names(source: Path, pattern: str, *, but_not: Path) -> list[str]:
    source, copies = source.resolve(), but_not.resolve()
    paths = [path.relative_to(source) for path in source.glob(pattern) if path.is_file()]
    return sorted(
        path.as_posix()
        for path in paths
        if not any(part.startswith((".", "__pycache__")) for part in path.parts)
        and not (copies.is_relative_to(source) and (source / path).is_relative_to(copies))
    )


def _decide(copy: Path, then: dict[str, str], now: dict[str, str]) -> Outcome:
    if not copy.exists():
        return "copied"
    found = _hashes(copy.read_bytes())
    if "cells" not in found and "cells" in now:
        return "repaired"
    if now["file"] in (found["file"], then.get("file")):
        return "current"
    if "cells" not in now:  # not a notebook, but a file that goes with one
        return "updated" if found["file"] == then.get("file") else "kept"
    as_given = all(found[part] == then.get(part) for part in ("cells", "outputs"))
    if as_given or found["file"] == then.get("file"):
        return "updated"
    return "current" if now["cells"] in (found["cells"], then.get("cells")) else "kept"


def _hashes(content: bytes) -> dict[str, str]:
    """Of the file; and, if it is a notebook with cells, of all that a person can put in them."""
    parts: dict[str, bytes] = {"file": content}
    with suppress(ValueError, KeyError, TypeError, AttributeError):
        notebook = json.loads(content)
        cells = [
            [cell["cell_type"], "".join(cell["source"]), cell.get("attachments") or {}, _own(cell)]
            for cell in notebook["cells"]
        ]
        results = [cell.get("outputs") for cell in notebook["cells"]]
        if any(source or attached for _, source, attached, _ in cells):
            parts["outputs"] = json.dumps(_joined(results), sort_keys=True).encode()
            parts["cells"] = json.dumps([cells, _own(notebook)], sort_keys=True).encode()
    return {part: hashlib.sha256(data).hexdigest() for part, data in parts.items()}


def _joined(value: Any) -> Any:
    """Editors differ in whether they save a text as one string or as a list of its lines."""
    if isinstance(value, dict):
        return {key: _joined(part) for key, part in value.items()}
    if isinstance(value, list):
        is_text = value and all(isinstance(part, str) for part in value)
        return "".join(value) if is_text else list(map(_joined, value))
    return value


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
