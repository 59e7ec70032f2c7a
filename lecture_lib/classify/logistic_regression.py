"""Logistic regression, for two classes or many. The formulas are those of lessons 04 and 08."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lecture_lib._checks import (
    Bools,
    Floats,
    Ints,
    check_callback,
    check_choice,
    check_count,
    check_number,
    check_weights,
)
from lecture_lib._formulas import formula
from lecture_lib._storage import Record
from lecture_lib.classify._base import MOST_SCORES, Classifier
from lecture_lib.classify._class_weight import ClassWeight, check_class_weight, weight_of_each_class
from lecture_lib.classify._inputs import Matrix, MatrixLike
from lecture_lib.classify._lbfgs import Progress, lbfgs
from lecture_lib.classify._scaling import Scaling, common_scale
from lecture_lib.classify._stochastic import Plan, default_rate, with_falling_rate
from lecture_lib.optim import Step


def scores(W: Floats, b: Floats, X: Matrix) -> Floats:
    """z = w·x + b. X has a row x for each example, and W a row w for each class."""
    z: Floats = X @ W.T + b
    # Two classes need only one w: beside a score fixed at 0, the softmax is the sigmoid σ(z).
    return np.column_stack([np.zeros(len(z)), z]) if len(W) == 1 else z


def probabilities(z: Floats) -> tuple[Floats, Floats]:
    """P = e^z / Σ e^z over each example's classes, and log P, exact even where P rounds to 0."""
    z = z - z.max(axis=1, keepdims=True)  # the same P, and e^z cannot overflow
    e_z = np.exp(z)
    total = e_z.sum(axis=1, keepdims=True)
    return e_z / total, z - np.log(total)


def loss(log_P: Floats, y: Bools, n: int) -> float:
    """The mean of −log P(right class) over n examples. y is 1 for that class and 0 for the rest."""
    return float(-np.sum(y * log_P) / n)


def gradient(P: Floats, y: Bools, X: Matrix, n: int) -> tuple[Floats, Floats]:
    """For each w, the mean of x (P − y): the features times the error. For b, the mean error."""
    error = (P - y) / n
    return error.T @ X, error.sum(axis=0)


def penalty(W: Floats, l2: Floats | float) -> tuple[float, Floats]:
    """What L2 adds to the loss, (λ / 2) Σ w², and to the gradient, λw."""
    return float(np.sum(l2 * W**2) / 2), l2 * W


@formula(scores, probabilities, loss, gradient, penalty)
class LogisticRegression(Classifier):
    """Weights that minimise the mean negative log-likelihood plus (l2 / 2) ‖w‖².

    Args:
        l2: the strength of the penalty; the bias is not penalised. scikit-learn's ``C`` is
            1 / (l2 × rows). By default it is the mean squared length of a row over 10 × rows, and
            a column on another scale than the rest, such as years, is penalised as if it were on
            theirs. ``weights_`` are always for the features as they were given.
        class_weight: how many times an example of each class counts in the loss, as a dict in
            which a class left out has 1. ``"balanced"`` gives rows / (classes × the class's rows),
            so that every class counts alike. The probabilities then lean towards rare classes.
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
            Given validation data, also ``train_loss`` and ``validation_loss``, with no penalty
            and no class weights.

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
        class_weight: ClassWeight = None,
        optimizer: Literal["lbfgs", "sgd", "adagrad"] = "lbfgs",
        learning_rate: float | None = None,
        epochs: int | None = None,
        batch_size: int = 32,
        tolerance: float = 1e-9,
        seed: int = 0,
    ) -> None:
        self.l2, self.optimizer, self.learning_rate = l2, optimizer, learning_rate
        self.epochs, self.batch_size, self.tolerance = epochs, batch_size, tolerance
        self.class_weight, self.seed = class_weight, seed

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
        X, gold, k = data.X, data.targets, len(data.classes)
        check_weights(X.shape[1], k)
        scaling, l2, reported_l2 = self._scaling(X)
        worth = weight_of_each_class(self.class_weight, data.classes, gold)
        if worth is not None:  # the same minimum, with a loss of the size that the trainers expect
            worth, l2 = worth / worth[gold].mean(), l2 / worth[gold].mean()
        passes = self._full_batch if self.optimizer == "lbfgs" else self._by_batches
        history = []
        for epoch, (table, value, total) in enumerate(passes(scaling.of(X), gold, k, l2, worth)):
            by_feature, b = scaling.undone(table[:-1], table[-1])
            W, row = by_feature.T, {"epoch": epoch, "loss": value}
            if data.held_out is not None:
                row["train_loss"] = _mean_loss(W, b, X, gold)
                row["validation_loss"] = _mean_loss(W, b, *data.held_out)
            history.append(row)
            if on_step is not None and epoch:
                on_step(Step(epoch, total, value, epoch, row.get("validation_loss")))
        self.weights_, self.bias_, self.l2_ = W, b, reported_l2
        self.history_ = pd.DataFrame(history)
        return self._trained_on(data)

    def _check_options(self) -> None:
        if self.l2 is not None:
            check_number(self.l2, "l2", least=0)
        check_class_weight(self.class_weight)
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

    def _scaling(self, X: Matrix) -> tuple[Scaling, Any, float]:
        """The columns' scales, the penalty on the rescaled weights, and the penalty to report."""
        alike = common_scale(X)
        scaling = alike.near_one()
        if self.learning_rate is not None:  # which is meant for the features as they are
            length = float((X**2).sum()) / X.shape[0]
            scaling = Scaling(np.zeros(X.shape[1]), np.ones(X.shape[1]), alike.unit, length)
        if self.l2 is not None:  # and so is this: rescaling changes only the way to the minimum
            is_even = (scaling.scales == 1).all()
            return scaling, self.l2 if is_even else self.l2 / scaling.scales**2, float(self.l2)
        l2 = scaling.squared_length / (10 * X.shape[0])
        return scaling, l2, l2 * (alike.unit / scaling.unit) ** 2

    def _full_batch(self, X: Any, gold: Ints, k: int, l2: Any, worth: Any) -> Iterator[Progress]:
        """L-BFGS, which searches as if every feature were centred."""
        # With X stored by column, products read the large table in order, which is a third faster.
        X = X if isinstance(X, np.ndarray) else X.tocsc()
        means, squares = X.sum(axis=0) / len(gold), (X**2).sum(axis=0) / len(gold)
        # The floor stops rounding noise from passing for the spread of a constant feature.
        variances = np.maximum(squares - means**2, 1e-12 * squares)
        # The mean P(1 − P) is mostly far below its starting value, and lower for a rare class.
        rarity = np.sqrt(k * np.bincount(gold) / len(gold))
        doubt = [0.1 / 4] if k == 2 else 0.03 * (k - 1) / k**2 * rarity
        curvature = np.vstack([np.outer(variances, doubt) + np.reshape(l2, (-1, 1)), doubt])

        def uncentred(table: Floats) -> Floats:
            shift = np.einsum("i,ij", means, table[:-1])  # with no BLAS threads to wait for
            return np.vstack([table[:-1], table[-1] - shift])

        def objective(table: Floats) -> tuple[float, Floats]:
            value, slope = _objective(uncentred(table), X, gold, l2, worth)
            slope[:-1] -= means[:, np.newaxis] * slope[-1]
            return value, slope

        limit, advice = self.epochs or 1000, "Raise epochs or l2."
        path = lbfgs(objective, curvature, tolerance=self.tolerance, limit=limit, advice=advice)
        return ((uncentred(table), value, total) for table, value, total in path)

    def _by_batches(self, X: Any, gold: Ints, k: int, l2: Any, worth: Any) -> Iterator[Progress]:
        adaptive, size = self.optimizer == "adagrad", self.batch_size
        # Uneven weights make a batch as noisy as a smaller one.
        steady = size if worth is None else size / np.mean(worth[gold] ** 2)
        rate = self.learning_rate or default_rate(X, l2, adaptive=adaptive, batch_size=steady)
        plan = Plan(self.epochs or 10, rate, self.seed, size)
        table = np.zeros((X.shape[1] + 1, 1 if k == 2 else k))
        objective = partial(_objective, worth=worth)
        return with_falling_rate(objective, table, X, gold, l2, plan, adaptive=adaptive)

    def _scores(self, X: Matrix) -> Floats:
        return scores(self.weights_, self.bias_, X)

    def _class_weights(self) -> tuple[Floats, Floats]:
        if len(self.weights_) > 1:
            return self.weights_, self.bias_
        return np.vstack([np.zeros(self.n_features_in_), self.weights_]), np.append(0.0, self.bias_)

    def _record(self) -> Record:
        record = super()._record()
        options = record["options"]["dict"]
        if self.class_weight is None:
            del options["class_weight"]
        elif isinstance(self.class_weight, Mapping):  # as pairs, since JSON's keys are all strings
            options["class_weight"] = list(self.class_weight.items())
        return record

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        options = record["options"]["dict"]
        if isinstance(options.get("class_weight"), list):
            options["class_weight"] = {"dict": dict(options["class_weight"])}
        return super()._from_record(record)


@np.errstate(all="ignore")  # the trainers look for what is not finite
def _objective(
    table: Floats, X: Matrix, gold: Ints, l2: Any, worth: Floats | None = None
) -> tuple[float, Floats]:
    """The loss and its gradient, for a table with a row per feature and a last row for the bias.

    That is the order in which a sparse product reads the weights. ``worth`` has a weight for each
    class, which multiplies its examples' loss, and so their error P − y.
    """
    W, b, d_b = table[:-1].T, table[-1], np.zeros_like(table[-1])
    value, d_W = penalty(W, l2)
    for part, y, P, log_P in _blocks(W, b, X, gold):
        if worth is not None:
            times = (y @ worth)[:, np.newaxis]
            y, P = times * y, times * P
        value += loss(log_P, y, len(gold))
        for_W, for_b = gradient(P[:, -len(W) :], y[:, -len(W) :], part, len(gold))
        d_W += for_W
        d_b += for_b
    return value, np.vstack([d_W.T, d_b])


def _mean_loss(W: Floats, b: Floats, X: Matrix, gold: Ints) -> float:
    return sum(loss(log_P, y, len(gold)) for _, y, _, log_P in _blocks(W, b, X, gold))


def _blocks(W: Floats, b: Floats, X: Matrix, gold: Ints) -> Iterator[tuple[Any, ...]]:
    """X, y, P and log P in parts that fit in memory, which is usually one part."""
    n, step = len(gold), MOST_SCORES // (2 * len(W))
    for first in range(0, n, step):
        part = X if n <= step else X[first : first + step]
        # y and z are stored by column, since NumPy is slow to reduce along a short last axis.
        y = np.equal.outer(range(max(len(W), 2)), gold[first : first + step]).T
        yield part, y, *probabilities(np.asfortranarray(scores(W, b, part)))
