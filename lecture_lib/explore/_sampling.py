"""What the explorers of sampling share."""

from lecture_lib import datasets, lm

TOP_K = {"all": 0, "1": 1, "2": 2, "5": 5, "10": 10, "50": 50}


def training_capitals(data: datasets.Shakespeare) -> dict[str, str]:
    plays = (play for play in data.plays.values() if play.split == "train")
    return lm.learn_capitals(text for play in plays for text in play.texts)


def idle_rules(temperature: float, top_k: int) -> list[str]:
    """The controls that make no difference, once one of them leaves a single word."""
    if temperature == 0:
        return ["top_p", "top_k"]
    return ["top_p", "temperature"] if top_k == 1 else []
