"""Word vectors: learned by counting or by predicting, then searched, scored and used."""

from lecture_lib.embeddings.counting import Cooccurrence, cooccurrence, ppmi, ppmi_svd, svd
from lecture_lib.embeddings.predicting import negative_sampling, skip_gram
from lecture_lib.embeddings.scoring import pair_cosines, score_analogies, score_similarity
from lecture_lib.embeddings.vectors import WordVectors, cosine

__all__ = [
    "Cooccurrence",
    "WordVectors",
    "cooccurrence",
    "cosine",
    "negative_sampling",
    "pair_cosines",
    "ppmi",
    "ppmi_svd",
    "score_analogies",
    "score_similarity",
    "skip_gram",
    "svd",
]
