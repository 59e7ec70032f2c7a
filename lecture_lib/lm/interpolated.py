"""Interpolation: a weighted average of what each order says."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib._formulas import formula
from lecture_lib.lm.add_k import add_k
from lecture_lib.lm.counts import Level, NGramCounts, look_up
from lecture_lib.lm.mixture import as_weights, best_weights
from lecture_lib.lm.smoothing import Smoothing
from lecture_lib.lm.vocabulary import Encoded


def interpolate(level: Level, lower: Floats, lambdas: Floats) -> tuple[Floats, Floats]:
    """λ₁ P₁ + … + λₙ Pₙ, over λ₁ + … + λₙ. ``lower`` is that average up to order n − 1."""
    count, total, n, V = level.counts, level.total(level.counts), level.n, level.V
    if n == 1:
        return add_k(count, total, 1, V), add_k(0, total, 1, V) * V
    below = lambdas[: n - 1].sum()
    # At the start of a sentence, the higher orders have no more context, so they say the same.
    here = np.where(level.from_start, lambdas[n - 1 :].sum(), lambdas[n - 1])
    return (below * lower + here * count / total) / (below + here), below / (below + here)


@formula(interpolate)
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

    def estimate(self, level: Level, lower: Floats) -> tuple[Floats, Floats]:
        return interpolate(level, lower, np.array(self.weights))

    def up_to(self, order: int) -> Smoothing:
        if self.weights is None:
            return self
        kept = self.weights[:order]
        return Interpolated([weight / sum(kept) for weight in kept])


def fitted_weights(counted: NGramCounts, validation: Encoded) -> Floats:
    """Score the validation tokens under each order's estimate alone, then weigh the orders."""
    n_before = validation.n_before
    estimates = np.zeros((counted.order, len(n_before)))
    present = np.ones(estimates.shape, dtype=bool)
    for level, (n, contexts, rows) in zip(counted.levels(), counted.walk(validation), strict=True):
        count, total = level.counts, level.total(level.counts)
        if n == 1:
            estimates[0] = add_k(count, total, 1, level.V)[rows]
            continue
        short = n_before < n - 1
        estimates[n - 1] = np.where(short, estimates[n - 2], look_up(count / total, rows, 0.0))
        present[n - 1] = np.where(short, present[n - 2], np.isin(contexts, level.contexts))
    weights = best_weights(estimates, present)
    weights[0] = max(weights[0], 1e-9)  # even if the validation text holds nothing new
    return weights
