"""The dependency parsers that come ready trained, and how each was trained."""

from lecture_lib.datasets.checkpoints import Data, Recipe, load_checkpoint
from lecture_lib.datasets.dependency_treebank import dependency_treebank
from lecture_lib.structure.linear_parser import LinearParser
from lecture_lib.structure.neural_parser import NeuralParser


def _trees() -> Data:
    data = dependency_treebank()
    train, validation = ((p.tokens, p.tags, p.heads) for p in (data.train, data.validation))
    return Data(train, validation)


RECIPES: dict[str, Recipe[NeuralParser | LinearParser]] = {
    "neural_parser": Recipe(
        NeuralParser,
        {"size": 32, "hidden": 200, "dropout": 0.3, "seed": 0},
        {"epochs": 6, "batch_size": 256, "learning_rate": 0.004, "weight_decay": 0.1},
        _trees,
    ),
    "linear_parser": Recipe(
        LinearParser,
        {"seed": 0},
        {"epochs": 4, "batch_size": 512, "learning_rate": 0.005, "weight_decay": 0.4},
        _trees,
    ),
}


def pretrained_parser(name: str = "neural_parser") -> NeuralParser | LinearParser:
    """``"neural_parser"`` or ``"linear_parser"``, trained on ``dependency_treebank().train``.

    Each expects the Penn Treebank's tags. They come with the course: nothing is fetched.
    """
    return load_checkpoint(name, RECIPES)
