"""The table of races, and the table of the library's side of them under harder conditions."""

import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext

from threadpoolctl import threadpool_limits

from benchmarks import browser, classifying, networks, ngrams, scoring
from benchmarks.races import MissingPeerError, Races
from benchmarks.tables import Table, cores, duration, figures, verdict
from benchmarks.timing import Stopwatch

ROWS: dict[str, Callable[[], Races]] = {
    row.__name__: row
    for row in (
        browser.slider,
        scoring.auc,
        scoring.macro_f1,
        scoring.bootstrap,
        scoring.bleu_bootstrap,
        ngrams.trigram,
        ngrams.fivegram,
        classifying.logistic,
        classifying.bag_of_words,
        networks.feedforward,
        networks.lstm,
    )
}
CROWDED_ROWS = ("auc", "bleu_bootstrap", "trigram", "logistic", "feedforward", "lstm")


def side_by_side(names: Iterable[str], watch: Stopwatch) -> Table:
    """Each row's two times and their ratio."""
    table = Table(["Work", "Ours", "Peer", "Its time", "Ratio", "Target", "Result"])
    for name in names:
        with _unless_missing(name, table):
            for race in ROWS[name]():
                ours, theirs = race.run(watch)
                ratio, goal = theirs / ours, race.target
                result = [f"{figures(goal)}×", verdict(ratio >= goal)] if goal else ["none", ""]
                times = [duration(ours), race.peer, duration(theirs), f"{figures(ratio)}×"]
                table.rows.append([race.work, *times, *result])
    return table


def under_conditions(names: Iterable[str], watch: Stopwatch) -> Table:
    """Our side of each row's first race, with fewer threads and with a core taken."""
    table = Table(["Work", "All threads", "One thread", "All, one core busy", "One, one core busy"])
    for name in names:
        with _unless_missing(name, table):
            race, times = next(ROWS[name]()), []
            for crowd in (nullcontext, _busy_process):
                with crowd():
                    for threads in (cores(), 1):
                        with threadpool_limits(threads):
                            times.append(watch.median(race.ours)[0] / race.units[0])
            table.rows.append([race.work, *map(duration, times)])
    return table


@contextmanager
def _unless_missing(name: str, table: Table) -> Iterator[None]:
    try:
        yield
    except MissingPeerError as error:
        table.notes.append(f"Skipped `{name}`: {error}.")
    except ModuleNotFoundError as error:
        table.notes.append(f"Skipped `{name}`: `{error.name}` is not installed.")


@contextmanager
def _busy_process() -> Iterator[None]:
    """Another Python that spins until its input closes, so that it cannot outlive this one."""
    spin = (
        "import sys, threading\n"
        "reader = threading.Thread(target=sys.stdin.read)\n"
        "reader.start()\n"
        "while reader.is_alive(): pass"
    )
    with subprocess.Popen([sys.executable, "-c", spin], stdin=subprocess.PIPE):
        yield
