"""The interface that every language model shares."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import lru_cache

import pandas as pd

from lecture_lib._checks import Floats, Ints, brief
from lecture_lib.lm.vocabulary import START, Encoded, Sentences, Vocabulary


class LanguageModel(ABC):
    """A distribution over the next token, given the sentence so far.

    A subclass sets ``vocabulary_`` when it is fitted and supplies two methods that work on token
    numbers, ``score_ids`` and ``predict_ids``. Perplexity, generation and mixing then all work.
    """

    vocabulary_: Vocabulary

    @abstractmethod
    def score_ids(self, sentences: Encoded) -> Floats:
        """The natural log of the probability of every token but ``<s>``, as one flat array.

        Each sentence is scored alone. The result lines up with ``ids[sentences.predicted]``.
        """

    @abstractmethod
    def predict_ids(self, history: Ints) -> Floats:
        """Each vocabulary word's probability after ``history``, which begins with ``<s>``."""

    def prob(self, word: str, context: Iterable[str] = ()) -> float:
        """P(word | context), where ``context`` is the sentence so far and ``()`` is its start."""
        vocabulary = vocabulary_of(self)
        if not isinstance(word, str):
            raise TypeError(f"word must be one token, but got {brief(word)}.")
        if word == START:
            raise ValueError(f"{START} is never predicted, so it has no probability.")
        return float(self.predict_ids(vocabulary.encode_history(context))[vocabulary.id(word)])

    def next_distribution(self, context: Iterable[str] = ()) -> "pd.Series[float]":
        """P(word | context) for every word, in the vocabulary's order. It sums to 1."""
        vocabulary = vocabulary_of(self)
        probabilities = self.predict_ids(vocabulary.encode_history(context))
        index = _word_index(vocabulary).copy()
        return pd.Series(probabilities, index=index, name="probability", dtype=float, copy=True)

    def token_log_probs(self, sentences: Sentences) -> Floats:
        """The natural log of the probability of each word and each ``</s>``, as one flat array."""
        return self.score_ids(vocabulary_of(self).encode(sentences))


def vocabulary_of(model: object) -> Vocabulary:
    """The vocabulary of a fitted language model; anything else is refused."""
    if not isinstance(model, LanguageModel):
        raise TypeError(f"Expected a language model such as lm.NGramModel, but got {brief(model)}.")
    if not hasattr(model, "vocabulary_"):
        raise ValueError(f"This {type(model).__name__} is not fitted. Call fit(sentences) first.")
    return model.vocabulary_


@lru_cache(maxsize=8)  # making it takes three times as long as the rest of next_distribution
def _word_index(vocabulary: Vocabulary) -> "pd.Index[str]":
    return pd.Index(vocabulary.words, name="word")
