"""The manual's pages, with their links led to the site's own."""

import os
import re
import shutil
from functools import partial
from pathlib import Path

from lecture_lib._shipped_files import MANUAL, NOTEBOOKS

_LINK = re.compile(r"(!?\[([^\]]*)\])\((?!https?:|#)([\w./-]+)(#[\w-]+)?\)")
_CODE = re.compile(r"(^```.*?^```)", re.DOTALL | re.MULTILINE)


def write_manual(source: Path) -> None:
    """The README, the changelog and ``docs/``, laid out as they are in the course's folder."""
    root = MANUAL.parent
    shutil.copytree(MANUAL, source / MANUAL.name)
    pages = [root / "README.md", root / "CHANGELOG.md", *MANUAL.glob("*.md")]
    for page in pages:
        parts = _CODE.split(page.read_text(encoding="utf-8"))
        parts[::2] = [_LINK.sub(partial(_led, page, pages), prose) for prose in parts[::2]]
        (source / page.relative_to(root)).write_text("".join(parts), encoding="utf-8")


def _led(page: Path, pages: list[Path], link: re.Match[str]) -> str:
    """A link to what the site does not hold, such as a test, becomes its words."""
    target = Path(os.path.normpath(page.parent / link[3]))
    if target.parent == NOTEBOOKS:
        return f"{link[1]}({link[3].replace(f'{NOTEBOOKS.name}/', '')}{link[4] or ''})"
    return link[0] if target in pages or target.parent == MANUAL else link[2]
