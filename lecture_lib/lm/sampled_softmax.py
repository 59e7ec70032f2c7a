"""A quicker loss for training a language model, in which most words are never scored."""

from typing import Any

import numpy as np

from lecture_lib import nn
from lecture_lib._checks import Array
from lecture_lib.nn.tensor import Result


def sampled_softmax(
    h: nn.Tensor, y: Array, E: nn.Tensor, c: nn.Tensor, chances: Array, rng: np.random.Generator
) -> nn.Tensor:
    """The cross-entropy of z = hEᵀ + c, where each right word ``y`` competes only with a sample.

    Word w is a rival with probability ``chances[w]``. Taking log chances[w] from every score
    makes up for that, so the best weights are those of the full softmax (Jean et al., 2015).
    The loss is lower than the full one, since the task is easier: never report it as perplexity.
    """
    rivals, c = np.flatnonzero(rng.random(len(chances)) < chances), c - np.log(chances)
    # With the bias as a last column, met by a 1 in h, it takes no pass of its own over the scores.
    h = nn.concatenate([h, np.ones((len(h), 1), np.float32)], axis=1)
    right, others = (nn.concatenate([E[words], c[words, None]], axis=1) for words in (y, rivals))
    drawn = np.flatnonzero(np.isin(y, rivals))
    z = _contest(h, right, others, twice=(drawn, 1 + np.searchsorted(rivals, y[drawn])))
    return nn.cross_entropy(z, np.zeros_like(y))


@nn.operation
def _contest(h: Array, right: Array, others: Array, *, twice: Any) -> Result:
    """Each row's score for its right word, and then for every rival but that same word."""
    z = np.empty((len(h), 1 + len(others)), h.dtype)
    z[:, 0] = np.einsum("ij,ij->i", h, right)
    np.matmul(h, others.T, out=z[:, 1:])
    z[twice] = -np.inf
    return z, lambda d: (d[:, :1] * right + d[:, 1:] @ others, d[:, :1] * h, d[:, 1:].T @ h)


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
