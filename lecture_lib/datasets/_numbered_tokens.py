"""Tokenised sentences stored as numbers, which load far faster than lists of strings."""

from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

from lecture_lib._storage import Record


def pack(sentences: Sequence[Sequence[str]]) -> Record:
    """Each distinct token, the numbers of all the tokens end to end, and where sentences start.

    >>> unpack(pack([["to", "be"], [], ["be"]]))
    [['to', 'be'], [], ['be']]
    """
    number = {word: i for i, word in enumerate(sorted(set(chain.from_iterable(sentences))))}
    return {
        "types": list(number),
        "tokens": np.array([number[word] for s in sentences for word in s], dtype=np.int32),
        "starts": np.cumsum([0, *map(len, sentences)]),
    }


def unpack(record: Record) -> list[list[str]]:
    """The sentences in a record that holds what ``pack`` made."""
    tokens = np.array(record["types"], dtype=object)[record["tokens"]].tolist()
    return [tokens[start:end] for start, end in pairwise(record["starts"].tolist())]
