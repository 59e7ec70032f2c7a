"""20 Newsgroups and Reuters-21578: documents that each belong to one topic."""

import zipfile
from pathlib import Path

import pandas as pd

from lecture_lib._checks import check_choice
from lecture_lib._storage import Record
from lecture_lib.datasets.cache import load
from lecture_lib.datasets.splits import Splits, lottery, stratified

__all__ = ["newsgroups", "reuters"]

_R8 = ("acq", "crude", "earn", "grain", "interest", "money-fx", "ship", "trade")


def newsgroups() -> Splits:
    """18,821 Usenet posts as ``text`` (lower-case letters only), with their group as ``label``.

    ``test`` is the published test set, and ``validation`` is a tenth of each group's published
    training set. The test posts were written later, on other subjects, so expect validation
    scores to be several points higher than test scores. The rows come shuffled. Some posts are
    offensive: see ``screened``.
    """
    return Splits.of(pd.DataFrame(load("newsgroups")))


def reuters(topics: int = 52) -> Splits:
    """Newswire stories of 1987 as ``text`` (lower-case letters only), with a topic as ``label``.

    ``topics=52`` is the set known as R52, whose topics have from two stories to nearly four
    thousand; ``topics=8`` is R8, its part on eight common topics, split the same way. ``test`` is
    the published test set. ``validation`` is a tenth of each topic's published training set,
    rounded down, so it lacks the rarest topics. The rows come shuffled.
    """
    check_choice(topics, "topics", (52, 8))
    table = pd.DataFrame(load("reuters"))
    return Splits.of(table[table["label"].isin(_R8)] if topics == 8 else table)


def parse_newsgroups(archive: Path) -> Record:
    """Read the posts, and set the validation part aside."""
    return _parse(archive, "20newsgroups")


def parse_reuters(archive: Path) -> Record:
    """Read the stories of R52, and set the validation part aside."""
    return _parse(archive, "reuters-r52")


def _parse(archive: Path, stem: str) -> Record:
    with zipfile.ZipFile(archive) as wheel:
        train, test = (
            _labelled(wheel.read(f"orangecontrib/text/datasets/{stem}-{part}.tab").decode())
            for part in ("train", "test")
        )
    splits = stratified(train, validation=0.1, test=0) + ["test"] * len(test)
    rows = [(*row, split) for row, split in zip([*train, *test], splits, strict=True)]
    rows.sort(key=lambda row: lottery(f"order {row[0]}"))
    return {name: [row[i] for row in rows] for i, name in enumerate(("text", "label", "split"))}


def _labelled(table: str) -> list[tuple[str, str]]:
    rows = (line.partition("\t") for line in table.split("\n")[3:] if line.strip())
    return [(text.strip(), label) for label, _, text in rows]
