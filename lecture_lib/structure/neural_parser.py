"""A feed-forward network that picks a parser's next move, after Chen and Manning (2014)."""

import numpy as np

from lecture_lib import nn
from lecture_lib._checks import Ints, Seed, check_count, check_number
from lecture_lib._formulas import formula
from lecture_lib.nn.layer import random_weights, zeros
from lecture_lib.structure.arc_standard import MOVES
from lecture_lib.structure.greedy_parser import SLOTS, GreedyParser, slots


class ParserNetwork(nn.Layer):
    """x = [E_word; T_tag] of each slot, h = ReLU(xW + b) and z = hU + c. Then P = softmax(z)."""

    def forward(self, seen: Ints) -> nn.Tensor:
        words, tags = seen[..., 0], seen[..., 1]
        x = nn.concatenate([self.E[words], self.T[tags]], axis=2).reshape(len(seen), -1)
        h = nn.relu(self.dropout(x) @ self.W + self.b)
        return self.dropout(h) @ self.U + self.c

    def __init__(
        self, n_words: int, n_tags: int, size: int, hidden: int, dropout: float, rng: Seed
    ) -> None:
        n_in = len(SLOTS) * 2 * size
        self.E = random_weights((n_words, size), 0.02, rng)
        self.T = random_weights((n_tags, size), 0.3, rng)
        self.W, self.b = random_weights((n_in, hidden), n_in**-0.5, rng), zeros(hidden)
        self.U, self.c = random_weights((hidden, len(MOVES)), hidden**-0.5, rng), zeros(len(MOVES))
        self.dropout = nn.Dropout(dropout, seed=rng)


@formula(slots, ParserNetwork)
class NeuralParser(GreedyParser):
    """Embed ten words and their tags, apply one hidden layer, and make the likeliest move.

    Args:
        size: the length of a word's embedding, and of a tag's.
        hidden: the number of hidden units.
        dropout: the share of inputs and of hidden units that is zeroed in training.

    >>> parser = NeuralParser().fit([["owls", "hunt"]], [["N", "V"]], [[2, 0]], epochs=20)
    >>> parser.predict([["cats", "nap"]], [["N", "V"]])
    [[2, 0]]
    """

    _KIND = "neural parser"
    _LEARNING_RATE = 0.01
    network_: ParserNetwork

    def __init__(
        self, *, size: int = 16, hidden: int = 100, dropout: float = 0.2, seed: int = 0
    ) -> None:
        check_count(size, "size")
        check_count(hidden, "hidden")
        check_number(dropout, "dropout", least=0, below=1)
        check_count(seed, "seed", least=0)
        self.size, self.hidden, self.dropout, self.seed = size, hidden, dropout, seed

    def _network(self, rng: np.random.Generator) -> nn.Layer:
        return ParserNetwork(*self._sizes(), self.size, self.hidden, self.dropout, rng)
