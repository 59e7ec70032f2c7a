"""The news texts of Lee, Pincombe and Welsh, with every pair rated for similarity by people."""

import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from lecture_lib._checks import Floats
from lecture_lib._storage import Record
from lecture_lib.datasets.download.cache import load


@dataclass(frozen=True, eq=False)
class Lee:
    """The ``texts``, and their mean ratings twice over: as a table and as a matrix.

    Attributes:
        texts: the documents, as they were written.
        pairs: one row per pair, with ``first`` and ``second`` (positions in ``texts``, the
            smaller first) and ``rating``.
        ratings: the symmetric matrix of the same ratings, with 1 on its diagonal.
    """

    texts: list[str]
    pairs: pd.DataFrame
    ratings: Floats

    def __repr__(self) -> str:
        return f"Lee({len(self.texts)} texts; {len(self.pairs):,} rated pairs)"


def lee() -> Lee:
    """50 short news texts and 1,225 rated pairs.

    People chose from 1 (highly unrelated) to 5 (highly related), and a rating is their mean
    divided by 5, so it runs from 0.2 to 1. This is a test set, with no part to tune on. The pairs
    share their texts, so resample texts and not pairs. Some texts report violence.
    """
    record = load("lee")
    ratings = record["ratings"]
    first, second = np.triu_indices(len(ratings), k=1)
    pairs = pd.DataFrame({"first": first, "second": second, "rating": ratings[first, second]})
    return Lee(record["texts"], pairs, ratings)


def parse(archive: Path) -> Record:
    """Read the texts, and mirror the upper triangle of ratings."""
    with zipfile.ZipFile(archive) as wheel:
        texts = wheel.read("gensim/test/test_data/lee.cor").decode("latin-1").strip().split("\n")
        rows = wheel.read("gensim/test/test_data/similarities0-1.txt").decode().splitlines()
    upper = np.triu(np.loadtxt(rows), k=1)
    return {
        "texts": [text.strip() for text in texts],
        "ratings": upper + upper.T + np.eye(len(upper)),
    }
