"""The two chunkers that come ready trained, and how they were trained."""

from lecture_lib._checks import check_choice
from lecture_lib.datasets.checkpoints import Data, Recipe, load_checkpoint
from lecture_lib.datasets.chunks import chunks
from lecture_lib.structure.window_tagger import WindowTagger


def _chunks() -> Data:
    data = chunks()
    train, validation = ((part["with_pos"], part["tags"]) for part in (data.train, data.validation))
    return Data(train, validation)


RECIPES = {
    f"chunker_{name}": Recipe(
        WindowTagger,
        {"crf": name == "crf", "window": 5, "size": 64, "hidden": 192, "dropout": 0.3, "seed": 0},
        {"epochs": 8, "batch_size": 512, "learning_rate": 0.005},
        _chunks,
    )
    for name in ("crf", "window")
}


def pretrained_chunker(name: str = "crf") -> WindowTagger:
    """``"crf"``, or ``"window"`` for the same network without it, trained on ``chunks().train``.

    They come with the course: nothing is fetched.
    """
    check_choice(name, "name", ("crf", "window"))
    return load_checkpoint(f"chunker_{name}", RECIPES)
