"""Newspaper sentences in which every word has a head."""

from pathlib import Path

import pandas as pd

from lecture_lib._storage import Record
from lecture_lib.datasets.download.cache import load
from lecture_lib.datasets.parts_of_speech import plain_word
from lecture_lib.datasets.splits import Splits, split_for


def dependency_treebank() -> Splits:
    """The sentences of ``parts_of_speech()``, in the same splits, as dependency trees.

    The columns are ``tokens``, ``tags`` and ``heads``, lists of equal length, and ``document``.
    Words are numbered from 1, and the head 0 is ROOT. Arcs have no labels, and none cross.
    """
    rows = [
        (words.split(" "), tags.split(" "), heads, name, split_for(name, validation=0.1, test=0.2))
        for name, words, tags, heads in load("dependency_treebank")["sentences"]
    ]
    return Splits.of(pd.DataFrame(rows, columns=["tokens", "tags", "heads", "document", "split"]))


def parse(folder: Path) -> Record:
    """Read a word, its tag and its head from each line. A blank line ends a sentence."""
    sentences = []
    for path in sorted((folder / "dependency_treebank").glob("*.dp")):
        for block in path.read_text(encoding="latin-1").split("\n\n"):
            if rows := [line.split() for line in block.splitlines() if line.strip()]:
                words, tags, heads = zip(*rows, strict=True)
                written = " ".join(map(plain_word, words))
                sentences.append([path.stem, written, " ".join(tags), [*map(int, heads)]])
    return {"sentences": sentences}
