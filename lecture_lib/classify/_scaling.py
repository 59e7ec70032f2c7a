"""Putting columns on one scale, so that a model can learn whatever unit each is measured in.

A penalty or a learning rate treats all weights alike, which is fair only if the columns are alike.
Those that are alike are left exactly as they came.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from lecture_lib._checks import Floats


@dataclass(frozen=True)
class Scaling:
    """A model that is trained on (x − offsets) / scales. ``unit`` is a typical value after that."""

    offsets: Floats
    scales: Floats
    unit: float
    squared_length: float  # the mean of a rescaled row's, wild values aside

    @property
    def _changes_nothing(self) -> bool:
        return bool(not self.offsets.any() and (self.scales == 1).all())

    def near_one(self) -> "Scaling":
        """Learning rates and first weights suit values from tf-idf's size up to about 2."""
        if 0.03 <= self.unit <= 2.5:
            return self
        factor = self.unit / 0.6
        return Scaling(self.offsets, self.scales * factor, 0.6, self.squared_length / factor**2)

    def of(self, X: Any) -> Any:
        """The rescaled features. Only full columns have offsets, so a sparse X stays sparse."""
        if self._changes_nothing:
            return X
        if isinstance(X, np.ndarray):
            return (X - self.offsets) / self.scales
        ones = sparse.csr_array(np.ones((X.shape[0], 1)))
        shifted = X - ones @ sparse.csr_array(self.offsets[np.newaxis])
        return sparse.csr_array(shifted @ sparse.diags_array(1 / self.scales))

    def undone(self, weights: Any, bias: Any) -> tuple[Any, Any]:
        """Weights (a row per feature) and biases that give the same scores on the original x."""
        if self._changes_nothing:
            return weights, bias
        plain = weights / self.scales[:, np.newaxis]
        return plain, bias - np.einsum("i,ij", self.offsets, plain)


def common_scale(X: Any) -> Scaling:
    """Centre each column that lies far from 0, and resize each that is unlike the rest."""
    counts, means, deviations = _column_statistics(X)
    shares = counts / X.shape[0]
    # Among sparse words, a large number that every row has is a measurement, such as a length.
    is_measured = (shares > 0.99) & (np.abs(means) > 3) & (shares.mean() < 0.1)
    offsets = np.where(is_measured | (np.abs(means) > 3 * deviations), means, 0)
    squares = deviations**2 + (means - offsets) ** 2
    if not (varies := deviations > 1e-12 * np.abs(means)).any():
        return Scaling(offsets, np.ones(len(means)), 1.0, float(squares.sum()))
    # A column's unit is the size of its values where it has any: a rare word is not a small one.
    units = deviations / np.sqrt(np.maximum(shares, 1e-300))
    unit = float(np.quantile(units[varies], 0.5, weights=shares[varies], method="inverted_cdf"))
    # Words differ tenfold for good reasons, such as idf. Measurements have no such excuse.
    allowed = 2 if np.median(shares[varies]) > 0.9 else 10
    is_large = (units > np.where(is_measured, 2, allowed) * unit) & (deviations > unit)
    is_small = (units < unit / allowed) & varies & ((counts >= 50) | (shares >= 0.05))
    scales = np.where(is_large | is_small, units / unit, 1)
    if shares.mean() < 0.1 and np.sum(deviations / scales > 3 * unit) >= 3:
        # These are counts in long documents, where a few common words would drown all the rest.
        # Dividing by the root of the deviation (Pareto scaling) does what idf would.
        scales *= np.sqrt(np.where(varies, deviations / scales / unit, 1))
    return Scaling(offsets, scales, unit, float(np.sum(squares / scales**2)))


def _column_statistics(X: Any) -> tuple[Any, Floats, Floats]:
    """Each column's number of entries other than 0, its mean, and its standard deviation."""
    n, width = X.shape
    with np.errstate(over="ignore", invalid="ignore"):
        means = np.asarray(X.sum(axis=0)) / n
        if not isinstance(X, np.ndarray):
            X = X.tocsr(copy=True)
            X.sum_duplicates()
            counts = np.bincount(X.indices, X.data != 0, width)
            stored = np.bincount(X.indices, minlength=width)
            squares = np.bincount(X.indices, (X.data - means[X.indices]) ** 2, width)
            deviations = np.sqrt((squares + (n - stored) * means**2) / n)
        else:
            counts, deviations = np.count_nonzero(X, axis=0), X.std(axis=0)
        if not np.isfinite(np.sum(deviations**2 + means**2)):
            raise ValueError("X holds numbers too large to square. Scale it down.")
    # One 9999 for "missing" would pass for a large unit, and scaling by it would erase the column.
    full = np.flatnonzero((counts > 0.9 * n) & (n >= 20))
    if len(full) and not isinstance(X, np.ndarray):
        X = X.tocsc()
    for column in full:
        values = X[:, column] if isinstance(X, np.ndarray) else X[:, [column]].toarray().ravel()
        low, high = np.quantile(values, [0.05, 0.95], method="nearest")
        if (spread := high - low) > 0 and deviations[column] > 2 * spread:
            tame = values.clip(low - spread, high + spread)
            means[column], deviations[column] = tame.mean(), tame.std()
    return counts, means, deviations
