"""Sentiment boiled down to two features, so that a model of it can be drawn."""

import numpy as np
import pandas as pd

from lecture_lib.datasets.sentiment import sentiment
from lecture_lib.text.tokens import tokenize

_LEAST_SENTENCES = 10
_LEAN = 0.15


def warm_and_cold() -> pd.DataFrame:
    """Positive and negative sentences, with how many different warm and cold words each holds.

    A word is warm if it is in at least 10 training sentences of ``sentiment(classes=2)`` and their
    share of positives is at least 0.15 above the overall share; cold, if that far below. The rows
    are the validation sentences, so no sentence's own label has shaped its features.

    The columns are ``text``, ``positive`` (0 or 1), the counts ``warm`` and ``cold``, and the
    words behind them, ``warm_words`` and ``cold_words``.
    """
    data = sentiment(classes=2)
    train = pd.DataFrame(
        {"word": data.train["text"].map(_words), "positive": data.train["label"] == "positive"}
    )
    by_word = train.explode("word").groupby("word")["positive"]
    lean = (by_word.mean() - train["positive"].mean())[by_word.size() >= _LEAST_SENTENCES]
    table = data.validation[["text"]].assign(
        positive=(data.validation["label"] == "positive").astype(np.int64)
    )
    sentences = [_words(sentence) for sentence in table["text"]]
    for name, leaning in [("warm", lean >= _LEAN), ("cold", lean <= -_LEAN)]:
        lexicon = set(lean.index[leaning])
        found = [[word for word in words if word in lexicon] for words in sentences]
        table[name] = [len(words) for words in found]
        table[f"{name}_words"] = [" ".join(words) for words in found]
    return table


def _words(sentence: str) -> list[str]:
    return [token for token in dict.fromkeys(tokenize(sentence)) if token.isalpha()]
