"""The score to beat."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Floats
from lecture_lib.classify._base import Classifier, Matrix, MatrixLike, column_names, training_data

__all__ = ["MajorityBaseline"]


class MajorityBaseline(Classifier):
    """Ignore the features and always answer with the commonest training label.

    Attributes:
        prior_: each class's share of the training labels, which is also its probability.

    >>> MajorityBaseline().fit([[1], [2], [3]], ["no", "no", "yes"]).predict([[3]]).tolist()
    ['no']
    """

    prior_: Floats

    def fit(self, X: MatrixLike, y: ArrayLike) -> Self:
        """Count the labels."""
        names = column_names(X)
        X, classes, targets = training_data(X, y)
        self.prior_ = np.bincount(targets) / len(targets)
        self._trained_on(X, names, classes)
        return self

    def _scores(self, X: Matrix) -> Floats:
        return np.tile(np.log(self.prior_), (X.shape[0], 1))
