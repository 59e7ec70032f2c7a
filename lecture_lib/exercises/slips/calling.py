"""Slips in how a function is called and gives its answer, whatever it computes."""

import inspect
import re
from contextlib import suppress

from lecture_lib.exercises.trial import Trial


def slip(trial: Trial) -> str:
    """The first of them that fits."""
    return _signature(trial) or _keyboard(trial) or _no_result(trial) or _state(trial)


def _signature(trial: Trial) -> str:
    names = trial.names[: len(trial.cases[0])]
    right = f"Start it with: def my_{trial.exercise.name}({', '.join(names)}):"
    if all(
        one.raised(TypeError) and not one.line and re.search("(positional|only) arg", one.words)
        for one in trial.actual
    ):
        return f"Your function does not take the arguments that it is given. {right}"
    with suppress(ValueError, TypeError):  # not every callable has a signature
        own = list(inspect.signature(trial.attempt).parameters)[: len(names)]
        if own != names and sorted(own) == sorted(names):
            by_name = lambda *case: trial.attempt(**dict(zip(names, case, strict=True)))  # noqa: E731
            if trial.passes(by_name):
                return f"Your function takes its arguments in another order. {right}"
    return ""


def _keyboard(trial: Trial) -> str:
    if all(trial.actual[i].words == "EOF when reading a line" for i in trial.failing):
        return "Your function asks for input(), and nobody is there to type. Use its arguments."
    return ""


def _no_result(trial: Trial) -> str:
    if any(one.error or one.value is not None for one in trial.actual):
        return ""
    if any(one.printed for one in trial.actual):
        return "Your function prints, but gives back None. Use return in place of print."
    if trial.changed():
        return "Your function changes its argument, and gives back None. Is the return missing?"
    return "Your function gives back None. Is the return missing?"


def _state(trial: Trial) -> str:
    if trial.is_random:
        return ""
    for i in {0, trial.failing[0], trial.failing[-1]}:
        first, again = trial.actual[i], trial.attempted(i)
        if first.error or again.error or not trial.agree(first.value, first.value):
            continue
        if not trial.same(first, again) and trial.is_right(
            trial.tried(trial.exercise.solution, i), i
        ):
            return (
                "Called twice with the same arguments, your function gives two results. It keeps "
                "something between calls, as in a global variable or a default such as counts={}, "
                "or it draws at random. Start afresh inside the function."
            )
    return ""
