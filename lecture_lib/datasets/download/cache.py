"""The cache: one versioned file per corpus, which is either whole or absent.

A corpus is built in a scratch folder and moved into place in one step, under a lock that the
operating system releases if the process dies. Reading takes no lock and writes nothing, so a
read-only cache works.
"""

import errno
import os
import re
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import platformdirs
from filelock import FileLock, Timeout

from lecture_lib._checks import check_choice
from lecture_lib._progress import Progress, in_notebook
from lecture_lib._storage import Record, as_path, read_record, write_record
from lecture_lib.datasets.download.routes import Route, explanation, routes
from lecture_lib.datasets.download.sources import (
    DataUnavailableError,
    RouteError,
    Source,
    UnreachableError,
    sources,
)

if TYPE_CHECKING:
    import pandas as pd


BACKGROUND = "background"
_STAGE = ".stage"

# Why a route did not bring a corpus, by their names, so that no download is made twice in vain.
_Failures: TypeAlias = dict[tuple[str, str], str]


def cache_folder() -> Path:
    """The folder named by ``LECTURE_LIB_DATA``, or else the platform's usual cache folder."""
    chosen = os.environ.get("LECTURE_LIB_DATA")
    usual = platformdirs.user_cache_path("lecture_lib", appauthor=False)
    return as_path(chosen).absolute() if chosen else usual


def status() -> "pd.DataFrame":
    """One row per corpus. Its state is ``cached``, ``missing``, ``damaged`` or ``unreadable``."""
    import pandas as pd

    rows = [(s.name, state(s), s.about, s.credit, s.terms) for s in sources().values()]
    columns = ["corpus", "state", "about", "credit", "terms"]
    return pd.DataFrame(rows, columns=columns).set_index("corpus")


def fetch(*names: str, conda: bool = False) -> None:
    """Download whichever of the named corpora (by default, all) are missing or damaged.

    One failure does not stop the others. With ``conda``, NLTK's corpora may come from conda-forge
    as a last resort. That takes minutes and gigabytes, so it is never done from a notebook.
    """
    failures: _Failures = {}
    errors = {}
    for source in named(names):
        if state(source) != "cached":
            try:
                _build(source, failures, conda=conda and not in_notebook())
            except DataUnavailableError as error:
                errors[source.name] = error
    if errors:
        first, *others = errors
        also = f" Also not fetched: {', '.join(others)}." if others else ""
        raise DataUnavailableError(f"{errors[first]}{also}")


def load(name: str) -> Record:
    """A corpus's cached record, built first if need be."""
    (source,) = named([name])
    with suppress(OSError, ValueError):
        return read(source, cached_file(source))
    try:
        _build(source, {}, conda=False)
    except DataUnavailableError:
        # The background fetch may yet bring it, by a route that a notebook does not take.
        background = lock(BACKGROUND)
        if Path(background.lock_file).exists():
            _wait(lambda: _is_free(background) or state(source) == "cached", f"fetch {name}")
        if state(source) != "cached":
            raise
    return read(source, cached_file(source))


def absent(*names: str) -> list[str]:
    """Which of the named corpora (by default, all) have no file. Nothing is read."""
    return [source.name for source in named(names) if not cached_file(source).is_file()]


def lock(job: str) -> FileLock:
    """The lock that one process at a time holds for this job."""
    return FileLock(cache_folder() / f".{job}.lock")


def named(names: Iterable[str]) -> list[Source]:
    """The corpora with these names, or all of them if there are no names."""
    known = sources()
    wanted = list(names) or list(known)
    for name in wanted:
        check_choice(name, "The corpus", known)
    return [known[name] for name in dict.fromkeys(wanted)]


def cached_file(source: Source) -> Path:
    """Where a corpus is kept: in its latest format, unless only an older one is there to use."""
    latest, *older = files_of(source)
    with suppress(OSError):  # which reading it will meet again, and report
        for file in older:
            if not latest.exists() and file.is_file() and find_spec(source.older_needs):
                return file
    return latest


def files_of(source: Source) -> list[Path]:
    """Each format has its own file, so releases can share a cache. The latest comes first."""
    formats = filter(None, (source.format, source.older_format))
    return [cache_folder() / f"{source.name}.v{number}.npz" for number in formats]


def read(source: Source, path: Path) -> Record:
    """The record in ``path``, if that is a whole copy of this corpus."""
    return read_record(path, kind=f"{source.name} corpus", version=source.format)


def state(source: Source) -> str:
    """What reading a corpus from the cache would find."""
    try:
        read(source, cached_file(source))
    except (FileNotFoundError, NotADirectoryError):
        return "missing"
    except OSError:
        return "unreadable"
    except ValueError:
        return "damaged"
    return "cached"


@contextmanager
def workshop(job: str, *, purpose: str) -> Iterator[Path]:
    """An empty scratch folder inside the cache, held by one process at a time for this job."""
    folder = cache_folder()
    job = re.sub(r"[^\w-]", "-", job)
    scratch = folder / f".building-{job}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        held = lock(job)
        _wait(lambda: _is_free(held), purpose)
        with held:
            shutil.rmtree(scratch, ignore_errors=True)  # left by a process that was killed
            scratch.mkdir(exist_ok=True)
            try:
                yield scratch
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except DataUnavailableError:
        raise
    except OSError as error:
        if is_disk_full(error):
            raise DataUnavailableError(
                f"Cannot {purpose}: the disk is full. Make room, or set LECTURE_LIB_DATA to a "
                f"folder on another disk than {folder}."
            ) from error
        raise DataUnavailableError(
            f"Cannot {purpose}: the cache {folder} cannot be written to "
            f"({error.strerror or error}). Set LECTURE_LIB_DATA to a folder that can, or ask its "
            "owner to run `lecture data fetch`."
        ) from error


def is_disk_full(error: Exception) -> bool:
    """Whether the disk is to blame, and not what was being put on it."""
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def _is_free(held: FileLock) -> bool:
    try:
        with held.acquire(blocking=False):
            return True
    except Timeout:
        return False
    except OSError:  # the cache is read-only, so there is nothing here to wait for
        return True


def _wait(is_done: Callable[[], bool], purpose: str) -> None:
    """Wait for another process, showing what it is doing and how much of the cache is filled."""
    if is_done():
        return
    with Progress(f"Waiting to {purpose}: another process is fetching data") as bar:
        shown, total = "", len(sources())
        while not is_done():
            stage = shown
            with suppress(OSError):  # it may end at any moment
                for file in cache_folder().glob(f".building-*/{_STAGE}"):
                    stage = file.read_text(encoding="utf-8") or shown
            label = f"Waiting to {purpose}. {stage}" if stage != shown else None
            bar.update(total - len(absent()), of=total, label=label)
            shown = stage
            time.sleep(0.5)


def _announce(scratch: Path, stage: str) -> str:
    """Leave word of a stage for any process that waits."""
    (scratch / _STAGE).write_text(stage, encoding="utf-8")
    return stage


def _build(source: Source, failures: _Failures, *, conda: bool) -> None:
    """Try each route until the corpus is cached."""
    if state(source) == "unreadable":
        raise DataUnavailableError(
            f"{cached_file(source)} cannot be read. Ask its owner to let you read it, or set "
            "LECTURE_LIB_DATA to another folder."
        )
    ways = routes(source, conda=conda)
    for route in ways:
        if (route.name, source.name) not in failures:
            _follow(route, source, failures)
        if (route.name, source.name) not in failures:
            return
    reasons = [failures[route.name, source.name] for route in ways]
    damaged = state(source) == "damaged"
    raise DataUnavailableError(explanation(source, reasons, conda=conda, damaged=damaged))


def _follow(route: Route, source: Source, failures: _Failures) -> None:
    """Make one download, and cache every corpus in it that is not there yet."""
    with workshop(source.origin.name, purpose=f"fetch {source.name}") as scratch:
        if state(source) == "cached":  # another process did it while this one waited
            return
        wanted = [corpus for corpus in route.serves if state(corpus) != "cached"]
        size = f" ({route.megabytes} MB, once)" if route.megabytes else ""
        stage = _announce(scratch, f"Fetching {source.name}: trying {route.name}{size}")
        with Progress(stage) as bar:
            bar.update(1, of=len(wanted) + 2)
            try:
                download = route.get(scratch)
            except RouteError as error:
                lost = sources().values() if isinstance(error, UnreachableError) else wanted
                failures.update({(route.name, corpus.name): str(error) for corpus in lost})
                return
            for done, corpus in enumerate(wanted, start=2):
                stage = _announce(scratch, f"Preparing {corpus.name}")
                bar.update(done, of=len(wanted) + 2, label=stage)
                built, kind = scratch / f"{corpus.name}.npz", f"{corpus.name} corpus"
                try:  # with no compression it loads several times faster
                    record = corpus.parse(download)
                    write_record(built, record, kind=kind, version=corpus.format, compress=False)
                except Exception as error:  # whatever it is, the other corpora are still good
                    if is_disk_full(error):
                        raise
                    problem = f"what came from {route.name} could not be read ({error!r})"
                    failures[route.name, corpus.name] = problem
                else:
                    built.replace(files_of(corpus)[0])
