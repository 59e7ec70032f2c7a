"""Finding what is wrong with an install. Nothing here changes anything or uses the network."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import metadata, util
from pathlib import Path

_REINSTALL = "Delete .venv and run `python start.py`, or reinstall the course with pip."
_THIS_PYTHON = {"python", "python3", "python{}.{}".format(*sys.version_info)}


@dataclass(frozen=True)
class Finding:
    """What one check saw. A ``cure`` is given when something should be done."""

    seen: str
    cure: str = ""
    broken: bool = False


def examine() -> Iterator[tuple[str, Finding]]:
    """Each check's name and finding."""
    checks: dict[str, Callable[[], Finding]] = {
        "versions": _versions,
        "kernel": _kernel,
        "widgets": _widgets,
        "encoder": _encoder,
        "cache": _cache,
    }
    for name, check in checks.items():
        try:
            yield name, check()
        except Exception as error:  # a broken install can fail in any way, and that is the finding
            yield name, Finding(f"{type(error).__name__}: {error}", _REINSTALL, broken=True)


def _versions() -> Finding:
    from packaging.requirements import Requirement

    faults = []
    for wanted in map(Requirement, metadata.requires("lecture-lib") or []):
        if wanted.marker and not wanted.marker.evaluate({"extra": ""}):
            continue
        try:
            found = metadata.version(wanted.name)
        except metadata.PackageNotFoundError:
            faults.append(f"{wanted.name} is missing")
        else:
            if not wanted.specifier.contains(found, prereleases=True):
                faults.append(f"{wanted.name} is {found}, not {wanted.specifier}")
    if faults:
        return Finding("; ".join(faults), _REINSTALL, broken=True)
    return Finding(f"Python {sys.version.split()[0]}, and every package is new enough")


def _kernel() -> Finding:
    import nbformat
    from jupyter_client.kernelspec import KernelSpecManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError

    from lecture_lib.course.kernels import own_kernel

    spec = KernelSpecManager().get_kernel_spec("python3")
    program = Path(shutil.which(spec.argv[0]) or spec.argv[0])
    if spec.argv[0] not in _THIS_PYTHON and program.parent != Path(sys.executable).parent:
        return Finding(
            f"Jupyter's python3 kernel runs {program}, not {sys.executable}",
            f"Open the course with `lecture lab`, or remove {spec.resource_dir}.",
            broken=True,
        )
    trial = nbformat.v4.new_code_cell("from lecture_lib import explore; explore.Explorer")
    notebook = nbformat.v4.new_notebook(cells=[trial])
    # In the course's own folder the import would work even if the install did not.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            NotebookClient(notebook, km=own_kernel(), timeout=120).execute(
                cwd=folder, stderr=subprocess.DEVNULL, cleanup_kc=True
            )
        except CellExecutionError as error:
            seen = f"it starts, but importing the library gives {error.ename}: {error.evalue}"
            return Finding(seen, f"Run `python start.py`. If that fails: {_REINSTALL}", broken=True)
    return Finding("it starts, and imports the library")


def _widgets() -> Finding:
    from jupyter_core.paths import jupyter_path

    manager = Path("@jupyter-widgets", "jupyterlab-manager", "package.json")
    if any((folder / manager).is_file() for folder in map(Path, jupyter_path("labextensions"))):
        return Finding("JupyterLab's widget extension is installed")
    return Finding(
        "JupyterLab has no widget extension, so explorers will stay still",
        "Run `pip install --force-reinstall jupyterlab_widgets`, then restart JupyterLab.",
        broken=True,
    )


def _encoder() -> Finding:
    if util.find_spec("onnxruntime"):
        return Finding("ONNX Runtime is installed")
    return Finding("ONNX Runtime is not installed, and only encoders in ONNX files need it")


def _cache() -> Finding:
    from lecture_lib.datasets.download.cache import cache_folder, status

    states = status()["state"]
    names = {s: list(states.index[states == s]) for s in ("damaged", "unreadable", "missing")}
    seen = f"{(states == 'cached').sum()} of {len(states)} corpora are in {cache_folder()}"
    seen += "".join(f"; {state}: {', '.join(found)}" for state, found in names.items() if found)
    if names["unreadable"]:
        cure = "Ask its owner to let you read it, or set LECTURE_LIB_DATA to another folder."
        return Finding(seen, cure, broken=True)
    if names["damaged"] or names["missing"]:
        cure = "Run `lecture data fetch`, or `lecture data import FILE`."
        return Finding(seen, cure, broken=bool(names["damaged"]))
    return Finding(seen)
