"""Wrong versions of the solution that may behave as the attempt does: known ones, and made ones."""

import ast
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np

from lecture_lib.exercises.exercise import Function
from lecture_lib.exercises.showing import kind, short, shown
from lecture_lib.exercises.slip_tables import Slip
from lecture_lib.exercises.slips import edits
from lecture_lib.exercises.slips.source import Source
from lecture_lib.exercises.trial import Trial

Variants: TypeAlias = Iterator[tuple[str, Function]]

_OF_SEQUENCES: dict[str, Callable[[Any], Any]] = {
    "Only the first item of {} counts in your results. Is a return inside the loop?": (
        lambda x: x[:1]
    ),
    "Only the last item of {} counts in your results. Does the loop overwrite what it has?": (
        lambda x: x[-1:]
    ),
    "Off by one: your results are right for {} without the last item.": lambda x: x[:-1],
    "Off by one: your results are right for {} without the first item.": lambda x: x[1:],
    "Your results are right for {} in reverse order.": lambda x: x[::-1],
    "Your results are right for {} in sorted order, but the order matters.": (
        lambda x: np.sort(x) if isinstance(x, np.ndarray) else sorted(x)
    ),
    "Repeats in {} count only once in your results.": lambda x: type(x)(dict.fromkeys(x)),
    "Your results are right for {} transposed: rows and columns are mixed up.": lambda x: x.T,
    "{} is left out: your results are right if it is all zeros.": lambda x: x * 0.0,
    "{} is left out: your results are right if it is all ones.": lambda x: x * 0.0 + 1,
    "The sign of {} is wrong: your results are right for minus it.": lambda x: -x,
    "Your results are right for 1 minus {}: the two sides are swapped.": lambda x: 1 - x,
    "You use only whether {} is above 0, and not how large it is.": lambda x: (x > 0) * 1,
}
_OF_NUMBERS: dict[str, Callable[[Any], Any]] = {
    "Off by one: your results are right for {} + 1.": lambda x: x + 1,
    "Off by one: your results are right for {} − 1.": lambda x: x - 1,
    "The sign of {} is wrong: your results are right for minus it.": lambda x: -x,
    "Your results are right for 1 minus {}: the two sides are swapped.": lambda x: 1 - x,
    "You multiply by {} where you should divide, or the reverse.": lambda x: 1 / x,
}
_STEPS = {
    **{name: f"the {name}" for name in ("tanh", "softmax", "sigmoid", "exp", "relu")},
    **dict.fromkeys(("log", "log2"), "the logarithm"),
    **dict.fromkeys(("sort", "sorted"), "sorting"),
    **dict.fromkeys(("set", "unique"), "dropping the repeats"),
    **dict.fromkeys(("lower", "casefold"), "lower-casing"),
    "sqrt": "the square root",
    "abs": "the absolute value",
    "maximum": "the lower limit, as of a ReLU",
    "minimum": "the upper limit",
    "clip": "clipping",
    "strip": "stripping the spaces",
}


def known_mistake(trial: Trial, failing: Sequence[int]) -> str:
    """The exercise's own mistake that behaves most like the attempt."""
    found: dict[float, str] = {}
    # Unlike slips raise the same error, so with no result to go by, the rest must match too.
    most = 1 if all(trial.actual[i].error for i in failing) else math.inf
    for diagnosis, wrong in trial.exercise.mistakes:
        if (misses := trial.misses(wrong, failing)) is not None and misses < most:
            found.setdefault(misses, diagnosis)
        if 0 in found:
            break
    return found[min(found)] if found else ""


def slip(trial: Trial) -> str:
    """A change to the solution's arguments or steps that gives the attempt's results."""
    if not _is_varied(trial):
        return ""
    trial.allow_search()
    for said, variant in itertools.chain(_other_arguments(trial), _other_steps(trial)):
        if not trial.has_time:
            break
        if trial.misses(variant, trial.wrong) is not None:
            return said
    return ""


def two_mistakes(trial: Trial) -> str:
    """Two of the exercise's own mistakes that together give the attempt's result on every case."""
    if trial.is_random or not _is_varied(trial):
        return ""
    known = [(said, wrong) for said, wrong in trial.exercise.mistakes if isinstance(wrong, Slip)]
    trial.allow_search()
    for (first, one), (second, other) in itertools.combinations(known, 2):
        if not trial.has_time:
            break
        both = one.joined(other)
        if both and first != second and trial.misses(both, trial.failing) == 0:
            return f"Your results are those of two slips together. (1) {first} (2) {second}"
    return ""


def _is_varied(trial: Trial) -> bool:
    """Whether there are three different wrong results. Too many versions give fewer."""
    return len({shown(trial.actual[i].value) for i in trial.wrong if not trial.breaks(i)}) >= 3


def _other_arguments(trial: Trial) -> Variants:
    def given(change: Callable[[Any], Any], *places: int) -> Function:
        return lambda *case: solution(
            *(change(v) if i in places else v for i, v in enumerate(case))
        )

    def swapped(i: int, j: int) -> Function:
        return lambda *case: solution(*(case[{i: j, j: i}.get(k, k)] for k in range(len(case))))

    solution, names, cases = trial.exercise.solution, trial.names, trial.cases
    columns = list(zip(*cases, strict=False))
    for i, j in itertools.combinations(range(len(columns)), 2):
        if kind(columns[i][0]) == kind(columns[j][0]):
            yield f"Your results are right with {names[i]} and {names[j]} swapped.", swapped(i, j)
    groups: dict[Any, list[int]] = {}
    for place, column in enumerate(columns):
        if all(isinstance(one, list | tuple | str) or np.ndim(one) for one in column):
            groups.setdefault(tuple(map(len, column)), []).append(place)
        elif kind(column[0]) == "one number":
            for value in list(dict.fromkeys([1, 0, max(column), *column]))[:8]:
                said = f"{names[place]} is ignored: your results are right for {short(value)}."
                yield said, given(lambda _, value=value: value, place)  # type: ignore[misc]
            for said, change in _OF_NUMBERS.items():
                yield said.format(names[place]), given(change, place)
    together = [group for group in groups.values() if len(group) > 1]
    alone = [[place] for group in groups.values() for place in group]
    for places, (said, change) in itertools.product(together + alone, _OF_SEQUENCES.items()):
        is_record = len({len(one) for one in columns[places[0]]}) == 1  # such as a pair
        if (not is_record) if "item" in said else len(places) == 1:
            yield said.format(" and ".join(names[i] for i in places)), given(change, *places)


def _other_steps(trial: Trial) -> Variants:
    source = Source(trial.exercise.solution)
    for place in source.places:
        for said, changed in edits.operators(place):
            if "sides are equal" in said:
                said = "Yours goes wrong where two values are equal. Check each < against <=."
                yield said, source.built([place], changed)
        if not isinstance(node := place.node, ast.Call):
            continue
        name = edits.called(node)
        if name in _STEPS:
            for inner in edits.inputs(node):
                said = f"A step is missing: your results are the right ones without {_STEPS[name]}."
                yield said, source.built([place], inner)
        for other in edits.siblings(name):
            said = f"Your results are the right ones with {other} in place of {name}."
            yield said, source.built([place], edits.renamed(node, other))
        for _, changed in edits.axes(place):
            said = f"Your results are the right ones with a {name} along the wrong axis."
            yield said, source.built([place], changed)
