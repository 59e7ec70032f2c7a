"""What is plainly wrong with every failing result, where its cause is not known."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from lecture_lib.exercises.exercise import call, close
from lecture_lib.exercises.running import Outcome
from lecture_lib.exercises.showing import described, difference, kind, mismatch, short, shown
from lecture_lib.exercises.slips.results import Pair
from lecture_lib.exercises.trial import Trial

_ADVICE = {
    "^NameError": "Check its spelling, and run the cell that defines or imports it.",
    "^UnboundLocalError": "Give it a value inside the function first, on every path to that line.",
    "^ZeroDivisionError": "Decide what to return when there is nothing to divide by.",
    "^KeyError": "For a key that may be absent, use .get with a default.",
    "^IndexError.*(out of range|out of bounds)": "The last position is the length − 1.",
    "is not in list": "Test with in first, as it may be absent.",
    "empty sequence|is empty|zero-size|empty list": "Something there is empty. Should it be?",
    "^RecursionError": "It calls itself for ever. Check the case that should end it.",
    "^OverflowError": "A number grew too large for a float.",
    "^SystemExit": "Use return, and not exit().",
    "math domain|expected a (positive|nonnegative)": "A log needs more than 0, a root 0 or more.",
    "indexing arrays": "a[rows, columns] pairs the two off. For a block, use a[rows][:, columns].",
    "^AxisError": "The array has fewer axes than that. Print its .shape, and see what made it.",
    "dict_(keys|values)": "Make a list of it first, with list(…).",
    "broadcast": "The shapes do not fit. Print each .shape, and check axis and keepdims.",
    "matmul|not aligned": "In A @ B, a row of A must be as long as a column of B.",
    "truth value of an": "For arrays, use np.where, &, | and np.maximum: not if, and, or, max.",
    "arrays can be converted": "That takes one number. For a whole array, use NumPy's function.",
    "unhashable": "A list cannot be a key, or be in a set. Make it a tuple.",
    "'NoneType'": "Something there is None, as the result of .append or .sort is.",
    "not callable": "Round brackets call a function. Is a * missing, or are square ones meant?",
    "values to unpack": "The names on the left are not as many as the values.",
    "indices must be|valid indices|as an integer": "A whole number is needed there.",
    "'(builtin_function_or_method|function|method)'": "A function is used without being called.",
}


def symptom(trial: Trial) -> str:
    """The first that all the failing cases share."""
    if all(map(trial.breaks, trial.failing)):
        return breakage(trial, trial.failing)
    unreadable = [i for i in trial.failing if trial.actual[i].is_unreadable]
    if len(unreadable) > len(trial.cases) / 2:
        return breakage(trial, unreadable)
    whole = [i for i in range(len(trial.cases)) if i not in trial.failing or not trial.breaks(i)]
    pairs = [Pair(trial.cases[i], trial.actual[i].value, trial.expected[i].value) for i in whole]
    wrong = [pair for i, pair in zip(whole, pairs, strict=True) if i in trial.failing]
    if trial.exercise.observe is call:
        said = _form(wrong, len(pairs)) or _constant(pairs, wrong) or _range(trial, wrong)
    else:  # what is compared is not what the student returned, and may hide its sort
        got, want = (
            trial.actual[trial.failing[0]].returned,
            trial.expected[trial.failing[0]].returned,
        )
        is_other = got and want and len(wrong) == len(pairs) and kind(got[0]) != kind(want[0])
        said = (
            f"Your result is {described(got[0])}, and should be {described(want[0])}."
            if is_other
            else ""
        )
    if said and (broken := [i for i in trial.failing if i not in whole]):
        return f"{said} It breaks on other cases. {breakage(trial, broken)}"
    return said


def breakage(trial: Trial, cases: Sequence[int]) -> str:
    """What goes wrong on cases where the attempt raises, or gives NaN or infinity."""
    if not cases:
        return ""
    actual, expected = trial.actual[cases[0]], trial.expected[cases[0]]
    if actual.is_unreadable:
        return (
            f"Your result is not in the form asked for. It is {short(actual.returned[0])}, "
            f"where a right one is {short(expected.returned[0])}."
        )
    if actual.error:
        return raised(actual)
    if re.search(r"\bnan\b", shown(actual.value)):
        return "Your result has NaN, which comes of 0 / 0, inf / inf, 0 × log 0 or a log below 0."
    return "Your result has an infinity, which comes of dividing by 0, log 0 or an overflow."


def raised(outcome: Outcome) -> str:
    """An error, the line that raised it, and what such an error means."""
    assert outcome.error
    error = f"{outcome.error.__name__}: {outcome.words}"
    advice = next((said for sign, said in _ADVICE.items() if re.search(sign, error)), "")
    return f"It raised {error}{f' (at: {outcome.line})' * bool(outcome.line)}. {advice}".strip()


def _form(wrong: list[Pair], total: int) -> str:
    if all(pair.got is None for pair in wrong):
        return "On some inputs your function gives back None. Does every path end in a return?"
    places = [mismatch(pair.got, pair.want) for pair in wrong]
    path, got, want = places[0]
    subject = f"Item {path} of your result" if path else "Your result"
    if all(kind(g) != kind(w) for _, g, w in places):
        advice = ""
        if {kind(got), kind(want)} == {"one number", "a sequence"} and any(
            isinstance(one, np.ndarray) for one in (got, want)
        ):
            advice = " Check each sum or mean, and its axis."
        return f"{subject} is {described(got)}, and should be {described(want)}.{advice}"
    if all(kind(g) == kind(w) == "a dict" and g.keys() != w.keys() for _, g, w in places):
        return f"The keys are wrong: {difference(wrong[0].got, wrong[0].want)}."
    if not all(kind(g) == kind(w) == "a sequence" for _, g, w in places):
        return ""
    with suppress(ValueError):
        if np.ndim(want) > 1 or np.ndim(got) > 1:
            arrays = all(isinstance(w, np.ndarray) for _, _, w in places)
            if arrays and all(np.shape(g) != np.shape(w) for _, g, w in places):
                return (
                    f"{subject} has shape {np.shape(got)}, and should have {np.shape(want)}. "
                    "Check each axis, and what each dimension counts."
                )
    with suppress(TypeError):
        gaps = {len(g) - len(w) for _, g, w in places}
        if gaps in ({1}, {-1}) and len(places) > max(2, 0.8 * total):
            return (
                f"Off by one: {subject.lower()} has one item too {'many' if 1 in gaps else 'few'}."
            )
        if 0 not in gaps:
            return f"{subject} has the wrong length: {len(got)} here, and not {len(want)}."
    return ""


def _constant(pairs: list[Pair], wrong: list[Pair]) -> str:
    if len(wrong) > 2 and len({shown(pair.got) for pair in pairs}) == 1:
        return f"Your function returns {short(wrong[0].got)}, whatever it is given."
    return ""


def _range(trial: Trial, wrong: list[Pair]) -> str:
    """Results that cannot be the shares or probabilities that all the right ones are."""
    try:
        right: list[Any] = [np.asarray(one.value, dtype=float) for one in trial.expected]
        got: list[Any] = [np.asarray(pair.got, dtype=float) for pair in wrong]
    except (TypeError, ValueError):
        return ""
    if len(right) < 5 or not all(np.all((one >= 0) & (one <= 1 + 1e-9)) for one in right):
        return ""

    def sums_to_one(values: Any, axis: int) -> bool:
        return values.ndim > 0 and close(sums := values.sum(axis=axis), np.ones_like(sums))

    if all(sums_to_one(one, -1) for one in right) and not any(sums_to_one(one, -1) for one in got):
        if all(one.ndim == 2 and sums_to_one(one, 0) for one in got):
            return "Your columns sum to 1, and it is each row that should. That is the wrong axis."
        if all(one.ndim == 2 and close(one.sum(), 1) for one in got):
            return "Your whole table sums to 1, and each row should. Give the sum an axis."
        what = "Each row" if right[0].ndim > 1 else "The result"
        total = np.ravel(got[0].sum(axis=-1))[0] if got[0].ndim and got[0].size else got[0].sum()
        return f"{what} should sum to 1, and yours sums to {total:.4g}. Check what you divide by."
    if all(np.any(one > 1 + 1e-9) for one in got):
        return "Yours is above 1, and the result is a share from 0 to 1."
    if all(np.any(one < -1e-9) for one in got):
        return "Yours is negative, and the result is a share from 0 to 1."
    return ""
