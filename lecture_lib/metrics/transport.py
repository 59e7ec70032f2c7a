"""Optimal transport: the cheapest way to move one pile of weight onto another."""

from typing import Any

import numpy as np
from scipy import optimize, sparse

from lecture_lib._checks import Bools, Floats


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
