"""Modules of JavaScript joined into one script, since a widget or a local page can import none."""

import re
from pathlib import Path

VIEW = Path(__file__).parent / "explore" / "engine" / "browser"

_IMPORT = re.compile(r'^import \{[^}]*\} from "([\w./]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


def script(entry: Path) -> str:
    """A module, after all that it imports."""
    joined: dict[Path, str] = {}

    def add(path: Path) -> None:
        source = path.read_text(encoding="utf-8")
        for needed in _IMPORT.findall(source):
            add((path.parent / needed).resolve())
        joined[path] = _EXPORT.sub("", _IMPORT.sub("", source))

    add(entry)
    return "\n".join(joined.values())


def plain_script(entry: Path) -> str:
    """The same for a ``<script>`` tag, whose names would otherwise be the page's."""
    return f'"use strict";\n{{\n{script(entry)}}}\n'


def stylesheet() -> str:
    """The CSS of an explorer's view."""
    return (VIEW / "view.css").read_text(encoding="utf-8")
