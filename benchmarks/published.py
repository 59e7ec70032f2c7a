"""DistilGPT2 in the library's own classes, beside the same weights in `transformers`."""

from functools import partial
from typing import Any

import numpy as np

from benchmarks.races import Race, Races, agree, release
from lecture_lib import datasets, lm
from lecture_lib.datasets.download.sources import HubModel, sources

_PROMPT = "The old lighthouse keeper climbed the stairs one last time, and"
_TOKENS = 64


def distilgpt2() -> Races:
    from transformers import GPT2LMHeadModel

    origin, ours = sources()["distilgpt2"].origin, datasets.distilgpt2()
    assert isinstance(origin, HubModel)
    # Plain PyTorch: by default `transformers` asks for compiled layers from another package.
    theirs = GPT2LMHeadModel.from_pretrained(
        origin.name, revision=origin.revision, use_kernels=False
    ).eval()
    peer = f"{release('transformers')} on {release('torch')}"
    ids = [ours.end_id, *ours.encoding.encode(_PROMPT)]
    yield Race(
        "DistilGPT2 writing, a token",
        peer,
        partial(ours.generate, _PROMPT, temperature=0, max_tokens=_TOKENS),
        partial(_write, theirs, ours, ids),
        lambda a, b: agree(list(a.encode()), list(b.encode())),
        units=(_TOKENS, _TOKENS),
    )
    ids = ours.encoding.encode(" ".join(datasets.shakespeare().plays["Hamlet"].texts))[:256]
    yield Race(
        "DistilGPT2 reading 256 tokens, a token",
        peer,
        partial(ours.logits, ids),
        partial(_logits, theirs, ids),
        partial(agree, within=1e-3),
        units=(len(ids), len(ids)),
    )


def _write(model: Any, ours: lm.GPT2, ids: list[int]) -> str:
    import torch

    given = torch.tensor([ids])
    options = {"do_sample": False, "max_new_tokens": _TOKENS, "pad_token_id": ours.end_id}
    written = model.generate(given, attention_mask=torch.ones_like(given), **options)
    return ours.encoding.decode(written[0, 1:].tolist())  # which refuses a text that ended early


def _logits(model: Any, ids: list[int]) -> Any:
    import torch

    with torch.inference_mode():
        return np.asarray(model(torch.tensor([ids])).logits[0])
