"""Putting values, and the difference between two, into words."""

import inspect
import numbers
from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np

from lecture_lib.exercises.exercise import close

_LONGEST = 300


def shown(value: Any) -> str:
    """A value as a student would type it, with floats rounded."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{shown(k)}: {shown(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        inside = ", ".join(map(shown, value))
        return f"[{inside}]" if isinstance(value, list) else f"({inside}{',' * (len(value) == 1)})"
    if isinstance(value, np.random.Generator):
        return "a random generator"
    if inspect.isroutine(value):
        return f"the function {value.__name__}"
    return repr(float(f"{value:.6g}") if isinstance(value, float) else value)


def short(value: Any, longest: int = 60) -> str:
    return _cut(shown(value), longest)


def table(rows: Iterable[tuple[str, str]]) -> str:
    """The rows that have something to say, in two columns."""
    kept = [(label, text) for label, text in rows if text]
    width = max(len(label) for label, _ in kept)
    return "\n".join(f"{label:<{width}}  {_cut(text, _LONGEST)}" for label, text in kept)


def kind(value: Any) -> str:
    """What sort of thing a value is. Lists, tuples and arrays are marked alike."""
    if isinstance(value, np.ndarray) and not value.ndim:
        value = value.item()
    if value is None:
        return "None"
    if isinstance(value, str):
        return "a string"
    if isinstance(value, numbers.Number | np.bool_) or getattr(value, "shape", None) == ():
        return "one number"
    if isinstance(value, Mapping):
        return "a dict"
    if isinstance(value, Set):
        return "a set"
    if isinstance(value, list | tuple | range) or hasattr(value, "shape"):
        return "a sequence"
    return "a function" if callable(value) else f"an object of type {type(value).__name__}"


def described(value: Any) -> str:
    """A value's sort and size, such as "a list of 3 items"."""
    if kind(value) != "a sequence":
        return kind(value)
    if hasattr(value, "shape"):
        return f"an array of shape {value.shape}"
    return f"a {type(value).__name__} of {len(value)} item{'s' * (len(value) != 1)}"


def mismatch(actual: Any, expected: Any, path: str = "") -> tuple[str, Any, Any]:
    """The first place where two values differ, such as ``[2]['a']``, and what each has there."""
    keys: Iterable[Any] = ()
    if kind(actual) == kind(expected) == "a dict" and actual.keys() == expected.keys():
        keys = expected
    elif kind(actual) == kind(expected) == "a sequence":
        arrays = [one for one in (actual, expected) if hasattr(one, "shape")]
        is_plain = all(isinstance(one, np.ndarray) for one in arrays)
        if is_plain and len({one.shape for one in arrays}) < 2 and len(actual) == len(expected):
            keys = range(len(expected))
    for key in keys:
        if not is_close(actual[key], expected[key]):
            return mismatch(actual[key], expected[key], f"{path}[{short(key)}]")
    return path, actual, expected


def difference(actual: Any, expected: Any) -> str:
    """What differs between two results, if it is more than a glance at two numbers shows."""
    path, got, want = mismatch(actual, expected)
    at = f"at {path}, " if path else ""
    if kind(got) == kind(want) and kind(got) in ("a dict", "a set"):
        lacks, adds = [k for k in want if k not in got], [k for k in got if k not in want]
        said = [f"lacks {short(lacks)}"] * bool(lacks) + [f"adds {short(adds)}"] * bool(adds)
        return f"{at}yours {' and '.join(said)}" if said else ""
    if described(got) != described(want):
        return f"{at}yours is {described(got)}, and not {described(want)}"
    return f"{at}yours has {short(got)}, and not {short(want)}" if path else ""


def is_close(actual: Any, expected: Any) -> bool:
    """As `close`, for values of any kind."""
    try:
        return close(actual, expected)
    except Exception:
        return False


def _cut(text: str, longest: int) -> str:
    return text[:longest] + "…" * (len(text) > longest)
