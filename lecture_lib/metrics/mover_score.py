"""MoverScore (Zhao et al., 2019): the least work that moves one text's tokens onto another's."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import optimize, sparse

from lecture_lib._checks import Bools, Floats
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
    plan = optimal_plan(cost, said.weights, wanted.weights)
    distance = float(np.sum(plan * cost))
    return MoverScore(1 / (1 + distance), distance, by_token(plan, said, wanted))


def cheapest_plan(
    cost: Floats, supply: Floats, demand: Floats, routes: Bools | None = None
) -> tuple[Floats, Floats]:
    """Minimise ``sum(plan * cost)``, where rows of the plan sum to supply and columns to demand.

    Only ``routes`` may be used, if given. Also returns each route's reduced cost: a route left
    out would make the plan cheaper only if that is negative.

    >>> half = np.array([0.5, 0.5])
    >>> cheapest_plan(np.array([[1.0, 2.0], [2.0, 9.0]]), half, half)[0].tolist()
    [[0.0, 0.5], [0.5, 0.0]]
    """
    rows, columns = np.nonzero(np.full(cost.shape, True) if routes is None else routes)
    ends = np.concatenate([rows, len(supply) + columns]), np.tile(np.arange(len(rows)), 2)
    sums: Any = sparse.coo_array((np.ones(2 * len(rows)), ends))
    totals = np.concatenate([supply, demand])
    best = optimize.linprog(
        cost[rows, columns], A_eq=sums, b_eq=totals, options={"presolve": False}
    )
    if best.x is None:
        raise ValueError(f"No transport plan was found: {best.message}")
    plan = np.zeros_like(cost)
    plan[rows, columns] = np.where(best.x > 0, best.x, 0.0)
    prices = best["eqlin"]["marginals"]
    return plan, cost - prices[: len(supply), None] - prices[len(supply) :]


def optimal_plan(cost: Floats, supply: Floats, demand: Floats) -> Floats:
    """A plan as cheap as ``cheapest_plan``'s, several times sooner on long texts.

    An optimal plan uses very few routes. Solve with the likely ones, then add any that would
    help, until none would.
    """
    routes = _likely_routes(cost, supply, demand) | _feasible_routes(supply, demand)
    while True:
        plan, reduced = cheapest_plan(cost, supply, demand, routes)
        if not (~routes & (reduced < -1e-9)).any():
            return plan
        routes |= reduced < 1e-3


def _likely_routes(cost: Floats, supply: Floats, demand: Floats) -> Bools:
    """The routes favoured by a blurred solution, from Sinkhorn's iteration."""
    kernel = np.exp(-(cost - cost.min()) / (np.ptp(cost) / 150 + 1e-12))
    by_column = np.ones_like(demand)
    for _ in range(100):
        by_row = (supply + 1e-9) / (kernel @ by_column)
        by_column = (demand + 1e-9) / (by_row @ kernel)
    blurred = by_row[:, None] * kernel * by_column
    likely: Bools = blurred >= 0.005 * np.minimum(supply[:, None], demand)
    return likely


def _feasible_routes(supply: Floats, demand: Floats) -> Bools:
    """Enough routes for some plan to exist: fill the demands in order from the supplies."""
    sent, received = np.cumsum(supply)[:, None], np.cumsum(demand)
    overlap: Bools = np.minimum(sent, received) + 1e-12 >= np.maximum(
        sent - supply[:, None], received - demand
    )
    return overlap
