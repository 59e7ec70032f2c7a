"""Re-running a lesson in place, so that its file changes only when its results do."""

import copy
import hashlib
import os
import re
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from lecture_lib._passes import NO_PROGRESS
from lecture_lib._shipped_files import NOTEBOOKS
from lecture_lib._storage import replacing
from lecture_lib.course.kernels import own_kernel
from lecture_lib.course.notebook_files import read_notebook
from lecture_lib.course.saving import strip_widgets

KERNEL_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
UNSTEADY = "nbval-ignore-output"

_SET_BY_RUNNING = ("execution", "trusted")


def refresh(path: Path, *, everything: bool = False) -> bool:
    """Run a notebook, save it in normal form, and say whether the file changed.

    Cells whose output differs from run to run keep their saved output until some code in the
    notebook is edited, or ``everything`` is set. A notebook that fails is left as it was.
    """
    saved = read_notebook(path)
    fresh = copy.deepcopy(saved)
    try:
        run(fresh, path.parent)
    except ValueError as error:
        raise ValueError(f"{path} was left unchanged, as {error}") from error
    _normalise(fresh, saved, is_lesson=path.resolve().is_relative_to(NOTEBOOKS.resolve()))
    if not everything and saved.metadata.get("lecture") == fresh.metadata["lecture"]:
        for old, new in zip(saved.cells, fresh.cells, strict=True):
            if UNSTEADY in new.metadata.get("tags", []) and old.get("outputs"):
                new.outputs = old.outputs
        strip_widgets(fresh)
    content = (nbformat.writes(fresh) + "\n").encode()
    if content == path.read_bytes():
        return False
    with replacing(path) as scratch:
        scratch.write_bytes(content)
    return True


def run(notebook: Any, folder: Path) -> None:
    """Run every cell, in a kernel that starts in ``folder``. The error gives the reason alone."""
    client = NotebookClient(notebook, km=own_kernel(), timeout=None, coalesce_streams=True)
    try:
        client.execute(cwd=str(folder), env=os.environ | NO_PROGRESS, cleanup_kc=True)
    except CellExecutionError as error:
        reason = re.sub(r"\x1b\[[\d;]*m", "", f"{error.ename}: {error.evalue}")
        raise ValueError(f"a cell failed with {reason}") from error
    except DeadKernelError as error:
        raise ValueError("its kernel died.") from error


def _normalise(notebook: Any, saved: Any, *, is_lesson: bool) -> None:
    """Take out what differs from run to run. All other metadata is the author's."""
    strip_widgets(notebook)
    for cell in notebook.cells:
        cell.metadata = {k: v for k, v in cell.metadata.items() if k not in _SET_BY_RUNNING}
    code = "\0".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    own = {key: value for key, value in saved.metadata.items() if key != "widgets"}
    # A lesson must open on any machine, whichever kernel its last editor used.
    metadata = own | KERNEL_METADATA if is_lesson else KERNEL_METADATA | own
    stamp = {"code": hashlib.sha256(code.encode()).hexdigest()[:16]}
    notebook.metadata = nbformat.from_dict({**metadata, "lecture": stamp})
