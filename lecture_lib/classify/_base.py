"""What every classifier shares: checked input, and predictions made from one score per class."""

from abc import ABC, abstractmethod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from lecture_lib._checks import Floats, Ints, Labels, as_numbers, brief, encode_labels
from lecture_lib.probability import softmax

Matrix: TypeAlias = Floats | sparse.csr_array
MatrixLike: TypeAlias = ArrayLike | sparse.sparray | sparse.spmatrix


class Classifier(ABC):
    """A model that gives each class a score, whose softmax is the class's probability."""

    classes_: Labels
    n_features_: int

    @abstractmethod
    def _scores(self, X: Matrix) -> Floats:
        """One row per item, one column per class."""

    def scores(self, X: MatrixLike) -> Floats:
        """The score of each class (columns, in the order of ``classes_``) for each row of X."""
        if not hasattr(self, "classes_"):
            raise ValueError(f"This {type(self).__name__} is not trained. Call fit(X, y) first.")
        X = as_matrix(X)
        if X.shape[1] != self.n_features_:
            raise ValueError(
                f"X has {X.shape[1]} features, but the model was trained on {self.n_features_}. "
                "Make X with transform on the same fitted BagOfWords, not with a new fit."
            )
        return self._scores(X)

    def predict_proba(self, X: MatrixLike) -> Floats:
        """P(class | x), with columns in the order of ``classes_``."""
        return softmax(self.scores(X))

    def predict(self, X: MatrixLike) -> Labels:
        """The best-scoring class for each row; of equals, the first in ``classes_``."""
        best = self.scores(X).argmax(axis=1)
        predictions: Labels = self.classes_[best]
        return predictions


def as_matrix(X: Any) -> Matrix:
    """Finite float features, one row per item. Sparse input stays sparse."""
    if not sparse.issparse(X):
        if isinstance(X, str) or (np.iterable(X) and isinstance(_first(X), str)):
            raise TypeError("X holds text, not numbers. Turn it into features with BagOfWords.")
        return as_numbers(X, "X", ndim=2)
    if X.ndim != 2 or 0 in X.shape:
        raise ValueError(f"X must have a row per item and a column per feature, not {X.shape}.")
    matrix = sparse.csr_array(X, dtype=np.float64)
    if not np.isfinite(matrix.data).all():
        raise ValueError("X holds NaN or infinity. Remove or replace it.")
    return matrix


def training_data(X: MatrixLike, y: ArrayLike) -> tuple[Matrix, Labels, Ints]:
    """The checked features, the sorted classes, and each row's class as a position among them."""
    matrix = as_matrix(X)
    classes, (targets,) = encode_labels(y=y)
    if matrix.shape[0] != len(targets):
        raise ValueError(
            f"X has {matrix.shape[0]} rows but y has {len(targets)} labels. Pass one label per row."
        )
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {brief(classes[0])}. Training needs at least two.")
    return matrix, classes, targets


def _first(X: Any) -> object:
    is_flat = isinstance(X, list | tuple) or getattr(X, "ndim", None) == 1
    return next(iter(X), None) if is_flat else None
