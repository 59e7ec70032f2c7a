"""Downloading a package's archive with pip, so that campus mirrors and proxies just work."""

import os
import sys
from pathlib import Path

from lecture_lib.datasets.download.programs import last_words, run, sha256_of
from lecture_lib.datasets.download.sources import PackageRelease, RouteError

# Always the same file, whatever machine asks: it is only read, never installed.
_TARGET = ("--platform", "manylinux_2_28_x86_64", "--python-version", "3.11")

# `pip download` would run a source archive's build script to read its name. So pip is asked only
# where the archive is, and for its session, which has the user's proxy and certificates.
_DOWNLOAD_SOURCE = """
import sys
from pip._internal.commands import create_command

name, version, target = sys.argv[1:]
command = create_command("download")
with command.main_context():
    options, _ = command.parse_args(["--no-input", "--no-cache-dir", "--no-binary", ":all:"])
    session = command.get_default_session(options)
    for found in command._build_package_finder(options, session).find_all_candidates(name):
        if str(found.version) == version:
            response = session.get(found.link.url_without_fragment, timeout=options.timeout)
            response.raise_for_status()
            open(target, "wb").write(response.content)
            sys.exit()
sys.exit("No matching distribution")
"""


def download(release: PackageRelease, folder: Path) -> Path:
    """Put the release's archive, checked against its hash, in an empty ``folder``."""
    archives = folder / "archive"
    if release.sdist:
        archives.mkdir()
        target = archives / f"{release.name}-{release.version}.tar.gz"
        command = ["-c", _DOWNLOAD_SOURCE, release.name, release.version, str(target)]
    else:
        wanted = folder / "requirement.txt"
        wanted.write_text(f"{release.name}=={release.version} --hash=sha256:{release.sha256}\n")
        command = ["-m", "pip", "download", "--no-deps", "--require-hashes", "--only-binary=:all:"]
        command += [*_TARGET, "--no-input", "--no-cache-dir", "--disable-pip-version-check"]
        command += ["--requirement", str(wanted), "--dest", str(archives)]
    # Give up soon when there is no network, unless the user has asked pip for more patience.
    settings = {"PIP_RETRIES": os.environ.get("PIP_RETRIES", "1")}
    result = run([sys.executable, "-P", *command], settings=settings)
    hashes = [sha256_of(file) for file in archives.glob("*")] if result.returncode == 0 else []
    if "DO NOT MATCH THE HASHES" in result.stderr or set(hashes) - {release.sha256}:
        raise RouteError("the download was corrupt (its hash is wrong), so it was thrown away")
    if "No matching distribution" in result.stderr:
        raise RouteError("pip could not download it: there is no network, or the index lacks it")
    if result.returncode != 0:
        raise RouteError(f"pip could not download it ({last_words(result)})")
    return next(archives.iterdir())
