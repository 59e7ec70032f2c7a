"""Noticing when an answer calls the very library that it was meant to stand in for."""

import sys
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any


class ForbiddenError(Exception):
    """The answer called a module that its exercise rules out."""


def without(modules: Sequence[str], function: Callable[..., Any]) -> Callable[..., Any]:
    """``function``, made to raise if it calls into any of these modules, under whatever name."""
    inside = tuple(f"{module}." for module in modules)

    def watched(*arguments: Any, **named: Any) -> Any:
        called: dict[object, None] = {}

        def watch(frame: FrameType, event: str, _: object) -> None:
            if event == "call":  # this runs at every call, so it only takes a note
                called[frame.f_globals.get("__name__")] = None

        before = sys.getprofile()
        sys.setprofile(watch)
        try:
            return function(*arguments, **named)
        finally:
            restore_profiler(before)
            if used := [str(name) for name in called if f"{name}.".startswith(inside)]:
                module = next(name for name in modules if used[0].startswith(name))
                raise ForbiddenError(f"This calls {module}, which the exercise rules out.")

    vars(watched)["__wrapped__"] = function
    return watched if modules else function


def exempt(function: Callable[..., Any]) -> Callable[..., Any]:
    """``function``, free to call what is ruled out, because it is ours and not the student's."""

    def unwatched(*arguments: Any, **named: Any) -> Any:
        before = sys.getprofile()
        sys.setprofile(None)
        try:
            return function(*arguments, **named)
        finally:
            restore_profiler(before)

    return unwatched


def restore_profiler(profiler: Any) -> None:
    """cProfile's, as under ``%prun``, is not a function and must put itself back."""
    getattr(profiler, "enable", lambda: sys.setprofile(profiler))()
