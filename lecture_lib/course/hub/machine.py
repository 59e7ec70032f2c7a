"""Whether this machine can keep students apart, and let each of them run the course."""

import os
import stat
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import lecture_lib
from lecture_lib._shipped_files import NOTEBOOKS

_NOBODY = 65534
_ELSEWHERE = (
    "Put the course in a folder such as /opt/lecture, and set it up with a Python that all may "
    "read, such as /usr/bin/python3."
)
_PROBE = f"""
import glob, ipykernel, jupyterhub, lecture_lib.cli.hub
for lesson in glob.glob(glob.escape({str(NOTEBOOKS)!r}) + "/*.ipynb"):
    open(lesson).close()
"""

ANSWERS = ("instructor", ".git", "tests", "work")


def check_system() -> None:
    """Refuse where there cannot be an account for each student."""
    if sys.platform != "linux":
        raise ValueError("A hub keeps students apart with Linux accounts, so it needs Linux.")
    if os.geteuid() != 0:
        raise ValueError("A hub keeps students apart with an account each, so run it with sudo.")
    if not find_spec("jupyterhub"):
        raise ValueError('JupyterHub is not installed. Run pip install ".[hub]" in the course.')


def check_folder(folder: Path) -> None:
    """Students must pass through it to reach their homes, and must not be able to change it."""
    if folder.exists() and any(folder.iterdir()) and not (folder / "private/logs").is_dir():
        raise ValueError(f"{folder} holds other things. Give the hub a new or empty folder.")
    if folder.exists() and (folder.stat().st_uid != 0 or folder.stat().st_mode & stat.S_IWOTH):
        raise ValueError(f"{folder} is not root's alone. Name a new folder, which will be made.")
    _check_path(folder, "the hub's folder", "Choose another with --folder, such as /srv/my-class.")


def check_install() -> None:
    """The hub runs this code as root, and every student runs it as themselves."""
    for path, what in [
        (Path(sys.executable), "this Python"),
        (Path(sys.prefix), "this Python's packages"),
        (Path(lecture_lib.__file__), "the library"),
        (NOTEBOOKS, "the lessons"),
    ]:
        _check_path(path.resolve(), what, _ELSEWHERE)
    trial = subprocess.run(
        [sys.executable, "-c", _PROBE],
        user=_NOBODY,
        group=_NOBODY,
        extra_groups=[],
        cwd="/",
        env={"PYTHONPATH": os.environ.get("PYTHONPATH", "")},
        capture_output=True,
        text=True,
    )
    if trial.returncode:
        cause = trial.stderr.strip().rpartition("\n")[2]
        raise ValueError(
            f"An ordinary user cannot run the course ({cause}). Install it again with umask 022."
        )


def anyone_can_read(file: Path) -> bool:
    """Whether its own mode, and that of every folder above it, lets all users in."""
    reached = all(folder.stat().st_mode & stat.S_IXOTH for folder in file.resolve().parents)
    return reached and bool(file.stat().st_mode & stat.S_IROTH)


def close_answers() -> list[Path]:
    """Shut other users out of the folders of a checkout that hold the key and the solutions."""
    beside = [NOTEBOOKS.parent / name for name in ANSWERS]
    found = [path for path in beside if path.is_dir() and path.stat().st_mode & stat.S_IRWXO]
    for path in found:
        path.chmod(stat.S_IMODE(path.stat().st_mode) & ~stat.S_IRWXO)
    return found


def _check_path(path: Path, what: str, cure: str) -> None:
    for step in filter(Path.exists, [*reversed(path.parents), path]):
        mode = step.stat().st_mode
        shown = f"{step} has mode {stat.S_IMODE(mode):o}"
        if not mode & (stat.S_IXOTH if step.is_dir() else stat.S_IROTH):
            raise ValueError(f"Students could not reach {what}, {path}, because {shown}. {cure}")
        if mode & stat.S_IWOTH and not mode & stat.S_ISVTX:
            raise ValueError(f"Students could replace {what}, {path}, because {shown}. {cure}")
