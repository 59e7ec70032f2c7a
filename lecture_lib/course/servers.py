"""Handing the terminal over to a Jupyter server that runs in this Python."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

FIRST_LESSON = "00_start_here.ipynb"


def open_lab(folder: Path, options: Sequence[str] = ()) -> NoReturn:
    """JupyterLab on the first lesson, saving explorers as stills."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # as in Docker
    serve(
        "jupyterlab",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--FileContentsManager.pre_save_hook=lecture_lib.course.saving.before_save",
        *["--allow-root"] * (is_root and "--allow-root" not in options),
        *options,
    )


def serve(module: str, *options: str) -> NoReturn:
    """Become ``python -m module``, with this environment's kernel ahead of any other."""
    # With -P, a student's own random.py is not imported in place of Python's.
    command = [sys.executable, "-P", "-m", module, *options]
    # Our settings turn off the news prompt, and lift the 10 MB limit on a message: a larger upload
    # would be dropped without a word, whereas the readers refuse a file aloud.
    searched = [os.environ.get("JUPYTER_CONFIG_PATH"), str(Path(__file__).parent / "jupyter")]
    environment = {
        **os.environ,
        "JUPYTER_CONFIG_PATH": os.pathsep.join(filter(None, searched)),
        "JUPYTER_PREFER_ENV_PATH": "1",
    }
    sys.stdout.flush()
    if os.name == "posix":
        os.execve(sys.executable, command, environment)
    # On Windows exec would return the prompt while the server still runs.
    with subprocess.Popen(command, env=environment) as server:
        try:
            server.wait()
        except KeyboardInterrupt:  # the server gets it too, and shuts its kernels down
            server.wait()
    sys.exit(server.returncode)
