"""The table of races: each row's time beside its peer's."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from benchmarks import browser, classifying, networks, ngrams, published, scoring
from benchmarks.races import MissingPeerError, Races
from benchmarks.tables import Table, duration, figures, verdict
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
        published.distilgpt2,
    )
}


def side_by_side(names: Iterable[str], watch: Stopwatch) -> Table:
    """Each row's two times and their ratio."""
    table = Table(["Work", "Ours", "Peer", "Its time", "Ratio", "Target", "Result"])
    for name in names:
        with unless_missing(name, table):
            for race in ROWS[name]():
                ours, theirs = race.run(watch)
                ratio, goal = theirs / ours, race.target
                result = [f"{figures(goal)}×", verdict(ratio >= goal)] if goal else ["none", ""]
                times = [duration(ours), race.peer, duration(theirs), f"{figures(ratio)}×"]
                table.rows.append([race.work, *times, *result])
    return table


@contextmanager
def unless_missing(name: str, table: Table) -> Iterator[None]:
    """Turn the lack of a peer into a note under the table."""
    try:
        yield
    except MissingPeerError as error:
        table.notes.append(f"Skipped `{name}`: {error}.")
    except ModuleNotFoundError as error:
        table.notes.append(f"Skipped `{name}`: `{error.name}` is not installed.")
