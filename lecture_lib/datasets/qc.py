"""Question classification: the TREC questions, labelled with the kind of answer that they want."""

import re
from pathlib import Path

import pandas as pd

from lecture_lib._storage import Record
from lecture_lib.datasets.download.cache import load
from lecture_lib.datasets.splits import Splits, stratified


def qc() -> Splits:
    """Questions as ``text``, with one of 6 classes as ``label`` and one of 50 as ``fine``.

    The classes are ``ABBR`` (abbreviation), ``DESC`` (description), ``ENTY`` (entity), ``HUM``
    (human), ``LOC`` (location) and ``NUM`` (number); a fine one reads ``LOC:city``. ``test`` is the
    published 500. The published training set loses its repeats and the questions that are also in
    ``test``, and a tenth of each class of the rest is ``validation``.
    """
    columns = ["text", "label", "fine", "split"]
    return Splits.of(pd.DataFrame(load("qc")["questions"], columns=columns))


def parse(folder: Path) -> Record:
    """Read the two files, and set the validation part aside."""
    train, test = (_questions(folder / "qc" / f"{part}.txt") for part in ("train", "test"))
    seen, kept = {_letters(text) for text, *_ in test}, []
    for row in train:
        if (key := _letters(row[0])) not in seen:
            seen.add(key)
            kept.append(row)
    parts = stratified([(text, label) for text, label, _ in kept], validation=0.1, test=0)
    rows = [[*row, part] for row, part in zip(kept, parts, strict=True)]
    return {"questions": rows + [[*row, "test"] for row in test]}


def _questions(path: Path) -> list[tuple[str, str, str]]:
    lines = (line.partition(" ") for line in path.read_text(encoding="latin-1").splitlines())
    return [(text.strip(), fine.partition(":")[0], fine) for fine, _, text in lines if text]


def _letters(text: str) -> str:
    """What is the same in two copies of a question, whatever their capitals and punctuation."""
    return re.sub(r"\W+", "", text.lower())
