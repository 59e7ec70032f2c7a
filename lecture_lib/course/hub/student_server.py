"""A student's server under any JupyterHub. All of this runs as the student."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from lecture_lib.course.servers import FIRST_LESSON, serve

_DEFAULTS = {
    "LECTURE_LIB_OFFLINE": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "JUPYTERHUB_DEFAULT_URL": f"/lab/tree/{FIRST_LESSON}",
}


def serve_student(options: Sequence[str]) -> NoReturn:
    """Bring their copies up to date, and become their JupyterLab."""
    if "JUPYTERHUB_API_TOKEN" not in os.environ:
        raise ValueError("It is a hub that runs this. To start one, use `lecture hub start`.")
    for name, value in _DEFAULTS.items():
        os.environ.setdefault(name, value)
    work = Path.home() / "work"
    # A copy that fails, as on a full disk, must not keep them from the work that they have.
    subprocess.run([sys.executable, "-P", "-m", "lecture_lib", "lab", str(work), "--copy-only"])
    os.environ.setdefault("JUPYTERHUB_ROOT_DIR", str(work if work.is_dir() else work.parent))
    # Anyone on the machine can listen to a kernel's TCP port. So kernels use socket files, in a
    # closed folder with a short path, and the debugger, which would open a port, is off.
    os.environ["JUPYTER_RUNTIME_DIR"] = tempfile.mkdtemp()
    _extend("JUPYTER_CONFIG_PATH", Path(__file__).parent / "jupyter")
    _extend("PATH", Path(sys.executable).parent)
    serve("jupyterhub.singleuser", *options)


def _extend(variable: str, first: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(first), os.environ.get(variable)]))
