"""A text as weighted token vectors, which BERTScore and MoverScore compare.

Both take an ``encoder``: any function from a text to its tokens and one vector for each, such as
``datasets.encoder()``. Scores from different encoders cannot be compared.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lecture_lib._checks import Bools, Floats, as_numbers, as_texts, brief, check_same_length
from lecture_lib.metrics._text_pairs import check_pair

Encoder: TypeAlias = Callable[[str], tuple[Sequence[str], ArrayLike]]
Idf: TypeAlias = Callable[[str], float]

# What encoders put around a text. They carry no weight.
MARKERS = frozenset({"[CLS]", "[SEP]", "<s>", "</s>"})


def token_idf(texts: Iterable[str], *, encoder: Encoder) -> Idf:
    """A function from a token to log((N + 1) / (how many of the N texts have it + 1))."""
    _check_encoder(encoder)
    documents = as_texts(texts, "texts")
    frequency = Counter(token for text in documents for token in set(encoder(text)[0]))
    return lambda token: math.log((len(documents) + 1) / (frequency[token] + 1))


@dataclass(frozen=True)
class _Encoded:
    """A text's tokens with their unit vectors, and weights that sum to 1."""

    tokens: pd.Index
    is_word: Bools
    vectors: Floats
    weights: Floats

    @property
    def empty(self) -> bool:
        return not self.is_word.any()


def encode_pair(
    hypothesis: str, reference: str, encoder: Encoder, idf: Idf | None
) -> tuple[_Encoded, _Encoded]:
    check_pair(hypothesis, reference)
    _check_encoder(encoder)
    if not (idf is None or callable(idf)):
        raise TypeError(f"idf must be what token_idf(texts) returns, but got {brief(idf)}.")
    said = _encode(hypothesis, "hypothesis", encoder, idf)
    return said, _encode(reference, "reference", encoder, idf)


def _encode(text: str, name: str, encoder: Encoder, idf: Idf | None) -> _Encoded:
    tokens, given = encoder(text)
    index = pd.Index(list(tokens), name=name)
    is_word = np.array([token not in MARKERS for token in tokens], dtype=bool)
    if not is_word.any():
        return _Encoded(index, is_word, np.empty((0, 0)), np.empty(0))
    vectors = as_numbers(given, "The encoder's vectors", ndim=2)
    check_same_length(tokens=tokens, vectors=vectors)
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    if not lengths.all():
        raise ValueError(
            f"The encoder gave {tokens[int(lengths.argmin())]!r} a vector of zeros, which has no "
            "direction to compare. Make the encoder leave out the tokens that it does not know."
        )
    weights = is_word * as_numbers([idf(token) if idf else 1 for token in tokens], "idf")
    if weights.min() < 0:
        raise ValueError("idf gave a negative weight. Build it with token_idf.")
    if not weights.any():
        raise ValueError(
            f"Every token of the {name} has an idf of 0, since it is in every text that the idf "
            "was counted on. Count it on more texts, or leave idf out."
        )
    return _Encoded(index, is_word, vectors / lengths, weights / weights.sum())


def _check_encoder(encoder: object) -> None:
    if not callable(encoder):
        raise TypeError(
            "encoder must be a function from a text to its tokens and their vectors, such as "
            f"datasets.encoder(), but got {brief(encoder)}."
        )


def by_token(values: Floats, said: _Encoded, wanted: _Encoded) -> pd.DataFrame:
    return pd.DataFrame(
        values[np.ix_(said.is_word, wanted.is_word)],
        index=said.tokens[said.is_word],
        columns=wanted.tokens[wanted.is_word],
    )
