"""Finding and reading notebook files."""

import re
from pathlib import Path
from typing import Any

import nbformat

from lecture_lib._shipped_files import ASSIGNMENTS, LECTURES, NOTEBOOKS
from lecture_lib._storage import as_path


def read_notebook(path: Path) -> Any:
    """A notebook, or an error that says the file is not one."""
    return parse_notebook(path.read_bytes(), path)


def parse_notebook(content: bytes, path: object) -> Any:
    """The notebook in these bytes. ``path`` is what to call it in the error."""
    try:
        notebook = nbformat.reads(content.decode("utf-8-sig"), as_version=4)
        if not all(cell.cell_type and isinstance(cell.source, str) for cell in notebook.cells):
            raise TypeError("A cell has no source.")
    except Exception as error:  # nbformat raises whatever the first odd value causes
        raise ValueError(f"{path} is not a Jupyter notebook.") from error
    return notebook


def find_notebook(name: str) -> Path:
    """The file at this path, or else the lesson or assignment with this number or name."""
    if (path := as_path(name)).is_file():
        return path.resolve()
    for lesson in NOTEBOOKS.glob("*.ipynb"):
        if name.zfill(2) in (lesson.name[:2], lesson.stem, lesson.name):
            return lesson
    for deck in LECTURES.glob("*.ipynb"):
        if name.casefold() in (deck.name[0].casefold(), deck.stem.casefold()):
            return deck
    short = re.sub(r"^a(ssignments?)?[ _/-]*0?", "a", name.strip().lower())
    for one in ASSIGNMENTS.glob("*.ipynb"):
        if short == f"a{one.name[0]}" or short.removeprefix("a") in (one.stem, one.name):
            return one
    raise ValueError(
        f"There is no notebook {name}. Give a path, a lesson's number, such as 05, a "
        "lecture's letter, such as A, or an assignment, such as a1."
    )
