"""Scoring the exercises in students' notebooks by running them.

Each notebook gets its own kernel and folder, which keeps accidents apart. It is no sandbox: the
code runs with the grader's rights.
"""

import json
import queue
import re
import subprocess
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from jupyter_client.manager import KernelManager

from lecture_lib._shipped_files import NOTEBOOKS
from lecture_lib.course import recording
from lecture_lib.course.environment import lesson_environment
from lecture_lib.course.kernels import kernel_settings
from lecture_lib.course.notebook_files import read_notebook
from lecture_lib.exercises.registry import known

_CHECK = re.compile(r"""\bcheck\(\s*(?:name\s*=\s*)?["'](\w+)["']""")
_DEFINITION = re.compile(r"^def my_(\w+)", re.MULTILINE)
_LESSON = re.compile(r"# (\d\d) · ")
_START_UP = 120


@dataclass(frozen=True)
class Row:
    """One exercise of one notebook. A file with no exercise to score has one row, with none."""

    file: str
    exercise: str
    passed: bool
    diagnosis: str


def notebooks_in(paths: Iterable[Path]) -> list[Path]:
    """Each file once, with a folder standing for the notebooks anywhere under it."""
    found: dict[Path, Path] = {}
    for path in paths:
        inside = [path] if not path.is_dir() else _handed_in(path)
        if not inside:
            raise ValueError(f"There is no notebook in {path}.")
        for file in inside:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def grade(path: Path, *, seconds: float, checks: Path | None, homework: Sequence[str]) -> list[Row]:
    """Run one notebook. ``homework`` names the exercises of ``checks``, which all are scored."""
    try:
        cells = read_notebook(path).cells
    except ValueError:
        return [Row(str(path), "", False, "This is not a Jupyter notebook.")]
    except OSError as error:
        return [Row(str(path), "", False, f"This cannot be read: {error.strerror}.")]
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    title = _LESSON.match(cells[0].source) if cells else None
    lessons = [*NOTEBOOKS.glob(f"{title[1]}_*.ipynb")] if title else []
    # A student who deletes an exercise of a lesson has not done it.
    sources = [cell.source for lesson in lessons for cell in read_notebook(lesson).cells] + code
    named = [name for source in sources for name in _exercises_in(source) if name in known()]
    wanted = list(dict.fromkeys([*named, *homework]))
    if not wanted:
        return [Row(str(path), "", False, "This notebook has no exercise.")]
    verdicts = _run(code, wanted, seconds, checks)
    return [Row(str(path), name, *verdict) for name, verdict in verdicts.items()]


def _handed_in(folder: Path) -> list[Path]:
    def visible(file: Path) -> bool:
        return not any(
            part.startswith((".", "__MACOSX")) for part in file.relative_to(folder).parts
        )

    return sorted(f for f in folder.rglob("*") if f.suffix.lower() == ".ipynb" and visible(f))


def _exercises_in(source: str) -> list[str]:
    return _CHECK.findall(source) + _DEFINITION.findall(source)


def _run(
    code: list[str], wanted: list[str], seconds: float, checks: Path | None
) -> dict[str, tuple[bool, str]]:
    """Each exercise's last verdict, or the reason why it has none."""
    with tempfile.TemporaryDirectory(prefix="lecture-grade-", ignore_cleanup_errors=True) as name:
        log, folder = Path(name, "verdicts.jsonl"), Path(name, "work")
        folder.mkdir()
        recorder = f"__import__('importlib').import_module({recording.__name__!r})"
        begin = f"{recorder}.begin({str(log)!r}, {checks and str(checks.resolve())!r})"
        errors, stopped = _execute(
            [begin, *code, f"{recorder}.finish({wanted!r}, globals())"], folder, seconds
        )
        verdicts = dict.fromkeys(wanted, (False, stopped or "The function is missing."))
        for source, error in errors:
            for exercise in verdicts.keys() & set(_exercises_in(source)):
                verdicts[exercise] = (False, f"Its cell failed with {error}.")
        for line in log.read_text(encoding="utf-8").splitlines() if log.exists() else []:
            try:
                exercise, passed, diagnosis = json.loads(line)
            except ValueError:  # the kernel was stopped while writing it
                continue
            if exercise in verdicts:
                verdicts[exercise] = (passed, diagnosis)
    return verdicts


def _execute(cells: list[str], folder: Path, seconds: float) -> tuple[list[tuple[str, str]], str]:
    """The cells that raised, each with its error's name, and why the run was cut short, if so."""
    kernel = KernelManager(**kernel_settings())
    kernel.start_kernel(
        cwd=str(folder),
        env=lesson_environment(),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    client = kernel.client()
    errors: list[tuple[str, str]] = []
    try:
        client.start_channels()
        client.wait_for_ready(timeout=_START_UP)
        client.iopub_channel.stop()  # output is never read, so a flood of it costs nothing
        deadline = time.monotonic() + seconds
        for source in cells:
            request = client.execute(source, allow_stdin=False, stop_on_error=False)
            while True:
                if time.monotonic() > deadline:
                    return errors, f"Not reached: the notebook ran past {seconds:g} seconds."
                try:
                    reply = client.get_shell_msg(timeout=0.2)
                except queue.Empty:
                    if not kernel.is_alive():
                        return errors, "Not reached: the notebook's kernel died."
                else:
                    if reply["parent_header"].get("msg_id") == request:
                        break
            if reply["content"]["status"] == "error":
                errors.append((source, reply["content"].get("ename", "an error")))
        return errors, ""
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
