"""The published weights of DistilGPT2, under the names that ``nn.Transformer`` gives its own."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from lecture_lib._storage import Record
from lecture_lib.datasets._published_weights import read_weights
from lecture_lib.datasets.download.cache import cache_folder, load
from lecture_lib.lm.gpt2 import GPT2
from lecture_lib.nn.activations import tanh_gelu
from lecture_lib.nn.transformer import Transformer
from lecture_lib.text.byte_pair_encoding import BytePairEncoding

_NAMES = {
    "transformer.wte.weight": "E",
    "transformer.wpe.weight": "P",
    "transformer.h.": "blocks.",
    "transformer.ln_f.": "norm.",
    "ln_1.": "norm_1.",
    "ln_2.": "norm_2.",
    "attn.c_attn.": "attention.all_three.",
    "attn.c_proj.": "attention.output.",
    "mlp.c_fc.": "widen.",
    "mlp.c_proj.": "narrow.",
}


def distilgpt2() -> GPT2:
    """A GPT-2 of 6 layers and 82 million weights, trained on web pages. The download is 354 MB.

    What it writes may be false or offensive. Every call gives the same object.
    """
    return _loaded(cache_folder())


@cache
def _loaded(_cache_folder: Path) -> GPT2:
    record = load("distilgpt2")
    network = Transformer.from_weights(record, heads=12, activation=tanh_gelu)
    return GPT2(network, BytePairEncoding._from_record(record))


def parse(folder: Path) -> Record:
    """The record to cache: the weights, and the merges."""
    record: Record = {}
    for name, array in read_weights(folder, _NAMES).items():
        if "all_three" in name:
            for part, third in zip(("query", "key", "value"), np.split(array, 3, -1), strict=True):
                record[name.replace("all_three", part)] = third.copy()
        elif not name.endswith(".attn.bias"):  # which is the causal mask
            record[name] = array
    model = json.loads((folder / "tokenizer.json").read_bytes())["model"]
    # The file spells each byte as a letter. The first 256 tokens are those bytes, in our order.
    letters = sorted(model["vocab"], key=model["vocab"].get)
    byte_of = dict(zip(letters, BytePairEncoding.from_merges([]).pieces_, strict=False))
    pairs = ([b"".join(byte_of[c] for c in part) for part in m.split()] for m in model["merges"])
    return record | BytePairEncoding.from_merges((a, b) for a, b in pairs)._record()
