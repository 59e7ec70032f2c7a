"""The language models that come ready trained on Shakespeare, and how each was trained."""

from typing import Literal, overload

from lecture_lib.datasets.checkpoints import Data, Recipe, as_perplexity, load_checkpoint
from lecture_lib.datasets.shakespeare import shakespeare
from lecture_lib.lm.feed_forward_lm import FeedForwardLM
from lecture_lib.lm.recurrent_lm import RecurrentLM
from lecture_lib.lm.transformer_lm import TransformerLM


def _plays() -> Data:
    plays = shakespeare()
    return Data((plays.train,), plays.validation, {"vocabulary": plays.vocabulary})


_SHARED = {"batch_size": 1024, "clip": 1.0, "rivals": 1500}
RECIPES: dict[str, Recipe[FeedForwardLM | RecurrentLM | TransformerLM]] = {
    "feedforward": Recipe(
        FeedForwardLM,
        {"window": 4, "size": 192, "dropout": 0.2, "seed": 0},
        {"epochs": 8, "learning_rate": 0.002, "weight_decay": 0.1, **_SHARED},
        _plays,
        as_perplexity,
    ),
    "rnn": Recipe(
        RecurrentLM,
        {"cell": "rnn", "size": 192, "dropout": 0.2, "seed": 0},
        {"epochs": 8, "learning_rate": 0.002, "weight_decay": 0.1, **_SHARED},
        _plays,
        as_perplexity,
    ),
    "lstm": Recipe(
        RecurrentLM,
        {"cell": "lstm", "size": 192, "dropout": 0.3, "seed": 0},
        {"epochs": 10, "learning_rate": 0.005, "weight_decay": 0.06, **_SHARED},
        _plays,
        as_perplexity,
    ),
    "transformer": Recipe(
        TransformerLM,
        {"size": 160, "layers": 2, "heads": 4, "hidden": 480, "window": 300, "dropout": 0.1}
        | {"seed": 0},
        {"epochs": 7, "learning_rate": 0.002, "weight_decay": 0.2, **_SHARED},
        _plays,
        as_perplexity,
    ),
}


@overload
def pretrained_lm(name: Literal["feedforward"]) -> FeedForwardLM: ...
@overload
def pretrained_lm(name: Literal["rnn", "lstm"]) -> RecurrentLM: ...
@overload
def pretrained_lm(name: Literal["transformer"]) -> TransformerLM: ...
@overload
def pretrained_lm(name: str) -> FeedForwardLM | RecurrentLM | TransformerLM: ...
def pretrained_lm(name: str) -> FeedForwardLM | RecurrentLM | TransformerLM:
    """``"feedforward"``, ``"rnn"``, ``"lstm"`` or ``"transformer"``, trained on Shakespeare.

    Each learned from ``shakespeare().train``, with the vocabulary of ``shakespeare()``. They come
    with the course: nothing is fetched.
    """
    return load_checkpoint(name, RECIPES)
