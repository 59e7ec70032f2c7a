"""Running the programs that do the downloading.

Each download runs in a process of its own, so that its settings, its warnings and its threads
stay out of the notebook's kernel, and an interrupt stops it at once.
"""

import errno
import hashlib
import os
import re
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from lecture_lib.datasets.download.sources import RouteError

_DISK_FULL = "no space left on device|not enough space on the disk|disk quota exceeded"


def run(command: Sequence[str], *, settings: Mapping[str, str]) -> subprocess.CompletedProcess[str]:
    """Run a command with extra environment variables, keeping all that it says."""
    try:
        result = subprocess.run(
            command,
            env={**os.environ, **settings},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise RouteError(f"{command[0]} could not be started ({error.strerror})") from error
    if result.returncode and re.search(_DISK_FULL, result.stderr + result.stdout, re.IGNORECASE):
        raise OSError(errno.ENOSPC, "No space left on device")
    return result


def sha256_of(path: Path) -> str:
    """A file's hash, or "" if there is no such file."""
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def last_words(result: subprocess.CompletedProcess[str]) -> str:
    """The last line of a failed program's complaint."""
    lines = (result.stderr.strip() or result.stdout.strip() or "no reason given").splitlines()
    return lines[-1].strip().rstrip(".")[:600]
