"""A test for word vectors: analogies. Their file is read with ``word_similarity``'s."""

import pandas as pd

from lecture_lib.datasets.download.cache import load


def analogies() -> pd.DataFrame:
    """19,544 questions "``a`` is to ``b`` as ``c`` is to ``d``", in 14 sections.

    Words keep their capitals. ``split`` is ``"validation"`` or ``"test"``, as in
    ``word_similarity``, and is the same for all questions with the same ``c`` and ``d``.
    """
    columns = ["a", "b", "c", "d", "section", "split"]
    return pd.DataFrame(load("word_benchmarks")["analogies"], columns=columns)
