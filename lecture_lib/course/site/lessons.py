"""A lesson as a page, with its explorers recorded."""

import base64
import itertools
import os
import re
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from lecture_lib._shipped_files import ASSIGNMENTS, NOTEBOOKS
from lecture_lib.course.notebook_files import read_notebook
from lecture_lib.course.refresh import run
from lecture_lib.course.saving import strip_widgets
from lecture_lib.course.site.pictures import picture

_MOST_KERNELS = 4  # a lesson may take 2 GB
_TO_A_LESSON = re.compile(r'(href="\w+)\.ipynb')
_TERM = re.compile(r"\*\*(\w[\w' -]{1,38}\w)\*\*")


def write_lessons(
    source: Path, recorded: Sequence[Path], report: Callable[[int], None]
) -> list[str]:
    """Sphinx reads the notebooks in ``source``, and copies ``_extra`` as it is."""
    extra = source / "_extra"
    (extra / "notebooks").mkdir(parents=True)
    shutil.copytree(ASSIGNMENTS, extra / "assignments")  # the map links to them, to download
    notebooks = {path: read_notebook(path) for path in NOTEBOOKS.glob("*.ipynb")}
    notes = []
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_KERNELS))
    try:
        jobs = {pool.submit(_recorded, path, extra): path for path in recorded}
        for done, job in enumerate(as_completed(jobs), start=1):
            try:
                notebooks[jobs[job]] = job.result()
            except ValueError as error:
                notes.append(f"{jobs[job].name} has stills for explorers, as {error}")
            report(done)
    finally:
        pool.shutdown(cancel_futures=True)
    for path, notebook in notebooks.items():
        shutil.copyfile(path, extra / "notebooks" / path.name)
        nbformat.write(_as_page(notebook, path, extra), source / path.name)
    return sorted(notes)


def _recorded(path: Path, extra: Path) -> Any:
    notebook = read_notebook(path)
    start = (
        "from lecture_lib.course.site.recorder import record_explorers\n"
        f"record_explorers({str(extra)!r}, 'outputs/{path.stem}')"
    )
    notebook.cells.insert(0, new_code_cell(start))
    run(notebook, path.parent)
    del notebook.cells[0]
    strip_widgets(notebook)
    return notebook


def _as_page(notebook: Any, path: Path, extra: Path) -> Any:
    numbers = itertools.count(1)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _TO_A_LESSON.sub(r"\1.html", cell.source) + _index_entries(cell.source)
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if png := data.pop("image/png", None):
                about = output.metadata.get("image/png", {})
                address = f"outputs/{path.stem}/figure{next(numbers)}.png"
                alt = about.get("alt") or data.get("text/plain", "")
                html = picture(base64.b64decode(png), alt, extra, address, about.get("width"))
                data["text/html"] = str(html)
            elif "text/html" in data:
                data["text/html"] = _TO_A_LESSON.sub(r"\1.html", data["text/html"])
    link = f'<a href="notebooks/{path.name}" download>Download this lesson as a notebook</a>'
    title, _, rest = notebook.cells[0].source.partition("\n")
    notebook.cells[0].source = rest
    notebook.cells.insert(0, new_markdown_cell(f'{title}\n\n<p class="lecture-own">{link}</p>'))
    return notebook


def _index_entries(prose: str) -> str:
    """A lesson puts a term in bold where it defines it, so a search should lead there first."""
    terms = dict.fromkeys(_TERM.findall(prose))
    return "".join(f"\n\n```{{index}} ! {term}\n```" for term in terms)
