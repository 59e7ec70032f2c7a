"""Many classes from two: one yes-or-no classifier for each."""

from collections.abc import Callable, Iterator
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Floats, Ints, check_callback, check_weights
from lecture_lib._formulas import formula
from lecture_lib.classify._base import Classifier
from lecture_lib.classify._inputs import Matrix, MatrixLike
from lecture_lib.classify.logistic_regression import LogisticRegression, scores
from lecture_lib.optim import Step
from lecture_lib.probability import log_sigmoid, softmax


def one_per_class(X: Matrix, y: Ints, l2: float | None) -> Iterator[LogisticRegression]:
    """For each class k, a logistic regression on the question "is it k?". The top score wins."""
    return (LogisticRegression(l2=l2).fit(X, y == k) for k in range(y.max() + 1))


@formula(one_per_class, scores)
class OneVsAll(Classifier):
    """A logistic regression per class, each trained apart to tell that class from all the rest.

    The classifiers can conflict: ``scores(X) >= 0`` may hold for no class, or for several.
    ``predict`` settles that by taking the highest score.

    Args:
        l2: the penalty of each classifier, as in ``LogisticRegression``.

    Attributes:
        weights_, bias_: a row and a number for each class.

    >>> OneVsAll().fit(np.eye(3), ["a", "b", "c"]).predict([[0, 1, 0]]).tolist()
    ['b']
    """

    weights_: Floats
    bias_: Floats

    def __init__(self, *, l2: float | None = None) -> None:
        self.l2 = l2

    def fit(
        self, X: MatrixLike, y: ArrayLike, *, on_step: Callable[[Step], object] | None = None
    ) -> Self:
        """Train the classifiers in turn, calling ``on_step`` after each."""
        check_callback(on_step)
        data = self._training_data(X, y)
        check_weights(data.X.shape[1], k := len(data.classes))
        models = []
        for model in one_per_class(data.X, data.targets, self.l2):
            models.append(model)
            if on_step is not None:
                on_step(Step(len(models), k, model.history_["loss"].iloc[-1]))
        self.weights_ = np.vstack([model.weights_ for model in models])
        self.bias_ = np.concatenate([model.bias_ for model in models])
        return self._trained_on(data)

    def predict_proba(self, X: MatrixLike) -> Floats:
        """Each classifier's sigmoid over the sum of them all.

        This is done in logs: when every classifier firmly says no, the plain sum is 0.
        """
        return softmax(log_sigmoid(self.scores(X)))

    def _scores(self, X: Matrix) -> Floats:
        return scores(self.weights_, self.bias_, X)

    def _class_weights(self) -> tuple[Floats, Floats]:
        return self.weights_, self.bias_
