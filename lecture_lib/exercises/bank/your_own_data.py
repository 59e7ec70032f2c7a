"""Two checks to make on any new data set: is the test leaked, and what does guessing score?"""

from collections import Counter

import numpy as np

from lecture_lib.exercises.bank import Cases, exercise, mistake


def _splits(rng: np.random.Generator) -> Cases:
    yield ["no wifi"], ["no wifi", "no ink"]
    yield ["No WiFi"], ["no wifi"]
    yield ["no  wifi "], ["no wifi"]
    yield ["no wifi here"], ["no wifi"]
    yield ["no ink", "help"], ["no ink", "no ink", "no wifi"]
    pool = ["help", "Help", "no ink", " no  ink", "NO INK", "no wifi", "no wifi here", "thanks"]
    for size in range(3, 12):
        yield rng.choice(pool, 3).tolist(), rng.choice(pool, size).tolist()


def _plain(texts: list[str]) -> list[str]:
    return [" ".join(text.lower().split()) for text in texts]


@exercise(_splits)
def leaked_share(train: list[str], test: list[str]) -> float:
    """`" ".join(text.lower().split())` gives one spelling to texts that differ only in case and
    spacing.

    Put the training texts, so spelt, in a set. Count the test texts that are in it, and divide by
    the number of test texts.
    """
    seen = {" ".join(text.lower().split()) for text in train}
    return sum(" ".join(text.lower().split()) in seen for text in test) / len(test)


@mistake("You compare the texts as they are. Even out their case and spacing first.")
def _(train: list[str], test: list[str]) -> float:
    return sum(text in train for text in test) / len(test)


@mistake("Case is handled, but extra spaces still hide a copy. Split and rejoin.")
def _(train: list[str], test: list[str]) -> float:
    return sum(text.lower() in map(str.lower, train) for text in test) / len(test)


@mistake("A text that is in the test set twice is scored twice, so count it twice.")
def _(train: list[str], test: list[str]) -> float:
    return len(set(_plain(train)) & set(_plain(test))) / len(test)


@mistake("That is the share of the training texts. It is the test set that leaks.")
def _(train: list[str], test: list[str]) -> float:
    return leaked_share(test, train)


def _labels(rng: np.random.Generator) -> Cases:
    yield ["b", "a", "a"], ["a", "b", "b", "b"]
    yield ["x", "y", "y"], ["x"]
    for size in range(4, 14):
        winner = str(rng.choice(list("abc")))
        train = [*rng.choice(list("abc"), size).tolist(), *[winner] * (size + 1)]  # never a tie
        yield train, rng.choice(list("abc"), size).tolist()


@exercise(_labels)
def baseline_accuracy(train_labels: list[str], test_labels: list[str]) -> float:
    """`collections.Counter(labels).most_common(1)` gives `[(label, count)]`.

    A baseline is a model: it learns its one answer from the training labels, and is scored on the
    test labels.
    """
    ((commonest, _),) = Counter(train_labels).most_common(1)
    return sum(label == commonest for label in test_labels) / len(test_labels)


@mistake("You chose the commonest test label. Even a baseline may not peek.")
def _(train_labels: list[str], test_labels: list[str]) -> float:
    return baseline_accuracy(test_labels, test_labels)


@mistake("That is its accuracy on the training labels. Score it on the test.")
def _(train_labels: list[str], test_labels: list[str]) -> float:
    return baseline_accuracy(train_labels, train_labels)


@mistake("`max(labels)` is the last in the alphabet, not the commonest.")
def _(train_labels: list[str], test_labels: list[str]) -> float:
    return test_labels.count(max(train_labels)) / len(test_labels)
