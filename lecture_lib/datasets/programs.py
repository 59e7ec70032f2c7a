"""Running the programs that do the downloading.

Each download runs in a process of its own, so that its settings, its warnings and its threads
stay out of the notebook's kernel, and an interrupt stops it at once.
"""

import os
import subprocess
from collections.abc import Mapping, Sequence

from lecture_lib.datasets.sources import RouteError


def run(command: Sequence[str], *, settings: Mapping[str, str]) -> subprocess.CompletedProcess[str]:
    """Run a command with extra environment variables, keeping all that it says."""
    try:
        return subprocess.run(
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


def last_words(result: subprocess.CompletedProcess[str]) -> str:
    """The last line of a failed program's complaint."""
    lines = (result.stderr.strip() or result.stdout.strip() or "no reason given").splitlines()
    return lines[-1].strip().rstrip(".")[:200]
