"""Newspaper sentences cut into phrases that do not overlap: the CoNLL-2000 shared task."""

from pathlib import Path

import pandas as pd

from lecture_lib._storage import Record
from lecture_lib.datasets.download.cache import load
from lecture_lib.datasets.parts_of_speech import plain_word
from lecture_lib.datasets.splits import Splits


def chunks() -> Splits:
    """Wall Street Journal sentences as ``tokens``, with chunk ``tags`` such as ``B-NP`` and ``O``.

    ``with_pos`` has each token as (word, part of speech). Those come from a tagger, so some are
    wrong. ``test`` is the published test set, and ``validation`` is the last tenth of the published
    training set, so that at most one article is in two parts.
    """
    rows = []
    for *columns, split in load("conll2000")["sentences"]:
        words, pos, tags = (column.split(" ") for column in columns)
        rows.append((words, list(zip(words, pos, strict=True)), tags, split))
    return Splits.of(pd.DataFrame(rows, columns=["tokens", "with_pos", "tags", "split"]))


def parse(folder: Path) -> Record:
    """Read the two files, and set the validation part aside."""
    train, test = (_sentences(folder / "conll2000" / f"{part}.txt") for part in ("train", "test"))
    cut = len(train) - len(train) // 10
    parts = {"train": train[:cut], "validation": train[cut:], "test": test}
    return {"sentences": [[*row, name] for name, rows in parts.items() for row in rows]}


def _sentences(path: Path) -> list[list[str]]:
    sentences = []
    for block in path.read_text(encoding="latin-1").strip().split("\n\n"):
        words, pos, tags = zip(*map(str.split, block.splitlines()), strict=True)
        sentences.append([" ".join(column) for column in (map(plain_word, words), pos, tags)])
    return sentences
