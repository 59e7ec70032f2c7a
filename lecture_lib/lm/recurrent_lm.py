"""The recurrent language model of Mikolov et al. (2010), with Elman's cell or an LSTM."""

from collections.abc import Iterable

import numpy as np

from lecture_lib import nn
from lecture_lib._checks import Floats, Ints, check_choice
from lecture_lib.lm.base import vocabulary_of
from lecture_lib.lm.neural import Batch, NeuralLM
from lecture_lib.lm.vocabulary import Encoded, as_tokens
from lecture_lib.nn.layer import Array

__all__ = ["RecurrentLM"]

_CELLS: dict[str, type[nn.RNN | nn.LSTM]] = {"rnn": nn.RNN, "lstm": nn.LSTM}


class RecurrentLM(NeuralLM):
    """Read a sentence token by token into a hidden state, and predict each next token from it.

    Tokens may be words or characters. The state starts from zeros at every sentence, and the
    gradient flows back through the whole sentence, so memory grows with the longest one.

    Args:
        cell: ``"rnn"`` for Elman's tanh cell, or ``"lstm"``.
        size: the length of each embedding and of the hidden state.
        dropout: the share of both that is zeroed in training, on the way in and the way out.
        vocabulary: the tokens to know; by default, all those in the training sentences.

    >>> model = RecurrentLM(size=16).fit([list("owls")], epochs=200)
    >>> model.next_distribution(["o", "w"]).idxmax()
    'l'
    """

    _KIND = "recurrent language model"
    _OPTIONS = ("cell", "size", "dropout", "seed")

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

    def hidden_states(self, tokens: Iterable[str]) -> Array:
        """The hidden state after reading each token: one row per token, one column per unit."""
        history = vocabulary_of(self).encode_history(tokens, "tokens")
        return self._reader.forward(history[:, None])[1:, 0]

    def gradient_by_distance(self, tokens: Iterable[str]) -> Floats:
        """How far back the loss on the last token reaches.

        Entry k is the length of that loss's gradient for the embedding read k + 1 tokens earlier.
        """
        tokens = as_tokens(tokens, "tokens")
        if len(tokens) < 2:
            raise ValueError("tokens needs a word to predict and at least one before it.")
        ids = vocabulary_of(self).encode_history(tokens)
        hidden, cross_entropy = self._reader.forward(ids[:-1, None]), nn.SoftmaxCrossEntropy()
        cross_entropy.forward(self._output.forward(hidden[-1]), ids[-1:])
        d_hidden = np.zeros_like(hidden)
        d_hidden[-1] = cross_entropy.backward() @ self._embedding.table.value[:-1]
        d_embedded = self._cell.backward(d_hidden)[:0:-1, 0].astype(np.float64)
        lengths: Floats = np.linalg.norm(d_embedded, axis=1)
        return lengths

    def _reading_layers(self, rng: np.random.Generator) -> list[nn.Layer]:
        self._cell = _CELLS[self.cell](self.size, self.size, seed=rng)
        self._last_read: tuple[Ints, Array] | None = None
        return [self._cell]

    def _batches(self, text: Encoded, size: int, rng: np.random.Generator | None) -> list[Batch]:
        return [padded(text, rows) for rows in like_lengths(text.n_predicted, size, rng)]

    def _read(self, history: Ints) -> Array:
        # Generation asks about the last history plus one token, so carry on from its state.
        # Until fit has finished, the weights behind that state may have changed.
        unread, state = history, None
        if self._last_read is not None and np.array_equal(self._last_read[0], history[:-1]):
            unread, state = history[-1:], self._last_read[1]
        hidden: Array = self._cell.forward(self._embedding.forward(unread[:, None]), state=state)
        self._last_read = (history.copy(), self._cell.state) if self.training_ else None
        return hidden[-1:, 0]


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
    return Batch(text.ids[read], real, read[real] + 1)
