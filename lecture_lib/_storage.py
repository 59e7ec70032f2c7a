"""The one file format for saved models and cached corpora: a versioned ``.npz``, never a pickle.

Arrays are stored under their own names. Everything else goes, as JSON, into the entry
``__header__``, beside the kind of thing stored and the version of its layout.
"""

import io
import json
import os
import re
import stat
import uuid
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import psutil

PathLike: TypeAlias = str | os.PathLike[str]
Record: TypeAlias = dict[str, Any]

_HEADER = "__header__"


class DamagedFileError(ValueError):
    """The file is cut short, corrupt, or was never written by this library."""


def as_path(path: PathLike) -> Path:
    """``~`` is the home folder, but a name such as ``~draft.csv`` is only a name."""
    given = Path(path)
    if len(given.parts) == 1 and given.name != "~":
        return given
    try:
        return given.expanduser()
    except RuntimeError:  # there is no such user
        return given


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield an empty scratch file that takes the place of ``path`` only if the block finishes.

    A file that is replaced keeps its permissions, and one that is write-protected is refused.
    """
    target = as_path(path).resolve()
    mode = _mode_to_keep(target, path)
    stem = f".{target.name[:50]}."
    _remove_abandoned(target.parent, stem)
    scratch = target.with_name(f"{stem}{os.getpid()}-{uuid.uuid4().hex[:8]}.part")
    try:
        scratch.touch(mode or 0o666, exist_ok=False)
        yield scratch
        if mode:
            scratch.chmod(mode)  # touch obeys the umask
        scratch.replace(target)
    except OSError as error:
        if error.errno is None or error.filename not in (None, str(scratch)):
            raise
        raise type(error)(error.errno, error.strerror, str(path)) from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def check_replaceable(path: PathLike, kind: str, is_kind: Callable[[Path], bool]) -> None:
    """Refuse to write over anything but an empty file, or one that ``is_kind`` recognises."""
    target = as_path(path)
    if not target.is_file() or target.stat().st_size == 0:
        return
    with suppress(*SIGNS_OF_DAMAGE):
        if is_kind(target):
            return
    raise FileExistsError(
        f"{path} exists and is not {kind}, so it was left alone. Choose another name, or delete it."
    )


def _mode_to_keep(target: Path, name: PathLike) -> int | None:
    if not target.parent.is_dir():
        raise FileNotFoundError(f"Cannot write {name}: the folder {target.parent} does not exist.")
    if not target.exists():
        return None
    if not target.is_file():
        raise FileExistsError(f"Cannot write {name}: it is a folder or a device. Name a file.")
    mode = stat.S_IMODE(target.stat().st_mode)
    if not (mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise PermissionError(f"{name} is write-protected. Choose another name, or allow writing.")
    return mode


def _remove_abandoned(folder: Path, stem: str) -> None:
    """Delete the scratch files of writers that were killed."""
    ours = re.compile(rf"{re.escape(stem)}(?:(\d{{1,9}})-)?[0-9a-f]{{8}}\.part")
    with suppress(OSError):
        for file in folder.glob(".*.part"):
            if (name := ours.fullmatch(file.name)) and not psutil.pid_exists(int(name[1] or -1)):
                file.unlink()


def write_record(
    path: PathLike, record: Mapping[str, Any], *, kind: str, version: int, compress: bool = True
) -> None:
    """Store numeric arrays and JSON values by name. It replaces only a file of the same kind."""
    check_replaceable(path, f"a saved {kind}", lambda file: _kind_of(file) == kind)
    arrays: Record = {key: value for key, value in record.items() if isinstance(value, np.ndarray)}
    values = {key: value for key, value in record.items() if key not in arrays}
    header = json.dumps({"kind": kind, "version": version, "values": values}, default=_plain)
    arrays[_HEADER] = np.frombuffer(header.encode(), dtype=np.uint8)
    for key, array in arrays.items():
        if array.dtype.hasobject:
            raise TypeError(f"{key} is an array of Python objects. Store it as a list.")
    with replacing(path) as scratch, scratch.open("wb") as file:
        (np.savez_compressed if compress else np.savez)(file, **arrays)


def read_record(path: PathLike, *, kind: str, version: int) -> Record:
    """Read what ``write_record`` stored, if it is this ``kind`` and no newer than ``version``."""
    with as_path(path).open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                # Reading an entry whole has its checksum tested before NumPy believes any of it.
                record: Record = {
                    name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name)))
                    for name in archive.namelist()
                }
            header = json.loads(record.pop(_HEADER).tobytes())
            found_kind, found_version = header["kind"], int(header["version"])
            record.update(header["values"])
        except SIGNS_OF_DAMAGE as error:
            raise DamagedFileError(
                f"{path} is damaged, or is not a saved {kind}. Save or copy it again."
            ) from error
    if found_kind != kind:
        raise ValueError(f"{path} holds a saved {found_kind}, not a {kind}.")
    if found_version > version:
        raise ValueError(
            f"{path} was saved by a newer lecture_lib (format {found_version}; this one reads up "
            f"to {version}). Update lecture_lib to open it."
        )
    return record


def _kind_of(path: Path) -> object:
    with zipfile.ZipFile(path) as archive, archive.open(f"{_HEADER}.npy") as entry:
        return json.loads(np.load(entry).tobytes())["kind"]


# What zipfile, NumPy and json raise between them, depending on which byte is wrong.
SIGNS_OF_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    AttributeError,
    EOFError,
    KeyError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)


def _plain(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"Cannot store a {type(value).__name__}.")
