"""The score to beat."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Floats
from lecture_lib.classify._base import Classifier
from lecture_lib.classify._inputs import Matrix, MatrixLike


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
        data = self._training_data(X, y)
        self.prior_ = np.bincount(data.targets) / len(data.targets)
        return self._trained_on(data)

    def _scores(self, X: Matrix) -> Floats:
        return np.tile(np.log(self.prior_), (X.shape[0], 1))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True
        return tags
