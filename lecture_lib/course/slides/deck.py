"""A notebook that is being presented, and what is kept of it from one day to the next."""

import hashlib
import os
import shutil
from pathlib import Path
from typing import Any

import platformdirs

import lecture_lib
from lecture_lib._storage import as_path, replacing
from lecture_lib.course.notebook_files import read_notebook
from lecture_lib.course.slides import first_run, markup, notes
from lecture_lib.course.slides.screens import slides_of


class Deck:
    """Slides, with the newest results of each code cell.

    Attributes:
        folder: the user's own, for this notebook. All in it can be made again.
        steps: a cell's number → the steps that the notes take through its explorer.
        keys: a code cell's number → a hash of it, of its steps, and of the code above it.
        shipped: a code cell's number → the recording for its first run, if it has one.
        results: a code cell's number → its outputs as HTML.
        edition: changes whenever an open page should be loaded again.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.notebook = path, read_notebook(path)
        self.slides = slides_of(self.notebook.cells)
        if not self.slides:
            raise ValueError(f"{path} has no cell to show.")
        self.title = self.slides[0].title.lstrip("# ") or path.stem
        self.folder = _home() / f"{path.stem[:30]}-{digest(path.resolve())}"
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.steps = {
            shown[-1]: notes.steps(slide.notes)
            for slide in self.slides
            if (shown := self._demos([piece.cell for piece in slide.pieces if not piece.words]))
        }
        self.keys: dict[int, str] = {}
        self.results: dict[int, str] = {}
        self.shipped: dict[int, Any] = {}
        self.library, key, shipped = _library(), "", first_run.read(path)
        self.edition = digest(self.library, path.read_bytes())
        for number, cell in enumerate(self.notebook.cells):
            if cell.cell_type == "code":
                key = digest(key, cell.source)
                self.keys[number] = digest(key, [s.actions for s in self.steps.get(number, [])])
                kept, saved = self._file(number), markup.results(cell.outputs, path.parent)
                if recording := shipped.get(self.keys[number]):
                    self.shipped[number], saved = recording, first_run.around(saved, recording)
                self.results[number] = kept.read_text(encoding="utf-8") if kept.exists() else saved

    def keep(self, number: int, html: str) -> None:
        """Take a cell's new results, for this time and the next."""
        self.results[number] = html
        with replacing(self._file(number)) as scratch:
            scratch.write_text(html, encoding="utf-8")

    def recordings(self) -> list[str]:
        """The names of the explorers that have been recorded."""
        return sorted(file.parent.name for file in self.folder.glob("recordings/*/0.js"))

    def tidy(self) -> None:
        """Delete what was kept for code that is gone."""
        everything = "".join(self.results.values())
        for folder in self.folder.glob("recordings/*"):
            if folder.name not in everything:
                shutil.rmtree(folder, ignore_errors=True)
        for file in set(self.folder.glob("*.html")) - set(map(self._file, self.keys)):
            file.unlink(missing_ok=True)

    def _file(self, number: int) -> Path:
        return self.folder / f"{digest(self.library, self.keys[number])}.html"

    def _demos(self, numbers: list[int]) -> list[int]:
        cells = self.notebook.cells
        return [n for n in numbers if "explorer" in cells[n].metadata.get("tags", [])] or numbers


def digest(*parts: object) -> str:
    """A short name that changes when any of the parts does."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _home() -> Path:
    chosen = os.environ.get("LECTURE_LIB_SLIDES")
    usual = platformdirs.user_cache_path("lecture_lib_slides", appauthor=False)
    return as_path(chosen).absolute() if chosen else usual


def _library() -> str:
    files = sorted(Path(lecture_lib.__file__).parent.rglob("*.py"))
    return digest([(stat.st_size, stat.st_mtime) for stat in map(Path.stat, files)])
