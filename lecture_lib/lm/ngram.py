"""Language models that predict each word from the few before it: count, and divide."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from lecture_lib._checks import MOST_NGRAM, Floats, Ints, brief, check_count
from lecture_lib._formulas import formula
from lecture_lib._saving import Saveable
from lecture_lib._storage import Record
from lecture_lib.lm.absolute_discounting import AbsoluteDiscounting
from lecture_lib.lm.add_k import AddK
from lecture_lib.lm.backoff import BackoffModel
from lecture_lib.lm.base import vocabulary_of
from lecture_lib.lm.counts import ABSENT, Level, NGramCounts, count_ngrams
from lecture_lib.lm.interpolated import Interpolated, fitted_weights
from lecture_lib.lm.kneser_ney import KneserNey
from lecture_lib.lm.smoothing import Smoothing
from lecture_lib.lm.vocabulary import Sentences, Vocabulary, as_sentences, choose_vocabulary


def count_and_divide(count: Ints, v: Ints) -> Floats:
    """P(w | v) = c(v, w) / c(v), given the count of each seen n-gram and the number of its context.

    >>> count_and_divide([2, 1, 3], v=[0, 0, 1]).round(2)  # the king, the queen, king speaks
    array([0.67, 0.33, 1.  ])
    """
    total = np.bincount(v, weights=count)  # c(v): add up the counts of all that follows v
    return np.divide(count, total[v])


@formula(count_and_divide)
@dataclass(frozen=True)
class MLE(Smoothing):
    """Maximum likelihood: count(context, word) / count(context), with nothing to spare.

    After a context that was never seen that is 0/0, so the longest seen ending is used instead.
    """

    def estimate(self, level: Level, lower: Floats) -> tuple[Floats, float]:
        return count_and_divide(level.counts, level.contexts), 0.0


_STORABLE: dict[str, Any] = {
    kind.__name__: kind for kind in (MLE, AddK, Interpolated, AbsoluteDiscounting, KneserNey)
}
_UNSMOOTHED = MLE()


@formula(count_and_divide)
class NGramModel(BackoffModel, Saveable):
    """P(word | the ``order`` − 1 tokens before it), from counts.

    Words outside ``vocabulary`` (by default, every training word) are read as ``<unk>``. After
    fitting, ``smoothing_`` is the smoothing in use, with any weights that were fitted.

    >>> model = NGramModel(2).fit([["owls", "hunt"], ["owls", "nap"], ["owls", "hunt"]])
    >>> round(model.prob("hunt", ["owls"]), 3)
    0.667
    """

    _KIND = "n-gram model"

    def __init__(
        self,
        order: int,
        *,
        smoothing: Smoothing = _UNSMOOTHED,
        vocabulary: Iterable[str] | None = None,
    ) -> None:
        check_count(order, "order", most=MOST_NGRAM)
        _check_smoothing(smoothing, order)
        self.order, self.smoothing = int(order), smoothing
        self.vocabulary = None if vocabulary is None else choose_vocabulary(vocabulary, ())

    def fit(self, sentences: Sentences, *, validation: Sentences | None = None) -> Self:
        """Count ``sentences``. ``Interpolated()`` also needs ``validation``, to fit its weights."""
        sentences = as_sentences(sentences)
        vocabulary = choose_vocabulary(self.vocabulary, sentences)
        counted = count_ngrams(vocabulary.encode(sentences), self.order, len(vocabulary))
        return self._estimate(vocabulary, counted, validation)

    def with_smoothing(
        self, smoothing: Smoothing, *, order: int | None = None, validation: Sentences | None = None
    ) -> "NGramModel":
        """A new model of this order or a lower one, from the same counts: quicker than ``fit``."""
        vocabulary = vocabulary_of(self)
        order = self.order if order is None else order
        self._check_length(order, "order")
        model = NGramModel(order, smoothing=smoothing, vocabulary=self.vocabulary)
        return model._estimate(vocabulary, self._counted.up_to(order), validation)

    def ngram_counts(self, n: int) -> "pd.Series[int]":
        """The training count of each seen n-gram, with one index level per word."""
        tokens: Any = pd.Index(vocabulary_of(self).decode(range(self.index_.base)))
        self._check_length(n, "n")
        seen = self._counted.counts[n] > 0
        codes: Any = self.index_.spelled_out(n)[seen].T
        index = pd.MultiIndex([tokens] * n, codes) if n > 1 else tokens[codes[0]]
        return pd.Series(self._counted.counts[n][seen], index=index, name="count")

    def next_counts(self, context: Iterable[str] = ()) -> "pd.Series[int]":
        """The words that followed the end of ``context`` in training, commonest first.

        It is empty if those ``order`` − 1 tokens were never seen together.
        """
        history = vocabulary_of(self).encode_history(context).tolist()
        used = history[max(0, len(history) + 1 - self.order) :]
        rows, words = self.index_.followers(len(used) + 1, self.index_.row(used))
        counts = self._counted.counts[len(used) + 1][rows]
        ranked = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        index = pd.Index(self.vocabulary_.decode(words[ranked].tolist()), name="word")
        return pd.Series(counts[ranked], index=index, name="count")

    def unseen_ngrams(self, sentences: Sentences) -> list[tuple[str, ...]]:
        """Each n-gram of these sentences that never occurred in training, in reading order.

        Any one of them makes an unsmoothed model's perplexity infinite.

        >>> NGramModel(2).fit([["owls", "hunt"]]).unseen_ngrams([["owls"]])
        [('owls', '</s>')]
        """
        encoded = vocabulary_of(self).encode(sentences)
        ends = np.flatnonzero(encoded.predicted)
        n_before = np.minimum(encoded.n_before, self.order - 1)
        unseen = self._counted.counts[1][encoded.ids[ends]] == 0
        for n, _, rows in self.index_.walk(encoded):
            unseen |= (rows == ABSENT) & (n_before == n - 1)
        tokens = self.vocabulary_.decode(encoded.ids.tolist())
        spans = zip(ends[unseen], n_before[unseen], strict=True)
        return [tuple(tokens[end - back : end + 1]) for end, back in spans]

    def _record(self) -> Record:
        record: Record = {"vocabulary": vocabulary_of(self).to_record(), "order": self.order}
        smoothing: Any = self.smoothing_
        if type(smoothing) not in _STORABLE.values():
            raise TypeError(f"{brief(smoothing)} cannot be saved. Use files.write_arpa instead.")
        record |= {"smoothing": type(smoothing).__name__, "settings": asdict(smoothing)}
        record["vocabulary_was_given"] = self.vocabulary is not None
        record["weights_were_fitted"] = self.smoothing == Interpolated()
        for name, arrays in vars(self._counted).items():
            record |= {f"{name}_{n}": array for n, array in enumerate(arrays)}
        return record

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        vocabulary, order = Vocabulary(record["vocabulary"]), record["order"]
        keys, counts, suffixes = (
            [record[f"{name}_{n}"] for n in range(order + 1)]
            for name in ("keys", "counts", "suffixes")
        )
        # Where a file does not say, a word that training never saw shows that it was given.
        given = record.get("vocabulary_was_given", counts[1][0] > 0 or 0 in counts[1][2:-1])
        model = cls(1, vocabulary=vocabulary if given else None)
        model.order, model.smoothing = order, _STORABLE[record["smoothing"]](**record["settings"])
        model._estimate(vocabulary, NGramCounts(keys, counts, suffixes), None)
        if record.get("weights_were_fitted"):
            model.smoothing = Interpolated()
        return model

    def _estimate(
        self, vocabulary: Vocabulary, counted: NGramCounts, validation: Sentences | None
    ) -> Self:
        smoothing = self.smoothing
        if (smoothing == Interpolated()) != (validation is not None):
            raise ValueError(
                "Interpolated() without weights needs validation= sentences to fit them on."
                if validation is None
                else "validation= is only for fitting the weights of Interpolated(). Leave it out."
            )
        if validation is not None:
            encoded = vocabulary.encode(as_sentences(validation, "validation"))
            smoothing = Interpolated(fitted_weights(counted, encoded).tolist())
        super().__init__(vocabulary, counted, *tabulate(counted, smoothing))
        self.smoothing_, self._counted = smoothing, counted
        return self

    def _check_length(self, n: int, name: str) -> None:
        check_count(n, name)
        if n > self.order:
            raise ValueError(f"{name} is {n}, but this model counted up to {self.order}-grams.")

    def __repr__(self) -> str:
        return f"NGramModel({self.order}, smoothing={self.smoothing!r})"


def tabulate(counted: NGramCounts, smoothing: Smoothing) -> tuple[list[Floats], list[Floats]]:
    """Each seen n-gram's probability and each context's back-off weight, shortest first."""
    probs = [np.array([1 / (counted.base - 1)])]  # with no context at all: 1 / V
    backoffs = [np.ones(len(keys)) for keys in counted.keys[:-1]]
    for level in counted.levels():
        lower = probs[-1][counted.suffixes[level.n]]
        seen, backoffs[level.n - 1][level.contexts] = smoothing.estimate(level, lower)
        probs.append(seen)
    probs[1][-1] = 0  # <s> is never predicted
    return probs, backoffs


def _check_smoothing(smoothing: object, order: int) -> None:
    if not isinstance(smoothing, Smoothing):
        raise TypeError(
            f"smoothing must be something like lm.KneserNey(), brackets included, "
            f"but got {brief(smoothing)}."
        )
    weights = smoothing.weights if isinstance(smoothing, Interpolated) else None
    if weights is not None and len(weights) != order:
        raise ValueError(
            f"A model of order {order} needs {order} weights, from the unigram up, "
            f"but got {len(weights)}."
        )
