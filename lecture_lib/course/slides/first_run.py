"""Short recordings that ship beside a lecture, so that its explorers move on the very first run.

They hold each button and each step of the notes. The kernel and its own recordings take over.
"""

import json
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any

from lecture_lib._shipped_files import LECTURES
from lecture_lib._storage import replacing


def read(notebook: Path) -> dict[str, Any]:
    """A hash of a cell and of the code above it → its explorer's ``route`` and ``frames``."""
    file = _file(notebook)
    return dict(json.loads(file.read_bytes())) if file.exists() else {}


def write(notebook: Path, recordings: Mapping[str, Any]) -> None:
    """Replace those of one of the course's lectures."""
    _file(notebook).parent.mkdir(exist_ok=True)
    with replacing(_file(notebook)) as scratch:
        scratch.write_text(json.dumps(recordings, indent=1) + "\n", encoding="utf-8")


def around(still: str, recording: Mapping[str, Any]) -> str:
    """An explorer's saved output, as a place that has yet to get its name from the kernel."""
    return f'<div data-explorer data-route="{escape(json.dumps(recording["route"]))}">{still}</div>'


def _file(notebook: Path) -> Path:
    return LECTURES / "recordings" / f"{notebook.stem}.json"
