"""BERTScore (Zhang et al., 2020) and MoverScore (Zhao et al., 2019): matching by meaning.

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
from lecture_lib.metrics._text_pairs import check_pair, harmonic_mean
from lecture_lib.metrics.transport import optimal_plan

__all__ = ["BertScore", "MoverScore", "bertscore", "moverscore", "token_idf"]

Encoder: TypeAlias = Callable[[str], tuple[Sequence[str], ArrayLike]]
Idf: TypeAlias = Callable[[str], float]

# What encoders put around a text. They carry no weight.
MARKERS = frozenset({"[CLS]", "[SEP]", "<s>", "</s>"})


@dataclass(frozen=True, eq=False)
class BertScore:
    """BERTScore, and the cosine of every hypothesis token (row) with every reference token."""

    precision: float
    recall: float
    f1: float
    similarity: pd.DataFrame

    def __repr__(self) -> str:
        return f"BERTScore {self.f1:.3f} (precision {self.precision:.3f}, recall {self.recall:.3f})"


@dataclass(frozen=True, eq=False)
class MoverScore:
    """MoverScore, and the weight that each hypothesis token (row) sends to each reference token."""

    score: float
    distance: float
    plan: pd.DataFrame

    def __repr__(self) -> str:
        return f"MoverScore {self.score:.3f} (distance {self.distance:.3f})"


def bertscore(
    hypothesis: str, *, reference: str, encoder: Encoder, idf: Idf | None = None
) -> BertScore:
    """Give each token its most similar token in the other text, and average the cosines.

    ``idf``, from ``token_idf``, makes rare tokens count for more. As in the bert-score package,
    a token may match the other text's start or end marker, and an empty text scores 0. Scores
    are not rescaled against a baseline, so unrelated texts get well above 0.

    >>> vectors = {"big": [3, 4], "large": [4, 3], "dog": [0, 1]}
    >>> def encoder(text):
    ...     return text.split(), [vectors[word] for word in text.split()]
    >>> bertscore("large dog", reference="big dog", encoder=encoder)
    BERTScore 0.980 (precision 0.980, recall 0.980)
    """
    said, wanted = _encode_pair(hypothesis, reference, encoder, idf)
    if said.empty or wanted.empty:
        return BertScore(0.0, 0.0, 0.0, pd.DataFrame())
    similarity = np.clip(said.vectors @ wanted.vectors.T, -1, 1)
    precision = float(np.average(similarity.max(axis=1), weights=said.weights))
    recall = float(np.average(similarity.max(axis=0), weights=wanted.weights))
    table = _by_token(similarity, said, wanted)
    return BertScore(precision, recall, harmonic_mean(precision, recall), table)


def moverscore(
    hypothesis: str, *, reference: str, encoder: Encoder, idf: Idf | None = None
) -> MoverScore:
    """1 / (1 + the least work that moves the hypothesis's tokens onto the reference's).

    Each text has a total weight of 1, shared equally among its tokens or by ``idf``. Work is
    weight times the distance between unit vectors, at most 2, so scores run from 1/3 to 1; an
    empty text scores 0. This is the paper's unigram form, on the vectors as the encoder gives
    them, with no token left out: its numbers are not those of the authors' script.

    >>> vectors = {"big": [3, 4], "large": [4, 3], "dog": [0, 1]}
    >>> def encoder(text):
    ...     return text.split(), [vectors[word] for word in text.split()]
    >>> moverscore("large dog", reference="big dog", encoder=encoder)
    MoverScore 0.876 (distance 0.141)
    """
    said, wanted = _encode_pair(hypothesis, reference, encoder, idf)
    if said.empty or wanted.empty:
        return MoverScore(0.0, math.inf, pd.DataFrame())
    cost = np.sqrt(np.maximum(2 - 2 * said.vectors @ wanted.vectors.T, 0))
    plan = optimal_plan(cost, said.weights, wanted.weights)
    distance = float(np.sum(plan * cost))
    return MoverScore(1 / (1 + distance), distance, _by_token(plan, said, wanted))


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


def _encode_pair(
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


def _by_token(values: Floats, said: _Encoded, wanted: _Encoded) -> pd.DataFrame:
    return pd.DataFrame(
        values[np.ix_(said.is_word, wanted.is_word)],
        index=said.tokens[said.is_word],
        columns=wanted.tokens[wanted.is_word],
    )
