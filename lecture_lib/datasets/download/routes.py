"""The ways to get each corpus, in the order in which to try them."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from lecture_lib.datasets.download import hub_models, nltk_data, package_archives
from lecture_lib.datasets.download.sources import (
    HubModel,
    NltkFolders,
    PackageRelease,
    Source,
    sources,
)


@dataclass(frozen=True)
class Route:
    """``get`` fills an empty folder, and returns the path that the parsers of ``serves`` read."""

    name: str
    get: Callable[[Path], Path]
    serves: list[Source]
    megabytes: int = 0  # of the download, if that is to be shown


def offline() -> bool:
    """Whether ``LECTURE_LIB_OFFLINE`` forbids downloads."""
    return os.environ.get("LECTURE_LIB_OFFLINE", "").lower() not in ("", "0", "false", "no")


def routes(source: Source, *, conda: bool) -> list[Route]:
    """Copies on this machine first, then downloads if they are allowed."""
    siblings = [other for other in sources().values() if other.origin.name == source.origin.name]
    copies, size = [], source.megabytes
    match origin := source.origin:
        case PackageRelease():
            get = partial(package_archives.download, origin)
            downloads = [Route(f"the package {origin.name}", get, siblings, size)]
        case HubModel():
            copy, get = partial(hub_models.cached, origin), partial(hub_models.download, origin)
            copies = [Route("your Hugging Face cache", copy, [source])]
            downloads = [Route("the Hugging Face Hub", get, [source], size)]
        case NltkFolders(folders=folders):
            copy = partial(nltk_data.copy_installed, folders)
            get = partial(nltk_data.download, folders)
            copies = [Route("NLTK's data path", copy, [source])]
            downloads = [Route("NLTK's server", get, [source], size)]
            if conda:
                origins = [s.origin for s in siblings if isinstance(s.origin, NltkFolders)]
                every = sorted({name for other in origins for name in other.folders})
                get = partial(nltk_data.from_conda_forge, every)
                downloads.append(Route("conda-forge", get, siblings))
    return copies if offline() else copies + downloads


def explanation(source: Source, reasons: list[str], *, conda: bool, damaged: bool) -> str:
    """Why a corpus cannot be had, and every way out."""
    if offline():
        reasons = [*reasons, "LECTURE_LIB_OFFLINE is set, which forbids downloads"]
    fetch = "run `python start.py data fetch` (or `lecture data fetch`) in a terminal"
    if isinstance(source.origin, NltkFolders):
        names = [Path(name).name for name in source.origin.folders]
        if not conda:
            fetch += ", which also tries conda-forge through micromamba, mamba or conda"
        fetch += f"; or put it on NLTK's data path, as nltk.download({names}) does"
    return (
        f"The {source.name} data is {'damaged' if damaged else 'not'} in the cache: "
        f"{'; '.join(reasons)}. "
        f"To try again, {fetch}. With no network, run `lecture data export FILE` on a machine "
        "that has the data and `lecture data import FILE` here."
    )
