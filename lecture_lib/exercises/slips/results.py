"""Slips that show as one relation between the right results and the attempt's, on every case."""

import math
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from lecture_lib.exercises.exercise import Case, call
from lecture_lib.exercises.showing import is_close, kind, short, shown
from lecture_lib.exercises.trial import Trial


class Pair(NamedTuple):
    case: Case
    got: Any
    want: Any


# What to say, and what a student who made that slip would get from the case and the right result.
Relation: TypeAlias = tuple[str, Callable[[Case, Any], Any]]

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_LN2, _LN10 = math.log(2), math.log(10)
_OF_NUMBERS: dict[str, Callable[[Any], Any]] = {
    "The sign is wrong: yours is minus the right result.": np.negative,
    "That is a percentage, 100 times too large. Give a share, from 0 to 1.": lambda x: 100 * x,
    "Yours is 1 minus the right result: you measure the opposite.": lambda x: 1 - x,
    "Yours is 1 over the right result. Is a fraction upside down, or a power's sign wrong?": (
        lambda x: 1 / x
    ),
    "Off by one: yours is 1 too large.": lambda x: x + 1,
    "Off by one: yours is 1 too small.": lambda x: x - 1,
    "Yours is 1/ln 2 times the right result. Check the base of each logarithm: np.log is base e, "
    "and np.log2 base 2.": lambda x: x / _LN2,
    "Yours is ln 2 times the right result. Check the base of each logarithm: np.log is base e, "
    "and np.log2 base 2.": lambda x: x * _LN2,
    "Yours is 1/ln 10 times the right result. Check the base of each logarithm: np.log is base e, "
    "and np.log10 base 10.": lambda x: x / _LN10,
    "Yours is the logarithm of the right result. Is an exp missing?": np.log,
    "Yours is the base 2 logarithm of the right result. Raise 2 to it.": np.log2,
    "Yours is e to the power of the right result. Is a logarithm missing?": np.exp,
    "Yours is the right result to the power ln 2: a log and an exp have different bases.": (
        lambda x: x**_LN2
    ),
    "Yours is the right result to the power 1/ln 2: a log and an exp have different bases.": (
        lambda x: x ** (1 / _LN2)
    ),
    "Yours is the square of the right result. Is a square root missing?": np.square,
    "Yours is the square root of the right result.": np.sqrt,
    "You lose the sign: results that should be negative are positive.": np.abs,
    "Results that should be negative are 0 in yours.": lambda x: np.maximum(x, 0),
    "The fractions are cut off, as by //, int() or an array of integers.": np.trunc,
    "The results are rounded down, as by //.": np.floor,
    "You round to whole numbers. Return the result unrounded.": np.round,
    **{
        f"You round to {places} decimal place{'s' * (places > 1)}. Return the result unrounded.": (
            lambda x, places=places: np.vectorize(lambda v: round(float(v), places))(x)
        )
        for places in range(1, 7)
    },
    "Yours says only whether each result is 0 or not, and loses its size.": lambda x: x != 0,
}
_OF_WHOLES: dict[str, Callable[[Any], Any]] = {
    "Your result is transposed: its rows should be its columns.": np.transpose,
    "The right values, in reverse order.": lambda x: x[::-1],
    "Each pair in your result is the wrong way round.": lambda x: [(b, a) for a, b in x],
    "The last item of the result is missing. Does a loop stop one early?": lambda x: x[:-1],
    "The first item of the result is missing. Does a loop start one late?": lambda x: x[1:],
    "Your result has only its first item. Is the return inside the loop?": lambda x: x[:1],
    "Your result has only its last item. Is it started afresh inside the loop?": lambda x: x[-1:],
    "You return only the first part of the result.": lambda x: x[0],
    "You return only the last part of the result.": lambda x: x[-1],
    "Your result is wrapped in one list, or axis, too many.": lambda x: [x],
    "The right values, flattened into one row. Keep the shape.": np.ravel,
    "You add the values up. Return each of them.": np.sum,
    "You average the values. Return each of them.": np.mean,
    "You return the position of the largest value. Return the values.": np.argmax,
    "You return how many items there are. Return the items.": len,
    "Your result leaves out the zeros.": lambda x: [item for item in x if item != 0],
    "Your result leaves out the repeats.": lambda x: list(dict.fromkeys(x)),
    "You scale the result to sum to 1, which is not asked for.": lambda x: x / np.sum(x),
    "Your result is sorted, and so has lost its order.": sorted,
}
# Where results agree only roughly, a finer relation could hold by chance.
_GROSS = "sign is wrong|percentage|1 minus|reverse order|Each pair|the square of|times too"
_REDUCTIONS: dict[str, Callable[[Any], Any]] = {"sum": np.sum, "mean": np.mean, "largest": np.max}


def slip(trial: Trial) -> str:
    """The relation that holds for the whole result, or for the parts of it that are wrong."""
    pairs = [
        Pair(case, trial.actual[i].value, trial.expected[i].value)
        for i, case in enumerate(trial.cases)
        if i in trial.wrong or i not in trial.failing
    ]
    if any(trial.actual[i].error for i in trial.wrong):
        return ""
    is_exact = not trial.is_random and trial.exercise.observe is call
    with np.errstate(all="ignore"):
        if said := _relation(pairs, trial.names, trial.agree, is_exact=is_exact):
            return said
        parts = _wrong_parts(trial, pairs)
        found = {name: _relation(part, trial.names, is_close) for name, part in parts.items()}
    if not found or not all(found.values()) or len(set(found.values())) > 1:
        return ""
    return f"{_only(found)} {next(iter(found.values()))}"


def _only(parts: Collection[str]) -> str:
    verb = "are" if len(parts) > 1 else "is"
    return f"Only the {' and the '.join(parts)} of your result {verb} wrong."


def _wrong_parts(trial: Trial, pairs: list[Pair]) -> dict[str, list[Pair]]:
    """Where each result has the same few parts, and some are always right: the others, by name."""
    first = pairs[0].want
    if trial.is_random or not isinstance(first, tuple | Mapping) or len(first) > len(_ORDINALS):
        return {}
    keys = {f"value for {short(key)}": key for key in first} if isinstance(first, Mapping) else {}
    keys = keys or {f"{_ORDINALS[i]} part": i for i in range(len(first))}
    with suppress(Exception):
        if all(
            kind(p.got) == kind(first) and len(p.got) == len(p.want) == len(keys) for p in pairs
        ):
            parts = {n: [Pair(c, g[k], w[k]) for c, g, w in pairs] for n, k in keys.items()}
            wrong = {
                n: part for n, part in parts.items() if not all(is_close(*p[1:]) for p in part)
            }
            return wrong if len(wrong) < len(parts) else {}
    return {}


def _relation(
    pairs: list[Pair], names: list[str], agree: Callable[[Any, Any], bool], *, is_exact: bool = True
) -> str:
    wrong = [pair for pair in pairs if not agree(pair.got, pair.want)]
    # One or two values, or one result for every case, fit many relations by chance.
    if len({shown(p.want) for p in wrong}) < 3 or len({shown(p.got) for p in wrong}) < 2:
        return ""

    def holds(slipped: Callable[[Case, Any], Any], pair: Pair) -> bool:
        try:
            return agree(pair.got, slipped(pair.case, pair.want))
        except Exception:  # a relation for another kind of result
            return False

    for said, slipped in _relations(wrong, names):
        if not is_exact and not re.search(_GROSS, said):
            continue
        if re.search("round|cut off|times the right", said) and _variety(pairs) < 3:
            continue
        if not all(holds(slipped, pair) for pair in wrong):
            continue
        if sum(not holds(slipped, pair) for pair in pairs) <= len(wrong) / 3:
            return said
    if all(kind(p.got) == kind(p.want) == "a sequence" for p in wrong):
        with suppress(TypeError):
            if all(sorted(map(shown, p.got)) == sorted(map(shown, p.want)) for p in wrong):
                return "The right values, in the wrong order."
    for name, reduce in _REDUCTIONS.items():
        with suppress(Exception):
            if all(
                np.ndim(p.got) > np.ndim(p.want) and agree(reduce(p.got), p.want) for p in wrong
            ):
                return f"You return many values, and the result is their {name}."
    return ""


def _relations(wrong: list[Pair], names: list[str]) -> Iterator[Relation]:
    for said, change in _OF_NUMBERS.items():
        yield _scaling(said, change)
    for said, change in _OF_WHOLES.items():
        yield said, lambda _, want, change=change: change(want)  # type: ignore[misc]
    for place, name in enumerate(names[: len(wrong[0].case)]):
        yield from _with_argument(wrong, place, name)
    with suppress(Exception):
        got, want = _numbers(wrong[-1].got), _numbers(wrong[-1].want)
        largest = np.abs(want).argmax()
        factor, gap = got[largest] / want[largest], got[largest] - want[largest]
        if len({shown(pair.got) for pair in wrong}) > 2 and np.isfinite(factor):
            said = (
                f"Yours is always {factor:.4g} times the right result. Check the constant factors."
            )
            if abs(factor - 1) < 0.01:
                said = (
                    f"Yours is always {factor:.7g} times the right result. Is a constant rounded?"
                )
            yield _scaling(said, lambda x: factor * x)
            way = "large" if gap > 0 else "small"
            yield _scaling(f"Yours is always {abs(gap):.4g} too {way}.", lambda x: x + gap)


def _with_argument(wrong: list[Pair], place: int, name: str) -> Iterator[Relation]:
    """Results that are out by the size of an argument, or by its value."""

    def relation(said: str, change: Callable[[Any, Any], Any]) -> Relation:
        return said, lambda case, want: _mapped(lambda x: change(x, size(case[place])), want)

    is_number = kind(wrong[0].case[place]) == "one number"
    size: Callable[[Any], Any] = float if is_number else len
    try:
        if len({size(pair.case[place]) for pair in wrong}) < 2:
            return
    except (TypeError, IndexError):
        return
    if is_number:
        yield relation(f"Yours is {name} times the right result.", np.multiply)
        yield relation(f"Yours is the right result divided by {name}.", np.divide)
        yield relation(f"Yours is too large by {name}.", np.add)
        yield relation(f"Yours is too small by {name}.", np.subtract)
        return
    n = f"len({name})"
    yield relation(
        f"Yours is {n} times too large: a sum or a count, where a mean is wanted.", np.multiply
    )
    yield relation(
        f"Yours is {n} times too small: you divide by it once too often, as in a mean for a sum.",
        np.divide,
    )
    yield relation(f"Off by one: you divide by {n} − 1, and not {n}.", lambda x, n: x * n / (n - 1))
    yield relation(f"Off by one: you divide by {n} + 1, and not {n}.", lambda x, n: x * n / (n + 1))


def _scaling(said: str, change: Callable[[Any], Any]) -> Relation:
    return said, lambda _, want: _mapped(change, want)


def _mapped(change: Callable[[Any], Any], value: Any) -> Any:
    """The value with each number in it changed."""
    if isinstance(value, Mapping):
        return {key: _mapped(change, item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_mapped(change, item) for item in value]
    return value if isinstance(value, str) else change(np.asarray(value, dtype=float))


def _variety(pairs: list[Pair]) -> int:
    """How many different numbers the attempt gave."""
    with suppress(TypeError, ValueError):
        return len({number for pair in pairs for number in _numbers(pair.got)})
    return 0


def _numbers(value: Any) -> Any:
    found: list[Any] = []
    _mapped(lambda x: found.extend(x.ravel()), value)
    return np.array(found)
