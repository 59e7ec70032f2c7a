"""How well a language model predicts text. ``</s>`` is counted as a token; ``<s>`` is not."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from lecture_lib._checks import Floats
from lecture_lib.lm.base import LanguageModel, vocabulary_of
from lecture_lib.lm.vocabulary import END, Sentences, as_tokens


def cross_entropy(model: LanguageModel, sentences: Sentences) -> float:
    """The mean of −log2 P(token | the sentence so far): bits per token."""
    encoded = vocabulary_of(model).encode(sentences)
    log_p = model.score_ids(encoded)  # ln p, for each of the N predictions
    return float(0.0 - np.mean(log_p, dtype=np.float64) / np.log(2))


def perplexity(model: LanguageModel, sentences: Sentences) -> float:
    """2 to the power of the cross-entropy. Lower is better.

    It is ``inf`` if any token gets probability 0; an n-gram model's ``unseen_ngrams`` says why.

    >>> from lecture_lib.lm import NGramModel
    >>> model = NGramModel(1).fit([["a", "b", "c"]])
    >>> round(perplexity(model, [["c", "a"]]), 6), perplexity(model, [["d"]])
    (4.0, inf)
    """
    H = cross_entropy(model, sentences)
    with np.errstate(over="ignore"):
        return float(np.exp2(H))


def sentence_log_probs(model: LanguageModel, sentences: Sentences) -> Floats:
    """The natural log of each sentence's probability."""
    encoded = vocabulary_of(model).encode(sentences)
    first_tokens = np.cumsum(encoded.n_predicted) - encoded.n_predicted
    totals: Floats = np.add.reduceat(model.score_ids(encoded), first_tokens, dtype=np.float64)
    return totals


def surprise(model: LanguageModel, sentence: Iterable[str]) -> pd.DataFrame:
    """Each ``token`` of one sentence, its ``probability``, and its surprise in ``bits``.

    ``known`` is false for a word that the model read as ``<unk>``.
    """
    vocabulary, words = vocabulary_of(model), as_tokens(sentence, "sentence")
    log_probs, tokens = model.token_log_probs([words]), [*words, END]
    return pd.DataFrame(
        {
            "token": tokens,
            "probability": np.exp(log_probs),
            "bits": 0.0 - log_probs / np.log(2),
            "known": [token in vocabulary for token in tokens],
        }
    )
