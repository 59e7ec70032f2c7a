"""The transformer (Vaswani et al., 2017), in the forms of GPT-2 and of BERT."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Array, Seed, check_count, check_weights, generator
from lecture_lib.nn._arrays import as_ids
from lecture_lib.nn.functions import relu
from lecture_lib.nn.layer import Layer, random_weights
from lecture_lib.nn.layer_norm import LayerNorm
from lecture_lib.nn.self_attention import Attended, SelfAttention, check_heads
from lecture_lib.nn.simple_layers import Dropout, Linear
from lecture_lib.nn.tensor import Parameter, Tensor


class Block(Layer):
    """Tokens consult each other, and then each is worked on alone. Both results are added to x."""

    def read(self, x: Tensor, past: Attended | None = None) -> tuple[Tensor, Attended]:
        if self.norm_first:  # as in GPT-2
            y, seen = self.attention.read(self.norm_1(x), past)
            x = x + self.dropout(y)
            return x + self.dropout(self.feed_forward(self.norm_2(x))), seen
        y, seen = self.attention.read(x, past)  # as in BERT
        x = self.norm_1(x + self.dropout(y))
        return self.norm_2(x + self.dropout(self.feed_forward(x))), seen

    def feed_forward(self, x: Tensor) -> Tensor:
        return self.narrow(self.activation(self.widen(x)))

    def forward(self, x: Tensor) -> Tensor:
        return self.read(x)[0]

    def __init__(
        self,
        attention: SelfAttention,
        hidden: int,
        activation: Callable[[Tensor], Tensor],
        dropout: Dropout,
        norm_first: bool,
        epsilon: float,
        rng: np.random.Generator,
    ) -> None:
        size = len(attention.output.weights)
        self.attention, self.activation, self.dropout = attention, activation, dropout
        self.widen = Linear(size, hidden, seed=rng)
        self.narrow = Linear(hidden, size, scale=0.1 / hidden**0.5, seed=rng)
        self.norm_1, self.norm_2 = (LayerNorm(size, epsilon=epsilon) for _ in range(2))
        self.norm_first = norm_first


class Transformer(Layer):
    """xₜ = E[token t] + P[t], and then one block after another. It gives a vector for each token.

    Args:
        n_ids, size: the shape of the embeddings E.
        window: how many positions P has, which is the most tokens that it can read.
        hidden: the width of each feed-forward layer; by default, 4 × ``size``.
        causal: whether a token sees only itself and those before it.
        norm_first: normalise what goes into each part (GPT-2), or the sum that comes out (BERT).

    >>> Transformer(10, 8, layers=2, heads=2, window=16)([[7, 7, 2]]).shape
    (1, 3, 8)
    """

    def read(self, ids: ArrayLike, past: Sequence[Attended] = ()) -> tuple[Tensor, list[Attended]]:
        """The vectors, and each block's attention. Pass that as ``past`` to read on from there."""
        ids, positions = self._placed(ids, past)
        x = self.E[ids] + self.P[positions]
        x, seen = self.dropout(x if self.norm_first else self.norm(x)), []
        for number, block in enumerate(self.blocks):
            x, attended = block.read(x, past[number] if past else None)
            seen.append(attended)
        return self.norm(x) if self.norm_first else x, seen

    def forward(self, ids: ArrayLike) -> Tensor:
        return self.read(ids)[0]

    @classmethod
    def from_weights(cls, weights: Mapping[str, Any], *, heads: int, **options: Any) -> Self:
        """One made of these very arrays, which are named as in ``parameters()``."""
        layers = sum(name.endswith(".widen.bias") for name in weights)
        # It starts as small as can be, since drawing 82 million weights to no end takes seconds.
        network = cls(1, heads, layers=layers, heads=heads, window=1, **options)
        for name, parameter in network.parameters().items():
            if not isinstance(weights.get(name), np.ndarray):
                raise ValueError(f"The weights {name} are missing.")
            parameter.value = weights[name]
        check_heads(network.E.shape[1], heads)
        return network

    def _placed(self, ids: ArrayLike, past: Sequence[Attended]) -> tuple[Array, slice]:
        array = as_ids(ids, len(self.E), "ids")
        if array.ndim != 2:
            raise ValueError(f"ids must have a row for each text, but has shape {array.shape}.")
        if past and not self.causal:
            raise ValueError("Only a causal transformer can read on: here, new tokens change old.")
        start = past[0].K.shape[2] if past else 0
        end = start + array.shape[1]
        if end > len(self.P):
            raise ValueError(f"That is {end:,} tokens, and the window holds {len(self.P):,}.")
        return array, slice(start, end)

    def __init__(
        self,
        n_ids: int,
        size: int,
        *,
        layers: int,
        heads: int,
        window: int,
        hidden: int | None = None,
        activation: Callable[[Tensor], Tensor] = relu,
        causal: bool = True,
        norm_first: bool = True,
        epsilon: float = 1e-5,
        dropout: float = 0.0,
        seed: Seed = 0,
    ) -> None:
        hidden, rng = 4 * size if hidden is None else hidden, generator(seed)
        counts = {"n_ids": n_ids, "size": size, "layers": layers, "window": window}
        for name, count in (counts | {"hidden": hidden}).items():
            check_count(count, name)
        self.causal, self.norm_first = causal, norm_first
        self.E = random_weights((n_ids, size), 0.05, rng)
        self.P = Parameter(0.07 * waves(window, size))
        self.dropout = Dropout(dropout, seed=rng)
        self.blocks = []
        for _ in range(layers):
            attention = SelfAttention(size, heads=heads, causal=causal, seed=rng)
            block = Block(attention, hidden, activation, self.dropout, norm_first, epsilon, rng)
            self.blocks.append(block)
        self.norm = LayerNorm(size, epsilon=epsilon)


def waves(window: int, size: int) -> Array:
    """Where P starts: sines and cosines from quick to slow, so that near positions are alike."""
    check_weights(window, size)
    column = np.arange(size)
    angles = np.arange(window)[:, None] / window ** (column // 2 * 2 / size)
    return np.where(column % 2, np.cos(angles), np.sin(angles)).astype(np.float32)
