"""METEOR (Banerjee and Lavie, 2005): align the words, forgiving endings and synonyms."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from lecture_lib._checks import Ints, brief
from lecture_lib._formulas import formula
from lecture_lib.metrics._fewest_chunks import fewest_chunks
from lecture_lib.metrics._text_pairs import check_pair, porter_stem, share
from lecture_lib.text.tokens import tokenize

Synonyms: TypeAlias = Callable[[str], Iterable[str]] | Mapping[str, Iterable[str]]

MOST_TOKENS = 2_000
# A match displaces at most two others, so at these rates each stage gets all that it can
# before the next is considered.
_WORTH = {"synonym": 1, "stem": 3, "exact": 9}


def meteor_formula(P: float, R: float, chunks_per_match: float) -> float:
    """A mean of precision P and recall R that is mostly recall, less a penalty for word order.

    >>> meteor_formula(1.0, 1.0, chunks_per_match=1.0)  # every word is there, none in order
    0.5
    """
    return share(P * R, 0.9 * P + 0.1 * R) * (1 - 0.5 * chunks_per_match**3)


def count_chunks(pairs: Iterable[tuple[int, int]]) -> int:
    """How many runs of matches are side by side in both texts.

    >>> count_chunks([(0, 2), (1, 3), (2, 0)])
    2
    """
    matched = set(pairs)
    return sum((i - 1, j - 1) not in matched for i, j in matched)


@dataclass(frozen=True)
class Meteor:
    """A METEOR score from 0 to 1, and the alignment behind it.

    Each entry of ``alignment`` is a position in ``hypothesis_tokens``, a position in
    ``reference_tokens``, and ``"exact"``, ``"stem"`` or ``"synonym"``. If ``optimal`` is false
    the search ran out of steps: the matches are all there, but fewer chunks may be possible.
    """

    score: float
    precision: float
    recall: float
    chunks: int
    alignment: tuple[tuple[int, int, str], ...]
    hypothesis_tokens: tuple[str, ...]
    reference_tokens: tuple[str, ...]
    optimal: bool

    def __repr__(self) -> str:
        caveat = "" if self.optimal else "; fewer chunks may be possible"
        parts = f"matches {len(self.alignment)}, chunks {self.chunks}{caveat}"
        return f"METEOR {self.score:.3f} ({parts})"


@formula(meteor_formula, count_chunks)
def meteor(hypothesis: str, *, reference: str, synonyms: Synonyms | None = None) -> Meteor:
    """A mean of precision and recall that favours recall, less a penalty for broken word order.

    Tokens match exactly, then by English stem, then through ``synonyms``: a function or mapping
    from a word to its synonyms. Of the alignments with the most matches, the one with the
    fewest chunks is sought, for at most 500 steps. An empty text scores 0.

    >>> meteor("dogs walked home", reference="dog walks home")
    METEOR 0.981 (matches 3, chunks 1)
    """
    check_pair(hypothesis, reference)
    said, wanted = tokenize(hypothesis), tokenize(reference)
    worth = _match_worth(said, wanted, synonyms)
    pairs, optimal = fewest_chunks(worth)
    precision, recall = share(len(pairs), len(said)), share(len(pairs), len(wanted))
    chunks = count_chunks(pairs)
    stage = {value: name for name, value in _WORTH.items()}
    return Meteor(
        score=meteor_formula(precision, recall, share(chunks, len(pairs))),
        precision=precision,
        recall=recall,
        chunks=chunks,
        alignment=tuple((i, j, stage[worth[i, j]]) for i, j in pairs),
        hypothesis_tokens=tuple(said),
        reference_tokens=tuple(wanted),
        optimal=optimal,
    )


def _match_worth(said: Sequence[str], wanted: Sequence[str], synonyms: Synonyms | None) -> Ints:
    """For every pair of tokens, the worth of the earliest stage at which they match, or 0."""
    if (longest := max(len(said), len(wanted))) > MOST_TOKENS:
        raise ValueError(
            f"One text has {longest:,} tokens, and METEOR aligns at most {MOST_TOKENS:,}. "
            "Score a sentence or a paragraph at a time."
        )
    if not (synonyms is None or callable(synonyms) or isinstance(synonyms, Mapping)):
        raise TypeError(
            "synonyms must be a function or a dict from a word to its synonyms, "
            f"but got {brief(synonyms)}."
        )
    # A thesaurus lists "jump" and not "jumps". WordNet's knows each word's base forms; with any
    # other, stems have to do.
    base_forms = getattr(synonyms, "base_forms", None)
    by_word, by_stem, by_base = defaultdict(list), defaultdict(list), defaultdict(list)
    for j, word in enumerate(wanted):
        by_word[word].append(j)
        by_stem[porter_stem(word)].append(j)
        for base in base_forms(word) if base_forms else [porter_stem(word)]:
            by_base[base].append(j)
    worth = np.zeros((len(said), len(wanted)), dtype=np.int64)
    for i, word in enumerate(said):
        for other in _synonyms_of(word, synonyms):
            if places := by_base.get(other if base_forms else porter_stem(other)):
                worth[i, places] = _WORTH["synonym"]
        if places := by_stem.get(porter_stem(word)):
            worth[i, places] = _WORTH["stem"]
            worth[i, by_word.get(word, [])] = _WORTH["exact"]
    return worth


def _synonyms_of(word: str, synonyms: Synonyms | None) -> Iterable[str]:
    if synonyms is None:
        return ()
    found = synonyms.get(word, ()) if isinstance(synonyms, Mapping) else synonyms(word)
    return [found] if isinstance(found, str) else found
