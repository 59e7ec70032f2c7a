"""Ways to turn counts into probabilities. All of them fill in one formula:

    P(word | context) = own + spare × P(word | context without its first word)

``own`` is what the n-gram earns by its count, and ``spare`` is what its context holds back for
other words. A context that was never seen passes on everything. Below the unigrams lies the
uniform distribution, so each level sums to 1 if the one under it does.
"""

from abc import ABC, abstractmethod
from typing import TypeAlias

from lecture_lib._checks import Floats
from lecture_lib.lm.counts import Level

Shares: TypeAlias = tuple[Floats, Floats]


class Smoothing(ABC):
    """A rule for sharing a context's probability between seen and unseen words."""

    @abstractmethod
    def shares(self, level: Level) -> Shares:
        """``own`` and ``spare`` for each n-gram of one length."""

    def up_to(self, order: int) -> "Smoothing":
        """The same rule, for a model of a lower order."""
        return self
