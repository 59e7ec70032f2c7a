"""A language model as tables: what counting produces, and what an ARPA file holds."""

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.lm.base import LanguageModel
from lecture_lib.lm.counts import ABSENT, NGramIndex, look_up
from lecture_lib.lm.vocabulary import Encoded, Vocabulary


class BackoffModel(LanguageModel):
    """A probability for each listed n-gram, and a back-off weight for each listed context.

    An n-gram that is not listed gets its context's weight (1 if that is not listed either) times
    its probability without its first word. ``files.read_arpa`` returns one of these, and an
    ``NGramModel`` becomes one when it is fitted.
    """

    def __init__(
        self, vocabulary: Vocabulary, index: NGramIndex, probs: list[Floats], backoffs: list[Floats]
    ) -> None:
        self.vocabulary_, self.order = vocabulary, index.order
        # Entry n of each list has one number per n-gram, in the index's rows.
        self.index_, self.probs_, self.backoffs_ = index, probs, backoffs

    def score_ids(self, sentences: Encoded) -> Floats:
        probs = np.zeros(sentences.n_predicted.sum())
        for n, contexts, rows in self.index_.walk(sentences):
            backed_off = look_up(self.backoffs_[n - 1], contexts, otherwise=1.0) * probs
            probs = look_up(self.probs_[n], rows, otherwise=backed_off)
        with np.errstate(divide="ignore"):
            return np.log(probs)

    def predict_ids(self, history: Ints) -> Floats:
        probs = self.probs_[1].copy()
        for n in range(2, min(self.order, len(history) + 1) + 1):
            context = self.index_.row(history[1 - n :].tolist())
            if context != ABSENT:
                rows, words = self.index_.followers(n, context)
                probs *= self.backoffs_[n - 1][context]
                probs[words] = self.probs_[n][rows]
        return probs[:-1]  # without <s>

    def __repr__(self) -> str:
        return f"BackoffModel(order {self.order}, {self.vocabulary_!r})"
