"""Seeded inputs of any size."""

import numpy as np

from lecture_lib import classify, datasets, text
from lecture_lib._checks import Bools, Floats, Ints


def scored_items(n: int) -> tuple[Ints, Floats]:
    """Labels of two classes, and scores that tend to be higher for class 1."""
    rng = np.random.default_rng(0)
    labels = rng.integers(2, size=n)
    return labels, labels + rng.normal(size=n)


def predictions(n: int, classes: int) -> tuple[Ints, Ints, Ints]:
    """The truth, and two systems that copy it about four times in five and otherwise guess."""
    rng = np.random.default_rng(0)
    truth = rng.integers(classes, size=n)
    a, b = (np.where(rng.random(n) < p, truth, rng.integers(classes, size=n)) for p in (0.8, 0.79))
    return truth, a, b


def translations(n: int) -> tuple[list[str], list[str], list[str]]:
    """Sentences of the plays, and two systems' copies with some words swapped for others."""
    rng = np.random.default_rng(0)
    sentences = [tokens for tokens in datasets.shakespeare().train if len(tokens) >= 10][:n]

    def garbled(tokens: list[str], share: float) -> str:
        swapped = rng.random(len(tokens)) < share
        return " ".join(np.where(swapped, rng.permutation(tokens), tokens)[:-1])

    references, a, b = ([garbled(s, share) for s in sentences] for share in (0, 0.3, 0.31))
    return references, a, b


def harsh_sentences() -> tuple[Bools, Floats, list[str]]:
    """Lesson 05's data: which sentences are harsh, a model's score for each, and the sentences."""
    data, bag = datasets.sentiment(), text.BagOfWords(min_count=2, weighting="tfidf")
    model = classify.LogisticRegression()
    model.fit(bag.fit_transform(data.train.text), data.train.rating <= -2)
    scores = model.predict_proba(bag.transform(data.validation.text))[:, 1]
    harsh = (data.validation.rating <= -2).to_numpy()
    return harsh, scores, list(datasets.screened(data.validation.text))
