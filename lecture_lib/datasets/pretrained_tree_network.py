"""The tree networks that come ready trained, and how each was trained."""

from lecture_lib.datasets.checkpoints import Data, Recipe, load_checkpoint
from lecture_lib.datasets.generated_negation import generated_negation
from lecture_lib.datasets.phrase_trees import phrase_trees
from lecture_lib.datasets.splits import Splits
from lecture_lib.structure.tree_network import TreeNetwork


def _trees(splits: Splits) -> Data:
    train, validation = splits.train, splits.validation
    return Data((train["tree"], train["labels"]), (validation["tree"], validation["labels"]))


RECIPES = {
    "tree_negation": Recipe(
        TreeNetwork,
        {"size": 16, "seed": 0},
        {"epochs": 10, "learning_rate": 0.01},
        lambda: _trees(generated_negation()),
    ),
    "tree_categories": Recipe(
        TreeNetwork,
        {"size": 48, "min_count": 2, "dropout": 0.3, "seed": 0},
        {"epochs": 10, "learning_rate": 0.01},
        lambda: _trees(phrase_trees()),
    ),
}


def pretrained_tree_network(name: str) -> TreeNetwork:
    """``"tree_negation"`` or ``"tree_categories"``. They come with the course: nothing is fetched.

    The first was trained on ``generated_negation()``, and the second on ``phrase_trees()``.
    """
    return load_checkpoint(name, RECIPES)
