"""What the drawings of a linear model at work on one sentence share."""

import numpy as np

from lecture_lib import classify, text
from lecture_lib._checks import Floats, Ints

MOST_TOKENS = 16


def features_of(
    model: classify.LogisticRegression, bag: text.BagOfWords, sentence: str
) -> tuple[Ints, Floats, str]:
    """The sentence's columns, their values, and a remark on any words that have no column."""
    if not isinstance(model, classify.LogisticRegression):
        raise TypeError(f"model must be a LogisticRegression, not a {type(model).__name__}.")
    words = classify.explain(model, bag, sentence).words
    if len(words) > MOST_TOKENS:
        raise ValueError(
            f"The sentence has {len(words)} tokens. There is room to draw {MOST_TOKENS}."
        )
    x, unknown = bag.transform([sentence]), words["word"][~words["known"]].unique()
    remark = f"No column for: {' '.join(unknown)}" if len(unknown) else ""
    return x.indices.astype(np.int64), x.data, remark


def signed(number: float) -> str:
    """To two decimals, with its sign."""
    return f"{number:+z.2f}".replace("-", "−")
