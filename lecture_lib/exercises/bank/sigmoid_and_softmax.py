"""The sigmoid and the softmax, safe for scores of any size."""

from typing import Any

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.exercises.bank import Cases, exercise, mistake


def _scores(rng: np.random.Generator) -> Cases:
    for chosen in (
        [1, 2],
        [0, 0],
        [8, 5, 0],
        [-1, 0, 1],
        [900, 901, 899],
        [-900, -901],
        [-800, 800],
    ):
        yield (np.array(chosen, dtype=float),)
    for size in range(2, 9):
        yield (rng.normal(0, 3, size).round(1),)


@exercise(_scores)
def sigmoid(z: Floats) -> Floats:
    """`np.exp` works on a whole array at once. Mind the minus sign and the brackets.

    `1 / (1 + np.exp(-z))` gives the right values, though NumPy warns of overflow at z = −800. To
    avoid that, use the equal form e^z / (1 + e^z) where z is negative.
    """
    small = np.exp(-np.abs(z))  # at most 1, so it cannot overflow
    probabilities: Floats = np.where(z >= 0, 1 / (1 + small), small / (1 + small))
    return probabilities


@mistake("The minus sign is missing, so your curve falls. It is e to the power −z.")
def _(z: Floats) -> Floats:
    return sigmoid(-z)


@mistake("Brackets are missing: 1 / 1 + e^−z is 1 + e^−z. Divide by the whole sum.")
def _(z: Floats) -> Floats:
    return 1 + np.exp(-z)


@mistake("The bottom of the fraction is 1 plus e^−z, and you subtract.")
def _(z: Floats) -> Any:
    return 1 / (1 - np.exp(-z))


@mistake("e^z / (1 + e^z) overflows to inf / inf for a large z. Use 1 / (1 + e^−z) there.")
def _(z: Floats) -> Any:
    return np.exp(z) / (1 + np.exp(z))


def _shares(values: Floats) -> Floats:
    return values / float(values.sum())


@exercise(_scores)
def softmax(scores: Floats) -> Floats:
    """Adding the same number to every score changes nothing. Which number makes all the powers of e
    safe?

    Subtract `np.max(scores)` first. The largest power is then e⁰ = 1, so nothing overflows and the
    sum is never 0.
    """
    powers = np.exp(scores - np.max(scores))
    probabilities: Floats = powers / powers.sum()
    return probabilities


@mistake(
    "The formula is right, but e^z overflows for large scores. Subtract the max from them first."
)
def _(scores: Floats) -> Floats:
    return _shares(np.exp(scores))


@mistake("Far-apart scores still overflow. Subtract the max, not the min or the mean.")
def _(scores: Floats) -> Floats:
    return _shares(np.exp(scores - scores.min()))


@mistake("You divide the scores by their sum. Raise e to each score first.")
def _(scores: Floats) -> Floats:
    return _shares(scores)


@mistake("These do not add up to 1. Divide the powers by their sum.")
def _(scores: Floats) -> Floats:
    return np.exp(scores - float(scores.max()))


@mistake("You shift the scores above the line but not below it. Shift both.")
def _(scores: Floats) -> Floats:
    return np.exp(scores - float(scores.max())) / float(np.exp(scores).sum())


@mistake("That is a sigmoid of each score alone. In a softmax the classes share one sum.")
def _(scores: Floats) -> Floats:
    return sigmoid(scores)
