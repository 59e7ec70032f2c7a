"""What the explorers of sampling share."""

from lecture_lib.datasets.shakespeare import Shakespeare
from lecture_lib.lm.restoration import learn_capitals

TOP_K = {"all": 0, "1": 1, "2": 2, "5": 5, "10": 10, "50": 50}


def training_capitals(data: Shakespeare) -> dict[str, str]:
    plays = (play for play in data.plays.values() if play.split == "train")
    return learn_capitals(text for play in plays for text in play.texts)
