"""Three ways to get folders of NLTK's data: a copy on this machine, NLTK's server, conda-forge.

Each way leaves plain copies in the folder that it is given: ``corpora/brown`` becomes
``folder / "brown"``. (NLTK refuses linked or group-writable files, as conda lays them out.)
"""

import os
import shutil
import sys
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from lecture_lib.datasets.download.programs import last_words, run
from lecture_lib.datasets.download.sources import RouteError, UnreachableError

_TIMEOUT_SECONDS = 10
_NO_INDEX = 3
_DOWNLOAD = f"""
import socket, sys
import nltk.downloader, truststore

truststore.inject_into_ssl()  # python.org's macOS Python has no certificates of its own
index, folder, *names = sys.argv[1:]
socket.setdefaulttimeout({_TIMEOUT_SECONDS})  # what nltk 3.9 goes by
nltk.downloader.NETWORK_TIMEOUT = {_TIMEOUT_SECONDS}  # and what later releases do
downloader = nltk.downloader.Downloader(index or None, folder)
try:
    downloader.index()
except Exception as error:
    print(*str(error).split(), file=sys.stderr)  # on one line, so that none of its advice is lost
    sys.exit({_NO_INDEX})
try:
    downloader.download(names, quiet=True, raise_on_error=True)
except Exception as error:
    sys.exit(" ".join(str(error).split()))
"""

_CONDA_PROGRAMS = ("micromamba", "mamba", "conda")
_CONDA_PACKAGE = "nltk_data=2019.07.04=0"
_CONDA_GIGABYTES = 4


def copy_installed(wanted: Sequence[str], folder: Path) -> Path:
    """Take the folders from NLTK's data path, zipped or not."""
    import nltk.data

    roots = [Path(str(root)).expanduser() for root in nltk.data.path]
    if _copy(wanted, roots, folder):
        raise RouteError("NLTK's data path has no readable copy")
    return folder


def download(wanted: Sequence[str], folder: Path) -> Path:
    """Use NLTK's downloader, on the index in ``LECTURE_LIB_NLTK_INDEX`` or else its own."""
    root = folder / "nltk_data"
    root.mkdir(mode=0o700)
    index = os.environ.get("LECTURE_LIB_NLTK_INDEX", "")
    names = [Path(name).name for name in wanted]
    # NLTK writes only to folders on its data path.
    path = os.pathsep.join(filter(None, [str(root), os.environ.get("NLTK_DATA")]))
    command = [sys.executable, "-P", "-c", _DOWNLOAD, index, str(root), *names]
    result = run(command, settings={"NLTK_DATA": path})
    if "CERTIFICATE_VERIFY_FAILED" in result.stderr:
        raise UnreachableError(f"this system does not trust NLTK's server ({last_words(result)})")
    if result.returncode == _NO_INDEX:
        raise UnreachableError(f"nltk.download could not reach its server ({last_words(result)})")
    if result.returncode != 0 or _copy(wanted, [root], folder):
        raise RouteError(f"nltk.download failed ({last_words(result)})")
    return folder


def from_conda_forge(wanted: Sequence[str], folder: Path) -> Path:
    """Unpack all of NLTK's data inside ``folder``, and keep whichever wanted folders it has."""
    program = next(filter(None, map(shutil.which, _CONDA_PROGRAMS)), None)
    if program is None:
        raise RouteError("conda-forge has it, but none of micromamba, mamba and conda is on PATH")
    if shutil.disk_usage(folder).free < _CONDA_GIGABYTES * 10**9:
        raise RouteError(f"unpacking it from conda-forge needs {_CONDA_GIGABYTES} GB of free disk")
    print(
        f"NLTK's own download did not work, so {Path(program).stem} is getting its data from "
        f"conda-forge: 450 MB to download, {_CONDA_GIGABYTES} GB of disk for a few minutes. Only "
        "what the lessons need is kept. Press Ctrl-C to skip it.",
        file=sys.stderr,
    )
    home = folder / "conda"
    command = [program, "create", "--yes", "--quiet", "--prefix", str(home / "env"), "--no-deps"]
    command += ["--override-channels", "--channel", "conda-forge", _CONDA_PACKAGE]
    settings = {
        # Keep all of it out of the user's own package cache and list of environments.
        "CONDA_PKGS_DIRS": str(home / "packages"),
        "XDG_CACHE_HOME": str(home / "cache"),
        "CONDA_REGISTER_ENVS": "false",
        "MAMBA_ROOT_PREFIX": str(home / "root"),
    }
    result = run(command, settings=settings)
    if result.returncode != 0:
        raise RouteError(f"{Path(program).stem} failed on conda-forge ({last_words(result)})")
    _copy(wanted, [home / "env" / "lib" / "nltk_data"], folder)
    # micromamba lists the environment whatever it is told; removing it takes it off the list.
    run([program, "env", "remove", "--yes", "--prefix", str(home / "env")], settings=settings)
    shutil.rmtree(home, ignore_errors=True)
    return folder


def _copy(wanted: Iterable[str], roots: Sequence[Path], folder: Path) -> list[str]:
    """Copy each wanted folder from the first root that has it, and return those not found."""
    return [name for name in wanted if not any(_copy_one(root / name, folder) for root in roots)]


def _copy_one(original: Path, folder: Path) -> bool:
    copy = folder / original.name
    try:
        if original.is_dir() and any(original.iterdir()):
            for file in filter(Path.is_file, original.rglob("*")):
                target = copy / file.relative_to(original)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)
        else:
            with zipfile.ZipFile(original.with_suffix(".zip")) as archive:
                inside = [name for name in archive.namelist() if name.startswith(f"{copy.name}/")]
                archive.extractall(folder, inside)
    except (FileNotFoundError, NotADirectoryError, PermissionError, zipfile.BadZipFile, zlib.error):
        shutil.rmtree(copy, ignore_errors=True)
    return copy.is_dir()
