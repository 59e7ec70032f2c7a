"""BERTScore (Zhang et al., 2020): each token picks the most similar one in the other text."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lecture_lib.metrics._text_pairs import harmonic_mean
from lecture_lib.metrics.token_vectors import Encoder, Idf, by_token, encode_pair


@dataclass(frozen=True, eq=False)
class BertScore:
    """BERTScore, and the cosine of every hypothesis token (row) with every reference token."""

    precision: float
    recall: float
    f1: float
    similarity: pd.DataFrame

    def __repr__(self) -> str:
        return f"BERTScore {self.f1:.3f} (precision {self.precision:.3f}, recall {self.recall:.3f})"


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
    said, wanted = encode_pair(hypothesis, reference, encoder, idf)
    if said.empty or wanted.empty:
        return BertScore(0.0, 0.0, 0.0, pd.DataFrame())
    similarity = np.clip(said.vectors @ wanted.vectors.T, -1, 1)
    precision = float(np.average(similarity.max(axis=1), weights=said.weights))
    recall = float(np.average(similarity.max(axis=0), weights=wanted.weights))
    table = by_token(similarity, said, wanted)
    return BertScore(precision, recall, harmonic_mean(precision, recall), table)
