"""Downloading a model's files from the Hugging Face Hub, or from the mirror in ``HF_ENDPOINT``."""

import os
import sys
from pathlib import Path

from lecture_lib.datasets.download.programs import last_words, run, sha256_of
from lecture_lib.datasets.download.sources import HubModel, RouteError

_DOWNLOAD = """
import sys
from huggingface_hub import hf_hub_download

model, revision, folder, *files = sys.argv[1:]
try:
    for file in files:
        place = {"local_dir": folder, "cache_dir": folder + "/.hub"}
        hf_hub_download(model, file, revision=revision, token=False, **place)
except Exception as error:
    while error.__cause__ and type(error).__name__ == "LocalEntryNotFoundError":
        error = error.__cause__  # that one blames the network, whatever happened
    status = getattr(getattr(error, "response", None), "status_code", None)
    reason = f"it answered HTTP {status}" if status else f"{type(error).__name__}: {error}"
    sys.exit(" ".join(reason.split()))
"""


def cached(model: HubModel, _: Path) -> Path:
    """A folder in the user's own Hugging Face cache that has the very files, from any commit."""
    from huggingface_hub.constants import HF_HUB_CACHE

    snapshots = Path(HF_HUB_CACHE, f"models--{model.name.replace('/', '--')}", "snapshots")
    for folder in snapshots.glob("*"):
        if not _wrong_files(model, folder):
            return folder
    raise RouteError("your Hugging Face cache has no copy")


def download(model: HubModel, folder: Path) -> Path:
    """Put the model's files, checked against their hashes, in an empty ``folder``."""
    if os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE"):
        raise RouteError("HF_HUB_OFFLINE is set, which forbids asking the Hugging Face Hub")
    command = [sys.executable, "-P", "-c", _DOWNLOAD, model.name, model.revision, str(folder)]
    settings = {"HF_XET_CACHE": str(folder / ".xet"), "HF_HUB_DISABLE_TELEMETRY": "1"}
    result = run([*command, *model.sha256], settings=settings)
    if result.returncode != 0:
        raise RouteError(f"it could not be had from the Hugging Face Hub ({last_words(result)})")
    for name in _wrong_files(model, folder):
        raise RouteError(
            f"the {name} that was downloaded is corrupt or has changed (its hash is wrong), so it "
            "was thrown away"
        )
    return folder


def _wrong_files(model: HubModel, folder: Path) -> list[str]:
    return [name for name, digest in model.sha256.items() if sha256_of(folder / name) != digest]
