"""A bag of words, and accuracy."""

import numpy as np

from lecture_lib.exercises.bank import METRICS, Cases, exercise, mistake

_WORDS = ["bad", "film", "good", "not", "plot", "very"]


def _sentences(rng: np.random.Generator) -> Cases:
    yield ["good", "good"], ["bad", "good"]
    yield ["good", "zebra"], ["good", "bad"]
    yield [], ["bad", "good"]
    for size in range(3, 15):
        vocabulary = rng.permutation(_WORDS)[:5].tolist()
        yield rng.choice(_WORDS, size=size).tolist(), vocabulary


@exercise(_sentences)
def bag_of_words(tokens: list[str], vocabulary: list[str]) -> list[int]:
    """The answer is as long as the vocabulary, not as the sentence. Loop over the vocabulary.

    `tokens.count(word)` says how often one word occurs.
    """
    return [tokens.count(word) for word in vocabulary]


@mistake("You record whether each word occurs. A word that comes twice counts 2.")
def _(tokens: list[str], vocabulary: list[str]) -> list[int]:
    return [int(word in tokens) for word in vocabulary]


@mistake("You give a number per token. The vector has one per vocabulary word.")
def _(tokens: list[str], vocabulary: list[str]) -> list[int]:
    return [tokens.count(token) for token in tokens]


@mistake("You sort the vocabulary. Keep its order: that is what the columns mean.")
def _(tokens: list[str], vocabulary: list[str]) -> list[int]:
    return bag_of_words(tokens, sorted(vocabulary))


@mistake("You leave out the zeros. Every text needs a vector of the same length.")
def _(tokens: list[str], vocabulary: list[str]) -> list[int]:
    return [count for count in bag_of_words(tokens, vocabulary) if count]


@mistake("A token outside the vocabulary breaks your function. Skip such tokens.")
def _(tokens: list[str], vocabulary: list[str]) -> list[int]:
    columns = [vocabulary.index(token) for token in tokens]
    return [columns.count(column) for column in range(len(vocabulary))]


def _label_lists(rng: np.random.Generator) -> Cases:
    yield ["yes", "no", "no"], ["yes", "no", "yes"]
    yield ["no"], ["no"]
    for size in range(5, 17):
        y_true, y_pred = rng.choice(["negative", "neutral", "positive"], size=(2, size)).tolist()
        yield y_true, y_pred


@exercise(_label_lists, forbidden=METRICS)
def accuracy(y_true: list[str], y_pred: list[str]) -> float:
    """`zip(y_true, y_pred)` walks through the two lists in step.

    Count the pairs that are equal, and divide by how many pairs there are.
    """
    return sum(truth == guess for truth, guess in zip(y_true, y_pred, strict=True)) / len(y_true)


@mistake("That is the number of right answers. Divide it by the number of items.")
def _(y_true: list[str], y_pred: list[str]) -> float:
    return accuracy(y_true, y_pred) * len(y_true)


@mistake("That is the error rate, the share that is wrong.")
def _(y_true: list[str], y_pred: list[str]) -> float:
    return 1 - accuracy(y_true, y_pred)


@mistake("That is a percentage. Give a share, from 0 to 1.")
def _(y_true: list[str], y_pred: list[str]) -> float:
    return 100 * accuracy(y_true, y_pred)


@mistake("== on two lists gives one answer for the whole list. Compare item by item.")
def _(y_true: list[str], y_pred: list[str]) -> float:
    return float(y_true == y_pred)
