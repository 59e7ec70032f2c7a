"""Ways to turn counts into probabilities. All of them fill in one formula:

    P(word | context) = own + spare × P(word | context without its first word)

``own`` is what the n-gram earns by its count, and ``spare`` is what its context holds back for
other words. A context that was never seen passes on everything. Below the unigrams lies the
uniform distribution, so each level sums to 1 if the one under it does.
"""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from lecture_lib._checks import Floats, Ints, check_number
from lecture_lib.lm.counts import Level
from lecture_lib.lm.mixture import as_weights

__all__ = ["MLE", "AbsoluteDiscounting", "AddK", "Interpolated", "KneserNey", "modified_discounts"]

Shares: TypeAlias = tuple[Floats, Floats]

_FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)


class Smoothing(ABC):
    """A rule for sharing a context's probability between seen and unseen words."""

    @abstractmethod
    def shares(self, level: Level) -> Shares:
        """``own`` and ``spare`` for each n-gram of one length."""

    def up_to(self, order: int) -> "Smoothing":
        """The same rule, for a model of a lower order."""
        return self


@dataclass(frozen=True)
class MLE(Smoothing):
    """Maximum likelihood: count(context, word) / count(context), with nothing to spare.

    After a context that was never seen that is 0/0, so the longest seen ending is used instead.
    """

    def shares(self, level: Level) -> Shares:
        return level.counts / level.total(level.counts), np.zeros(len(level.counts))


@dataclass(frozen=True)
class AddK(Smoothing):
    """(count(context, word) + k) / (count(context) + k × vocabulary size)."""

    k: float = 1.0

    def __post_init__(self) -> None:
        check_number(self.k, "k", above=0)

    def shares(self, level: Level) -> Shares:
        counts = level.counts * level.longest  # shorter contexts count nothing, so stay uniform
        spare = 1 / (1 + level.total(counts) / self.k / level.n_words)
        return counts / (level.total(counts) + float(self.k) * level.n_words), spare


@dataclass(frozen=True)
class Interpolated(Smoothing):
    """A weighted average of every order's estimate; ``weights`` run from the unigram up.

    The unigram estimate is add-one, so no word gets 0; the others are maximum likelihood. An order
    whose context was never seen drops out, and the other weights are scaled up to sum to 1.
    Without ``weights``, ``fit(train, validation=...)`` finds the best ones.
    """

    weights: Sequence[float] | None = None

    def __post_init__(self) -> None:
        if self.weights is not None:
            weights = as_weights(self.weights)
            if weights[0] == 0:
                raise ValueError("The first weight, the unigram's, must be above 0.")
            object.__setattr__(self, "weights", tuple(weights.tolist()))

    def shares(self, level: Level) -> Shares:
        if level.n == 1:
            total = level.total(level.counts) + level.n_words
            return level.counts / total, level.n_words / total
        weights = np.array(self.weights)
        # Near a sentence's start, every higher order has this same context.
        here = np.where(level.from_start, weights[level.n - 1 :].sum(), weights[level.n - 1])
        lower = weights[: level.n - 1].sum()
        estimate = level.counts / level.total(level.counts)
        return estimate * here / (here + lower), lower / (here + lower)

    def up_to(self, order: int) -> Smoothing:
        if self.weights is None:
            return self
        kept = self.weights[:order]
        return Interpolated([weight / sum(kept) for weight in kept])


@dataclass(frozen=True)
class AbsoluteDiscounting(Smoothing):
    """Take ``discount`` off every count, and share the takings by the shorter context."""

    discount: float = 0.75

    def __post_init__(self) -> None:
        check_number(self.discount, "discount", above=0, most=1)

    def shares(self, level: Level) -> Shares:
        return discounted(level, level.counts, [self.discount] * 3)


@dataclass(frozen=True)
class KneserNey(Smoothing):
    """Absolute discounting in which a shorter n-gram counts the different words it has followed.

    ``discount=None`` is modified Kneser-Ney: each order estimates three discounts, as KenLM does.
    An order with too little text for that uses 0.5, 1 and 1.5, with a warning.
    """

    discount: float | None = None

    def __post_init__(self) -> None:
        if self.discount is not None:
            check_number(self.discount, "discount", above=0, most=1)

    def shares(self, level: Level) -> Shares:
        counts = np.where(level.longest, level.counts, level.continuations)
        if self.discount is not None:
            return discounted(level, counts, [self.discount] * 3)
        return discounted(level, counts, _estimated_discounts(counts, level.n))


def discounted(level: Level, counts: Ints, discounts: Sequence[float]) -> Shares:
    """Take ``discounts`` off counts of one, two, and three or more."""
    taken = np.array([0, *discounts])[np.minimum(counts, 3)]
    total = level.total(counts)
    return (counts - taken) / total, level.total(taken) / total


def modified_discounts(n1: int, n2: int, n3: int, n4: int) -> tuple[float, float, float]:
    """Chen and Goodman's discounts for counts of one, two, and three or more.

    ``n1`` is how many n-grams have a count of 1, and so on.

    >>> modified_discounts(100, 50, 25, 10)
    (0.5, 1.25, 2.2)
    """
    if min(n1, n2, n3) > 0 and n4 >= 0:
        y = n1 / (n1 + 2 * n2)
        discounts = 1 - 2 * y * n2 / n1, 2 - 3 * y * n3 / n2, 3 - 4 * y * n4 / n3
        if min(discounts) > 0:
            return discounts
    raise ValueError(
        f"Discounts cannot be estimated when {n1}, {n2}, {n3} and {n4} n-grams have counts of "
        "1, 2, 3 and 4. Use more text, or a fixed discount."
    )


def _estimated_discounts(counts: Ints, n: int) -> tuple[float, float, float]:
    try:
        return modified_discounts(*np.bincount(np.minimum(counts, 5), minlength=5)[1:5].tolist())
    except ValueError:
        if len(counts):
            warnings.warn(
                f"The {n}-grams have too few small counts to estimate Kneser-Ney discounts, so "
                "0.5, 1 and 1.5 are used. KneserNey(0.75) sets one discount instead.",
                stacklevel=2,
            )
        return _FALLBACK_DISCOUNTS
