"""The multilayer perceptron: softmax regression on features that are themselves learned."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lecture_lib import nn
from lecture_lib._checks import Array, Floats, Ints, Seed, check_choice, check_count, check_number
from lecture_lib._formulas import formula
from lecture_lib.classify._base import Classifier
from lecture_lib.classify._inputs import Matrix, MatrixLike
from lecture_lib.classify._network_training import Examples, check_training_options, fit_network
from lecture_lib.classify._scaling import common_scale
from lecture_lib.nn.layer import random_weights, zeros
from lecture_lib.optim import SGD, Adagrad, Adam, Optimizer, Step, minibatches


class Perceptron(nn.Layer):
    """h = f(xW + b) for each hidden layer, and then scores z = hW + b. P = softmax(z)."""

    def forward(self, x: Any) -> nn.Tensor:
        z: nn.Tensor = self.hidden(x) @ self.W[-1] + self.b[-1]
        return z

    def hidden(self, x: Any) -> nn.Tensor:
        h: nn.Tensor = x
        for W, b in zip(self.W[:-1], self.b[:-1], strict=True):
            h = self.dropout(self.f(h @ W + b))
        return h

    def __init__(self, W: list[Any], b: list[Any], activation: str, dropout: nn.Dropout) -> None:
        self.W, self.b, self.dropout = W, b, dropout
        self.f = nn.relu if activation == "relu" else nn.tanh


_OPTIMIZERS: dict[str, tuple[Callable[[float], Optimizer], float]] = {
    "adam": (Adam, 0.003),
    "adagrad": (Adagrad, 0.05),
    "sgd": (SGD, 0.3),
}


@formula(Perceptron)
class MLP(Classifier):
    """Hidden layers h = activation(xW + b), then a softmax, trained by backpropagation.

    It trains on features brought to a size of about 1, and its weights are for those it was given.

    Args:
        hidden: the number of hidden units, or one number for each hidden layer.
        initial_scale: a layer's weights start with a standard deviation of this over √inputs.
        dropout: the share of hidden units that each training step zeroes.
        learning_rate: η for the first half of training, after which it falls in a line to zero.
            By default 0.003 for Adam, 0.05 for Adagrad and 0.3 for SGD.
        epochs: passes over the data. By default enough for 1,000 steps, and at least 3.
        seed: decides the first weights, the order of the batches and the dropout.

    Attributes:
        weights_, biases_: an (inputs × outputs) matrix and a vector for each layer.
        history_: a row per ``epoch``: the mean ``loss`` of its batches and, given validation
            data, the ``validation_loss`` after it.

    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> MLP().fit(X, ["same", "differ", "differ", "same"]).predict(X).tolist()
    ['same', 'differ', 'differ', 'same']
    """

    weights_: list[Array]
    biases_: list[Array]
    history_: pd.DataFrame

    def __init__(
        self,
        *,
        hidden: int | Sequence[int] = 100,
        activation: Literal["relu", "tanh"] = "relu",
        initial_scale: float = 1.0,
        dropout: float = 0.0,
        optimizer: Literal["adam", "adagrad", "sgd"] = "adam",
        learning_rate: float | None = None,
        epochs: int | None = None,
        batch_size: int = 64,
        seed: int = 0,
    ) -> None:
        self.hidden, self.activation, self.initial_scale = hidden, activation, initial_scale
        self.dropout, self.optimizer, self.learning_rate = dropout, optimizer, learning_rate
        self.epochs, self.batch_size, self.seed = epochs, batch_size, seed

    def fit(
        self,
        X: MatrixLike,
        y: ArrayLike,
        *,
        validation: tuple[MatrixLike, ArrayLike] | None = None,
        on_step: Callable[[Step], object] | None = None,
    ) -> Self:
        """Train from new random weights. A fit that fails or is stopped changes nothing.

        Args:
            validation: held-out ``(X, y)``. The epoch with the lowest loss on it is kept.
            on_step: called after each batch.
        """
        data = self._training_data(X, y, validation)
        X, targets, classes, _, held_out = data
        scaling = common_scale(X).near_one()
        rng = np.random.default_rng(self.seed)
        network = self._network(X.shape[1], len(classes), rng)
        rule, usual_rate = _OPTIMIZERS[self.optimizer]
        self.history_ = fit_network(
            network,
            self._examples(scaling.of(X), targets, rng),
            None if held_out is None else self._examples(scaling.of(held_out[0]), held_out[1], 0),
            optimizer=rule(self.learning_rate or usual_rate),
            epochs=self.epochs,
            on_step=on_step,
        )
        self.weights_, self.biases_ = [W.value for W in network.W], [b.value for b in network.b]
        self.weights_[0], self.biases_[0] = scaling.undone(self.weights_[0], self.biases_[0])
        return self._trained_on(data)

    @nn.no_gradient()
    def hidden_features(self, X: MatrixLike) -> Floats:
        """The last hidden layer's output for each row: the features that the softmax sees."""
        self.scores(X)  # refuses whatever predict would
        return self._trained().hidden(self._as_in_training(X)).value

    def _check_options(self) -> None:
        _layer_sizes(self.hidden)
        check_choice(self.activation, "activation", ("relu", "tanh"))
        check_number(self.initial_scale, "initial_scale", least=0)
        check_choice(self.optimizer, "optimizer", _OPTIMIZERS)
        if self.learning_rate is not None:
            check_number(self.learning_rate, "learning_rate", above=0)
        check_training_options(self.dropout, self.epochs, self.batch_size, self.seed)

    @nn.no_gradient()
    def _scores(self, X: Matrix) -> Floats:
        return self._trained()(X).value

    def _trained(self) -> Perceptron:
        """The weights as constants, which need no gradient."""
        return Perceptron(self.weights_, self.biases_, self.activation, nn.Dropout(0))

    def _network(self, n_features: int, n_classes: int, rng: np.random.Generator) -> Perceptron:
        shapes = list(pairwise([n_features, *_layer_sizes(self.hidden), n_classes]))
        W = [random_weights(shape, self.initial_scale / shape[0] ** 0.5, rng) for shape in shapes]
        b = [zeros(n_out) for _, n_out in shapes]
        return Perceptron(W, b, self.activation, nn.Dropout(self.dropout, seed=rng))

    def _examples(self, X: Matrix, targets: Ints, seed: Seed) -> Examples:
        if max(X.max(), -X.min()) > np.finfo(np.float32).max:
            raise ValueError("X holds numbers too large for a float32 network. Scale it down.")
        single: Any = X.astype(np.float32)
        return Examples(
            single.__getitem__,
            targets,
            lambda: minibatches(len(targets), self.batch_size, seed=seed),
        )


def _layer_sizes(hidden: Any) -> list[int]:
    sizes = list(hidden) if isinstance(hidden, list | tuple) else [hidden]
    if not sizes:
        raise ValueError("hidden is empty. With no hidden layer, use LogisticRegression.")
    for size in sizes:
        check_count(size, "Each size in hidden")
    return sizes
