"""The corpora listed in ``data/corpora.toml``."""

import pkgutil
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lecture_lib._shipped_files import DATA
from lecture_lib._storage import Record

_LIST = DATA / "corpora.toml"


class DataUnavailableError(OSError):
    """A corpus is not in the cache and could not be put there."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback, which would only bury the advice.
        return [str(self)]


class RouteError(Exception):
    """One way of getting a corpus failed. The message is a clause that says why."""


class UnreachableError(RouteError):
    """A route failed in a way that it would for every other corpus too."""


@dataclass(frozen=True, kw_only=True)
class PackageRelease:
    """An archive on the Python package index, which is read and never installed."""

    name: str
    version: str
    sha256: str
    sdist: bool = False


@dataclass(frozen=True, kw_only=True)
class NltkFolders:
    """Folders of NLTK's data, such as ``corpora/brown``."""

    folders: list[str]
    name: str = "nltk"


@dataclass(frozen=True, kw_only=True)
class HubModel:
    """A model on the Hugging Face Hub at one commit, and the hash of each file taken from it."""

    name: str
    revision: str
    sha256: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class Source:
    """Where one corpus comes from, how to read it, and whom to thank."""

    name: str
    about: str
    origin: PackageRelease | NltkFolders | HubModel
    megabytes: int
    parser: str
    format: int
    credit: str
    terms: str
    on_request: bool = False
    older_format: int | None = None
    older_needs: str = ""

    def parse(self, download: Path) -> Record:
        """The record to cache, read from what was downloaded."""
        record: Record = pkgutil.resolve_name(f"lecture_lib.datasets.{self.parser}")(download)
        return record


def sources() -> dict[str, Source]:
    """Every corpus of the course, by name."""
    listed = tomllib.loads(_LIST.read_text(encoding="utf-8"))
    return {name: _source(name, **entry) for name, entry in listed.items()}


def _source(name: str, **entry: Any) -> Source:
    kinds = {"pip": PackageRelease, "nltk": NltkFolders, "hub": HubModel}
    (origin,) = (kind(**entry.pop(key)) for key, kind in kinds.items() if key in entry)
    return Source(name=name, origin=origin, **entry)
