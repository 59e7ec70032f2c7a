"""What the explorers of sampling share."""

import numpy as np

from lecture_lib import datasets, lm
from lecture_lib._checks import Floats
from lecture_lib.lm.base import vocabulary_of
from lecture_lib.lm.generation import without_unknown

TOP_K = {"all": 0, "1": 1, "2": 2, "5": 5, "10": 10, "50": 50}


def training_capitals(data: datasets.Shakespeare) -> dict[str, str]:
    plays = (play for play in data.plays.values() if play.split == "train")
    return lm.learn_capitals(text for play in plays for text in play.texts)


def idle_rules(temperature: float, top_k: int) -> list[str]:
    """The controls that make no difference, once one of them leaves a single word."""
    if temperature == 0:
        return ["top_p", "top_k"]
    return ["top_p", "temperature"] if top_k == 1 else []


def likeliest_first(model: lm.LanguageModel, tokens: list[str]) -> tuple[list[str], Floats]:
    """The tokens that could be written after ``tokens``, and their probabilities."""
    vocabulary = vocabulary_of(model)
    probs = without_unknown(model.predict_ids(vocabulary.encode_history(tokens)))
    possible = np.flatnonzero(probs > 0)
    ranked = possible[np.argsort(-probs[possible], kind="stable")]
    return vocabulary.decode(ranked.tolist()), probs[ranked]
