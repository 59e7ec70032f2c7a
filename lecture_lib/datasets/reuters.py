"""Reuters-21578: newswire stories that each belong to one topic."""

from pathlib import Path

import pandas as pd

from lecture_lib._checks import check_choice
from lecture_lib._storage import Record
from lecture_lib.datasets.download.cache import load
from lecture_lib.datasets.newsgroups import parse_topics
from lecture_lib.datasets.splits import Splits

_R8 = ("acq", "crude", "earn", "grain", "interest", "money-fx", "ship", "trade")


def reuters(topics: int = 52) -> Splits:
    """Newswire stories of 1987 as ``text`` (lower-case letters only), with a topic as ``label``.

    ``topics=52`` is the set known as R52, whose topics have from two stories to nearly four
    thousand; ``topics=8`` is R8, its part on eight common topics, split the same way. ``test`` is
    the published test set. ``validation`` is a tenth of each topic's published training set,
    rounded down, so it lacks the rarest topics. The rows come shuffled.
    """
    check_choice(topics, "topics", (52, 8))
    table = pd.DataFrame(load("reuters"))
    return Splits.of(table[table["label"].isin(_R8)] if topics == 8 else table)


def parse(archive: Path) -> Record:
    """Read the stories of R52, and set the validation part aside."""
    return parse_topics(archive, "reuters-r52")
