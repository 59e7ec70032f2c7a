"""A stopwatch that reads the wall clock or the processor's."""

import gc
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

Answer = TypeVar("Answer")

_MOST_RUNS = 9
_ENOUGH_SECONDS = 8.0


@dataclass(frozen=True)
class Stopwatch:
    """With ``cpu``, it counts this process and its finished children, and ignores waiting."""

    cpu: bool = False

    def now(self) -> float:
        if not self.cpu:
            return time.perf_counter()
        spent = os.times()
        return time.process_time() + spent.children_user + spent.children_system

    def once(self, work: Callable[[], Answer]) -> tuple[float, Answer]:
        """The seconds that one call takes, and what it returns."""
        start = self.now()
        answer = work()
        return self.now() - start, answer

    def median(self, work: Callable[[], Answer]) -> tuple[float, Answer]:
        """`once`, repeated nine times or for eight seconds, whichever comes first."""
        gc.collect()
        times: list[float] = []
        while len(times) < _MOST_RUNS and sum(times) < _ENOUGH_SECONDS:
            seconds, answer = self.once(work)
            times.append(seconds)
        return statistics.median(times), answer


@contextmanager
def busy_process() -> Iterator[None]:
    """Another Python that spins until its input closes, so that it cannot outlive this one."""
    spin = (
        "import sys, threading\n"
        "reader = threading.Thread(target=sys.stdin.read)\n"
        "reader.start()\n"
        "while reader.is_alive(): pass"
    )
    with subprocess.Popen([sys.executable, "-c", spin], stdin=subprocess.PIPE):
        yield
