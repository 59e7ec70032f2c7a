"""The library's side of some rows again, with fewer threads and with a core taken."""

import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext

from threadpoolctl import threadpool_limits

from benchmarks import explorers, peers
from benchmarks.tables import Table, cores, duration
from benchmarks.timing import Stopwatch
from lecture_lib import explore

_RACES = ("auc", "bleu_bootstrap", "trigram", "logistic", "feedforward", "lstm")
# The usual one, then those that lean on an encoder and on matrix products.
_EXPLORERS = ("threshold", "five_scores", "initial_scale", "compare_surprise")
ROWS = (*_RACES, *_EXPLORERS)


def under_conditions(names: Iterable[str], watch: Stopwatch) -> Table:
    """Each row with all the threads and with one, alone and beside a busy process."""
    table = Table(["Work", "All threads", "One thread", "All, one core busy", "One, one core busy"])
    for name in names:
        with peers.unless_missing(name, table):
            (work, measure), times = _prepared(name, watch), []
            for crowd in (nullcontext, busy_process):
                with crowd():
                    for threads in (cores(), 1):
                        with threadpool_limits(threads):
                            times.append(measure())
            table.rows.append([work, *map(duration, times)])
    return table


def _prepared(name: str, watch: Stopwatch) -> tuple[str, Callable[[], float]]:
    if name in _RACES:
        race = next(peers.ROWS[name]())
        return race.work, lambda: watch.median(race.ours)[0] / race.units[0]
    explorer = explore.catalogue()[name]()

    def median() -> float:
        return explorers.median_update(explorer, explorers.time_controls(explorer, watch))

    return f"An update of `{name}`", median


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
