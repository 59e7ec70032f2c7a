"""Logistic regression, for two classes or many."""

from collections.abc import Callable, Iterator
from typing import Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lecture_lib._checks import (
    Floats,
    check_callback,
    check_choice,
    check_count,
    check_number,
    check_weights,
)
from lecture_lib.classify import _training
from lecture_lib.classify._base import LinearClassifier
from lecture_lib.classify._inputs import Matrix, MatrixLike
from lecture_lib.classify._objective import class_scores, mean_log_loss
from lecture_lib.optim import Step

__all__ = ["LogisticRegression"]


class LogisticRegression(LinearClassifier):
    """Weights that minimise the mean negative log-likelihood plus (l2 / 2) ‖w‖².

    Args:
        l2: the strength of the penalty; the bias is not penalised. scikit-learn's ``C`` is
            1 / (l2 × rows). By default it is the mean squared length of a row over 10 × rows, and
            a column on another scale than the rest, such as years, is penalised as if it were on
            theirs. ``weights_`` are always for the features as they were given.
        optimizer: ``"lbfgs"`` sees all the data at each step and needs no learning rate.
            ``"sgd"`` and ``"adagrad"`` step after each batch.
        learning_rate: where η starts, for SGD and Adagrad; it falls in a straight line to zero.
            By default it follows the scale of the features.
        epochs: passes over the data: 10 for SGD and Adagrad, and at most 1000 for L-BFGS.
        batch_size, seed: the size of the batches and their order, for SGD and Adagrad.
        tolerance: L-BFGS stops when a step would save less than this share of the loss.

    Attributes:
        weights_: one row per class. With two classes there is one row, for ``classes_[1]``, and
            the other class's score is fixed at 0, which makes the softmax a sigmoid.
        bias_: one number per row of ``weights_``.
        l2_: the penalty that was used.
        history_: a row per ``epoch``, from 0: the ``loss`` being minimised, penalty included.
            Given validation data, also ``train_loss`` and ``validation_loss``, with no penalty.

    With ``l2=0`` and classes that a line separates, no weights are best: larger ones are always
    better. Training then stops, with finite weights, once the loss is as good as zero.

    >>> model = LogisticRegression().fit([[2, 0], [0, 2]], ["good", "bad"])
    >>> model.predict([[1, 0]]).tolist()
    ['good']
    """

    weights_: Floats
    bias_: Floats
    l2_: float
    history_: pd.DataFrame

    def __init__(
        self,
        *,
        l2: float | None = None,
        optimizer: Literal["lbfgs", "sgd", "adagrad"] = "lbfgs",
        learning_rate: float | None = None,
        epochs: int | None = None,
        batch_size: int = 32,
        tolerance: float = 1e-9,
        seed: int = 0,
    ) -> None:
        self.l2, self.optimizer, self.learning_rate = l2, optimizer, learning_rate
        self.epochs, self.batch_size, self.tolerance = epochs, batch_size, tolerance
        self.seed = seed

    def fit(
        self,
        X: MatrixLike,
        y: ArrayLike,
        *,
        validation: tuple[MatrixLike, ArrayLike] | None = None,
        on_step: Callable[[Step], object] | None = None,
    ) -> Self:
        """Find the weights, starting from zero. A fit that fails leaves the model as it was.

        Args:
            validation: held-out ``(X, y)``. Its loss is recorded, and changes nothing else.
            on_step: called after each epoch. For L-BFGS, ``total`` is a running estimate.

        Raises:
            DivergenceError: if the learning rate is so high that the loss blows up.
        """
        check_callback(on_step)
        data = self._training_data(X, y, validation)
        X, targets, classes, _, held_out = data
        check_weights(X.shape[1], len(classes))
        # A learning rate of the caller's own is meant for the features as they are.
        problem, scaling, l2 = _training.rescaled_problem(
            X, targets, len(classes), self.l2, rescale=self.learning_rate is None
        )
        history = []
        for epoch, (weights, bias, loss, total) in enumerate(self._passes(problem)):
            by_feature, bias = scaling.undone(weights.T, bias)
            weights, row = by_feature.T, {"epoch": epoch, "loss": loss}
            if held_out is not None:
                row["train_loss"] = mean_log_loss(weights, bias, X, targets)
                row["validation_loss"] = mean_log_loss(weights, bias, *held_out)
            history.append(row)
            if on_step is not None and epoch:
                on_step(Step(epoch, total, loss, epoch, row.get("validation_loss")))
        self.weights_, self.bias_, self.l2_ = weights, bias, l2
        self.history_ = pd.DataFrame(history)
        return self._trained_on(data)

    def _check_options(self) -> None:
        if self.l2 is not None:
            check_number(self.l2, "l2", least=0)
        check_choice(self.optimizer, "optimizer", ("lbfgs", "sgd", "adagrad"))
        if self.learning_rate is not None:
            check_number(self.learning_rate, "learning_rate", above=0)
            if self.optimizer == "lbfgs":
                raise ValueError(
                    "L-BFGS takes no learning_rate. Leave it out, or add optimizer='sgd'."
                )
        if self.epochs is not None:
            check_count(self.epochs, "epochs")
        check_count(self.batch_size, "batch_size")
        check_number(self.tolerance, "tolerance", above=0, below=1)
        check_count(self.seed, "seed", least=0)

    def _passes(self, problem: _training.Problem) -> Iterator[_training.Pass]:
        if self.optimizer == "lbfgs":
            limit = self.epochs or 1000
            return _training.full_batch(problem, limit=limit, tolerance=self.tolerance)
        rate = self.learning_rate or _training.default_learning_rate(
            problem, self.optimizer, self.batch_size
        )
        return _training.stochastic(
            problem,
            adaptive=self.optimizer == "adagrad",
            first_rate=rate,
            epochs=self.epochs or 10,
            batch_size=self.batch_size,
            seed=self.seed,
        )

    def _scores(self, X: Matrix) -> Floats:
        return class_scores(self.weights_, self.bias_, X)

    def _class_weights(self) -> tuple[Floats, Floats]:
        if len(self.weights_) > 1:
            return self.weights_, self.bias_
        return np.vstack([np.zeros(self.n_features_in_), self.weights_]), np.append(0.0, self.bias_)
