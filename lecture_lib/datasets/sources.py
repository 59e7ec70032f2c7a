"""The corpora listed in ``data/corpora.toml``."""

import pkgutil
import tomllib
from dataclasses import dataclass
from pathlib import Path

from lecture_lib._shipped_files import DATA
from lecture_lib._storage import Record

__all__ = ["DataUnavailableError"]


class DataUnavailableError(OSError):
    """A corpus is not in the cache and could not be put there."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback, which would only bury the advice.
        return [str(self)]


@dataclass(frozen=True, kw_only=True)
class Source:
    """Where one corpus comes from, how to read it, and whom to thank."""

    name: str
    about: str
    package: str
    version: str
    sha256: str
    megabytes: int
    parser: str
    format: int
    credit: str
    terms: str
    sdist: bool = False

    def parse(self, download: Path) -> Record:
        """The record to cache, read from what was downloaded."""
        record: Record = pkgutil.resolve_name(f"lecture_lib.datasets.{self.parser}")(download)
        return record


def sources() -> dict[str, Source]:
    """Every corpus of the course, by name."""
    listed = tomllib.loads((DATA / "corpora.toml").read_text(encoding="utf-8"))
    return {name: Source(name=name, **entry) for name, entry in listed.items()}
