"""The one way to turn words, or the names of features, into numbers."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, repeat
from typing import NamedTuple

import numpy as np

from lecture_lib._checks import Ints, check_count

UNSEEN = -1


class Numbered(NamedTuple):
    """Rows of words, end to end: row i is ``ids[starts[i]:starts[i + 1]]``."""

    ids: Ints
    starts: Ints
    numbers: Mapping[str, int]


def number_words(
    rows: Iterable[Collection[str]], known: Mapping[str, int] | None = None
) -> Numbered:
    """Each word's number in ``known``, or ``UNSEEN``. With no ``known``, in order of appearance.

    >>> number_words([["owls", "hunt"], ["owls"]])
    Numbered(ids=array([0, 1, 0]), starts=array([0, 2, 3]), numbers={'owls': 0, 'hunt': 1})
    >>> number_words([["owls", "nap"]], {"owls": 7}).ids.tolist()
    [7, -1]
    """
    grown: dict[str, int] = defaultdict(count().__next__)
    starts = [0]

    def measured() -> Iterator[Collection[str]]:  # rows may be a generator, so it is read once
        for row in rows:
            starts.append(starts[-1] + len(row))
            yield row

    words = chain.from_iterable(measured())
    found = (
        map(grown.__getitem__, words) if known is None else map(known.get, words, repeat(UNSEEN))
    )
    ids = np.fromiter(found, np.int64)
    return Numbered(ids, np.array(starts, np.int64), dict(grown) if known is None else known)


def frequent_words(rows: Iterable[Sequence[str]], min_count: int) -> dict[str, int]:
    """The words that occur at least ``min_count`` times, sorted, each with its count."""
    check_count(min_count, "min_count")
    counts = Counter(chain.from_iterable(rows))
    return {word: counts[word] for word in sorted(counts) if counts[word] >= min_count}
