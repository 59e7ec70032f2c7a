"""What every classifier shares: checked input, and predictions made from one score per class."""

from abc import ABC, abstractmethod
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from lecture_lib._checks import (
    Floats,
    Ints,
    Labels,
    as_labels,
    as_numbers,
    brief,
    check_choice,
    check_classes,
    encode_labels,
)
from lecture_lib._saving import changed_options, restored, state_of
from lecture_lib._storage import PathLike, read_record, write_record
from lecture_lib.probability import softmax

Matrix: TypeAlias = Floats | sparse.csr_array
MatrixLike: TypeAlias = ArrayLike | sparse.sparray | sparse.spmatrix

MOST_SCORES = 2**23  # rows × classes held at a time

_FORMAT = 1


class Classifier(ABC):
    """A model that gives each class a score, and predicts the class that scores highest.

    A subclass writes ``fit`` and ``_scores``. It can be saved as it stands if it keeps each option
    of ``__init__`` under the same name, and all it learns in attributes that end in ``_``.
    """

    classes_: Labels
    n_features_: int
    feature_names_: list[str] | None = None  # if it was trained on a DataFrame

    @abstractmethod
    def fit(self, X: MatrixLike, y: ArrayLike) -> Self:
        """Learn from one row of features per label."""

    @abstractmethod
    def _scores(self, X: Matrix) -> Floats:
        """One row per item, one column per class."""

    def scores(self, X: MatrixLike) -> Floats:
        """The score of each class (columns, in the order of ``classes_``) for each row of X."""
        X = self._as_in_training(X)
        with np.errstate(over="ignore", invalid="ignore"):
            scores = self._scores(X)
        if not np.isfinite(scores).all():
            raise ValueError("X holds numbers so large that the scores overflow. Scale it down.")
        return scores

    def predict_proba(self, X: MatrixLike) -> Floats:
        """P(class | x), with columns in the order of ``classes_``."""
        return softmax(self.scores(X))

    def predict(self, X: MatrixLike) -> Labels:
        """The best-scoring class for each row; of equals, the first in ``classes_``."""
        X = self._as_in_training(X)
        step = MOST_SCORES // len(self.classes_)
        blocks = (X[first : first + step] for first in range(0, X.shape[0], step))
        best = np.concatenate([self.scores(block).argmax(axis=1) for block in blocks])
        predictions: Labels = self.classes_[best]
        return predictions

    def save(self, path: PathLike) -> None:
        """Write the trained model to one ``.npz``. ``TextClassifier`` keeps the vocabulary too."""
        self._check_trained()
        write_record(path, state_of(self), kind=type(self).__name__, version=_FORMAT)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Read a model that ``save`` wrote."""
        return restored(cls, read_record(path, kind=cls.__name__, version=_FORMAT), path)

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in changed_options(self).items())
        return f"{type(self).__name__}({options})"

    def _trained_on(self, X: Matrix, names: list[str] | None, classes: Labels) -> None:
        self.classes_, self.n_features_, self.feature_names_ = classes, X.shape[1], names

    def _as_in_training(self, X: MatrixLike) -> Matrix:
        self._check_trained()
        matrix = as_matrix(_by_name(X, self.feature_names_))
        if matrix.shape[1] != self.n_features_:
            raise ValueError(
                f"X has {matrix.shape[1]} features, but the model was trained on "
                f"{self.n_features_}. Make X with transform on the same fitted BagOfWords, not "
                "with a new fit."
            )
        return matrix

    def _check_trained(self) -> None:
        if not hasattr(self, "classes_"):
            raise ValueError(f"This {type(self).__name__} is not trained. Call fit(X, y) first.")

    def _position(self, label: object) -> int:
        """Where ``label`` stands in ``classes_``."""
        self._check_trained()
        check_choice(label, "label", self.classes_.tolist())
        return int(self.classes_.tolist().index(label))


class LinearClassifier(Classifier):
    """A classifier whose score for each class is w·x + b, so each feature's part can be read."""

    @abstractmethod
    def _class_weights(self) -> tuple[Floats, Floats]:
        """The weights, with a row for every class, and the biases."""

    def _scores(self, X: Matrix) -> Floats:
        weights, bias = self._class_weights()
        scores: Floats = X @ weights.T + bias
        return scores


def column_names(X: Any) -> list[str] | None:
    """The names of a DataFrame's columns, unless they are only its column numbers."""
    if not isinstance(X, pd.DataFrame) or X.columns.equals(pd.RangeIndex(X.shape[1])):
        return None
    return list(map(str, X.columns))


def _by_name(X: Any, names: list[str] | None) -> Any:
    """A DataFrame with its columns in the order of training."""
    given = column_names(X)
    if names is None or given is None or given == names:
        return X
    if sorted(given) != sorted(names) or len(set(names)) < len(names):
        raise ValueError(
            f"X has the columns {brief(given)}, but the model was trained on {brief(names)}."
        )
    return X.set_axis(given, axis="columns")[names]


def as_matrix(X: Any) -> Matrix:
    """Finite float features, one row per item. Sparse input stays sparse."""
    if not _is_sparse(X):
        if isinstance(X, str) or (np.iterable(X) and isinstance(_first(X), str)):
            raise TypeError("X holds text, not numbers. Turn it into features with BagOfWords.")
        return as_numbers(X, "X", ndim=2)
    if X.ndim != 2 or 0 in X.shape:
        raise ValueError(f"X must have a row per item and a column per feature, not {X.shape}.")
    matrix: sparse.csr_array = sparse.csr_array(X, dtype=np.float64)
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
    check_classes(classes, len(targets))
    return matrix, classes, targets


def validation_data(
    validation: object, n_features: int, names: list[str] | None, classes: Labels
) -> tuple[Matrix, Ints] | None:
    """Held-out ``(X, y)``, if there is any, checked and numbered as the training data was."""
    if validation is None:
        return None
    features, y = validation_pair(validation, "X")
    X, targets = as_matrix(_by_name(features, names)), validation_targets(y, classes)
    if X.shape != (len(targets), n_features):
        raise ValueError(
            f"The validation X has shape {X.shape}, but needs a row for each of its {len(targets)} "
            f"labels and the {n_features} features of the training X."
        )
    return X, targets


def validation_pair(validation: object, inputs: str) -> tuple[Any, Any]:
    """The two halves of ``validation=``. ``inputs`` is what the model calls the first."""
    if not isinstance(validation, tuple | list) or len(validation) != 2:
        raise TypeError(f"validation must be a pair ({inputs}, y), but got {brief(validation)}.")
    return validation[0], validation[1]


def validation_targets(y: ArrayLike, classes: Labels) -> Ints:
    """Each held-out label as a position among the classes of training."""
    labels = as_labels(y, "The validation y").tolist()
    position = {label: number for number, label in enumerate(classes.tolist())}
    if unseen := [label for label in labels if label not in position]:
        raise ValueError(
            f"The validation label {brief(unseen[0])} never occurs in training, so its loss would "
            "be infinite. Leave those rows out."
        )
    return np.array([position[label] for label in labels])


def _is_sparse(X: Any) -> bool:
    return sparse.issparse(X)


def _first(X: Any) -> object:
    is_flat = isinstance(X, list | tuple) or getattr(X, "ndim", None) == 1
    return next(iter(X), None) if is_flat else None
