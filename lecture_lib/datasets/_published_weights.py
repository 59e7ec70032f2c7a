"""Reading a published model's weights."""

import re
from collections.abc import Mapping
from pathlib import Path

from lecture_lib._checks import Array


def read_weights(folder: Path, names: Mapping[str, str]) -> dict[str, Array]:
    """The arrays of ``model.safetensors``, with each part of a name in ``names`` replaced."""
    from safetensors.numpy import load_file

    def renamed(name: str) -> str:
        for theirs, ours in names.items():
            name = name.replace(theirs, ours)
        return re.sub(r"\.weight$", ".gain" if "norm" in name else ".weights", name)

    return {renamed(name): array for name, array in load_file(folder / "model.safetensors").items()}
