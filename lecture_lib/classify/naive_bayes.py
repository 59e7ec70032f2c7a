"""Multinomial naive Bayes: count, smooth, normalise."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Floats, check_number
from lecture_lib.classify._base import Classifier, Matrix, MatrixLike, training_data

__all__ = ["NaiveBayes"]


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
        check_number(alpha, "alpha", above=0)
        self.alpha = alpha

    def __repr__(self) -> str:
        return f"NaiveBayes(alpha={self.alpha})"

    def fit(self, X: MatrixLike, y: ArrayLike) -> Self:
        """Estimate the prior and the word distributions from the counts in X."""
        X, classes, targets = training_data(X, y)
        _check_counts(X)
        is_class = (targets[:, None] == np.arange(len(classes))).astype(float)
        counts = (X.T @ is_class).T + self.alpha
        self.log_prior_ = np.log(is_class.mean(axis=0))
        self.log_likelihood_ = np.log(counts) - np.log(counts.sum(axis=1, keepdims=True))
        self.classes_, self.n_features_ = classes, X.shape[1]
        return self

    def _scores(self, X: Matrix) -> Floats:
        _check_counts(X)
        log_joint: Floats = X @ self.log_likelihood_.T + self.log_prior_
        return log_joint


def _check_counts(X: Matrix) -> None:
    if X.min() < 0:
        raise ValueError(
            f"Naive Bayes needs counts, but X holds {X.min():g}. "
            "For features that can be negative, use LogisticRegression."
        )
