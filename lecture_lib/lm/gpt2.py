"""GPT-2 (Radford et al., 2019): a transformer over the pieces of a byte-pair encoding."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import nn
from lecture_lib._checks import Array, Floats, check_count, generator
from lecture_lib._formulas import formula
from lecture_lib.lm.generation import sample, sampling_distribution
from lecture_lib.nn.self_attention import Attended
from lecture_lib.probability import softmax
from lecture_lib.text.byte_pair_encoding import BytePairEncoding, readable

if TYPE_CHECKING:
    import pandas as pd

END_OF_TEXT = "<|endoftext|>"


@nn.no_gradient()
def next_scores(
    network: nn.Transformer, ids: list[int], past: Sequence[Attended] = ()
) -> tuple[Array, list[Attended]]:
    """z = hEᵀ for the token after ``ids``, and the keys and values of all that has been read."""
    h, past = network.read([ids], past)
    return (h[0, -1] @ network.E.T).value, past


@formula(nn.Transformer.read, next_scores)
class GPT2:
    """A published language model that takes and gives plain text: see ``datasets.distilgpt2``.

    One more token, ``<|endoftext|>``, comes after the pieces of ``encoding``. It is put before
    every text, as ``<s>`` is in the other models, and it ends what the model writes.
    """

    def __init__(self, network: nn.Transformer, encoding: BytePairEncoding) -> None:
        self.network, self.encoding, self.end_id = network, encoding, len(encoding.pieces_)
        if len(network.E) != self.end_id + 1:
            raise ValueError(
                f"The network has {len(network.E):,} embeddings, but needs {self.end_id + 1:,}: "
                f"one for each piece, and one for {END_OF_TEXT}."
            )

    def generate(
        self,
        prompt: str = "",
        *,
        temperature: float = 1.0,
        top_k: int | None = None,
        top_p: float | None = None,
        max_tokens: int = 40,
        seed: int = 0,
    ) -> str:
        """The prompt and up to ``max_tokens`` more. See ``sampling_distribution`` for the rest."""
        check_count(max_tokens, "max_tokens", least=0)
        ids, rng = self._ids(prompt, to_come=max_tokens), generator(seed)
        unread, past = list(ids), list[Attended]()
        for _ in range(max_tokens):
            z, past = next_scores(self.network, unread, past)
            P = sampling_distribution(softmax(z), temperature=temperature, top_k=top_k, top_p=top_p)
            unread = [sample(P, rng)]
            if unread == [self.end_id]:
                break
            ids += unread
        return self.encoding.decode(ids[1:])

    def next_distribution(self, text: str = "") -> "pd.Series[float]":
        """The probability of each token after the text. Most begin with their space."""
        import pandas as pd

        z, _ = next_scores(self.network, self._ids(text))
        tokens = pd.Index([*map(readable, self.encoding.pieces_), END_OF_TEXT], name="token")
        return pd.Series(softmax(z), index=tokens, name="probability", dtype=float)

    @nn.no_gradient()
    def logits(self, ids: ArrayLike) -> Array:
        """A row of scores for what follows each of these numbers. Nothing is put before them."""
        return (self.network([ids])[0] @ self.network.E.T).value

    @nn.no_gradient()
    def token_log_probs(self, text: str) -> Floats:
        """The natural log of the probability of each piece, given those before it."""
        ids = self._ids(text)
        if len(ids) == 1:
            raise ValueError("text is empty, so there is nothing to score.")
        z = self.logits(ids[:-1])
        return np.array(z[np.arange(len(z)), ids[1:]] - nn.logsumexp(z).value, dtype=np.float64)

    @nn.no_gradient()
    def attention(self, text: str) -> Array:
        """The weights A, as (layer, head, from, to). Position 0 is ``<|endoftext|>``."""
        return np.stack([seen.A.value[0] for seen in self.network.read([self._ids(text)])[1]])

    @property
    def n_parameters(self) -> int:
        """How many numbers the model has learned."""
        return sum(parameter.value.size for parameter in self.network.parameters().values())

    def __repr__(self) -> str:
        return f"GPT2({len(self.network.blocks)} layers, {self.n_parameters:,} weights)"

    def _ids(self, text: str, to_come: int = 0) -> list[int]:
        ids, room = self.encoding.encode(text), len(self.network.P) - 1
        if len(ids) + to_come > room:
            more = f", max_tokens adds {to_come:,}" if to_come else ""
            raise ValueError(
                f"The text has {len(ids):,} tokens{more}, and the model reads at most {room:,}. "
                "Give it a paragraph at a time."
            )
        return [self.end_id, *ids]
