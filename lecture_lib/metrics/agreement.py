"""How far raters agree, beyond what chance would give: 1 is perfect, 0 is chance."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from lecture_lib._checks import (
    Floats,
    Labels,
    as_numbers,
    brief,
    check_choice,
    check_same_length,
    encode_labels,
)

__all__ = ["cohen_kappa", "krippendorff_alpha"]

MOST_VALUES = 5_000  # distinct ratings; tables of this size squared take 200 MB each


def cohen_kappa(rater_a: Any, rater_b: Any, *, weights: str | None = None) -> float:
    """1 − (how much two raters disagree) / (how much they would, labelling independently).

    With ``weights="linear"`` or ``"quadratic"`` the labels must be numbers, and a disagreement
    counts by their difference or its square. (scikit-learn uses the difference in rank among the
    labels that occur, which is the same unless a point of the scale goes unused.)

    >>> cohen_kappa(["good", "good", "bad", "bad"], ["good", "bad", "bad", "bad"])
    0.5
    """
    check_choice(weights, "weights", [None, "linear", "quadratic"])
    labels, (a, b) = encode_labels(rater_a=rater_a, rater_b=rater_b)
    check_same_length(rater_a=a, rater_b=b)
    _check_values(labels, ordered=weights is not None)
    observed = np.zeros((len(labels), len(labels)))
    np.add.at(observed, (a, b), 1 / len(a))
    by_chance = np.outer(observed.sum(axis=1), observed.sum(axis=0))
    distance = _gaps(labels) ** (1 if weights == "linear" else 2) if weights else _unequal(labels)
    return _beyond_chance(observed, by_chance, distance)


def krippendorff_alpha(ratings: Any, *, level: str = "nominal") -> float:
    """1 − (disagreement between two ratings of one item) / (between two ratings of any items).

    ``ratings`` has a row for each item and a column for each rater, with None or NaN where a
    rating is missing. Who gave a rating does not matter, so rows may also differ in length. Items
    with fewer than two ratings say nothing about agreement and do not count. ``level`` is
    ``"nominal"`` for labels, ``"ordinal"`` for ranks or ``"interval"`` for measurements.

    >>> round(krippendorff_alpha([[1, 1, None], [2, 2, 3], [3, 3, 3]], level="interval"), 3)
    0.841
    """
    check_choice(level, "level", ["nominal", "ordinal", "interval"])
    values, counts = _counts_by_item(ratings)
    _check_values(values, ordered=level != "nominal")
    # Every ordered pair of ratings within an item, weighted so that each rating counts once.
    shares = sparse.diags_array(1 / (counts.sum(axis=1) - 1)) @ counts
    observed = (counts.T @ shares).toarray() - np.diag(shares.sum(axis=0))
    totals = counts.sum(axis=0)
    by_chance = np.outer(totals, totals) / (totals.sum() - 1)
    places = np.cumsum(totals) - totals / 2 if level == "ordinal" else values
    distance = _unequal(values) if level == "nominal" else _gaps(places) ** 2
    return _beyond_chance(observed, by_chance, distance)


def _beyond_chance(observed: Floats, by_chance: Floats, distance: Floats) -> float:
    return float(1 - np.sum(observed * distance) / np.sum(by_chance * distance))


def _unequal(values: Labels) -> Floats:
    return 1 - np.eye(len(values))


def _gaps(values: Labels) -> Floats:
    places = as_numbers(values, "The list of distinct ratings")
    return np.abs(places[:, None] - places)


def _check_values(values: Labels, *, ordered: bool) -> None:
    if len(values) < 2:
        raise ValueError(
            f"Every rating is {brief(values[0])}, so chance alone would give perfect agreement and "
            "the measure is undefined. Rate some items that differ."
        )
    if len(values) > MOST_VALUES:
        raise ValueError(
            f"There are {len(values):,} different ratings, and at most {MOST_VALUES:,} can be "
            "compared. Round them."
        )
    if ordered and isinstance(values[0], str):
        raise TypeError(
            f"The ratings {brief(values)} are strings, which have no order or distance. "
            "Map them to numbers first."
        )


def _counts_by_item(ratings: Any) -> tuple[Labels, Any]:
    """The distinct values, and how often each item with two ratings or more was given each."""
    table = _as_table(ratings)
    present = ~pd.isna(table)
    paired = present.sum(axis=1) >= 2
    if not paired.any():
        raise ValueError("No item has two ratings. Pass items as rows and raters as columns.")
    given = table[paired][present[paired]]
    if given.dtype == object and len({isinstance(value, str) for value in given}) > 1:
        raise TypeError("ratings mixes strings and numbers. Use one kind, and None for a gap.")
    codes, values = pd.factorize(given, sort=True)
    items = np.nonzero(present[paired])[0]
    return np.asarray(values), sparse.csr_array((np.ones(len(codes)), (items, codes)))


def _as_table(ratings: Any) -> Labels:
    if getattr(ratings, "ndim", None) == 2:
        return np.asarray(ratings)
    rows = list(ratings) if isinstance(ratings, Iterable) else []
    if not rows or not all(isinstance(row, list | tuple | np.ndarray | pd.Series) for row in rows):
        raise ValueError(
            "ratings must be a table, or a list of lists, with a row of ratings for each item, "
            f"but got {brief(ratings)}."
        )
    return np.array(list(zip_longest(*rows)), dtype=object, ndmin=2).T
