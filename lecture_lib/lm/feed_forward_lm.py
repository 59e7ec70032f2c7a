"""The fixed-window language model of Bengio et al. (2003)."""

from collections.abc import Iterable

import numpy as np

from lecture_lib import nn
from lecture_lib._checks import MOST_NGRAM, Ints, Seed, check_count
from lecture_lib._formulas import formula
from lecture_lib.lm.neural import Batch, NeuralLM
from lecture_lib.lm.vocabulary import Encoded
from lecture_lib.nn.layer import random_weights, zeros


class FeedForwardNetwork(nn.Layer):
    """x = [E_w₁; …; E_wₙ], h = tanh(xW + b) and z = hEᵀ + c. Then P = softmax(z)."""

    def forward(self, windows: Ints) -> nn.Tensor:
        return self.scores(self.hidden(windows))

    def hidden(self, windows: Ints) -> nn.Tensor:
        x = self.E[windows].reshape(len(windows), -1)  # a row's embeddings, end to end
        h = nn.tanh(self.dropout(x) @ self.W + self.b)
        return self.dropout(h)

    def scores(self, h: nn.Tensor) -> nn.Tensor:
        return h @ self.E[:-1].T + self.c  # the last row is <s>: read, but never predicted

    def __init__(self, n_words: int, window: int, size: int, dropout: float, rng: Seed) -> None:
        self.E = random_weights((n_words + 1, size), 0.05, rng)
        self.W = random_weights((window * size, size), (window * size) ** -0.5, rng)
        self.b, self.c = zeros(size), zeros(n_words)
        self.dropout = nn.Dropout(dropout, seed=rng)


@formula(FeedForwardNetwork)
class FeedForwardLM(NeuralLM):
    """Embed the last ``window`` tokens, lay them end to end, apply tanh(xW + b), then softmax.

    Tokens may be words or characters. ``<s>`` fills the window at the start of a sentence.

    Args:
        size: the length of each embedding and of the hidden layer.
        dropout: the share of both that is zeroed in training.
        vocabulary: the tokens to know; by default, all those in the training sentences.

    >>> model = FeedForwardLM(window=2, size=16).fit([["owls", "hunt", "mice"]], epochs=200)
    >>> model.next_distribution(["owls"]).idxmax()
    'hunt'
    """

    _KIND = "feed-forward language model"
    network_: FeedForwardNetwork

    def __init__(
        self,
        *,
        window: int = 4,
        size: int = 64,
        dropout: float = 0.0,
        vocabulary: Iterable[str] | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__(size, dropout, vocabulary, seed)
        check_count(window, "window", most=MOST_NGRAM)
        self.window = window

    def _network(self, n_words: int, rng: np.random.Generator) -> nn.Layer:
        return FeedForwardNetwork(n_words, self.window, self.size, self.dropout, rng)

    def _batches(self, text: Encoded, size: int, rng: np.random.Generator | None) -> list[Batch]:
        positions = np.flatnonzero(text.predicted)
        if rng is not None:
            rng.shuffle(positions)
        return [
            Batch((windows(text, part, self.window),), part)
            for part in np.array_split(positions, -(-len(positions) // size))
        ]

    def _read(self, history: Ints) -> nn.Tensor:
        text = Encoded(history, np.array([0, len(history) + 1]))
        return self.network_.hidden(windows(text, np.array([len(history)]), self.window))


def windows(text: Encoded, positions: Ints, width: int) -> Ints:
    """The ``width`` tokens before each position, never reaching back past its sentence's ``<s>``.

    >>> windows(Encoded(np.array([9, 5, 1, 9, 6, 1]), np.array([0, 3, 6])), np.array([4, 5]), 2)
    array([[9, 9],
           [9, 6]])
    """
    starts = text.starts[np.searchsorted(text.starts, positions, side="right") - 1]
    before = positions[:, None] + np.arange(-width, 0)
    ids: Ints = text.ids[np.maximum(before, starts[:, None])]
    return ids
