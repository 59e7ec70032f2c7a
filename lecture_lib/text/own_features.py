"""Features of one's own, given as a dict, and the items that a bag of words can be made of."""

import math
import numbers
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np

from lecture_lib._checks import as_list, as_texts, brief

Item: TypeAlias = str | Sequence[str] | Mapping[str, Any]
Kind: TypeAlias = Literal["strings", "token lists", "dicts"]


def named_values(features: Mapping[str, Any]) -> dict[str, float]:
    """A number is its feature's value. A category becomes the feature "name=category", worth 1.

    A list holds several categories, and None stands for a feature that is absent.

    >>> named_values({"length": 7, "asks": True, "first": "who", "second": None})
    {'length': 7.0, 'asks': 1.0, 'first=who': 1.0}
    """
    values: dict[str, float] = {}
    for name, given in features.items():
        if not isinstance(name, str):
            raise TypeError(f"A feature's name must be a string, but one is {brief(name)}.")
        if isinstance(given, str | list | tuple | set):
            for category in [given] if isinstance(given, str) else given:
                if not isinstance(category, str):
                    raise TypeError(
                        f"The feature {name!r} lists {brief(category)}, but a category must be a "
                        "string. Give each number a name of its own."
                    )
                values[f"{name}={category}"] = values.get(f"{name}={category}", 0.0) + 1
        elif given is not None:
            values[name] = values.get(name, 0.0) + _as_value(given, name)
    return values


def kind_of(item: object) -> Kind | None:
    """Which of the three kinds of item this is, if any."""
    if isinstance(item, str):
        return "strings"
    if isinstance(item, Mapping):
        return "dicts"
    return "token lists" if isinstance(item, Iterable) and not isinstance(item, bytes) else None


def as_items(values: Any, name: str) -> list[Any]:
    """A non-empty list whose items are all strings, all token lists or all dicts."""
    if isinstance(values, str) or getattr(values, "ndim", 1) != 1:
        return as_texts(values, name)  # which says what is wrong
    items = as_list(values, name, of="strings, token lists or dicts")
    if not items or (kind := kind_of(items[0])) in ("strings", None):
        return as_texts(items, name)
    for position, item in enumerate(items):
        if kind_of(item) != kind:
            raise TypeError(f"{name} begins with {kind}, but item {position} is {brief(item)}.")
    return items


def _as_value(given: Any, name: str) -> float:
    if not isinstance(given, float | int | numbers.Real | np.bool_):
        raise TypeError(f"The feature {name!r} must be a number or a string, not {brief(given)}.")
    if not math.isfinite(given):
        raise ValueError(f"The feature {name!r} is {given}. Make it finite, or None if absent.")
    return float(given)
