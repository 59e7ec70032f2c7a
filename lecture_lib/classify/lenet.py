"""LeNet: a network that looks for the same small patterns everywhere in an image."""

import math
from collections.abc import Callable
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lecture_lib import nn
from lecture_lib._checks import (
    Array,
    Floats,
    Ints,
    Seed,
    check_callback,
    check_choice,
    check_count,
    check_number,
)
from lecture_lib._formulas import formula
from lecture_lib._saving import SaveableNetwork
from lecture_lib._storage import Record
from lecture_lib.classify._base import Classifier
from lecture_lib.classify._inputs import Matrix, MatrixLike, as_matrix
from lecture_lib.classify._network_training import Examples, check_training_options, fit_network
from lecture_lib.classify.images import as_squares, moved
from lecture_lib.nn.layer import restore
from lecture_lib.optim import Adam, Step, minibatches

_AT_A_TIME = 100  # images, since their windows take 25 times their room


class ImageNetwork(nn.Layer):
    """Twice, convolve and pool. Then an MLP on what is left gives the scores z."""

    def forward(self, x: Any) -> nn.Tensor:
        return self.stages(x)["z"]

    def stages(self, x: Any) -> dict[str, nn.Tensor]:
        c1 = self.f(self.first(x))  # from 28 × 28 pixels, 6 maps of 24 × 24
        p1 = nn.max_pool2d(c1)  # 6 of 12 × 12
        c2 = self.f(self.second(p1))  # 16 of 8 × 8
        p2 = nn.max_pool2d(c2)  # 16 of 4 × 4
        h1 = self.dropout(self.f(self.wide(p2.reshape(len(x), -1))))
        h2 = self.dropout(self.f(self.narrow(h1)))
        return {"c1": c1, "p1": p1, "c2": c2, "p2": p2, "h1": h1, "h2": h2, "z": self.output(h2)}

    def __init__(
        self, side: int, n_classes: int, activation: str, dropout: float, rng: np.random.Generator
    ) -> None:
        self.first = nn.Convolution2D(1, 6, size=5, seed=rng)
        self.second = nn.Convolution2D(6, 16, size=5, seed=rng)
        self.wide = nn.Linear(16 * (side // 4 - 3) ** 2, 120, seed=rng)
        self.narrow = nn.Linear(120, 84, seed=rng)
        self.output = nn.Linear(84, n_classes, seed=rng)
        self.f = nn.relu if activation == "relu" else nn.tanh
        self.dropout = nn.Dropout(dropout, seed=rng)


@formula(ImageNetwork)
class LeNet(Classifier, SaveableNetwork):
    """A convolutional network with the layer sizes of LeNet-5 (LeCun et al., 1998).

    Each row of X is a square image, with pixels from 0 (paper) to 1 (ink). Its side is 16, 20, 24,
    28 or a larger multiple of 4. Unlike the original, this pools by the maximum, joins every map to
    every filter of the next layer, ends in a softmax, and is trained by Adam.

    Args:
        dropout: the share of the two dense layers' units that each training step zeroes.
        shift: at each step, move each training image by up to this many pixels each way, at random.
        learning_rate: η for the first half of training, after which it falls in a line to zero.
        epochs: passes over the data. By default enough for 1,000 steps, and at least 3.
        seed: decides the first weights, the order of the batches, the dropout and the shifts.

    Attributes:
        weights_: every array by name, such as ``"first.weights"``, which holds the first filters.
        history_: a row per ``epoch``: the mean ``loss`` of its batches and, given validation
            data, the ``validation_loss`` after it.

    >>> lines = [np.eye(16).ravel(), np.eye(16)[::-1].ravel()]
    >>> LeNet(epochs=20).fit(lines, ["falls", "rises"]).predict(lines).tolist()
    ['falls', 'rises']
    """

    weights_: dict[str, Array]
    history_: pd.DataFrame

    def __init__(
        self,
        *,
        activation: Literal["relu", "tanh"] = "relu",
        dropout: float = 0.0,
        shift: int = 0,
        learning_rate: float = 0.003,
        epochs: int | None = None,
        batch_size: int = 32,
        seed: int = 0,
    ) -> None:
        self.activation, self.dropout, self.shift = activation, dropout, shift
        self.learning_rate, self.epochs = learning_rate, epochs
        self.batch_size, self.seed = batch_size, seed

    def fit(
        self,
        X: MatrixLike,
        y: ArrayLike,
        *,
        validation: tuple[MatrixLike, ArrayLike] | None = None,
        on_step: Callable[[Step], object] | None = None,
    ) -> Self:
        """Train from new random weights. A fit that is stopped keeps its weights so far.

        Args:
            validation: held-out ``(X, y)``. The epoch with the lowest loss on it is kept.
            on_step: called after each batch. It may use or save the model.
        """
        check_callback(on_step)
        _check_rows(X)
        data = self._training_data(X, y, validation)
        images, rng = _as_images(data.X), np.random.default_rng(self.seed)
        side, held_out = images.shape[-1], data.held_out
        check_number(self.shift, f"shift, for images of {side} × {side},", most=side // 2)
        network = ImageNetwork(side, len(data.classes), self.activation, self.dropout, rng)

        def inputs(rows: Ints) -> Array:
            right, down = rng.integers(-self.shift, self.shift + 1, size=(2, len(rows)))
            return moved(images[rows, 0], right, down)[:, None]

        def after(step: Step) -> None:
            if step.number == 1:  # from here on, training changes these arrays in place
                self.weights_ = {name: p.value for name, p in network.parameters().items()}
                self._trained_on(data).__dict__.pop("history_", None)
            if on_step is not None:
                on_step(step)

        self.history_ = fit_network(
            network,
            self._examples(inputs, data.targets, rng),
            held_out and self._examples(_as_images(held_out[0]).__getitem__, held_out[1], 0),
            optimizer=Adam(self.learning_rate),
            epochs=self.epochs,
            on_step=after,
        )
        return self

    def stages(self, X: MatrixLike) -> dict[str, Array]:
        """What each layer makes of each image, by name.

        ``c1`` and ``c2`` are the feature maps, as (images, filters, rows, columns), and ``p1`` and
        ``p2`` the same once pooled. ``h1`` and ``h2`` are the dense layers, and ``z`` the scores.
        """
        images = _as_images(self._as_in_training(X))
        with nn.no_gradient():
            return {name: part.value for name, part in self._trained().stages(images).items()}

    def _check_options(self) -> None:
        check_choice(self.activation, "activation", ("relu", "tanh"))
        check_count(self.shift, "shift", least=0)
        check_number(self.learning_rate, "learning_rate", above=0)
        check_training_options(self.dropout, self.epochs, self.batch_size, self.seed)

    def _as_in_training(self, X: MatrixLike) -> Matrix:
        self._check_trained()
        _check_rows(X)
        if (n_pixels := as_matrix(X).shape[1]) != self.n_features_in_:
            raise ValueError(
                f"These images have {n_pixels} pixels, but this LeNet was trained on "
                f"{self.n_features_in_}. Give each image one row, and resize any of another size."
            )
        return super()._as_in_training(X)

    @nn.no_gradient()
    def _scores(self, X: Matrix) -> Floats:
        images, network = _as_images(X), self._trained()
        batches = np.split(images, range(_AT_A_TIME, len(images), _AT_A_TIME))
        return np.concatenate([network(batch).value for batch in batches], dtype=float)

    def _trained(self) -> ImageNetwork:
        side, rng = math.isqrt(self.n_features_in_), np.random.default_rng(0)
        network = ImageNetwork(side, len(self.classes_), self.activation, 0, rng)
        restore(network, self.weights_)
        return network

    def _examples(self, inputs: Callable[[Ints], Array], targets: Ints, seed: Seed) -> Examples:
        return Examples(
            inputs, targets, lambda: minibatches(len(targets), self.batch_size, seed=seed)
        )

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        model = super()._from_record(record)
        model.weights_ = {name: p.value for name, p in model._trained().parameters().items()}
        return model


def _check_rows(X: MatrixLike) -> None:
    if isinstance(X, np.ndarray) and X.ndim != 2:
        raise ValueError(
            f"X must have one row of pixels for each image, but has shape {X.shape}. Use "
            "X.reshape(len(X), -1), or X.reshape(1, -1) for a single image."
        )


def _as_images(X: Matrix) -> Array:
    """(images, 1 channel, side, side), in float32."""
    squares = as_squares(X if isinstance(X, np.ndarray) else X.toarray())
    if (side := squares.shape[1]) < 16 or side % 4:
        raise ValueError(
            f"These images are {side} × {side}, but two rounds of filters and pooling need a side "
            "of 16, 20, 24 or a larger multiple of 4. Pad them with zeros."
        )
    if squares.min() < 0 or squares.max() > 1:
        raise ValueError(
            f"Pixels must run from 0 to 1, but these run from {squares.min():g} to "
            f"{squares.max():g}. If they are bytes, divide by 255."
        )
    return squares[:, None].astype(np.float32)
