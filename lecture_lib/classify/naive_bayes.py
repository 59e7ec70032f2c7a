"""Multinomial naive Bayes: count, smooth, normalise. The formulas are those of lesson 11."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from lecture_lib._checks import (
    MOST_DRAWS,
    Floats,
    Ints,
    as_texts,
    check_count,
    check_number,
    check_weights,
    generator,
)
from lecture_lib._formulas import formula
from lecture_lib.classify._base import Classifier
from lecture_lib.classify._inputs import Matrix, MatrixLike


def count_and_normalise(X: Matrix, y: Ints, alpha: float) -> tuple[Floats, Floats]:
    """log P(y) and log P(t | y), from a row of word counts and a class number for each text."""
    n = len(y)
    in_class = sparse.csr_array((np.ones(n), (y, np.arange(n))))  # a row per class: 1 for its texts
    counts = sparse.csr_array(in_class @ X).toarray() + alpha  # count(t, y) + α
    totals = counts.sum(axis=1, keepdims=True)  # all words in class y + α|V|
    return np.log(np.bincount(y) / n), np.log(counts) - np.log(totals)


def scores(X: Matrix, log_prior: Floats, log_likelihood: Floats) -> Floats:
    """log P(x, y) = log P(y) + Σ log P(t | y), with each word t as often as the text has it."""
    log_joint: Floats = log_prior + X @ log_likelihood.T
    return log_joint


@formula(count_and_normalise, scores)
class NaiveBayes(Classifier):
    """Each class is a prior and a distribution over words; a text is words drawn independently.

    Args:
        alpha: added to every count, so that one unseen word cannot rule a class out.

    Attributes:
        log_prior_: log P(class).
        log_likelihood_: log P(word | class), one row per class.

    >>> model = NaiveBayes().fit([[3, 1], [1, 3]], ["a", "b"])
    >>> model.predict_proba([[1, 0]]).round(3).tolist()
    [[0.667, 0.333]]
    """

    log_prior_: Floats
    log_likelihood_: Floats

    def __init__(self, *, alpha: float = 1.0) -> None:
        self.alpha = alpha

    def fit(self, X: MatrixLike, y: ArrayLike) -> Self:
        """Estimate the prior and the word distributions from the counts in X."""
        data = self._training_data(X, y)
        check_weights(data.X.shape[1], len(data.classes))
        _check_counts(data.X)
        with np.errstate(over="ignore", invalid="ignore"):
            log_prior, log_likelihood = count_and_normalise(data.X, data.targets, self.alpha)
        if not np.isfinite(log_likelihood).all():
            raise ValueError("The counts in X, plus alpha, are too large to add up. Scale down.")
        self.log_prior_, self.log_likelihood_ = log_prior, log_likelihood
        return self._trained_on(data)

    def sample(
        self, n: int, *, terms: Sequence[str], length: int = 12, label: object = None, seed: int = 0
    ) -> pd.DataFrame:
        """Make up ``n`` documents as the model believes they arise: a class, then each word alone.

        Args:
            terms: the word of each feature, such as ``bag.terms_``.
            length: words per document. The model has no opinion on this.
            label: write in this class only, instead of drawing one from the prior.

        >>> model = NaiveBayes(alpha=1e-9).fit([[5, 0], [0, 5]], ["cat", "dog"])
        >>> model.sample(1, terms=["miaow", "woof"], length=2, label="dog")
          label       text
        0   dog  woof woof
        """
        self._check_trained()
        check_count(n, "n")
        check_count(length, "length")
        check_count(n * length, "n × length", most=MOST_DRAWS)
        words = np.array(as_texts(terms, "terms"), dtype=object)
        if len(words) != self.n_features_in_:
            raise ValueError(
                f"terms has {len(words)} entries, but the model has {self.n_features_in_} "
                "features. Pass terms_ of the BagOfWords that it was trained with."
            )
        rng = generator(seed)
        if label is None:
            drawn = rng.choice(len(self.classes_), size=n, p=np.exp(self.log_prior_))
        else:
            drawn = np.full(n, self._position(label))
        texts = [
            " ".join(rng.choice(words, size=length, p=np.exp(self.log_likelihood_[position])))
            for position in drawn
        ]
        return pd.DataFrame({"label": self.classes_[drawn], "text": texts})

    def _check_options(self) -> None:
        check_number(self.alpha, "alpha", above=0)

    def _class_weights(self) -> tuple[Floats, Floats]:
        return self.log_likelihood_, self.log_prior_

    def _scores(self, X: Matrix) -> Floats:
        _check_counts(X)
        return scores(X, self.log_prior_, self.log_likelihood_)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = tags.classifier_tags.poor_score = True  # counts only
        return tags


def _check_counts(X: Matrix) -> None:
    lowest = (X if isinstance(X, np.ndarray) else X.data).min(initial=0)
    if lowest < 0:
        raise ValueError(
            f"Negative values in data: naive Bayes needs counts, but X holds {lowest:g}. "
            "For features that can be negative, use LogisticRegression."
        )
