"""One file that carries the cache to a machine with no network.

A bundle is a zip file of cached records and a manifest, which gives the bundle's version and each
record's SHA-256. No path is ever taken from a bundle: its entries are looked up by the names that
``data/corpora.toml`` gives them.
"""

import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lecture_lib._progress import Progress
from lecture_lib._storage import DamagedFileError, PathLike, as_path, check_replaceable, replacing
from lecture_lib.datasets.download.cache import (
    cached_file,
    fetch,
    files_of,
    is_disk_full,
    named,
    read,
    workshop,
)
from lecture_lib.datasets.download.programs import sha256_of

_MANIFEST = "manifest.json"
_KIND = "lecture_lib data bundle"
_VERSION = 1


def export_bundle(path: PathLike, *names: str, conda: bool = False) -> list[str]:
    """Write the named corpora (by default, all) to one file, and return their names.

    What is missing is fetched first, as by ``fetch``; if that fails, nothing is written. But
    ``distilgpt2``, which is large, is left out unless it is named or already cached. A file
    already at ``path`` is replaced only if it is a bundle.
    """
    corpora = [c for c in named(names) if names or not c.on_request or cached_file(c).is_file()]
    path = as_path(path)
    check_replaceable(path, "a data bundle", _is_bundle)
    with replacing(path) as scratch:
        fetch(*(corpus.name for corpus in corpora), conda=conda)
        files = [cached_file(corpus) for corpus in corpora]
        hashes = {file.name: sha256_of(file) for file in files}
        manifest = {"kind": _KIND, "version": _VERSION, "sha256": hashes}
        with (
            zipfile.ZipFile(
                scratch, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
            ) as bundle,
            Progress("Packing") as bar,
        ):
            bundle.writestr(_MANIFEST, json.dumps(manifest, indent=1))
            for done, file in enumerate(files, start=1):
                bundle.write(file, file.name)
                bar.update(done, of=len(files))
    return [corpus.name for corpus in corpora]


def import_bundle(path: PathLike) -> list[str]:
    """Put a bundle's corpora in the cache, and return their names.

    All of them are checked before any is put in place, so a damaged bundle changes nothing.
    Entries that this release has no use for are left out.
    """
    with as_path(path).open("rb") as file:
        with _blaming(path):
            bundle = zipfile.ZipFile(file)
            version, hashes = _manifest(bundle)
        if version > _VERSION:
            raise ValueError(
                f"{path} was exported by a newer lecture_lib (bundle version {version}; this one "
                f"reads up to {_VERSION}). Update lecture_lib to import it."
            )
        with _blaming(path):
            if sorted(bundle.namelist()) != sorted([_MANIFEST, *hashes]):
                raise ValueError("The entries are not those of the manifest.")
        held = [(c, place) for c in named([]) for place in files_of(c) if place.name in hashes]
        if not held:
            raise ValueError(
                f"{path} holds nothing that this release of lecture_lib can use. Export it again "
                "with the same release."
            )
        with workshop("import", purpose=f"import {path}") as scratch, Progress("Checking") as bar:
            for done, (corpus, place) in enumerate(held, start=1):
                with _blaming(path):
                    copy = Path(bundle.extract(place.name, scratch))
                    if sha256_of(copy) != hashes[copy.name]:
                        raise ValueError(f"The hash of {copy.name} is wrong.")
                    read(corpus, copy)
                bar.update(done, of=len(held))
            for _, place in held:
                (scratch / place.name).replace(place)
    return [corpus.name for corpus, _ in held]


def _manifest(bundle: zipfile.ZipFile) -> tuple[int, dict[str, str]]:
    manifest = json.loads(bundle.read(_MANIFEST))
    if manifest["kind"] != _KIND:
        raise ValueError("This is the manifest of something else.")
    version = int(manifest["version"])
    return version, dict(manifest["sha256"]) if version <= _VERSION else {}


def _is_bundle(path: Path) -> bool:
    """True even of one that was cut short."""
    with path.open("rb") as file:
        start = file.read(30 + len(_MANIFEST))  # a zip file's first header, and that entry's name
    return start.startswith(b"PK") and start.endswith(_MANIFEST.encode())


@contextmanager
def _blaming(path: PathLike) -> Iterator[None]:
    """Report whatever goes wrong in reading a bundle as damage."""
    try:
        yield
    except Exception as error:  # which one depends on which byte is wrong
        if is_disk_full(error):
            raise
        raise DamagedFileError(
            f"{path} is damaged, or is not a data bundle, so nothing was imported. Copy it again, "
            "or make a new one with `lecture data export FILE`."
        ) from error
