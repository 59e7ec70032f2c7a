"""A language model's last layer, which scores every word and takes most of the time."""

import numpy as np

from lecture_lib.nn.functions import SoftmaxCrossEntropy
from lecture_lib.nn.layer import Array, Layer, Parameter
from lecture_lib.nn.simple_layers import Embedding, add_rows


class WordScores(Layer):
    """z = hEᵀ + b, where E is the first ``n_words`` rows of the table that embeds the input.

    Tying the two halves the weights and lets a rare word learn from both of its roles (Press and
    Wolf, 2017). Later rows of the table are for symbols that are read but never predicted.
    """

    def __init__(self, embedding: Embedding, n_words: int) -> None:
        self.table, self.n_words = embedding.table, n_words
        self.bias = Parameter(np.zeros(n_words))

    def forward(self, x: Array) -> Array:
        self._h = x
        z: Array = x @ self.table.value[: self.n_words].T
        z += self.bias.value
        return z

    def backward(self, d_y: Array) -> Array:
        self.table.gradient[: self.n_words] += d_y.T @ self._h
        self.bias.gradient += d_y.sum(axis=0)
        d_h: Array = d_y @ self.table.value[: self.n_words]
        return d_h


def full_softmax(output: WordScores, h: Array, y: Array) -> tuple[float, Array]:
    """The loss of predicting words ``y`` from vectors ``h``, and its gradient for ``h``."""
    cross_entropy = SoftmaxCrossEntropy()
    loss = cross_entropy.forward(output.forward(h), y, overwrite=True)
    return loss, output.backward(cross_entropy.backward())


def sampled_softmax(
    output: WordScores, h: Array, y: Array, *, chances: Array, rng: np.random.Generator
) -> tuple[float, Array]:
    """``full_softmax``, but each right word competes only with rivals drawn for this batch.

    Word w is a rival with probability ``chances[w]``. Taking log chances[w] from every score
    makes up for that, so the best weights are those of the full softmax (Jean et al., 2015).
    The loss is lower than the full one, since the task is easier: never report it as perplexity.
    """
    table, bias = output.table, output.bias.value - np.log(chances)
    rivals = np.flatnonzero(rng.random(len(chances)) < chances)
    # With the bias as a last column, met by a 1 in h, it takes no pass of its own over the scores.
    h = np.column_stack([h, np.ones(len(h), h.dtype)])
    right_vectors, rival_vectors = (np.column_stack([table.value[w], bias[w]]) for w in (y, rivals))

    z = np.empty((len(y), 1 + len(rivals)), h.dtype)  # column 0 is each row's right word
    z[:, 0] = np.einsum("ij,ij->i", h, right_vectors)
    np.matmul(h, rival_vectors.T, out=z[:, 1:])
    drawn = np.flatnonzero(np.isin(y, rivals))
    z[drawn, 1 + np.searchsorted(rivals, y[drawn])] = -np.inf  # no word is its own rival

    cross_entropy = SoftmaxCrossEntropy()
    loss = cross_entropy.forward(z, np.zeros_like(y), overwrite=True)
    d_z = cross_entropy.backward()
    d_right, d_rivals = d_z[:, :1], d_z[:, 1:]
    add_rows(table.gradient, y, d_right * h[:, :-1])
    np.add.at(output.bias.gradient, y, d_right[:, 0])
    d_rival_vectors = d_rivals.T @ h
    table.gradient[rivals] += d_rival_vectors[:, :-1]
    output.bias.gradient[rivals] += d_rival_vectors[:, -1]
    return loss, d_right * right_vectors[:, :-1] + d_rivals @ rival_vectors[:, :-1]


def rival_chances(counts: Array, n_rivals: int) -> Array:
    """Chances that add up to ``n_rivals``, in proportion to count^¾ but never above 1.

    >>> rival_chances(np.array([10_000, 16, 16]), 2).tolist()
    [1.0, 0.5, 0.5]
    """
    if n_rivals >= len(counts):
        return np.ones(len(counts), np.float32)
    weights = counts**0.75
    falling = np.sort(weights)[::-1]
    # Were the k commonest words certain, the others would share n_rivals − k. The right k is
    # the one that leaves them the most.
    scales = (n_rivals - np.arange(len(counts))) / np.cumsum(falling[::-1])[::-1]
    chances: Array = np.minimum(scales.max() * weights, 1).astype(np.float32)
    return chances
