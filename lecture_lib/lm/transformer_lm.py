"""A transformer language model, in the form of GPT-2 (Radford et al., 2019)."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from lecture_lib import nn
from lecture_lib._checks import Array, Bools, Ints, check_count
from lecture_lib._formulas import formula
from lecture_lib.lm.base import vocabulary_of
from lecture_lib.lm.neural import Batch, NeuralLM
from lecture_lib.lm.recurrent_lm import like_lengths, padded
from lecture_lib.lm.vocabulary import Encoded
from lecture_lib.nn.layer import zeros
from lecture_lib.nn.self_attention import Attended, SelfAttention, check_heads
from lecture_lib.nn.transformer import Block, Transformer


class TransformerNetwork(nn.Layer):
    """hₜ is the transformer's vector for token t, and z = hₜEᵀ + c. Then P = softmax(z)."""

    def forward(self, ids: Ints, real: Bools) -> nn.Tensor:
        return self.scores(self.hidden(ids, real))

    def hidden(self, ids: Ints, real: Bools) -> nn.Tensor:
        h = self.transformer(ids.T).transpose(1, 0, 2)  # ids has a sentence down each column
        return self.transformer.dropout(h[real])  # padding comes last, so the mask hides it

    def scores(self, h: nn.Tensor) -> nn.Tensor:
        return h @ self.E[:-1].T + self.c  # the last row is <s>: read, but never predicted

    def __init__(self, transformer: Transformer) -> None:
        self.E, self.c = transformer.E, zeros(len(transformer.E) - 1)
        self.transformer = transformer


@formula(SelfAttention.read, Block.read, Transformer.read, TransformerNetwork)
class TransformerLM(NeuralLM):
    """Predict each next token by attending to the sentence so far.

    Args:
        size: the length of each token's vector, which the ``heads`` share equally.
        layers: how many blocks of attention and feed-forward there are.
        hidden: the width of each feed-forward layer; by default, 4 × ``size``.
        window: the most tokens that it reads, counting ``<s>``. A longer sentence is refused.
        dropout: the share that is zeroed in training, of the input, the output and each addition.
        vocabulary: the tokens to know; by default, all those in the training sentences.

    >>> model = TransformerLM(size=16).fit([list("owls")], epochs=100)
    >>> model.next_distribution(["o", "w"]).idxmax()
    'l'
    """

    _KIND = "transformer language model"
    network_: TransformerNetwork

    def __init__(
        self,
        *,
        size: int = 64,
        layers: int = 2,
        heads: int = 4,
        hidden: int | None = None,
        window: int = 512,
        dropout: float = 0.0,
        vocabulary: Iterable[str] | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__(size, dropout, vocabulary, seed)
        check_heads(size, heads)
        check_count(layers, "layers")
        check_count(window, "window")
        if hidden is not None:
            check_count(hidden, "hidden")
        self.layers, self.heads, self.hidden, self.window = layers, heads, hidden, window

    @nn.no_gradient()
    def attention(self, tokens: Iterable[str]) -> Array:
        """The weights A, as (layer, head, from, to). Position 0 is ``<s>``; each row sums to 1."""
        history = vocabulary_of(self).encode_history(tokens, "tokens")
        self._check_length(len(history), "The sentence")
        return np.stack([seen.A.value[0] for seen in self.network_.transformer.read([history])[1]])

    def _network(self, n_words: int, rng: np.random.Generator) -> nn.Layer:
        self._last_read: tuple[Ints, list[Attended]] | None = None
        options: dict[str, Any] = {**self._options(), "seed": rng}
        return TransformerNetwork(Transformer(n_words + 1, **options))

    def _batches(self, text: Encoded, size: int, rng: np.random.Generator | None) -> list[Batch]:
        longest = int(text.n_predicted.argmax())
        self._check_length(text.n_predicted[longest], f"Sentence {longest}")
        return [padded(text, rows) for rows in like_lengths(text.n_predicted, size, rng)]

    def _read(self, history: Ints) -> nn.Tensor:
        # Generation asks about the last history plus one token, so keep its keys and values.
        # Until fit has finished, the weights behind them may have changed.
        self._check_length(len(history), "The sentence")
        unread, past = history, list[Attended]()
        if self._last_read is not None and np.array_equal(self._last_read[0], history[:-1]):
            unread, past = history[-1:], self._last_read[1]
        h, past = self.network_.transformer.read([unread], past)
        self._last_read = (history.copy(), past) if self.training_ else None
        return h[:, -1]

    def _check_length(self, n_read: int, name: str) -> None:
        if n_read > self.window:
            raise ValueError(
                f"{name} has {n_read - 1:,} tokens, and this model reads at most "
                f"{self.window - 1:,} after <s>. Split it, or train with a larger window."
            )
