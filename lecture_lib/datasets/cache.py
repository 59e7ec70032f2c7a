"""The cache: one versioned file per corpus, which is either whole or absent.

A corpus is built in a scratch folder and moved into place in one step, under a lock that the
operating system releases if the process dies. Reading takes no lock and writes nothing, so a
read-only cache works.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import platformdirs
from filelock import FileLock

from lecture_lib._checks import check_choice
from lecture_lib._progress import Progress
from lecture_lib._storage import DamagedFileError, Record, read_record, write_record
from lecture_lib.datasets import package_archives
from lecture_lib.datasets.sources import DataUnavailableError, Source, sources

__all__ = ["cache_folder", "fetch", "status"]


def cache_folder() -> Path:
    """The folder named by ``LECTURE_LIB_DATA``, or else the platform's usual cache folder."""
    chosen = os.environ.get("LECTURE_LIB_DATA")
    usual = platformdirs.user_cache_path("lecture_lib", appauthor=False)
    return Path(chosen).expanduser().absolute() if chosen else usual


def status() -> pd.DataFrame:
    """One row per corpus, with its state: ``"cached"``, ``"missing"`` or ``"damaged"``."""
    rows = [
        {
            "corpus": source.name,
            "state": _state(source),
            "about": source.about,
            "credit": source.credit,
            "terms": source.terms,
        }
        for source in sources().values()
    ]
    return pd.DataFrame(rows).set_index("corpus")


def fetch(*names: str) -> None:
    """Download whichever of the named corpora (by default, all) are missing or damaged.

    One failure does not stop the others; the first is raised at the end.
    """
    known = sources()
    for name in names:
        check_choice(name, "The corpus", known)
    failures = []
    for name in names or known:
        try:
            load(name)
        except DataUnavailableError as failure:
            failures.append(failure)
    if failures:
        raise failures[0]


def load(name: str) -> Record:
    """A corpus's cached record, built first if need be."""
    source = sources()[name]
    try:
        return _read(source)
    except (FileNotFoundError, NotADirectoryError, DamagedFileError):
        _build(source)
    return _read(source)


def cached_file(source: Source) -> Path:
    """Where a corpus is kept. Each format has its own file, so releases can share a cache."""
    return cache_folder() / f"{source.name}.v{source.format}.npz"


def _read(source: Source) -> Record:
    return read_record(cached_file(source), kind=f"{source.name} corpus", version=source.format)


def _state(source: Source) -> str:
    try:
        _read(source)
    except (FileNotFoundError, NotADirectoryError):
        return "missing"
    except DamagedFileError:
        return "damaged"
    return "cached"


def _build(source: Source) -> None:
    """Download one archive, and cache every corpus in it that is not there yet."""
    label = f"Fetching {source.name} ({source.megabytes} MB, once)"
    with Progress(label) as bar, _workshop(source) as scratch:
        if _state(source) == "cached":  # another process did it while this one waited
            return
        siblings = [other for other in sources().values() if other.package == source.package]
        wanted = [other for other in siblings if _state(other) != "cached"]
        bar.update(1, of=len(wanted) + 2)
        archive = package_archives.download(source, scratch)
        for done, corpus in enumerate(wanted, start=2):
            bar.update(done, of=len(wanted) + 2, label=f"Preparing {corpus.name}")
            built = scratch / "corpus.npz"
            kind = f"{corpus.name} corpus"
            write_record(built, corpus.parse(archive), kind=kind, version=corpus.format)
            built.replace(cached_file(corpus))


@contextmanager
def _workshop(source: Source) -> Iterator[Path]:
    """An empty scratch folder inside the cache, for this process alone."""
    folder = cache_folder()
    scratch = folder / f".building-{source.package}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / f".{source.package}.lock"):
            shutil.rmtree(scratch, ignore_errors=True)  # left by a process that was killed
            scratch.mkdir(exist_ok=True)
            try:
                yield scratch
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except DataUnavailableError:
        raise
    except OSError as error:
        raise DataUnavailableError(
            f"The {source.name} corpus is not in the cache, and {folder} cannot be written to "
            f"({error.strerror or error}). Set LECTURE_LIB_DATA to a folder that can."
        ) from error
