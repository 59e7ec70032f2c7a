"""The models that come ready trained: where each is kept, and the recipe that made it."""

import importlib
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from lecture_lib._checks import check_choice
from lecture_lib._shipped_files import DATA
from lecture_lib._storage import DamagedFileError

if TYPE_CHECKING:  # `lecture --help` need not wait for pandas
    from lecture_lib._saving import SaveableNetwork

FOLDER = DATA / "checkpoints"

# Each checkpoint, and the module of this package whose ``RECIPES`` has it under the same name.
CHECKPOINTS = {
    "lenet": "pretrained_lenet",
    "chunker_crf": "pretrained_chunker",
    "chunker_window": "pretrained_chunker",
    "feedforward": "pretrained_lm",
    "rnn": "pretrained_lm",
    "lstm": "pretrained_lm",
    "neural_parser": "pretrained_parser",
    "linear_parser": "pretrained_parser",
    "tree_negation": "pretrained_tree_network",
    "tree_categories": "pretrained_tree_network",
    "transformer": "pretrained_lm",
    "encoder_decoder": "pretrained_translator",
    "attention": "pretrained_translator",
}

Model = TypeVar("Model", bound="SaveableNetwork", covariant=True)


@dataclass(frozen=True)
class Data:
    """What ``fit`` takes by position, its ``validation``, and any options that the corpus fixes."""

    train: tuple[Any, ...]
    validation: Any
    options: Mapping[str, Any] = field(default_factory=dict)


def as_loss(loss: float) -> str:
    """A validation loss in words."""
    return f"loss {loss:.4f}"


def as_perplexity(loss: float) -> str:
    """A validation loss, in nats a token, as a perplexity."""
    return f"perplexity {math.exp(loss):.1f}"


@dataclass(frozen=True)
class Recipe(Generic[Model]):
    """``kind(**options).fit(*train, validation=…, on_step=…, **training)``, on ``data()``.

    ``epochs`` is in ``options`` or in ``training``. The model must be fit to save in ``on_step``.
    """

    kind: type[Model]
    options: Mapping[str, Any]
    training: Mapping[str, Any]
    data: Callable[[], Data]
    report: Callable[[float], str] = as_loss


def recipe_of(name: str) -> Recipe[Any]:
    """How the checkpoint of this name was trained."""
    check_choice(name, "name", CHECKPOINTS)
    module = importlib.import_module(f"{__package__}.{CHECKPOINTS[name]}")
    recipe: Recipe[Any] = module.RECIPES[name]
    return recipe


def load_checkpoint(name: str, recipes: Mapping[str, Recipe[Model]]) -> Model:
    """The shipped model of one of these recipes."""
    check_choice(name, "name", recipes)
    path = FOLDER / f"{name}.npz"
    try:
        return recipes[name].kind.load(path)
    except (FileNotFoundError, DamagedFileError) as error:
        fault = "damaged" if path.exists() else "missing"
        raise type(error)(
            f"The trained model {path} is {fault}. Restore it from a fresh copy of the course, "
            f'or retrain it with: lecture train {name} "{path}" --overwrite'
        ) from error


def retrain(
    recipe: Recipe[Any], *, epochs: int | None = None, watch: Callable[[Any, Any], object]
) -> Any:
    """Follow a recipe from the start, showing ``watch`` the model and the ``Step`` at each step."""
    options, training = dict(recipe.options), dict(recipe.training)
    if epochs is not None:
        (options if "epochs" in options else training)["epochs"] = epochs
    data = recipe.data()
    model = recipe.kind(**options, **data.options)
    model.fit(*data.train, validation=data.validation, on_step=partial(watch, model), **training)
    return model
