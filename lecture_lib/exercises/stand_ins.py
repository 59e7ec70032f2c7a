"""Checking a step in a notebook, where a wrong earlier step must not cost a later one."""

import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from types import CodeType
from typing import Any

from lecture_lib.exercises.exercise import Function
from lecture_lib.exercises.forbidden import exempt
from lecture_lib.exercises.step import Step
from lecture_lib.exercises.step_marking import StepFeedback, mark_step, stood_in

# The steps that earned points when last checked, each with those that had a stand-in then.
_WORKING: dict[str, list[str]] = {}


def check_step(step: Step, attempt: Function) -> StepFeedback:
    """Mark a step, with a stand-in for each earlier one that it calls and that does not pass."""
    names = getattr(inspect.unwrap(attempt), "__globals__", {})
    wrong: list[Step] = []
    for earlier in _called(step, attempt, names):
        own = names.get(f"my_{earlier.name}")
        if not (callable(own) and _best(earlier, own, names, wrong)[0].passed):
            wrong.append(earlier)
    feedback, replaced = _best(step, attempt, names, wrong)
    _WORKING.pop(step.name, None)
    if feedback.points:
        _WORKING[step.name] = replaced
    if not feedback.attempted:
        return feedback
    headline, _, details = feedback.message.partition("\n")
    earned = f"{feedback.points} of {step.points} points." if feedback.points else ""
    headline = " ".join(filter(None, [headline, earned, stood_in(replaced)]))
    return replace(feedback, message=f"{headline}\n{details}".rstrip())


def ready(*steps: str) -> bool:
    """Whether these steps of an assignment worked when last checked. If not, say which is next."""
    needed = [name for step in steps for name in (*_WORKING.get(step, ()), step)]
    if waiting := [name for name in needed if name not in _WORKING]:
        print(f"This cell waits for my_{waiting[0]}. Run it again when that passes its check.")
    return not waiting


def _best(
    step: Step, attempt: Function, names: dict[str, Any], wrong: Sequence[Step]
) -> tuple[StepFeedback, list[str]]:
    """Try it with stand-ins for the ``wrong`` steps, and if need be with none, then with all.

    It may make up for an earlier slip, or meet one that the earlier step's own cases did not show.
    """

    def marked(replaced: Sequence[Step]) -> tuple[StepFeedback, list[str]]:
        with _standing_in(replaced, names):
            return mark_step(step, attempt), [one.name for one in replaced]

    called = _called(step, attempt, names)
    wrong = [one for one in called if one in wrong]
    tries = [marked(wrong)]
    if wrong and not tries[0][0].passed:
        tries.append(marked([]))
    if called != wrong and not any(feedback.points for feedback, _ in tries):
        tries.append(marked(called))
    return max(tries, key=lambda one: one[0].points)


def _called(step: Step, attempt: Function, names: dict[str, Any]) -> list[Step]:
    used = _reached(attempt, names)
    return [one for one in step.earlier if f"my_{one.name}" in used]


@contextmanager
def _standing_in(wrong: Sequence[Step], names: dict[str, Any]) -> Iterator[None]:
    stand_ins = {f"my_{one.name}": exempt(one.stand_in) for one in wrong}
    own = {name: names[name] for name in stand_ins if name in names}
    names.update(stand_ins)
    try:
        yield
    finally:
        for name in stand_ins:
            del names[name]
        names.update(own)


def _reached(function: Function, names: dict[str, Any]) -> set[str]:
    """The global names that a function uses, itself or through the notebook's other code."""
    found: set[str] = set()
    things: list[Any] = [function]
    for thing in things:
        if isinstance(thing, CodeType):
            things += [names.get(name) for name in set(thing.co_names) - found]
            things += thing.co_consts
            found.update(thing.co_names)
        elif inspect.isclass(thing) and thing.__module__ == names.get("__name__"):
            things += vars(thing).values()
        elif callable(thing) and getattr(inspect.unwrap(thing), "__globals__", None) is names:
            things.append(inspect.unwrap(thing).__code__)
    return found
