"""scikit-learn's protocol, which lets a model into ``Pipeline`` and ``GridSearchCV``."""

from typing import Any, Self

from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from lecture_lib._saving import Saveable
from lecture_lib._storage import Record


class Estimator(Saveable, BaseEstimator):  # type: ignore[misc]
    """``__init__`` only keeps its options, and ``fit`` checks them, however they were set."""

    _TAKES_TEXTS = False

    # A cell that ends in `fit` shows one line, and not a diagram with its own styles and script.
    _repr_html_ = _repr_mimebundle_ = None

    def _check_options(self) -> None:
        """Refuse a bad option, by name."""

    def _check_trained(self) -> None:
        check_is_fitted(self, msg="This %(name)s is not trained. Call fit first.")

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        model = super()._from_record(record)
        model._check_options()
        return model

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = self._TAKES_TEXTS
        tags.input_tags.sparse = tags.input_tags.two_d_array = not self._TAKES_TEXTS
        return tags
