"""A tagger that also sees the tag before: a maximum-entropy Markov model, as a trellis."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

import numpy as np

from lecture_lib import nn
from lecture_lib._checks import Floats
from lecture_lib.classify.conjoined import Conjoined, as_values
from lecture_lib.classify.joint_model import JointModel


def after(tag: str) -> str:
    """The feature that fires when the tag before is this one."""
    return f"previous tag={tag}"


def show_previous_tags(examples: list[Conjoined], gold: list[str], lengths: Iterable[int]) -> None:
    """For training, give each position but a sentence's first the true tag before it."""
    for start, end in pairwise([0, *accumulate(lengths)]):
        for i in range(start + 1, end):
            examples[i].features = {**as_values(examples[i].features), after(gold[i - 1]): 1.0}


def trellises(
    model: JointModel, examples: list[Conjoined], tags: Sequence[str], lengths: Iterable[int]
) -> tuple[list[Floats], Floats]:
    """The emissions of each sentence that has tokens, and the transitions A.

    log P(yₜ = j | yₜ₋₁ = i) = zₜ[j] + A[i, j] − log Σₖ exp(zₜ[k] + A[i, k]). The last term depends
    on i and not on j, so it is moved to the emission of i. A path's score is then log P(y | x),
    plus a constant.
    """
    rows = model.scores([*(Conjoined([after(tag)], tags) for tag in tags), *examples])
    A, z = np.split(np.array([list(row.values()) for row in rows]), [len(tags)])
    emissions = [E for E in np.split(z, list(accumulate(lengths))) if len(E)]
    for E in emissions:
        for t in range(1, len(E)):
            E[t - 1] -= nn.logsumexp(E[t] + A).value
    return emissions, A
