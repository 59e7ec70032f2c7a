"""The Brown corpus: 500 samples of American English printed in 1961."""

import re
from collections.abc import Iterable
from itertools import compress
from pathlib import Path

import numpy as np

from lecture_lib._checks import as_texts, check_choice
from lecture_lib._storage import Record
from lecture_lib.datasets._numbered_tokens import pack, unpack
from lecture_lib.datasets.download.cache import load
from lecture_lib.text.tokens import tokenize


def brown(*, genres: Iterable[str] | None = None) -> list[list[str]]:
    """Sentences as lists of lower-case tokens, as ``text.tokenize`` makes them.

    ``genres`` keeps only some of the 15, such as ``["news", "romance"]``. There are no splits:
    this is text to learn word vectors from, and they are tested on other data.
    """
    record = load("brown")
    wanted = record["genres"] if genres is None else as_texts(genres, "genres")
    for genre in wanted:
        check_choice(genre, "A genre", record["genres"])
    keep = np.isin(record["genres"], wanted)[record["genre"]]
    return list(compress(unpack(record), keep.tolist()))


def parse(folder: Path) -> Record:
    """Drop the tags, tokenise afresh, and store the tokens as numbers."""
    listing = (folder / "brown" / "cats.txt").read_text(encoding="ascii").splitlines()
    samples = sorted(line.split() for line in listing if line.strip())
    genres = sorted({genre for _, genre in samples})
    sentences, genre_numbers = [], []
    for sample, genre in samples:
        for line in (folder / "brown" / sample).read_text(encoding="latin-1").splitlines():
            if tokens := untagged(line):
                sentences.append(tokens)
                genre_numbers.append(genres.index(genre))
    return pack(sentences) | {"genres": genres, "genre": np.array(genre_numbers, dtype=np.int8)}


def untagged(line: str) -> list[str]:
    """The tokens of one line of the corpus, which writes ; ? and ! twice.

    >>> untagged("``/`` Who/wps ''/'' ?/. ?/.")
    ['"', 'who', '"', '?']
    """
    text = " ".join(item.rpartition("/")[0] for item in line.split())
    return tokenize(re.sub(r"([;?!]) \1", r"\1", re.sub("``|''", '"', text)))
