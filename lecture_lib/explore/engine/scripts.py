"""The view's JavaScript, joined into one script, since a widget or a local page can import none."""

import re
from pathlib import Path

_FOLDER = Path(__file__).parent / "browser"
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+)\.js";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


def script(entry: str) -> str:
    """A module of ``browser/``, after all that it imports."""
    joined: dict[str, str] = {}

    def add(name: str) -> None:
        source = (_FOLDER / f"{name}.js").read_text(encoding="utf-8")
        for needed in _IMPORT.findall(source):
            add(needed)
        joined[name] = _EXPORT.sub("", _IMPORT.sub("", source))

    add(entry)
    return "\n".join(joined.values())


def stylesheet() -> str:
    """The view's CSS."""
    return (_FOLDER / "view.css").read_text(encoding="utf-8")
