"""Set the course up and run it, with nothing installed but Python.

python start.py           open the lessons in JupyterLab (options such as --port=8890 go to it)
python start.py test      run every test (further arguments go to pytest)
python start.py --help    list the other commands, which go to `lecture`
"""

from __future__ import annotations

import hashlib
import json
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.json"
LECTURE = [str(PYTHON), "-m", "lecture_lib"]
INTERRUPTED = 130
# Where a package has no wheel, failing at once beats an hour of compiling. The tests' rouge-score
# has none anywhere, and is plain Python.
WHEELS_ONLY = ["--only-binary=:all:", "--no-binary=rouge-score"]
# Stands in for the .pth file that points Python at this folder: macOS can flag everything in a
# synced .venv as hidden, and Python skips a hidden .pth.
FORWARDER = """import importlib, os, sys

sys.path.insert(0, os.path.normpath(os.path.join(os.path.dirname(__file__), {!a})))
del sys.modules[__name__]
try:
    importlib.import_module(__name__)
finally:
    sys.path.append(sys.path.pop(0))
"""


class SetUpError(Exception):
    """The environment could not be made."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run(
    command: list[str],
    *,
    cwd: Path | None = None,
    env: dict[str, str] | None = None,
    silent: bool = False,
) -> int:
    """Run a command to its end. Ctrl-C reaches it too, so it is left to finish in its own way."""
    settings, errors = {**os.environ, **(env or {})}, subprocess.DEVNULL if silent else None
    with subprocess.Popen(command, cwd=cwd, env=settings, stderr=errors) as process:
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
    """Make `.venv`, or give the one that is there what it lacks. Nothing in it is removed."""
    if VENV.exists() and not (VENV / "pyvenv.cfg").exists() and any(VENV.iterdir()):
        raise SetUpError(f"{VENV} is not a virtual environment. Move it away and try again.")
    try:
        if works("-c", "import sys; sys.exit(sys.version_info < (3, 11))"):
            subprocess.run([str(PYTHON), "-m", "ensurepip"], check=True, capture_output=True)
            return
        if works("-c", ""):
            raise SetUpError(f"{VENV} has a Python older than 3.11. Move it away and try again.")
        for link in PYTHON.parent.glob("python*"):
            if link.is_symlink():  # to a Python that is gone
                link.unlink()
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError, SystemExit) as error:
        raise SetUpError(
            f"Could not make {VENV} ({error}). On Debian or Ubuntu, install python3-venv."
        ) from error


def pip_install(*wanted: str, quietly: bool = False) -> bool:
    """Install the tested versions, or else the newest that this system has wheels for."""
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--quiet"]
    pip += ["--no-compile", *WHEELS_ONLY, *wanted]
    code = run([*pip, "--constraint", "constraints.txt"], cwd=ROOT, silent=True)
    if code not in (0, INTERRUPTED):
        code = run(pip, cwd=ROOT, silent=quietly)
    if code == INTERRUPTED:
        raise KeyboardInterrupt
    return code == 0


def install(extras: set[str]) -> bool:
    if not pip_install("--editable", f".[{','.join(sorted(extras))}]" if extras else "."):
        return False
    # Before 3.13, Python reads this file in the locale's encoding, which garbles accents.
    for link in VENV.glob("[lL]ib/**/site-packages/*lecture_lib.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent) + "\n", encoding="ascii")
    if not pip_install("onnxruntime", quietly=True):
        say("ONNX Runtime could not be installed here. Only encoders in ONNX files need it.")
    return True


def compile_meanwhile() -> subprocess.Popen[bytes]:
    """Compiling every package is nearly half of an install, and the first lesson needs few."""
    command = [str(PYTHON), "-m", "compileall", "-qq", str(VENV / "lib")]
    nowhere = subprocess.DEVNULL
    return subprocess.Popen(command, stdout=nowhere, stderr=nowhere, start_new_session=True)


def make_importable() -> None:
    """See to it that a lesson, in any folder, can import the library."""
    if sys.platform != "darwin" and works("-I", "-c", "import lecture_lib"):
        return
    for packages in (
        *VENV.glob("lib/python*/site-packages"),
        *VENV.glob("Lib/site-packages"),
    ):
        folder = packages / "lecture_lib"
        if not (folder / "cli").exists():  # or the library itself is installed there
            folder.mkdir(exist_ok=True)
            code = FORWARDER.format(os.path.relpath(ROOT, folder))
            (folder / "__init__.py").write_text(code, encoding="ascii")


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
        compile_meanwhile()
    elif had_recipe and extras <= had_extras and works("-m", "lecture_lib", "--version"):
        say("Could not update the packages, so the ones already installed will be used.")
    else:
        raise SetUpError(
            "pip could not install the packages. Its reason is above: usually no network, a full "
            f"disk, or a package that is not yet built for Python {sys.version.split()[0]}."
        )


def fetch_data() -> None:
    if run([*LECTURE, "data", "fetch", "--if-absent"]) != 0:
        say("Going on without some of the data. `python start.py data fetch` gets the rest.")


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        raise SetUpError(f"The course needs Python 3.11 or newer, not {sys.version.split()[0]}.")
    if sysconfig.get_platform() == "win-arm64" and sys.version_info < (3, 12):
        raise SetUpError("On Windows for ARM, Jupyter needs Python 3.12 or newer.")
    set_up({"test", "site", "hub"} & set(arguments[:1]))
    make_importable()
    if not arguments or (
        arguments[0][:1] == "-" and arguments[0] not in ("-h", "--help", "--version")
    ):
        return run([*LECTURE, "lab", str(ROOT / "work"), *arguments])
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
