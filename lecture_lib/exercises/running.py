"""Running a function on one case, and recording all that came of it."""

import builtins
import copy
import functools
import inspect
import io
import linecache
import sys
import time
import traceback
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lecture_lib.exercises.exercise import Case, Exercise, Function, call
from lecture_lib.exercises.limits import Overrun, Watchdog


@dataclass
class Outcome:
    """What came of one case.

    Attributes:
        value: what the exercise observed, and ``returned`` what the first call itself gave back.
        error: the kind of error raised, with its ``words``, and the function's own ``line``.
        after: the arguments, as the function left them.
    """

    after: Case
    value: Any = None
    returned: list[Any] = field(default_factory=list)
    error: type[BaseException] | None = None
    words: str = ""
    line: str = ""
    printed: str = ""
    seconds: float = 0

    @property
    def is_unreadable(self) -> bool:
        """Whether it was the exercise that raised, at what the function returned."""
        return bool(self.error and self.returned and not self.line)

    def raised(self, *kinds: type[BaseException]) -> bool:
        return self.error is not None and issubclass(self.error, kinds)


def run(
    exercise: Exercise, function: Function, case: Case, watchdog: Watchdog, seconds: float
) -> Outcome:
    """Observe ``function`` on a copy of the case, for at most so many seconds."""
    outcome, began = Outcome(copy.deepcopy(case)), time.process_time()

    def noted(*arguments: Any, **named: Any) -> Any:
        result = function(*arguments, **named)
        outcome.returned = outcome.returned or [result]
        return result

    is_plain = exercise.observe is call or inspect.isclass(function)
    observed = function if is_plain else functools.wraps(function, updated=())(noted)
    with unattended() as printed:
        try:
            outcome.value = watchdog.run(lambda: exercise.observe(observed, outcome.after), seconds)
        except (Exception, SystemExit, Overrun) as error:
            outcome.error, outcome.words = type(error), str(error).strip().partition("\n")[0][:200]
            outcome.line = own_line(error, function)
    outcome.printed, outcome.seconds = printed.getvalue()[:1000], time.process_time() - began
    return outcome


@contextmanager
def unattended() -> Iterator[io.StringIO]:
    """Gather what is printed, silence warnings, and have nothing wait for the keyboard."""

    def nobody_types(*_: object) -> str:
        raise EOFError("EOF when reading a line")

    before = builtins.input, sys.stdin
    vars(builtins)["input"], sys.stdin = nobody_types, io.StringIO()
    try:
        with (
            redirect_stdout(io.StringIO()) as printed,
            redirect_stderr(io.StringIO()),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
        ):
            yield printed
    finally:
        vars(builtins)["input"], sys.stdin = before


def innermost(function: Function) -> Any:
    """The function that was written, under any decorator or `functools.partial`."""
    inner = inspect.unwrap(function)
    return innermost(inner.func) if isinstance(inner, functools.partial) else inner


def own_line(error: BaseException, function: Function) -> str:
    """The last line of the function's own notebook or file that was running."""
    own = getattr(innermost(function), "__globals__", None)
    places = [
        place for place in traceback.walk_tb(error.__traceback__) if place[0].f_globals is own
    ]
    if not places:  # from another process, the line comes with the error
        return str(getattr(error, "own_line", ""))
    frame, number = places[-1][0], places[-1][1] or places[-1][0].f_code.co_firstlineno
    return linecache.getline(frame.f_code.co_filename, number).strip()[:200] or f"line {number}"


def is_changed(before: Any, after: Any) -> bool:
    """Whether data is no longer what it was. A generator, like any other object, may change."""
    if isinstance(before, np.ndarray) and before.dtype.kind != "O":
        return bool(before.shape != after.shape or before.tobytes() != after.tobytes())
    if hasattr(before, "equals"):  # a table
        return not before.equals(after)
    if isinstance(before, Mapping):
        grew = len(after) > len(before) and not isinstance(before, defaultdict)
        return grew or any(k not in after or is_changed(v, after[k]) for k, v in before.items())
    if isinstance(before, list | tuple):
        if not isinstance(after, list | tuple) or len(before) != len(after):
            return True
        return any(map(is_changed, before, after))
    if isinstance(before, str | int | float | set | np.generic):
        return bool(np.any(before != after) and before == before)  # a NaN differs from itself
    return False
