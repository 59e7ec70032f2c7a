"""Newspaper sentences with a part of speech on every token."""

import re
from pathlib import Path

import pandas as pd

from lecture_lib._storage import Record
from lecture_lib.datasets.download.cache import load
from lecture_lib.datasets.splits import Splits, split_for

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}"}


def parts_of_speech() -> Splits:
    """The Penn Treebank sample: Wall Street Journal sentences with their gold tags.

    The columns are ``tokens`` and ``tags``, lists of equal length, and ``document``. Articles are
    split whole, about 70/10/20. The parser's empty elements (``-NONE-``) are left out.
    """
    return split_by_document(load("treebank"), validation=0.1)


def split_by_document(record: Record, *, validation: float) -> Splits:
    rows = [
        (words.split(" "), tags.split(" "), name, split_for(name, validation=validation, test=0.2))
        for name, words, tags in record["sentences"]
    ]
    return Splits.of(pd.DataFrame(rows, columns=["tokens", "tags", "document", "split"]))


def parse(folder: Path) -> Record:
    """Read the leaves of each tree."""
    sentences = []
    for path in sorted((folder / "treebank" / "combined").glob("*.mrg")):
        for tree in re.split(r"^\(", path.read_text(encoding="latin-1"), flags=re.MULTILINE):
            leaves = [
                (plain_word(word), tag)
                for tag, word in re.findall(r"\(([^\s()]+) ([^\s()]+)\)", tree)
                if tag != "-NONE-"
            ]
            if leaves:
                sentences.append(as_row(path.stem, leaves))
    return {"sentences": sentences}


def plain_word(word: str) -> str:
    """A word without the treebank's escapes for brackets and slashes."""
    return _BRACKETS.get(word, word.replace("\\", ""))


def as_row(document: str, tagged: list[tuple[str, str]]) -> list[str]:
    return [document, *map(" ".join, zip(*tagged, strict=True))]
