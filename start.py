"""Set the course up and run it, with nothing installed but Python.

python start.py           open the lessons in JupyterLab
python start.py test      run every test (further arguments go to pytest)
python start.py --help    list the other commands, which go to `lecture`
"""

from __future__ import annotations

import hashlib
import json
import os
import subprocess
import sys
import venv
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.json"
LECTURE = [str(PYTHON), "-m", "lecture_lib"]
INTERRUPTED = 130
# Where one of these has no wheel, failing at once beats an hour of compiling.
NEVER_COMPILE = "numpy,scipy,pandas,matplotlib,pillow,onnxruntime,tokenizers,scikit-learn"


class SetUpError(Exception):
    """The environment could not be made."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run(command: list[str], *, cwd: Path | None = None, env: dict[str, str] | None = None) -> int:
    """Run a command to its end. Ctrl-C reaches it too, so it is left to finish in its own way."""
    with subprocess.Popen(command, cwd=cwd, env={**os.environ, **(env or {})}) as process:
        interrupted = False
        while True:
            try:
                code = process.wait()
            except KeyboardInterrupt:
                interrupted = True
            else:
                return INTERRUPTED if interrupted and code else code


def recipe() -> str:
    """Changes whenever the environment must: other requirements, or a moved folder."""
    parts = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    return hashlib.sha256(b"\0".join([*parts, os.fsencode(ROOT)])).hexdigest()


def installed() -> tuple[str, set[str]]:
    """The recipe and the extras of the last install that finished."""
    try:
        stamp = json.loads(STAMP.read_text(encoding="utf-8"))
        return (stamp["recipe"], set(stamp["extras"])) if PYTHON.exists() else ("", set())
    except (OSError, ValueError, KeyError, TypeError):
        return "", set()


def works(*arguments: str) -> bool:
    try:
        return subprocess.run([str(PYTHON), *arguments], capture_output=True).returncode == 0
    except OSError:
        return False


def make_venv() -> None:
    if VENV.exists() and not (VENV / "pyvenv.cfg").exists() and any(VENV.iterdir()):
        raise SetUpError(f"{VENV} is not a virtual environment. Move it away and try again.")
    try:
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError, SystemExit) as error:
        raise SetUpError(
            f"Could not make {VENV} ({error}). On Debian or Ubuntu, install python3-venv."
        ) from error


def install(extras: set[str]) -> bool:
    target = f".[{','.join(sorted(extras))}]" if extras else "."
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--quiet"]
    pip += ["--prefer-binary", "--only-binary", NEVER_COMPILE, "--editable", target]
    code = run([*pip, "--constraint", "constraints.txt"], cwd=ROOT)
    if code not in (0, INTERRUPTED):
        say("The tested versions could not be installed here. Trying the newest that fit.")
        code = run(pip, cwd=ROOT)
    if code == INTERRUPTED:
        raise KeyboardInterrupt
    # Before 3.13, Python reads this file in the locale's encoding, which garbles accents.
    for link in VENV.glob("[lL]ib/**/site-packages/*lecture_lib.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent) + "\n", encoding="ascii")
    return code == 0


def set_up(extras: set[str]) -> None:
    """Make `.venv` if it is missing or stale."""
    had_recipe, had_extras = installed()
    if had_recipe == recipe() and extras <= had_extras:
        return
    say("Installing the course's packages into .venv. This takes a few minutes, once.")
    if not works("-m", "pip", "--version"):
        make_venv()
    if install(extras | had_extras):
        stamp = {"recipe": recipe(), "extras": sorted(extras | had_extras)}
        STAMP.write_text(json.dumps(stamp), encoding="utf-8")
    elif had_recipe and extras <= had_extras and works("-m", "lecture_lib", "--version"):
        say("Could not update the packages, so the ones already installed will be used.")
    else:
        raise SetUpError("pip could not install the packages (see above). Is the network up?")


def fetch_data() -> None:
    if run([*LECTURE, "data", "fetch", "--if-absent"]) != 0:
        say("Going on without some of the data. `python start.py data fetch` gets the rest.")


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        raise SetUpError(f"The course needs Python 3.11 or newer, not {sys.version.split()[0]}.")
    set_up({"test", "site"} & set(arguments[:1]))
    if not arguments:
        fetch_data()
        return run([*LECTURE, "lab", str(ROOT / "work")])
    if arguments[0] != "test":
        return run([*LECTURE, *arguments])
    fetch_data()
    # A notebook's cells must stay with one worker, and each worker gets one core.
    workers = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
    command = [str(PYTHON), "-m", "pytest", *workers, *arguments[1:]]
    return run(command, cwd=ROOT, env={"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"})


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except SetUpError as problem:
        say(f"Error: {problem}")
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
