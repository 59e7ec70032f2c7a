"""A sample of the word2vec vectors that were trained on Google News."""

from pathlib import Path

import numpy as np
import pandas as pd

from lecture_lib._storage import Record
from lecture_lib.datasets.download.cache import load


def word2vec() -> pd.DataFrame:
    """43,981 rows of 300 float32 numbers, each of length 1, indexed by word.

    Case matters: "Paris" is there and "paris" is not. A few very common words, such as "a", "and",
    "of" and "to", have no vector. The vectors carry the stereotypes of the news they came from.
    """
    record = load("word2vec")
    return pd.DataFrame(record["vectors"], index=pd.Index(record["words"], name="word"), copy=False)


def parse(folder: Path) -> Record:
    """Read word2vec's text format: a line with the table's shape, then one line per word."""
    with (folder / "word2vec_sample" / "pruned.word2vec.txt").open(encoding="utf-8") as file:
        count, size = map(int, next(file).split())
        words, vectors = [], np.empty((count, size), dtype=np.float32)
        for row, line in zip(vectors, file, strict=True):
            word, *numbers = line.split()
            words.append(word)
            row[:] = numbers
    return {"words": words, "vectors": vectors}
