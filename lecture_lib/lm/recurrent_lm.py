"""The recurrent language model of Mikolov et al. (2010), with Elman's cell, an LSTM or a GRU."""

from collections.abc import Iterable

import numpy as np

from lecture_lib import nn
from lecture_lib._checks import Array, Bools, Floats, Ints, Seed, check_choice
from lecture_lib._formulas import formula
from lecture_lib.lm.base import vocabulary_of
from lecture_lib.lm.neural import Batch, NeuralLM
from lecture_lib.lm.vocabulary import Encoded, as_tokens
from lecture_lib.nn.layer import random_weights, zeros
from lecture_lib.nn.lstm import lstm_step
from lecture_lib.nn.rnn import rnn_states

_CELLS: dict[str, type[nn.RNN | nn.LSTM | nn.GRU]] = {"rnn": nn.RNN, "lstm": nn.LSTM, "gru": nn.GRU}


class RecurrentNetwork(nn.Layer):
    """xₜ is token t's embedding, hₜ = cell(xₜ, hₜ₋₁) and z = hₜEᵀ + c. Then P = softmax(z)."""

    def forward(self, ids: Ints, real: Bools) -> nn.Tensor:
        return self.scores(self.hidden(ids, real))

    def hidden(self, ids: Ints, real: Bools) -> nn.Tensor:
        x = self.E[ids]  # a sentence down each column
        h = self.cell(self.dropout(x))  # the loop over t: nn/rnn.py, lstm.py or gru.py
        return self.dropout(h)[real]  # padding predicts nothing

    def scores(self, h: nn.Tensor) -> nn.Tensor:
        return h @ self.E[:-1].T + self.c  # the last row is <s>: read, but never predicted

    def __init__(self, n_words: int, cell: str, size: int, dropout: float, rng: Seed) -> None:
        self.E = random_weights((n_words + 1, size), 0.05, rng)
        self.cell = _CELLS[cell](size, size, seed=rng)
        self.c = zeros(n_words)
        self.dropout = nn.Dropout(dropout, seed=rng)


@formula(RecurrentNetwork, lstm_step, rnn_states)
class RecurrentLM(NeuralLM):
    """Read a sentence token by token into a hidden state, and predict each next token from it.

    Tokens may be words or characters. The state starts from zeros at every sentence, and the
    gradient flows back through the whole sentence, so memory grows with the longest one.

    Args:
        cell: ``"rnn"`` for Elman's tanh cell, ``"lstm"`` or ``"gru"``.
        size: the length of each embedding and of the hidden state.
        dropout: the share of both that is zeroed in training, on the way in and the way out.
        vocabulary: the tokens to know; by default, all those in the training sentences.

    >>> model = RecurrentLM(size=16).fit([list("owls")], epochs=200)
    >>> model.next_distribution(["o", "w"]).idxmax()
    'l'
    """

    _KIND = "recurrent language model"
    network_: RecurrentNetwork

    def __init__(
        self,
        *,
        cell: str = "lstm",
        size: int = 64,
        dropout: float = 0.0,
        vocabulary: Iterable[str] | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__(size, dropout, vocabulary, seed)
        check_choice(cell, "cell", _CELLS)
        self.cell = cell

    @nn.no_gradient()
    def hidden_states(self, tokens: Iterable[str]) -> Array:
        """The hidden state after reading each token: one row per token, one column per unit."""
        history = vocabulary_of(self).encode_history(tokens, "tokens")
        return self.network_.cell(self.network_.E[history[:, None]]).value[1:, 0]

    def gradient_by_distance(self, tokens: Iterable[str]) -> Floats:
        """How far back the loss on the last token reaches.

        Entry k is the length of that loss's gradient for the embedding read k + 1 tokens earlier.
        """
        tokens = as_tokens(tokens, "tokens")
        if len(tokens) < 2:
            raise ValueError("tokens needs a word to predict and at least one before it.")
        ids = vocabulary_of(self).encode_history(tokens)
        E, c = (
            self.network_.E.value,
            self.network_.c.value,
        )  # as constants, with no gradient
        x = nn.Tensor(E[ids[:-1, None]])
        nn.cross_entropy(self.network_.cell(x)[-1] @ E[:-1].T + c, ids[-1:]).backward()
        lengths: Floats = np.linalg.norm(x.gradient[:0:-1, 0].astype(np.float64), axis=1)
        return lengths

    def _network(self, n_words: int, rng: np.random.Generator) -> nn.Layer:
        self._last_read: tuple[Ints, nn.Tensor] | None = None
        return RecurrentNetwork(n_words, self.cell, self.size, self.dropout, rng)

    def _batches(self, text: Encoded, size: int, rng: np.random.Generator | None) -> list[Batch]:
        return [padded(text, rows) for rows in like_lengths(text.n_predicted, size, rng)]

    def _read(self, history: Ints) -> nn.Tensor:
        # Generation asks about the last history plus one token, so carry on from its state.
        # Until fit has finished, the weights behind that state may have changed.
        unread, state = history, None
        if self._last_read is not None and np.array_equal(self._last_read[0], history[:-1]):
            unread, state = history[-1:], self._last_read[1]
        h, state = self.network_.cell.read(self.network_.E[unread[:, None]], state=state)
        self._last_read = (history.copy(), state) if self.training_ else None
        return h[-1]


def like_lengths(lengths: Ints, size: int, rng: np.random.Generator | None) -> list[Ints]:
    """Group sentences of like length, to waste little on padding: about ``size`` tokens a group.

    >>> [rows.tolist() for rows in like_lengths(np.array([9, 2, 9, 3]), 10, None)]
    [[1, 3], [0], [2]]
    """
    order = np.arange(len(lengths)) if rng is None else rng.permutation(len(lengths))
    order = order[np.argsort(lengths[order], kind="stable")]
    group = (np.cumsum(lengths[order]) - 1) // size
    groups = np.split(order, np.flatnonzero(np.diff(group)) + 1)
    return groups if rng is None else [groups[i] for i in rng.permutation(len(groups))]


def padded(text: Encoded, rows: Ints) -> Batch:
    """These sentences side by side, as (time, batch). Short ones are padded at the end."""
    starts = text.starts[rows]
    lengths = text.starts[rows + 1] - starts - 1
    steps = np.arange(lengths.max())[:, None]
    real = steps < lengths
    read = np.where(real, starts + steps, starts)
    return Batch((text.ids[read], real), read[real] + 1)
