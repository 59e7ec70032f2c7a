"""The language models that come ready trained on Shakespeare, and how each was trained."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple, overload

from lecture_lib._checks import check_choice
from lecture_lib._shipped_files import DATA
from lecture_lib._storage import DamagedFileError
from lecture_lib.datasets.shakespeare import shakespeare
from lecture_lib.lm.feed_forward_lm import FeedForwardLM
from lecture_lib.lm.neural import NeuralLM
from lecture_lib.lm.recurrent_lm import RecurrentLM
from lecture_lib.lm.transformer_lm import TransformerLM
from lecture_lib.optim import Step

FOLDER = DATA / "checkpoints"


class Recipe(NamedTuple):
    """A kind of model, the options it is made with, and the options it is fitted with."""

    kind: type[FeedForwardLM | RecurrentLM | TransformerLM]
    options: dict[str, Any]
    training: dict[str, Any]


_SHARED = {"batch_size": 1024, "clip": 1.0, "rivals": 1500}
RECIPES = {
    "feedforward": Recipe(
        FeedForwardLM,
        {"window": 4, "size": 192, "dropout": 0.2, "seed": 0},
        {"epochs": 8, "learning_rate": 0.002, "weight_decay": 0.1, **_SHARED},
    ),
    "rnn": Recipe(
        RecurrentLM,
        {"cell": "rnn", "size": 192, "dropout": 0.2, "seed": 0},
        {"epochs": 8, "learning_rate": 0.002, "weight_decay": 0.1, **_SHARED},
    ),
    "lstm": Recipe(
        RecurrentLM,
        {"cell": "lstm", "size": 192, "dropout": 0.3, "seed": 0},
        {"epochs": 10, "learning_rate": 0.005, "weight_decay": 0.06, **_SHARED},
    ),
    "transformer": Recipe(
        TransformerLM,
        {"size": 160, "layers": 2, "heads": 4, "hidden": 480, "window": 300, "dropout": 0.1}
        | {"seed": 0},
        {"epochs": 7, "learning_rate": 0.002, "weight_decay": 0.2, **_SHARED},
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
    check_choice(name, "name", RECIPES)
    path = FOLDER / f"{name}.npz"
    try:
        return RECIPES[name].kind.load(path)
    except (FileNotFoundError, DamagedFileError) as error:
        fault = "damaged" if path.exists() else "missing"
        raise type(error)(
            f"The trained model {path} is {fault}. Restore it from a fresh copy of the course, "
            f'or retrain it with: lecture train {name} "{path}" --overwrite'
        ) from error


def retrain(
    name: str, *, epochs: int | None = None, watch: Callable[[NeuralLM, Step], object]
) -> NeuralLM:
    """Follow a checkpoint's recipe from the start, showing ``watch`` the model at every step."""
    check_choice(name, "name", RECIPES)
    kind, options, training = RECIPES[name]
    if epochs is not None:
        training = {**training, "epochs": epochs}
    plays = shakespeare()
    model = kind(**options, vocabulary=plays.vocabulary)
    on_step = partial(watch, model)
    return model.fit(plays.train, validation=plays.validation, on_step=on_step, **training)
