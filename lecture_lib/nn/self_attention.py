"""Self-attention with several heads (Vaswani et al., 2017)."""

from typing import NamedTuple

import numpy as np

from lecture_lib._checks import Array, Seed, check_count, generator
from lecture_lib.nn.functions import concatenate, softmax
from lecture_lib.nn.layer import Layer
from lecture_lib.nn.simple_layers import Linear, as_sequences
from lecture_lib.nn.tensor import Tensor


class Attended(NamedTuple):
    """What one layer worked out, each as (batch, heads, time, …). K and V are its cache."""

    Q: Tensor
    K: Tensor
    V: Tensor
    A: Tensor


class SelfAttention(Layer):
    """In each head, A = softmax(QKᵀ / √d + M), and a token receives its row of AV.

    Inputs are (batch, time, size). If it is ``causal``, the mask M hides every later token.

    >>> y, seen = SelfAttention(4, heads=1).read(np.zeros((1, 2, 4)))
    >>> seen.A.value[0, 0].tolist()
    [[1.0, 0.0], [0.5, 0.5]]
    """

    def read(self, x: Tensor | Array, past: Attended | None = None) -> tuple[Tensor, Attended]:
        """The output, and how it came about. Pass that as ``past`` to read on from there."""
        x = as_sequences(x, len(self.query.weights), "batch, time")
        Q, K, V = (self._by_head(part(x)) for part in (self.query, self.key, self.value))
        if past is not None:
            K, V = concatenate([past.K, K], axis=2), concatenate([past.V, V], axis=2)
        S = Q @ K.transpose(0, 1, 3, 2) / Q.shape[-1] ** 0.5
        A = softmax(S + causal_mask(*S.shape[2:]) if self.causal else S)
        side_by_side = (A @ V).transpose(0, 2, 1, 3).reshape(x.shape)
        return self.output(side_by_side), Attended(Q, K, V, A)

    def forward(self, x: Tensor | Array) -> Tensor:
        return self.read(x)[0]

    def _by_head(self, x: Tensor) -> Tensor:
        return x.reshape(*x.shape[:2], self.heads, -1).transpose(0, 2, 1, 3)

    def __init__(self, size: int, *, heads: int, causal: bool = True, seed: Seed = 0) -> None:
        check_heads(size, heads)
        self.heads, self.causal, rng = heads, causal, generator(seed)
        self.query, self.key, self.value = (Linear(size, size, seed=rng) for _ in range(3))
        self.output = Linear(size, size, scale=0.1 / size**0.5, seed=rng)  # adds little at first


def causal_mask(n_queries: int, n_keys: int) -> Array:
    """−∞ where a key comes after its query, and 0 elsewhere. The queries are the last tokens.

    >>> causal_mask(2, 3).tolist()
    [[0.0, 0.0, -inf], [0.0, 0.0, 0.0]]
    """
    return np.triu(np.full((n_queries, n_keys), -np.inf, np.float32), 1 + n_keys - n_queries)


def check_heads(size: int, heads: int) -> None:
    """Refuse a vector that cannot be shared out equally."""
    check_count(size, "size")
    check_count(heads, "heads")
    if size % heads:
        raise ValueError(f"The heads share a vector equally, but {heads} does not divide {size}.")
