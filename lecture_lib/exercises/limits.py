"""Stopping code that runs on and on, with no signal, so on any system and in any thread."""

import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self, TypeVar

import psutil

from lecture_lib.exercises.forbidden import restore_profiler

Result = TypeVar("Result")

_WAITING_COUNTS = 1 / 6  # of the time spent computing, since the machine may be busy


class Overrun(BaseException):
    """The code passed a limit. It is no `Exception`, so that the code does not catch it."""


@dataclass
class _Allowance:
    seconds: float
    memory: float
    cpu: float
    clock: float
    held: int | None = None
    why: str = ""


class Watchdog:
    """Watches over each `run` inside its ``with`` block, from a thread of its own.

    It acts between Python's instructions, so it cannot cut short one long call of compiled code.
    """

    def __init__(self) -> None:
        self._allowance: _Allowance | None = None
        self._watched = threading.get_ident()
        self._lock, self._done = threading.Lock(), threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()

    def run(self, work: Callable[[], Result], seconds: float, memory: float = 4e8) -> Result:
        """What ``work`` returns, or `Overrun` once it has used these seconds or bytes."""
        allowance = _Allowance(seconds, memory, time.process_time(), time.monotonic())
        profile = sys.getprofile()
        try:
            try:
                self._allowance = allowance
                return work()
            finally:
                self._allowance = None
                self._settle()
        except Overrun as overrun:
            restore_profiler(profile)
            overrun.args = (allowance.why,)
            raise

    def _settle(self) -> None:
        """Let a stop that is on its way arrive here, and not in the caller's code."""
        with self._lock:
            pass
        time.monotonic()

    def _watch(self) -> None:
        process = psutil.Process()
        while not self._done.wait(0.01):
            if not (allowed := self._allowance):
                continue
            held = process.memory_info().rss
            cpu, clock = time.process_time(), time.monotonic()
            if self._is_importing():  # slow the first time, and left broken if it is stopped
                allowed.cpu, allowed.clock, allowed.held = cpu, clock, held
            allowed.held = allowed.held or held
            if held - allowed.held > allowed.memory:
                allowed.why = f"Stopped for using more than {allowed.memory / 1e9:g} GB of memory."
            elif (
                max(cpu - allowed.cpu, (clock - allowed.clock) * _WAITING_COUNTS) > allowed.seconds
            ):
                allowed.why = allowed.why or f"Stopped after {allowed.seconds:.0f} seconds."
            with self._lock:
                if allowed.why and allowed is self._allowance:  # again and again, if it is caught
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        ctypes.c_ulong(self._watched), ctypes.py_object(Overrun)
                    )

    def _is_importing(self) -> bool:
        frame = sys._current_frames().get(self._watched)
        for outer, _ in traceback.walk_stack(frame) if frame else ():
            if outer.f_code is Watchdog.run.__code__:
                break
            if outer.f_code.co_name == "_load_unlocked":
                return True
        return False
