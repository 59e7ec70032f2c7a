"""The score that each rater gave to each sentence of the sentiment corpus."""

from itertools import pairwise

import numpy as np
import pandas as pd

from lecture_lib.datasets.download.cache import load
from lecture_lib.datasets.sentiment import labelled
from lecture_lib.datasets.splits import Splits


def rater_scores() -> Splits:
    """The rows of ``sentiment()`` with one more column, ``scores``: a list of each rater's score.

    The raters are anonymous: nothing says that the first score of two sentences came from the
    same person.
    """
    record = load("sentiment")
    scores, ends = record["rater_scores"].tolist(), np.cumsum([0, *record["raters"].tolist()])
    lists = pd.Series([scores[start:end] for start, end in pairwise(ends)])
    return Splits.of(labelled(record).assign(scores=lists))
