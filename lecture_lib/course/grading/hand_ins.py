"""Finding and reading what was handed in: files, folders, and a course platform's zips."""

import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from lecture_lib.course.notebook_files import parse_notebook

_MOST_BYTES = 50_000_000  # of one notebook, or of a zip inside a zip
_MOST_TYPED = 1_000_000  # characters in a notebook's cells
_MOST_FILES = 2_000  # in one student's zip
_DEEPEST = 3


@dataclass(frozen=True)
class Cell:
    """What is typed in a cell of any kind, and what it may be known by."""

    source: str
    id: str = ""
    tags: tuple[str, ...] = ()
    is_code: bool = False


@dataclass(frozen=True)
class HandIn:
    """One student's notebook. If it could not be read, ``problem`` says why."""

    file: str
    code: tuple[str, ...] = ()
    prose: tuple[str, ...] = ()
    problem: str = ""
    cells: tuple[Cell, ...] = ()


def read_hand_ins(paths: Iterable[Path]) -> tuple[list[HandIn], list[str]]:
    """Every notebook under these paths, once, and the names of the other files that are there."""
    files: dict[Path, tuple[Path, bool]] = {}
    for path in paths:
        inside = [file for file in path.rglob("*") if _visible(file.relative_to(path).parts)]
        for file in sorted(filter(Path.is_file, inside)) if path.is_dir() else [path]:
            files.setdefault(file.resolve(), (file, file == path))
    found = [
        one
        for file, was_named in files.values()
        for one in _read(str(file), partial(io.FileIO, file), 0, was_named=was_named)
    ]
    hand_ins = [one for one in found if isinstance(one, HandIn)]
    if not hand_ins:
        raise ValueError(f"There is no notebook in {', '.join(map(str, paths))}.")
    return hand_ins, [one for one in found if isinstance(one, str)]


def code_in(cells: Iterable[Any]) -> tuple[str, ...]:
    """What is typed in each code cell."""
    return tuple(cell.source for cell in cells if cell.cell_type == "code")


def cells_in(cells: Iterable[Any]) -> tuple[Cell, ...]:
    """Every cell, without its outputs."""
    return tuple(
        Cell(cell.source, str(cell.get("id", "")), _tags(cell), cell.cell_type == "code")
        for cell in cells
    )


def _tags(cell: Any) -> tuple[str, ...]:
    match cell:
        case {"metadata": {"tags": list(tags)}}:
            return tuple(map(str, tags))
    return ()


def _visible(parts: Iterable[str]) -> bool:
    return not any(part.startswith((".", "__MACOSX")) and part != ".." for part in parts)


def _read(
    name: str, opened: Callable[[], IO[bytes]], depth: int, *, was_named: bool = False
) -> Iterator[HandIn | str]:
    """The hand-ins in one file, or its name if it is none."""
    last = PurePosixPath(name.replace("\\", "/")).name.lower()
    is_zip = last.endswith(".zip")
    if not (is_zip or was_named or last.endswith((".ipynb", ".ipynb.txt", ".ipynb.json"))):
        yield name
        return
    try:
        with opened() as file:
            if is_zip and depth == 0:
                yield from _unzipped(name, file, depth)
            elif len(data := file.read(_MOST_BYTES + 1)) > _MOST_BYTES:
                yield HandIn(name, problem=f"This is larger than {_MOST_BYTES // 10**6} MB.")
            elif is_zip:
                yield from _unzipped(name, io.BytesIO(data), depth)
            else:
                yield _notebook(name, data)
    except Exception as error:  # zipfile and its decompressors have many ways to fail
        yield HandIn(name, problem=f"This cannot be read: {getattr(error, 'strerror', error)}.")


def _unzipped(name: str, file: IO[bytes], depth: int) -> Iterator[HandIn | str]:
    """Nothing is written to disk, so a path inside the zip is only ever a name."""
    with zipfile.ZipFile(file) as archive:
        members = [m for m in archive.infolist() if not m.is_dir()]
        members = [m for m in members if _visible(PurePosixPath(m.filename).parts)]
        if depth >= _DEEPEST or (depth and len(members) > _MOST_FILES):
            raise ValueError("it holds too many files, or too many zips within zips")
        for member in sorted(members, key=lambda member: member.filename):
            yield from _read(f"{name}/{member.filename}", partial(archive.open, member), depth + 1)


def _notebook(name: str, data: bytes) -> HandIn:
    try:
        cells = parse_notebook(data, name).cells
    except ValueError:
        return HandIn(name, problem="This is not a Jupyter notebook, or it was cut short.")
    code = code_in(cells)
    if sum(map(len, code)) > _MOST_TYPED:
        return HandIn(name, problem=f"This has more than {_MOST_TYPED:,} characters of code.")
    prose = tuple(cell.source[:200] for cell in cells if cell.cell_type == "markdown")
    return HandIn(name, code, prose, cells=cells_in(cells))
