"""The verdict on an attempt, with the smallest case that shows its fault."""

import dis
import inspect

from lecture_lib._checks import brief
from lecture_lib.exercises.exercise import Exercise, Function, close
from lecture_lib.exercises.feedback import Feedback
from lecture_lib.exercises.forbidden import ForbiddenError
from lecture_lib.exercises.limits import Overrun, Watchdog
from lecture_lib.exercises.showing import difference, shown, table
from lecture_lib.exercises.slips import diagnose
from lecture_lib.exercises.trial import Trial

_DOES_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}


def mark(exercise: Exercise, attempt: Function) -> Feedback:
    """Try every case, and explain the smallest one that fails."""
    if not callable(attempt):
        raise TypeError(
            f"Pass your function itself, with no brackets after its name, not {brief(attempt)}."
        )
    if is_empty(attempt):
        return _not_attempted(exercise.name)
    with Watchdog() as watchdog:
        return _verdict(Trial(exercise, attempt, watchdog))


def _verdict(trial: Trial) -> Feedback:
    name, actual, total = trial.exercise.name, trial.actual, len(trial.cases)

    def failed(diagnosis: str, rows: list[tuple[str, str]]) -> Feedback:
        verdict = (
            diagnosis or f"Wrong on {len(trial.failing)} of {total} cases. Here is the smallest."
        )
        return Feedback(name, False, f"✗ {name}: {verdict}\n{table(rows)}", diagnosis)

    if used := next((one.words for one in actual if one.raised(ForbiddenError)), None):
        return Feedback(name, False, f"✗ {name}: {used}", used)
    if all(one.raised(NotImplementedError) or one.value is ... for one in actual):
        return _not_attempted(name)
    if actual[-1].raised(Overrun):
        why = f"{actual[-1].words} Is there an endless loop?"
        return failed(why, [*_arguments(trial, len(actual) - 1), ("stopped at", actual[-1].line)])
    if trial.failing:
        diagnosis, case = diagnose(trial)
        return failed(diagnosis, _arguments(trial, case) + _results(trial, case))
    if changed := trial.changed():
        case, place = changed
        argument = trial.names[place]
        return failed(
            f"The results are right, but your function changes its argument {argument}, which the "
            "caller still needs. Work on a copy, or build a new value.",
            [*_arguments(trial, case), (f"{argument} after", shown(actual[case].after[place]))],
        )
    return Feedback(name, True, f"✓ {name}: right on all {total} cases.")


def is_empty(attempt: Function) -> bool:
    """Whether it is a function with nothing in it yet."""
    if not inspect.isfunction(attempt):
        return False
    return all(
        step.opname in _DOES_NOTHING and (step.argval is None or "CONST" not in step.opname)
        for step in dis.get_instructions(attempt)
    )


def _not_attempted(name: str) -> Feedback:
    message = f'{name}: not attempted yet. For a nudge, run exercises.hint("{name}").'
    return Feedback(name, False, message, attempted=False)


def _arguments(trial: Trial, case: int) -> list[tuple[str, str]]:
    return list(zip(trial.names, map(shown, trial.cases[case]), strict=False))


def _results(trial: Trial, case: int) -> list[tuple[str, str]]:
    actual, expected = trial.actual[case], trial.expected[case]
    rows = [("compared", trial.exercise.observed), ("expected", shown(expected.value))]
    if actual.is_unreadable:
        rows += [("yours returned", shown(actual.returned[0]))]
    elif actual.error:
        rows += [("yours raised", f"{actual.error.__name__}: {actual.words}"), ("at", actual.line)]
    else:
        rows += [("yours", shown(actual.value))]
        # Where chance is allowed for, the first difference may be no fault.
        if not trial.is_random or trial.exercise.agree is close:
            rows += [("difference", difference(actual.value, expected.value))]
    return [*rows, ("yours printed", actual.printed.strip())]
