"""The translators that come ready trained, from French to English, and how they were trained."""

from lecture_lib.datasets.checkpoints import Data, Recipe, as_perplexity, load_checkpoint
from lecture_lib.datasets.comtrans import comtrans
from lecture_lib.translation.translator import Translator


def _pairs() -> Data:
    pairs = comtrans()
    train, validation = pairs.train, pairs.validation
    return Data((train.french, train.english), (validation.french, validation.english))


RECIPES = {
    name: Recipe(
        Translator,
        {"attention": attention, "size": 128, "dropout": 0.2, "min_count": 3, "seed": 0},
        {
            "epochs": 8,
            "batch_size": 512,
            "learning_rate": 0.006,
            "weight_decay": 0.1,
            "rivals": 600,
        },
        _pairs,
        as_perplexity,
    )
    for name, attention in [("encoder_decoder", False), ("attention", True)]
}


def pretrained_translator(name: str) -> Translator:
    """``"encoder_decoder"`` or ``"attention"``, trained on ``comtrans().train``.

    They differ only in attention. They come with the course: nothing is fetched.
    """
    return load_checkpoint(name, RECIPES)
