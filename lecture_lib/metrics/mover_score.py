"""MoverScore (Zhao et al., 2019): the least work that moves one text's tokens onto another's."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import optimize, sparse

from lecture_lib._checks import Floats
from lecture_lib.metrics.token_vectors import Encoder, Idf, by_token, encode_pair


@dataclass(frozen=True, eq=False)
class MoverScore:
    """MoverScore, and the weight that each hypothesis token (row) sends to each reference token."""

    score: float
    distance: float
    plan: pd.DataFrame

    def __repr__(self) -> str:
        return f"MoverScore {self.score:.3f} (distance {self.distance:.3f})"


def moverscore(
    hypothesis: str, *, reference: str, encoder: Encoder, idf: Idf | None = None
) -> MoverScore:
    """1 / (1 + the least work that moves the hypothesis's tokens onto the reference's).

    Each text has a total weight of 1, shared equally among its tokens or by ``idf``. Work is
    weight times the distance between unit vectors, at most 2, so scores run from 1/3 to 1; an
    empty text scores 0. This is the paper's unigram form, on the vectors as the encoder gives
    them, with no token left out: its numbers are not those of the authors' script.

    >>> vectors = {"big": [3, 4], "large": [4, 3], "dog": [0, 1]}
    >>> def encoder(text):
    ...     return text.split(), [vectors[word] for word in text.split()]
    >>> moverscore("large dog", reference="big dog", encoder=encoder)
    MoverScore 0.876 (distance 0.141)
    """
    said, wanted = encode_pair(hypothesis, reference, encoder, idf)
    if said.empty or wanted.empty:
        return MoverScore(0.0, math.inf, pd.DataFrame())
    cost = np.sqrt(np.maximum(2 - 2 * said.vectors @ wanted.vectors.T, 0))
    plan = cheapest_plan(cost, said.weights, wanted.weights)
    distance = float(np.sum(plan * cost))
    return MoverScore(1 / (1 + distance), distance, by_token(plan, said, wanted))


def cheapest_plan(cost: Floats, supply: Floats, demand: Floats) -> Floats:
    """Minimise ``sum(plan * cost)``, where rows of the plan sum to supply and columns to demand.

    >>> half = np.array([0.5, 0.5])
    >>> cheapest_plan(np.array([[1.0, 2.0], [2.0, 9.0]]), half, half).tolist()
    [[0.0, 0.5], [0.5, 0.0]]
    """
    row, column = np.indices(cost.shape).reshape(2, -1)  # each entry of the plan is in two sums
    places = np.concatenate([row, len(supply) + column]), np.tile(np.arange(cost.size), 2)
    sums: Any = sparse.coo_array((np.ones(2 * cost.size), places))
    totals = np.concatenate([supply, demand])
    best = optimize.linprog(cost.ravel(), A_eq=sums, b_eq=totals, options={"presolve": False})
    if best.x is None:
        raise ValueError(f"No transport plan was found: {best.message}")
    return np.where(best.x > 0, best.x, 0.0).reshape(cost.shape)
