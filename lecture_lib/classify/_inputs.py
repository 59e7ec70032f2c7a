"""A classifier's features and labels, checked."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.utils.validation import check_array, column_or_1d

from lecture_lib._checks import (
    Floats,
    Ints,
    Labels,
    as_labels,
    as_numbers,
    brief,
    check_classes,
    encode_labels,
)

Matrix: TypeAlias = Floats | sparse.csr_array
MatrixLike: TypeAlias = ArrayLike | sparse.sparray | sparse.spmatrix


def column_names(X: Any) -> Labels | None:
    """The names of a DataFrame's columns, unless they are only its column numbers."""
    if not isinstance(X, pd.DataFrame) or X.columns.equals(pd.RangeIndex(X.shape[1])):
        return None
    return np.array(list(map(str, X.columns)), dtype=object)


def as_matrix(X: Any, names: Labels | None = None) -> Matrix:
    """Finite floats, a row per item. Sparse stays sparse, and named columns follow ``names``."""
    X = list(X) if isinstance(X, Iterator) else X
    is_list = isinstance(X, str | list | tuple)
    if (is_list or getattr(X, "ndim", None) == 1) and isinstance(next(iter(X), None), str):
        raise TypeError("X holds text, not numbers. Turn it into features with BagOfWords.")
    if is_list or X is None or isinstance(X, np.matrix):  # where our errors are the clearer
        return as_numbers(X, "X", ndim=2)
    given = column_names(X)
    if names is not None and given is not None and not np.array_equal(given, names):
        if sorted(given) != sorted(names) or len(set(names)) < len(names):
            raise ValueError(
                f"X has the columns {brief(given)}, but the model was trained on {brief(names)}."
            )
        X = X.set_axis(given, axis="columns")[names]
    matrix: Matrix = check_array(X, accept_sparse="csr", dtype=np.float64, input_name="X")
    return matrix if isinstance(matrix, np.ndarray) else sparse.csr_array(matrix)


def training_labels(y: Any) -> tuple[Labels, Ints]:
    """The sorted classes, and each label as a position among them."""
    if y is None:
        raise ValueError("fit requires y to be passed, but the target y is None.")
    if hasattr(y, "__array__"):
        y = column_or_1d(y, warn=True) if getattr(y, "ndim", 1) == 2 else np.asarray(y)
        if y.dtype.kind == "f" and (y > np.floor(y)).any():
            raise ValueError("y is continuous, so it looks like a score. Apply a threshold first.")
    classes, (targets,) = encode_labels(y=y)
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {brief(classes[0])}. Training needs at least two.")
    check_classes(classes, len(targets))
    return classes, targets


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
