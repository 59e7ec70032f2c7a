"""The table of races: each row's time beside its peer's."""

from collections.abc import Callable, Iterable

from benchmarks import browser, classifying, images, networks, ngrams, published, scoring, tagging
from benchmarks.races import MissingPeerError, Races
from benchmarks.tables import Table, duration, figures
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
        networks.transformer,
        images.lenet,
        tagging.viterbi,
        published.distilgpt2,
    )
}


def side_by_side(names: Iterable[str], watch: Stopwatch) -> Table:
    """Each row's two times and their ratio."""
    table = Table(["Work", "Ours", "Peer", "Its time", "Ratio"])
    for name in names:
        try:
            for race in ROWS[name]():
                ours, theirs = race.run(watch)
                times = [duration(ours), race.peer, duration(theirs), f"{figures(theirs / ours)}×"]
                table.rows.append([race.work, *times])
        except MissingPeerError as error:
            table.notes.append(f"Skipped `{name}`: {error}.")
        except ModuleNotFoundError as error:
            table.notes.append(f"Skipped `{name}`: `{error.name}` is not installed.")
    return table
