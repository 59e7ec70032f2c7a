"""Downloading a package's archive with pip, so that campus mirrors and proxies just work."""

import os
import sys
from pathlib import Path

from lecture_lib.datasets.programs import last_words, run
from lecture_lib.datasets.sources import PackageRelease, RouteError

# Always the same file, whatever machine asks: it is only read, never installed.
_TARGET = ("--platform", "manylinux_2_28_x86_64", "--python-version", "3.11")


def download(release: PackageRelease, folder: Path) -> Path:
    """Put the release's archive, checked against its hash, in an empty ``folder``."""
    wanted = folder / "requirement.txt"
    wanted.write_text(f"{release.name}=={release.version} --hash=sha256:{release.sha256}\n")
    archives = folder / "archive"
    command = [sys.executable, "-P", "-m", "pip", "download", "--no-deps", "--require-hashes"]
    command += [*_TARGET, "--no-input", "--no-cache-dir", "--disable-pip-version-check"]
    command += ["--requirement", str(wanted), "--dest", str(archives)]
    if release.sdist:
        command += ["--no-binary", release.name]
    # Give up soon when there is no network, unless the user has asked pip for more patience.
    result = run(command, settings={"PIP_RETRIES": os.environ.get("PIP_RETRIES", "1")})
    if "DO NOT MATCH THE HASHES" in result.stderr:
        raise RouteError("the download was corrupt (its hash is wrong), so it was thrown away")
    if "No matching distribution" in result.stderr:
        raise RouteError("pip could not download it: there is no network, or the index lacks it")
    if result.returncode != 0:
        raise RouteError(f"pip could not download it ({last_words(result)})")
    return next(archives.iterdir())
