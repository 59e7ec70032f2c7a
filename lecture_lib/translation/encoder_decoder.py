"""An encoder and a decoder (Sutskever et al., 2014), and attention (Bahdanau et al., 2014).

The attention is the dot product of Luong et al. (2015), which adds no weights.
"""

from typing import Any

import numpy as np

from lecture_lib import nn
from lecture_lib._checks import Ints, Seed
from lecture_lib.nn.layer import random_weights, zeros


def attend(s: nn.Tensor, h: nn.Tensor) -> tuple[nn.Tensor, nn.Tensor]:
    """Each decoder state's weights a over the source words, and its context c = Σⱼ aⱼhⱼ."""
    a = nn.softmax(s @ h.transpose(0, 2, 1))
    return a, a @ h


class EncoderDecoder(nn.Layer):
    """Read the source into h and a summary. Then sₜ = LSTM(last word, sₜ₋₁), starting from that.

    oₜ = tanh([sₜ, cₜ]W + b) and P(next word) = softmax(oₜEᵀ + d). With attention the context cₜ
    is a weighted mean of h. Without, it is always the summary. Word numbers are (time, batch).
    """

    def forward(self, source: Ints, written: Ints) -> nn.Tensor:
        return self.scores(self.hidden(source, written))

    def hidden(self, source: Ints, written: Ints) -> nn.Tensor:
        h, summary = self.encode(source)
        s, _ = self.decode(written, nn.stack([summary, summary]))
        return self.combine(s.transpose(1, 0, 2), h, summary)  # a sentence along each row

    def encode(self, source: Ints) -> tuple[nn.Tensor, nn.Tensor]:
        x = self.dropout(self.F[source])
        right, left = self.rightwards(x), self.leftwards(x[::-1])
        h = x + nn.concatenate([right, left[::-1]], axis=-1)  # each word, and its surroundings
        return h.transpose(1, 0, 2), nn.concatenate([right[-1], left[-1]], axis=-1)

    def decode(self, written: Ints, state: Any) -> tuple[nn.Tensor, nn.Tensor]:
        return self.decoder.read(self.dropout(self.E[written]), state=state)

    def combine(self, s: nn.Tensor, h: nn.Tensor, summary: nn.Tensor) -> nn.Tensor:
        c = attend(s, h)[1] if self.attention else summary[:, None] + np.zeros_like(s.value)
        return self.dropout(nn.tanh(nn.concatenate([s, c], axis=-1) @ self.W + self.b))

    def scores(self, o: nn.Tensor) -> nn.Tensor:
        return o @ self.E[:-1].T + self.d  # the last row is <s>: read, but never written

    def __init__(
        self, n_source: int, n_target: int, size: int, attention: bool, dropout: float, rng: Seed
    ) -> None:
        self.attention = attention
        self.F = random_weights((n_source, size), 0.1, rng)
        self.rightwards = nn.LSTM(size, size // 2, seed=rng)
        self.leftwards = nn.LSTM(size, size // 2, seed=rng)
        self.E = random_weights((n_target + 1, size), 0.1, rng)
        self.decoder = nn.LSTM(size, size, seed=rng)
        self.W = random_weights((2 * size, size), (2 * size) ** -0.5, rng)
        self.b, self.d = zeros(size), zeros(n_target)
        self.dropout = nn.Dropout(dropout, seed=rng)
