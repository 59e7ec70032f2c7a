"""The two halves of naive Bayes: a likelihood, and the scores of the classes."""

from typing import Any

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, slips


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


slips("""
    That is the likelihood itself. Take logs, so that the product becomes a sum.
        return np.exp(coin_log_likelihood(tosses, p))
    You multiply first, and a long product underflows to 0. Add the logs instead.
        return np.log(np.exp(coin_log_likelihood(tosses, p)))
        return math.log(math.exp(coin_log_likelihood(tosses, p)))
    The tails are missing. Each adds log(1 − p).
        np.log(1 - p) => 0
    The heads are missing. Each adds log p.
        np.log(p) => 0
    Heads and tails are swapped. p is the probability of a head.
        return coin_log_likelihood(tosses, 1 - p)
    Every toss is taken for a head. A "T" has probability 1 − p.
        1 - p => p
    Every toss is taken for a tail. A head is the capital letter "H".
        np.log(p) => np.log(1 - p)
    You count no heads and no tails. Go through the string a letter at a time: each is a capital
    "H" or "T", with no space between.
        return 0
    That is the loss, the negative log-likelihood. A log-likelihood is below 0.
        return -coin_log_likelihood(tosses, p)
    You use logs to base 2. Use natural logs here: np.log.
        np.log => np.log2
    You use logs to base 10. Use natural logs here: np.log.
        np.log => np.log10
    That is the mean for one toss. The whole sequence's log-likelihood is the sum.
        return coin_log_likelihood(tosses, p) / len(tosses)
    You multiply the logs. The log of a product is the sum of the logs.
        + tosses => * tosses
        ) * np.log(p) + tosses.count("T") * np.log(1 - p)
            => ) * 0 + np.log(p) ** tosses.count("H") * np.log(1 - p) ** tosses.count("T")
    You subtract the tails' term. Add it: the log is already below 0.
        + tosses => - tosses
    A tail adds 1 − log p in your sum. It should add log(1 − p).
        np.log(1 - p) => (1 - np.log(p))
    You add the probabilities themselves. Add their logs.
        np.log =>
    You take the log of a sum. Take each toss's log, and add those.
        np.log => && float( => np.log(
    The count is inside the log. n heads add n × log p.
        ) * np.log(p) => ) * p) && ) * np.log(1 - p) => ) * (1 - p)) && tosses.count
            => np.log(tosses.count
    Heads and tails are counted once each. Every toss adds its own log.
        return np.log(p) + np.log(1 - p)
    Your total starts at 1, as a product would. A sum of logs starts at 0.
        return 1 + coin_log_likelihood(tosses, p)
    That is the chance of so many heads in any order. This one order needs no binomial coefficient.
        return coin_log_likelihood(tosses, p) + math.log(math.comb(len(tosses), tosses.count("H")))
    You estimate p from the tosses. Use the p that is passed in.
        return coin_log_likelihood(tosses, tosses.count("H") / len(tosses))
    Only the last toss counts. Add each toss's log to a total.
        return coin_log_likelihood(tosses[-1], p)
""")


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


slips("""
    The prior is missing. Add log P(y) to each class's score.
        np.log(prior) + =>
    You add the prior itself. Everything here is in logs: add its log.
        np.log(prior) => prior
    You multiply by the prior or its log. In logs, a product is a sum: add log P(y).
        + np.log => * np.log
        np.log(prior) + => prior *
    The prior is added once for each word. Add it once for the whole text.
        np.log(prior) => np.log(prior) * len(counts)
        np.log(prior) => np.log(prior) * counts.sum()
    You count each word once. A word that comes twice is drawn twice.
        @ counts => @ (counts > 0)
    The counts are not used. Each word's log is multiplied by how often it occurs.
        @ counts => .sum(axis=1)
    You use shares of the text. Use the counts themselves.
        @ counts => @ counts / counts.sum()
    You average over the words. Add them up.
        @ counts => @ counts / len(counts)
    The probabilities are smoothed already. Use the counts as they are.
        @ counts => @ (counts + 1)
    You add the words' probabilities themselves. Add their logs.
        np.log(word_probabilities) => word_probabilities
        np.log =>
    You take the log of a sum. Take each word's log, times its count, and add those.
        (word_probabilities) @ counts => (word_probabilities @ counts)
    The count is inside the log. A word that comes n times adds n × log P.
        (word_probabilities) @ counts => (word_probabilities * counts).sum(axis=1)
        (word_probabilities) @ counts => ((word_probabilities * counts)[:, counts > 0]).sum(axis=1)
    You raise each log to the count. Multiply it by the count.
        np.log(word_probabilities) @ counts => (np.log(word_probabilities) ** counts).sum(axis=1)
    You add the words up over all the classes together. Each class has its own sum: axis=1.
        np.log(word_probabilities) @ counts => (np.log(word_probabilities) @ counts).sum()
    One class's sum runs on into the next. Start again for each class.
        return np.cumsum(naive_bayes_scores(counts, prior, word_probabilities))
        np.log(word_probabilities) @ counts => np.cumsum(np.log(word_probabilities) @ counts)
    You multiply first, and a long product underflows to 0. Add the logs instead.
        return np.log(np.exp(naive_bayes_scores(counts, prior, word_probabilities)))
        return [*map(math.log, np.exp(naive_bayes_scores(counts, prior, word_probabilities)))]
    Those are the joint probabilities. Return their logs, computed as sums.
        return np.exp(naive_bayes_scores(counts, prior, word_probabilities))
    You normalise over the classes, which gives P(y | x). Return log P(x, y) as it is.
        return softmax(naive_bayes_scores(counts, prior, word_probabilities))
        s = naive_bayes_scores(counts, prior, word_probabilities); return s - np.logaddexp.reduce(s)
    That is the winner alone. Return the score of every class.
        return naive_bayes_scores(counts, prior, word_probabilities).argmax()
        return naive_bayes_scores(counts, prior, word_probabilities).max()
    Your logs are to another base. Use natural logs: np.log.
        np.log => np.log2
        np.log => np.log10
""")
