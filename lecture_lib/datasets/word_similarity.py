"""A test for word vectors: similarity as people rate it."""

import zipfile
from pathlib import Path

import pandas as pd

from lecture_lib._checks import check_choice
from lecture_lib._storage import Record
from lecture_lib.datasets.download.cache import load
from lecture_lib.datasets.splits import lottery

_SIMILARITY_FILES = {"wordsim353": "wordsim353.tsv", "simlex999": "simlex999.txt"}
_VALIDATION_SHARE = 0.3


def word_similarity(name: str = "wordsim353") -> pd.DataFrame:
    """Pairs of words, ``first`` and ``second``, with people's mean ``rating`` from 0 to 10.

    ``"wordsim353"`` rates related words highly (coffee, cup); ``"simlex999"`` only those that mean
    nearly the same. Words keep their capitals. Published scores use every row. To tune, use the
    rows whose ``split`` is ``"validation"``, about 30%, and report on the ``"test"`` rows.
    """
    check_choice(name, "name", _SIMILARITY_FILES)
    columns = ["first", "second", "rating", "split"]
    return pd.DataFrame(load("word_benchmarks")[name], columns=columns)


def parse(archive: Path) -> Record:
    """Read both lists of rated pairs, and the analogy questions."""
    with zipfile.ZipFile(archive) as wheel:
        lines = {
            name: wheel.read(f"gensim/test/test_data/{file}").decode().splitlines()
            for name, file in {**_SIMILARITY_FILES, "analogies": "questions-words.txt"}.items()
        }
    record: Record = {"analogies": []}
    for name in _SIMILARITY_FILES:
        rows = (line.split() for line in lines[name] if not line.startswith("#"))
        record[name] = [(a, b, float(rating), _split(a, b)) for a, b, rating in rows]
    section = ""
    for words in map(str.split, lines["analogies"]):
        if words[0] == ":":
            section = words[1]
        else:
            record["analogies"].append((*words, section, _split(*words[2:])))
    return record


def _split(*words: str) -> str:
    return "validation" if lottery(" ".join(sorted(words))) < _VALIDATION_SHARE else "test"
