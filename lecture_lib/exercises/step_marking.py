"""Marking one step: on cases, or by the score of the student's system on held-out data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lecture_lib.exercises.exercise import Function
from lecture_lib.exercises.feedback import Feedback
from lecture_lib.exercises.forbidden import ForbiddenError, without
from lecture_lib.exercises.limits import Overrun, Watchdog
from lecture_lib.exercises.marking import is_empty, mark
from lecture_lib.exercises.running import own_line, unattended
from lecture_lib.exercises.step import Goal, Step, WrongFormError

_GRADERS_SEED = 1
_MOST_MEMORY = 1e9


@dataclass(frozen=True, repr=False, kw_only=True)
class StepFeedback(Feedback):
    """A verdict with the points that it earns. A goal has passed when it earns them all."""

    points: int = 0


def mark_step(step: Step, attempt: Function, *, final: bool = False) -> StepFeedback:
    """The verdict. A ``final`` one is on other random cases, or on the test split."""
    if isinstance(step, Goal) and callable(attempt) and not is_empty(attempt):
        return _mark_goal(step, attempt, final)
    feedback = mark(_with_other_cases(step) if final else step, attempt)
    return StepFeedback(**vars(feedback), points=step.points * feedback.passed)


def stood_in(names: Sequence[str]) -> str:
    """What to tell a student whose answer was judged with stand-ins for these steps."""
    listed = " and ".join(f"my_{name}" for name in names)
    return f"Judged with a right stand-in for {listed}, in place of yours." if names else ""


def _with_other_cases(step: Step) -> Step:
    other = replace(step, cases=lambda _: step.cases(np.random.default_rng(_GRADERS_SEED)))
    other.mistakes.extend(step.mistakes)
    return other


def _mark_goal(goal: Goal, attempt: Function, final: bool) -> StepFeedback:
    def system(*arguments: object) -> object:
        result = without(goal.forbidden, attempt)(*arguments)
        if result is None or result is ...:
            raise WrongFormError("It gave back nothing. Does every path through it reach a return?")
        return result

    name, split = goal.name, "test" if final else "validation"
    seconds = np.inf if final else goal.seconds  # the grader has a clock of its own
    try:
        with unattended(), Watchdog() as watchdog:
            score = float(watchdog.run(lambda: goal.solution(system, split), seconds, _MOST_MEMORY))
    except (ForbiddenError, WrongFormError) as error:
        return StepFeedback(name, False, f"✗ {name}: {error}", str(error))
    except (Exception, SystemExit, Overrun) as error:
        why = f"It raised {type(error).__name__}: {str(error)[:300]}"
        if isinstance(error, Overrun):
            why = f"{error} Is there an endless loop, or more work than it needs?"
        line = own_line(error, attempt)
        return StepFeedback(name, False, f"✗ {name}: {why}" + f"\nat  {line}" * bool(line))
    found = f"Its {goal.measure} on the {split} split is {score:.4g}."
    if goal.reaches(score, goal.too_good):
        why = f"{found} That is too good to be true: learn only from the training data it is given."
        return StepFeedback(name, False, f"✗ {name}: {why}", why)
    missed = {p: level for level, p in goal.levels.items() if not goal.reaches(score, level)}
    if not missed:
        return StepFeedback(name, True, f"✓ {name}: {found}", found, points=goal.points)
    points = max(set(goal.levels.values()) - missed.keys(), default=0)
    found += f" Reach {missed[min(missed)]:g} for {min(missed)} points."
    return StepFeedback(name, False, f"✗ {name}: {found}", found, points=points)
