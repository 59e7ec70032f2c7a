"""The convolutional network that comes ready trained on the digits, and how it was trained."""

from lecture_lib.classify.lenet import LeNet
from lecture_lib.datasets.checkpoints import Data, Recipe, load_checkpoint
from lecture_lib.datasets.digits import digits


def _digits() -> Data:
    data = digits()
    held_out = data.validation.pixels, data.validation.label
    return Data((data.train.pixels, data.train.label), held_out)


_OPTIONS = {"activation": "relu", "dropout": 0.25, "shift": 2, "epochs": 60, "seed": 0}
RECIPES = {"lenet": Recipe(LeNet, _OPTIONS, {}, _digits)}


def pretrained_lenet() -> LeNet:
    """A `LeNet` trained on ``digits().train``, with ReLU, dropout and shifted images.

    It comes with the course: nothing is fetched.
    """
    return load_checkpoint("lenet", RECIPES)
