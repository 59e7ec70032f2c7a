"""Tokenised sentences stored as numbers, which load far faster than lists of strings."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lecture_lib._storage import Record
from lecture_lib.text.numbering import frequent_words, number_words


def pack(sentences: Sequence[Sequence[str]]) -> Record:
    """Each distinct token, the numbers of all the tokens end to end, and where sentences start.

    >>> unpack(pack([["to", "be"], [], ["be"]]))
    [['to', 'be'], [], ['be']]
    """
    types = list(frequent_words(sentences, min_count=1))
    ids, starts, _ = number_words(sentences, {word: i for i, word in enumerate(types)})
    return {"types": types, "tokens": ids.astype(np.int32), "starts": starts}


def unpack(record: Record) -> list[list[str]]:
    """The sentences in a record that holds what ``pack`` made."""
    tokens = np.array(record["types"], dtype=object)[record["tokens"]].tolist()
    return [tokens[start:end] for start, end in pairwise(record["starts"].tolist())]
