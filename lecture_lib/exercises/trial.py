"""An attempt beside the solution, on every case: the evidence that each diagnosis works from."""

import inspect
import math
import re
import time
from collections.abc import Sequence
from typing import Any

import numpy as np

from lecture_lib.exercises.exercise import Case, Exercise, Function
from lecture_lib.exercises.forbidden import without
from lecture_lib.exercises.limits import Overrun, Watchdog
from lecture_lib.exercises.running import Outcome, is_changed, run
from lecture_lib.exercises.showing import shown

_SEARCH_SECONDS = 2


class Trial:
    """Runs the cases from the smallest up, and no further than one on which the attempt is stopped.

    Attributes:
        names: of the solution's parameters.
        failing: the positions of the cases with a wrong result or an error.
        wrong: those of them to be explained. It leaves out a few that break, among many others.
    """

    def __init__(self, exercise: Exercise, attempt: Function, watchdog: Watchdog) -> None:
        self.exercise, self.attempt, self._watchdog = exercise, attempt, watchdog
        self._is_remote = getattr(attempt, "has_own_limits", False)
        self.cases = sorted(exercise.cases(np.random.default_rng(0)), key=lambda c: len(shown(c)))
        self.expected = [self.run(exercise.solution, case, math.inf) for case in self.cases]
        if broken := next((outcome for outcome in self.expected if outcome.error), None):
            raise ValueError(
                f"The solution to {exercise.name} fails on one of its own cases: {broken.words}"
            )
        self.names = list(inspect.signature(exercise.solution).parameters)
        self.names += [f"argument {i + 1}" for i in range(len(self.names), len(self.cases[-1]))]
        self.is_random = any(isinstance(one, np.random.Generator) for one in self.cases[0])
        self.actual: list[Outcome] = []
        for i in range(len(self.cases)):
            self.actual.append(self.attempted(i))
            if self.actual[i].raised(Overrun):
                break
        self.failing = [i for i, one in enumerate(self.actual) if not self.is_right(one, i)]
        whole = [i for i in self.failing if not self.breaks(i)]
        self.wrong = whole if len(whole) >= max(3, len(self.failing) / 2) else self.failing
        self.allow_search()

    def run(self, function: Function, case: Case, seconds: float) -> Outcome:
        return run(self.exercise, function, case, self._watchdog, seconds)

    def attempted(self, i: int) -> Outcome:
        """Run the attempt on one case."""
        exercise, attempt = self.exercise, self.attempt
        seconds = exercise.seconds + 30 * self.expected[i].seconds
        # Trying the library's own function out is no attempt to pass it off.
        if not str(getattr(attempt, "__module__", "")).startswith(tuple(exercise.forbidden)):
            attempt = without(exercise.forbidden, attempt)
        return self.run(attempt, self.cases[i], math.inf if self._is_remote else seconds)

    def tried(self, function: Function, i: int) -> Outcome:
        """Run a variant of the attempt or the solution, which should take no longer than they."""
        usual = max(self.expected[i].seconds, self.actual[i].seconds)
        return self.run(function, self.cases[i], math.inf if self._is_remote else 0.1 + 5 * usual)

    def allow_search(self) -> None:
        """Start the clock for one search through variants."""
        usual = sum(outcome.seconds for outcome in self.actual)
        self._deadline = time.process_time() + _SEARCH_SECONDS + min(usual, _SEARCH_SECONDS)

    @property
    def has_time(self) -> bool:
        return time.process_time() < self._deadline

    def agree(self, one: Any, other: Any) -> bool:
        try:
            with np.errstate(all="ignore"):
                return bool(self.exercise.agree(one, other))
        except Exception:  # an answer of the wrong kind is a wrong answer
            return False

    def is_right(self, outcome: Outcome, i: int) -> bool:
        return not outcome.error and self.agree(outcome.value, self.expected[i].value)

    def breaks(self, i: int) -> bool:
        """Whether the attempt raises, or gives a NaN or an infinity that is not wanted."""
        actual, expected = self.actual[i], self.expected[i]
        return bool(actual.error) or (not_finite(actual.value) and not not_finite(expected.value))

    def same(self, one: Outcome, other: Outcome) -> bool:
        if one.error and other.error:
            if len(self.failing) < len(self.cases):
                return one.error is other.error
            # Any two functions may fail on every case, so they must do it in the same words.
            return one.error is other.error and _gist(one.words) == _gist(other.words)
        if one.error or other.error:
            # Where Python's arithmetic raises, NumPy's gives NaN: the same slip in another style.
            raised, returned = (one, other) if one.error else (other, one)
            is_arithmetic = raised.raised(ArithmeticError) or "math domain" in raised.words
            return is_arithmetic and not_finite(returned.value)
        return self.agree(one.value, other.value)

    def passes(self, function: Function) -> bool:
        """Whether a variant of the attempt is right on every case."""
        order = dict.fromkeys([*self.failing, *range(len(self.cases))])
        return all(self.is_right(self.tried(function, i), i) for i in order)

    def misses(self, wrong: Function, failing: Sequence[int]) -> float | None:
        """How unlike the attempt a wrong version is, from 0 up. None if it is no match.

        It must do what the attempt does on all of ``failing``. It may differ on a few cases that
        the attempt gets right, since an attempt may guard against a rare input.
        """
        missed, in_style = 0, False
        for i in [*failing, *(i for i in range(len(self.cases)) if i not in self.failing)]:
            other = self.run(wrong, self.cases[i], 0.5 + 10 * self.expected[i].seconds)
            if not self.same(self.actual[i], other):
                missed += 1
                if i in failing or missed > len(failing) / 3:
                    return None
            in_style |= other.error is not self.actual[i].error
        return missed + in_style / 2

    def changed(self) -> tuple[int, int] | None:
        """The first case, and the argument in it, that the attempt changes without leave."""

        def changes(outcomes: list[Outcome]) -> list[tuple[int, int]]:
            return [
                (i, place)
                for i, outcome in enumerate(outcomes)
                for place, before in enumerate(self.cases[i])
                if is_changed(before, outcome.after[place])
            ]

        free = {self.names[place] for _, place in changes(self.expected)}
        free.update(self.exercise.may_change)
        return next((one for one in changes(self.actual) if self.names[one[1]] not in free), None)


def not_finite(value: Any) -> bool:
    """Whether there is a NaN or an infinity anywhere in a value."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return any(map(not_finite, value))
    is_real = isinstance(value, float) or getattr(getattr(value, "dtype", 0), "kind", "") == "f"
    return is_real and not np.isfinite(value).all()


def _gist(words: str) -> str:
    return re.sub(r"\(.*\)|'.*'|\d+", "", words)
