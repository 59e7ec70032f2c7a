"""How far raters agree, beyond what chance would give: 1 is perfect, 0 is chance."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from lecture_lib._checks import (
    Bools,
    Floats,
    Ints,
    Labels,
    as_list,
    as_numbers,
    brief,
    check_choice,
    check_same_length,
)

MOST_VALUES = 5_000  # distinct ratings; tables of this size squared take 200 MB each
_NO_RATING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null"}


def cohen_kappa(rater_a: Any, rater_b: Any, *, weights: str | None = None) -> float:
    """How far the observed agreement p_o goes beyond p_e, that of raters who label independently.

    With ``weights="linear"`` or ``"quadratic"`` the labels must be numbers, and a disagreement
    counts by their difference or its square. (scikit-learn uses the difference in rank among the
    labels that occur, which is the same unless a point of the scale goes unused.)

    >>> cohen_kappa(["good", "good", "bad", "bad"], ["good", "bad", "bad", "bad"])
    0.5
    """
    check_choice(weights, "weights", [None, "linear", "quadratic"])
    labels, a, b = _as_pairs(rater_a, rater_b, weights)
    observed = np.zeros((len(labels), len(labels)))
    np.add.at(observed, (a, b), 1 / len(a))
    by_chance = np.outer(observed.sum(axis=1), observed.sum(axis=0))
    credit = np.eye(len(labels))  # 1 for the same label, 0 for any other
    if weights is not None:
        distance = _gaps(labels) ** (1 if weights == "linear" else 2)
        credit = 1 - distance / distance.max()
    p_o, p_e = np.sum(observed * credit), np.sum(by_chance * credit)
    return float((p_o - p_e) / (1 - p_e))


def krippendorff_alpha(ratings: Any, *, level: str = "nominal") -> float:
    """1 − (disagreement between two ratings of one item) / (between two ratings of any items).

    ``ratings`` has a row for each item and a column for each rater, with None, NaN, a blank or
    "NA" where a rating is missing. Who gave a rating does not matter, so rows may also differ in
    length. Items with fewer than two ratings say nothing and do not count. ``level`` is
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
    distance = 1 - np.eye(len(values)) if level == "nominal" else _gaps(places) ** 2
    return float(1 - np.sum(observed * distance) / np.sum(by_chance * distance))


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


def _is_given(ratings: Labels) -> Bools:
    codes, values = pd.factorize(ratings.ravel())
    given = [str(value).strip().casefold() not in _NO_RATING for value in values]
    return np.array([*given, False])[codes].reshape(ratings.shape)  # None and NaN have code −1


def _one_kind(ratings: Labels) -> Labels:
    """Numbers, even if a gap in their column has turned them into text; or else strings."""
    if ratings.dtype.kind not in "OU":
        return ratings
    with suppress(ValueError):
        numbers = ratings.astype(float)
        # Codes such as 1.1 and 1.10 are different labels, but 1 and 1.0 are one rating.
        spellings = {str(rating).removesuffix(".0") for rating in ratings if type(rating) is str}
        if len(spellings) == len(set(map(float, spellings))):
            return numbers
    if not all(isinstance(rating, str) for rating in ratings):
        raise TypeError("The ratings mix strings and numbers. Use one kind, and None for a gap.")
    return ratings


def _as_pairs(rater_a: Any, rater_b: Any, weights: str | None) -> tuple[Labels, Ints, Ints]:
    """The distinct ratings, and each rater's as positions among them."""
    named = {"rater_a": rater_a, "rater_b": rater_b}
    rows = {name: as_list(ratings, name, of="ratings") for name, ratings in named.items()}
    check_same_length(**rows)
    table = np.array(list(rows.values()), dtype=object)
    if table.ndim != 2 or table.size == 0:
        raise ValueError(
            "Each rater needs a list of ratings, one for each item, and none is empty."
        )
    if not (rated := _is_given(table).all(axis=0)).all():
        raise ValueError(
            f"A rating is missing at position {rated.argmin()}, and kappa needs both. Leave that "
            "item out, or use krippendorff_alpha, which allows gaps."
        )
    codes, values = pd.factorize(_one_kind(table.ravel()), sort=True)
    _check_values(labels := np.asarray(values), ordered=weights is not None)
    if weights is None and len(labels) > 20 and labels.dtype == float and (labels % 1).any():
        raise ValueError(
            "These look like scores and not labels. Apply a threshold, or pass weights='quadratic'."
        )
    return labels, codes[: table.shape[1]], codes[table.shape[1] :]


def _counts_by_item(ratings: Any) -> tuple[Labels, Any]:
    """The distinct values, and how often each item with two ratings or more was given each."""
    table = _as_table(ratings)
    present = _is_given(table)
    paired = present.sum(axis=1) >= 2
    if not paired.any():
        raise ValueError("No item has two ratings. Pass items as rows and raters as columns.")
    codes, values = pd.factorize(_one_kind(table[paired][present[paired]]), sort=True)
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
