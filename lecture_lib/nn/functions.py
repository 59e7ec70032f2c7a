"""The loss at the end of every network in the course."""

import numpy as np

from lecture_lib.nn.layer import Array
from lecture_lib.nn.simple_layers import as_ids


class SoftmaxCrossEntropy:
    """The mean over a batch of −log softmax(z)[y]. Its gradient is (softmax(z) − one-hot y) / n.

    After ``forward``, ``losses`` holds each row's own loss.

    >>> loss = SoftmaxCrossEntropy()
    >>> round(loss.forward(np.zeros((1, 4)), np.array([2])), 3)  # log 4
    1.386
    >>> loss.backward().tolist()
    [[0.25, 0.25, -0.75, 0.25]]
    """

    def forward(self, z: Array, y: Array, *, overwrite: bool = False) -> float:
        """The loss of scores ``z`` (rows × classes). ``overwrite`` saves a copy by spoiling z."""
        z, self._right = _scores_and_answers(z, y, copy=not overwrite)
        z -= z.max(axis=1, keepdims=True)
        right_scores = z[self._right]
        self._exp = np.exp(z, out=z)
        self._totals = self._exp.sum(axis=1)
        self.losses: Array = np.log(self._totals) - right_scores
        return float(self.losses.mean(dtype=np.float64))

    def backward(self) -> Array:
        """∂L/∂z. It takes over the memory of ``forward``, so call it once for each."""
        d_z: Array = self._exp
        del self._exp
        d_z *= 1 / (len(d_z) * self._totals[:, None])
        d_z[self._right] -= 1 / len(d_z)
        return d_z


def _scores_and_answers(z: Array, y: Array, *, copy: bool) -> tuple[Array, tuple[Array, Array]]:
    """Float scores, and the index that picks each row's right answer from them."""
    z = np.asarray(z)
    if z.ndim != 2 or np.shape(y) != (len(z),):
        raise ValueError(
            f"z needs a row of scores for each label in y, but they have shapes {z.shape} and "
            f"{np.shape(y)}."
        )
    scores = z.astype(np.result_type(z, np.float32), copy=copy)
    return scores, (np.arange(len(z)), as_ids(y, z.shape[1], "y"))
