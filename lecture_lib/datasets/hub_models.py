"""Downloading a model's files from the Hugging Face Hub, or from the mirror in ``HF_ENDPOINT``."""

import hashlib
import sys
from pathlib import Path

from lecture_lib.datasets.programs import last_words, run
from lecture_lib.datasets.sources import HubModel, RouteError

_DOWNLOAD = """
import sys
from huggingface_hub import hf_hub_download

model, folder, *files = sys.argv[1:]
for file in files:
    hf_hub_download(model, file, local_dir=folder, cache_dir=folder + "/.hub", token=False)
"""


def download(model: HubModel, folder: Path) -> Path:
    """Put the model's files, checked against their hashes, in an empty ``folder``."""
    command = [sys.executable, "-P", "-c", _DOWNLOAD, model.name, str(folder), *model.sha256]
    result = run(
        command, settings={"HF_XET_CACHE": str(folder / ".xet"), "HF_HUB_DISABLE_TELEMETRY": "1"}
    )
    if "LocalEntryNotFoundError" in result.stderr:
        raise RouteError("the Hugging Face Hub could not be reached")
    if result.returncode != 0:
        raise RouteError(f"it could not be had from the Hugging Face Hub ({last_words(result)})")
    for name, expected in model.sha256.items():
        with (folder / name).open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != expected:
                raise RouteError(
                    f"the {name} that was downloaded is corrupt or has changed (its hash is "
                    "wrong), so it was thrown away"
                )
    return folder
