"""Downloading a package's archive with pip, so that campus mirrors and proxies just work."""

import os
import subprocess
import sys
from pathlib import Path

from lecture_lib.datasets.sources import DataUnavailableError, Source

# Always the same file, whatever machine asks: it is only read, never installed.
_TARGET = ("--platform", "manylinux_2_28_x86_64", "--python-version", "3.11")


def download(source: Source, folder: Path) -> Path:
    """Put the source's archive, checked against its hash, in an empty ``folder``."""
    wanted = folder / "requirement.txt"
    wanted.write_text(f"{source.package}=={source.version} --hash=sha256:{source.sha256}\n")
    archives = folder / "archive"
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--require-hashes", *_TARGET]
    command += ["--no-input", "--no-cache-dir", "--disable-pip-version-check"]
    command += ["--requirement", str(wanted), "--dest", str(archives)]
    if source.sdist:
        command += ["--no-binary", source.package]
    result = subprocess.run(
        command,
        # Give up soon when there is no network, unless the user has asked pip for more patience.
        env={"PIP_RETRIES": "1", **os.environ},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if result.returncode != 0:
        raise DataUnavailableError(
            f"The {source.name} corpus is not in the cache, and {_cause(result.stderr)} "
            "With a working network, run `python start.py data fetch` (or `lecture data fetch`) "
            "once; after that the lessons need none."
        )
    return next(archives.iterdir())


def _cause(complaint: str) -> str:
    if "DO NOT MATCH THE HASHES" in complaint:
        return "what was downloaded is corrupt (its hash is wrong), so it was thrown away."
    if "No matching distribution" in complaint:
        return "pip could not download it: there is no network, or the package index lacks it."
    last_line = (complaint.strip().splitlines() or ["no reason given"])[-1].strip()
    return f"pip could not download it ({last_line})."
