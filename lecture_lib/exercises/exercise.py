"""What an exercise is: a solution, inputs to try, and the ways it commonly goes wrong."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeAlias, TypeVar

import numpy as np

Function: TypeAlias = Callable[..., Any]
Case: TypeAlias = tuple[Any, ...]

AnyFunction = TypeVar("AnyFunction", bound=Function)

_PLAIN = (str, int, float)
_MOST_ITEMS = 10**5  # of an iterator, which may have no end


def call(function: Function, case: Case) -> Any:
    """The usual way to observe a function: call it once."""
    result = function(*case)
    return list(islice(result, _MOST_ITEMS)) if isinstance(result, Iterator) else result


def close(actual: Any, expected: Any) -> bool:
    """Equal up to rounding, whatever the container: a list is as good as a tuple or an array.

    >>> close((0.1 + 0.2, [1, 2]), [0.3, np.array([1.0, 2.0])])
    True
    >>> close(0, 1e-9), close(["a", "a"], {"a"})
    (False, False)
    """
    if isinstance(actual, _PLAIN) and isinstance(expected, _PLAIN) and actual == expected:
        return True
    if hasattr(expected, "columns"):  # a DataFrame
        return hasattr(actual, "columns") and close(actual.to_dict(), expected.to_dict())
    if hasattr(expected, "to_dict") and hasattr(actual, "items"):  # a Series has labels too
        expected = expected.to_dict()
    if isinstance(expected, np.ndarray) and expected.dtype.kind in "OU":
        expected = expected.tolist()
    if isinstance(expected, Mapping):
        found = dict(actual.items()) if hasattr(actual, "items") else None
        return (
            found is not None
            and found.keys() == expected.keys()
            and all(close(found[key], expected[key]) for key in expected)
        )
    if isinstance(expected, Set):
        items = list(actual) if np.iterable(actual) and not isinstance(actual, str) else None
        return items is not None and len(items) == len(expected) and set(items) == expected
    if expected is None or actual is None or isinstance(expected, str) or isinstance(actual, str):
        return np.ndim(actual) == np.ndim(expected) == 0 and bool(actual == expected)
    if isinstance(expected, list | tuple):
        return (
            np.iterable(actual)
            and not isinstance(actual, Mapping | Set)
            and len(items := list(actual)) == len(expected)
            and all(map(close, items, expected))
        )
    actual, expected = np.asarray(actual, dtype=float), np.asarray(expected, dtype=float)
    same_shape = actual.shape == expected.shape or actual.size == expected.size == 1
    # 0 is not close to a small probability, but it is to what rounding leaves of a 0.
    size = np.abs(expected[np.isfinite(expected)]).max(initial=0)
    noise = min(max(1e-5 * size, 1e-14), 1e-8) if size else 1e-8
    return same_shape and np.allclose(actual, expected, rtol=1e-5, atol=noise, equal_nan=True)


@dataclass(frozen=True, eq=False)
class Exercise:
    """One function for a student to write.

    Args:
        name: what `check` is called with.
        solution: a correct version, as plain as a student would write it.
        cases: given a seeded generator, yields tuples of arguments: chosen ones, then random ones.
        hints: from a nudge to nearly the answer, in Markdown.
        observe: ``observe(function, case)`` gives what is compared. For a function that draws at
            random, call it many times and return frequencies, so that any random stream passes.
        agree: ``agree(actual, expected)`` says whether two observations are the same.
        observed: what ``observe`` returns, in a few words, if not the function's own result.
        forbidden: modules that the answer may not call, such as ``["sklearn.metrics"]``.
        may_change: arguments that the answer may change, besides any that the solution changes.
        seconds: after how long on one case an answer is stopped. A slow solution adds to it.
    """

    name: str
    solution: Function
    cases: Callable[[np.random.Generator], Iterable[Case]]
    hints: Sequence[str] = ()
    observe: Callable[[Function, Case], Any] = call
    agree: Callable[[Any, Any], bool] = close
    observed: str = ""
    forbidden: Sequence[str] = ()
    may_change: Sequence[str] = ()
    seconds: float = 5
    mistakes: list[tuple[str, Function]] = field(default_factory=list, init=False)

    def mistake(self, diagnosis: str) -> Callable[[AnyFunction], AnyFunction]:
        """Decorate a wrong version. A student whose results match it is told ``diagnosis``."""

        def add(wrong: AnyFunction) -> AnyFunction:
            self.mistakes.append((diagnosis, wrong))
            return wrong

        return add
