"""What every classifier of matrices shares: predictions made from one score per class."""

from abc import ABC, abstractmethod
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin

from lecture_lib._checks import Floats, Ints, Labels, check_choice
from lecture_lib._storage import Record
from lecture_lib.classify._estimator import Estimator
from lecture_lib.classify._inputs import (
    Matrix,
    MatrixLike,
    as_matrix,
    column_names,
    training_labels,
    validation_pair,
    validation_targets,
)
from lecture_lib.probability import softmax

MOST_SCORES = 2**23  # rows × classes held at a time


class TrainingData(NamedTuple):
    """What ``fit`` was given, checked. A target is a position among the sorted classes."""

    X: Matrix
    targets: Ints
    classes: Labels
    names: Labels | None
    held_out: tuple[Matrix, Ints] | None


class Classifier(ClassifierMixin, Estimator, ABC):  # type: ignore[misc]
    """A model that gives each class a score, and predicts the class that scores highest.

    A subclass writes ``_scores``, ``_check_options``, and a ``fit`` that starts with
    ``_training_data`` and sets nothing until it ends with ``_trained_on``.
    """

    classes_: Labels
    n_features_in_: int
    feature_names_in_: Labels  # only if it was trained on a DataFrame

    @abstractmethod
    def fit(self, X: MatrixLike, y: ArrayLike) -> Self:
        """Learn from one row of features per label."""

    @abstractmethod
    def _scores(self, X: Matrix) -> Floats:
        """One row per item, one column per class."""

    def scores(self, X: MatrixLike) -> Floats:
        """The score of each class (columns, in the order of ``classes_``) for each row of X."""
        return self._finite_scores(self._as_in_training(X))

    def predict_proba(self, X: MatrixLike) -> Floats:
        """P(class | x), with columns in the order of ``classes_``."""
        return softmax(self.scores(X))

    def predict(self, X: MatrixLike) -> Labels:
        """The best-scoring class for each row; of equals, the first in ``classes_``."""
        X = self._as_in_training(X)
        n, step = X.shape[0], MOST_SCORES // len(self.classes_)
        blocks = [X] if n <= step else (X[first : first + step] for first in range(0, n, step))
        best = np.concatenate([self._finite_scores(block).argmax(axis=1) for block in blocks])
        predictions: Labels = self.classes_[best]
        return predictions

    def _finite_scores(self, X: Matrix) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            scores = self._scores(X)
        if not np.isfinite(scores).all():
            raise ValueError("X holds numbers so large that the scores overflow. Scale it down.")
        return scores

    def _training_data(
        self, X: MatrixLike, y: ArrayLike, validation: object = None
    ) -> TrainingData:
        self._check_options()
        names, X = column_names(X), as_matrix(X)
        classes, targets = training_labels(y)
        if X.shape[0] != len(targets):
            raise ValueError(
                f"X has {X.shape[0]} rows but y has {len(targets)} labels. Pass one label per row."
            )
        if validation is None:
            return TrainingData(X, targets, classes, names, None)
        features, labels = validation_pair(validation, "X")
        features, labels = as_matrix(features, names), validation_targets(labels, classes)
        if features.shape != (len(labels), X.shape[1]):
            raise ValueError(
                f"The validation X has shape {features.shape}, but needs a row for each of its "
                f"{len(labels)} labels and the {X.shape[1]} features of the training X."
            )
        return TrainingData(X, targets, classes, names, (features, labels))

    def _trained_on(self, data: TrainingData) -> Self:
        self.classes_, self.n_features_in_ = data.classes, data.X.shape[1]
        self.__dict__.pop("feature_names_in_", None)
        if data.names is not None:
            self.feature_names_in_ = data.names
        return self

    def _as_in_training(self, X: MatrixLike) -> Matrix:
        self._check_trained()
        X = as_matrix(X, getattr(self, "feature_names_in_", None))
        if X.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {X.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input. Make X with transform on the same "
                "fitted BagOfWords, not with a new fit."
            )
        return X

    def _position(self, label: object) -> int:
        """Where ``label`` stands in ``classes_``."""
        check_choice(label, "label", self.classes_.tolist())
        return int(self.classes_.tolist().index(label))

    def _record(self) -> Record:
        record = super()._record()
        learnt = record["learnt"]["dict"]
        learnt["n_features_"] = learnt.pop("n_features_in_")  # its name in version 1 of the file
        return record

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        model = super()._from_record(record)
        model.n_features_in_ = model.__dict__.pop("n_features_")
        if names := model.__dict__.pop("feature_names_", None):
            model.feature_names_in_ = np.array(names, dtype=object)
        return model
