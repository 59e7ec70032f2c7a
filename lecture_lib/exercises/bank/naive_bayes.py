"""The two halves of naive Bayes: a likelihood, and the scores of the classes."""

import math
from typing import Any

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, mistake


def _tosses(rng: np.random.Generator) -> Cases:
    yield "HHHT", 0.75
    yield "HT", 0.2
    yield "HHT" * 1000, 0.6
    for size in range(4, 16):
        yield "".join(rng.choice(["H", "T"], size=size)), round(rng.uniform(0.05, 0.95), 2)


@exercise(_tosses)
def coin_log_likelihood(tosses: str, p: float) -> float:
    """A head has probability p and a tail 1 − p. The log of a product is the sum of the logs.

    `tosses.count("H")` heads each add `np.log(p)`. What does each tail add?
    """
    return float(tosses.count("H") * np.log(p) + tosses.count("T") * np.log(1 - p))


@mistake("That is the likelihood itself. Take logs, so that the product becomes a sum.")
def _(tosses: str, p: float) -> float:
    return float(np.exp(coin_log_likelihood(tosses, p)))


@mistake("You multiply first, and a long product underflows to 0. Add the logs instead.")
def _(tosses: str, p: float) -> float:
    return float(np.log(np.exp(coin_log_likelihood(tosses, p))))


@mistake("A long product underflows to 0, which has no log. Add the logs instead.")
def _(tosses: str, p: float) -> float:
    return math.log(math.exp(coin_log_likelihood(tosses, p)))


@mistake("The tails are missing. Each adds log(1 − p).")
def _(tosses: str, p: float) -> float:
    return coin_log_likelihood(tosses.replace("T", ""), p)


@mistake("That is the loss, the negative log-likelihood. A log-likelihood is below 0.")
def _(tosses: str, p: float) -> float:
    return -coin_log_likelihood(tosses, p)


@mistake("You use logs to base 2. Use natural logs here: np.log.")
def _(tosses: str, p: float) -> float:
    return float(coin_log_likelihood(tosses, p) / np.log(2))


def _documents(rng: np.random.Generator) -> Cases:
    prior, word_probabilities = np.array([0.75, 0.25]), np.array([[0.8, 0.2], [0.4, 0.6]])
    for counts in ([2, 0], [0, 0], [2000, 1000]):
        yield np.array(counts), prior, word_probabilities
    for size in range(3, 13):
        tables = rng.dirichlet(np.ones(size), size=3)
        yield rng.integers(4, size=size), rng.dirichlet(np.ones(3)), tables


@exercise(_documents)
def naive_bayes_scores(counts: Ints, prior: Floats, word_probabilities: Floats) -> Any:
    """For one class: log P(y), plus each word's count times log P(word | y).

    `np.log(word_probabilities) @ counts` does the sum for every class at once.
    """
    return np.log(prior) + np.log(word_probabilities) @ counts


@mistake("The prior is missing. Add log P(y) to each class's score.")
def _(counts: Ints, prior: Floats, word_probabilities: Floats) -> Any:
    return np.log(word_probabilities) @ counts


@mistake("You add the prior itself. Everything here is in logs: add its log.")
def _(counts: Ints, prior: Floats, word_probabilities: Floats) -> Any:
    return prior + np.log(word_probabilities) @ counts


@mistake("You count each word once. A word that comes twice is drawn twice.")
def _(counts: Ints, prior: Floats, word_probabilities: Floats) -> Any:
    return naive_bayes_scores(np.sign(counts), prior, word_probabilities)


@mistake("You multiply first, and a long product underflows to 0. Add the logs instead.")
def _(counts: Ints, prior: Floats, word_probabilities: Floats) -> Any:
    return np.log(np.exp(naive_bayes_scores(counts, prior, word_probabilities)))


@mistake("Those are the joint probabilities. Return their logs, computed as sums.")
def _(counts: Ints, prior: Floats, word_probabilities: Floats) -> Any:
    return np.exp(naive_bayes_scores(counts, prior, word_probabilities))
