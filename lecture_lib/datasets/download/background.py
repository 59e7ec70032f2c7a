"""Fetching the rest of the corpora while the student reads the first lesson."""

import os
import subprocess
import sys
from contextlib import suppress

from filelock import Timeout

from lecture_lib.datasets.download import cache
from lecture_lib.datasets.download.routes import offline
from lecture_lib.datasets.download.sources import DataUnavailableError, HubModel, sources


def start() -> bool:
    """Start a process that fetches what is missing, and say whether there was a need.

    It says nothing: a lesson that lacks its corpus tries for itself, and gives the reason.
    """
    if offline() or not _wanted() or not os.access(cache.cache_folder(), os.W_OK):
        return False
    nowhere = subprocess.DEVNULL
    subprocess.Popen(
        [sys.executable, "-m", __name__], stdin=nowhere, stdout=nowhere, stderr=nowhere
    )
    return True


def _wanted() -> list[str]:
    """In the order of the list, which is the lessons', but with lesson 19's large model last."""
    known = sources()
    names = (name for name in cache.absent() if not known[name].on_request)
    return sorted(names, key=lambda name: isinstance(known[name].origin, HubModel))


def _fetch_the_rest() -> None:
    with (
        suppress(Timeout, DataUnavailableError),
        cache.lock(cache.BACKGROUND).acquire(timeout=2),  # or another has already begun
    ):
        if names := _wanted():  # with no names, fetch would take everything
            cache.fetch(*names, conda=True)


if __name__ == "__main__":
    _fetch_the_rest()
