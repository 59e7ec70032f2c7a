"""What the explorers of sampling share."""

from lecture_lib import datasets, lm

TOP_K = {"all": 0, "1": 1, "2": 2, "5": 5, "10": 10, "50": 50}


def training_capitals(data: datasets.Shakespeare) -> dict[str, str]:
    plays = (play for play in data.plays.values() if play.split == "train")
    return lm.learn_capitals(text for play in plays for text in play.texts)
