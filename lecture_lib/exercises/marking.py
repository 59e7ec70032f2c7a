"""Running an attempt beside the solution and the known wrong versions."""

import copy
import dis
import inspect
import io
import warnings
from collections.abc import Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any

import numpy as np

from lecture_lib._checks import brief
from lecture_lib.exercises.exercise import Case, Exercise, Function
from lecture_lib.exercises.feedback import Feedback
from lecture_lib.exercises.forbidden import ForbiddenError, without

_LONGEST = 300
_DOES_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}


@dataclass(frozen=True)
class _Outcome:
    value: Any = None
    error: BaseException | None = None
    printed: str = ""


def mark(exercise: Exercise, attempt: Function) -> Feedback:
    """Try every case, and explain the smallest one that fails."""
    name = exercise.name
    if not callable(attempt):
        raise TypeError(
            f"Pass your function itself, with no brackets after its name, not {brief(attempt)}."
        )
    if _is_empty(attempt):
        return _not_attempted(name)
    cases = sorted(exercise.cases(np.random.default_rng(0)), key=lambda case: len(_shown(case)))
    expected = [_run(exercise, exercise.solution, case) for case in cases]
    if broken := next((outcome.error for outcome in expected if outcome.error), None):
        raise ValueError(f"The solution to {name} fails on one of its own cases.") from broken
    # Trying the library's own function out is no attempt to pass it off.
    is_trial = str(getattr(attempt, "__module__", "")).startswith(tuple(exercise.forbidden))
    watched = attempt if is_trial else without(exercise.forbidden, attempt)
    actual = [_run(exercise, watched, case) for case in cases]
    if used := next((o.error for o in actual if isinstance(o.error, ForbiddenError)), None):
        return Feedback(name, False, f"✗ {name}: {used}", str(used))
    if all(isinstance(o.error, NotImplementedError) or o.value is ... for o in actual):
        return _not_attempted(name)
    failing = [i for i in range(len(cases)) if not _same(exercise, actual[i], expected[i])]
    if not failing:
        return Feedback(name, True, f"✓ {name}: right on all {len(cases)} cases.")
    diagnosis, explained = _diagnose(exercise, cases, actual, failing)
    first = (explained or failing)[0]
    verdict = diagnosis or f"Wrong on {len(failing)} of {len(cases)} cases. Here is the smallest."
    details = _details(exercise, cases[first], expected[first], actual[first])
    return Feedback(name, False, f"✗ {name}: {verdict}\n{details}", diagnosis)


def _diagnose(
    exercise: Exercise, cases: list[Case], actual: list[_Outcome], failing: list[int]
) -> tuple[str, list[int]]:
    """The known mistake that behaves most like the attempt, and the failures that it explains.

    The match need not be perfect, since an attempt may have a second slip on a rare input.
    """
    if all(outcome.value is None and outcome.error is None for outcome in actual):
        return "Your function gives back None. Is the return missing?", failing
    best: tuple[int, str, list[int]] = (0, "", [])
    for diagnosis, wrong in exercise.mistakes:
        alike = [
            _same(exercise, outcome, _run(exercise, wrong, case))
            for case, outcome in zip(cases, actual, strict=True)
        ]
        explained = [i for i in failing if alike[i]]
        if len(explained) > len(failing) / 2 and sum(alike) > max(best[0], 0.6 * len(cases)):
            best = (sum(alike), diagnosis, explained)
    return best[1:]


def _run(exercise: Exercise, function: Function, case: Case) -> _Outcome:
    printed = io.StringIO()
    with redirect_stdout(printed), warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        try:
            value = exercise.observe(function, copy.deepcopy(case))
        except (Exception, SystemExit) as error:
            return _Outcome(error=error, printed=printed.getvalue())
    return _Outcome(value, printed=printed.getvalue())


def _same(exercise: Exercise, one: _Outcome, other: _Outcome) -> bool:
    if one.error and other.error:
        return type(one.error) is type(other.error)
    if one.error or other.error:
        # Where Python's arithmetic raises, NumPy's gives NaN: the same slip in another style.
        raised, returned = (one, other) if one.error else (other, one)
        return isinstance(raised.error, ArithmeticError) and "nan" in _shown(returned.value)
    try:
        return bool(exercise.agree(one.value, other.value))
    except Exception:  # an answer of the wrong kind is a wrong answer
        return False


def _is_empty(attempt: Function) -> bool:
    if not inspect.isfunction(attempt):
        return False
    return all(
        step.opname in _DOES_NOTHING and (step.argval is None or "CONST" not in step.opname)
        for step in dis.get_instructions(attempt)
    )


def _not_attempted(name: str) -> Feedback:
    message = f'{name}: not attempted yet. For a nudge, run exercises.hint("{name}").'
    return Feedback(name, False, message, attempted=False)


def _details(exercise: Exercise, case: Case, expected: _Outcome, actual: _Outcome) -> str:
    names = inspect.signature(exercise.solution).parameters
    rows = [(name, _shown(value)) for name, value in zip(names, case, strict=False)]
    if exercise.observed:
        rows.append(("compared", exercise.observed))
    rows.append(("expected", _shown(expected.value)))
    if actual.error:
        rows.append(("yours raised", f"{type(actual.error).__name__}: {actual.error}"))
    else:
        rows.append(("yours", _shown(actual.value)))
    if actual.printed:
        rows.append(("yours printed", actual.printed.strip()))
    width = max(len(label) for label, _ in rows)
    return "\n".join(
        f"{label:<{width}}  {text[:_LONGEST]}{'…' * (len(text) > _LONGEST)}" for label, text in rows
    )


def _shown(value: Any) -> str:
    """A value as a student would type it, with floats rounded."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_shown(k)}: {_shown(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        inside = ", ".join(map(_shown, value))
        return f"[{inside}]" if isinstance(value, list) else f"({inside}{',' * (len(value) == 1)})"
    if isinstance(value, np.random.Generator):
        return "a random generator"
    if inspect.isroutine(value):
        return f"the function {value.__name__}"
    return repr(float(f"{value:.6g}") if isinstance(value, float) else value)
