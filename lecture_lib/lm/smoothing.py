"""What every smoother has in common. Each is in the file of its name, with its formula first.

A model is worked out one order at a time, from the unigrams up. The smoother gives P(w | v) for
each n-gram that was seen, and the back-off weight of its context v. A word never seen after v gets

    P(w | v) = back-off weight × lower

where ``lower`` is P(w | v without its first word). A context that was never seen has weight 1.
Below the unigrams, each of the V words has 1 / V.
"""

from abc import ABC, abstractmethod

from lecture_lib._checks import Floats
from lecture_lib.lm.counts import Level


class Smoothing(ABC):
    """A rule for sharing a context's probability between seen and unseen words."""

    @abstractmethod
    def estimate(self, level: Level, lower: Floats) -> tuple[Floats, Floats | float]:
        """For each n-gram of one length, its probability and its context's back-off weight."""

    def up_to(self, order: int) -> "Smoothing":
        """The same rule, for a model of a lower order."""
        return self
