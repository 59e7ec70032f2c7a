"""BLEU (Papineni et al., 2002): how many of a hypothesis's n-grams its references also have.

Everything BLEU needs to know about a sentence is ten counts: the hypothesis's length, the
reference's length, four numbers of matching n-grams and four numbers of n-grams. A corpus's
counts are the sum of its sentences', which is what lets a significance test resample them.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lecture_lib._checks import Floats, Ints, as_texts, brief, check_choice
from lecture_lib._formulas import formula
from lecture_lib.metrics._bleu_tokens import bleu_tokens, is_unspaced
from lecture_lib.text.numbering import number_words
from lecture_lib.text.tokens import ngrams

ORDER = 4
SMOOTHINGS = ("exp", "floor", "add-k", "none")


def clipped_matches(
    hypothesis: Sequence[str], references: Iterable[Sequence[str]], n: int
) -> Counter[tuple[str, ...]]:
    """The hypothesis's n-grams, each counted at most as often as any one reference has it.

    >>> clipped_matches(["go", "go", "go"], [["go", "go", "home"], ["go", "on"]], 1)
    Counter({('go',): 2})
    """
    allowed: Counter[tuple[str, ...]] = Counter()
    for reference in references:
        allowed |= Counter(ngrams(reference, n))
    return Counter(ngrams(hypothesis, n)) & allowed


def brevity_penalty(c: Floats, r: Floats) -> Floats:
    """min(1, e^(1 − r/c)) for c tokens against a reference of r, and 0 for an empty hypothesis."""
    return np.where(c >= r, 1.0, np.exp(1 - r / np.maximum(c, 1)) * (c > 0))


def bleu_from_counts(
    counts: ArrayLike, *, smoothing: str = "exp", effective_order: bool = False
) -> Floats:
    """The brevity penalty times the geometric mean of the precisions, for each row of ten counts.

    >>> bleu_from_counts([[4, 4, 4, 3, 2, 1, 4, 3, 2, 1], [4, 4, 0, 0, 0, 0, 4, 3, 2, 1]])
    array([1., 0.])
    """
    counts = np.asarray(counts, dtype=np.float64)
    matches, totals = _smoothed(counts, smoothing)
    p = matches / np.maximum(totals, 1)  # p1, p2, p3, p4
    used = totals > 0 if effective_order else np.full(p.shape, True)
    geometric_mean = np.prod(p, axis=-1, where=used) ** (1 / np.maximum(used.sum(axis=-1), 1))
    c, r, word_matches = counts[..., 0], counts[..., 1], counts[..., 2]
    return np.where(word_matches > 0, brevity_penalty(c, r) * geometric_mean, 0.0)


@dataclass(frozen=True)
class Bleu:
    """A BLEU score from 0 to 1 and its parts. The tuples run from unigrams to 4-grams.

    ``precisions`` are smoothed; ``matches`` and ``totals`` are as counted.
    """

    score: float
    precisions: tuple[float, ...]
    brevity_penalty: float
    matches: tuple[int, ...]
    totals: tuple[int, ...]
    hypothesis_length: int
    reference_length: int

    def __repr__(self) -> str:
        counts = " ".join(f"{m}/{t}" for m, t in zip(self.matches, self.totals, strict=True))
        return (
            f"BLEU {self.score:.3f} (matches {counts}, brevity penalty {self.brevity_penalty:.3f})"
        )


@formula(brevity_penalty, bleu_from_counts)
def bleu(
    hypotheses: Iterable[str],
    *,
    references: Iterable[str | Iterable[str]],
    smoothing: str = "exp",
    characters: bool | None = None,
) -> Bleu:
    """Corpus BLEU, equal to sacreBLEU's default divided by 100.

    ``references[i]`` is the reference for hypothesis ``i``, or a list of them. ``smoothing``
    says what an order with no match is worth: ``"exp"`` (half a match, then a quarter, ...),
    ``"floor"`` (a tenth of a match), ``"add-k"`` (one more match and n-gram for every order
    above 1) or ``"none"``. Case counts.

    A sentence whose reference is mostly in a script without spaces, such as Chinese or Thai, is
    counted in characters. If you have put spaces between its words, pass ``characters=False``.

    >>> bleu(["we crossed the old bridge"], references=["we crossed the old bridge today"])
    BLEU 0.819 (matches 5/5 4/4 3/3 2/2, brevity penalty 0.819)
    """
    counts = bleu_counts(hypotheses, references, characters).sum(axis=0)
    return _result(counts, smoothing, effective_order=False)


@formula(clipped_matches, brevity_penalty, bleu_from_counts)
def sentence_bleu(
    hypothesis: str,
    *,
    references: str | Iterable[str],
    smoothing: str = "exp",
    characters: bool | None = None,
) -> Bleu:
    """BLEU of one sentence, leaving out the orders that it is too short to have.

    >>> sentence_bleu("rain fell today", references="rain fell today").score
    1.0
    """
    if not isinstance(hypothesis, str):
        raise TypeError(
            f"hypothesis must be one string, but got {brief(hypothesis)}. Join tokens with "
            "spaces, or use bleu for several sentences."
        )
    said, *accepted = sentence_tokens(
        [hypothesis, *_as_group(references, "references")], characters
    )
    counts = sentence_counts(said, accepted)
    return _result(np.array(counts), smoothing, effective_order=True)


def sentence_tokens(group: list[str], characters: bool | None) -> list[list[str]]:
    """The tokens of a hypothesis and then of its references, whose script decides for all."""
    if characters is None:
        characters = is_unspaced(" ".join(group[1:]))
    return [bleu_tokens(text, characters=characters) for text in group]


def closest_length(length: int, reference_lengths: Iterable[int]) -> int:
    """The reference length nearest to ``length``; the shorter, if two are equally near."""
    return min(reference_lengths, key=lambda other: (abs(other - length), other))


def sentence_counts(hypothesis: Sequence[str], references: Sequence[Sequence[str]]) -> list[int]:
    """The ten counts of one tokenised sentence."""
    orders = range(1, ORDER + 1)
    matches = [clipped_matches(hypothesis, references, n).total() for n in orders]
    totals = [len(ngrams(hypothesis, n)) for n in orders]
    lengths = [len(hypothesis), closest_length(len(hypothesis), map(len, references))]
    return lengths + matches + totals


def _smoothed(counts: Floats, smoothing: str) -> tuple[Floats, Floats]:
    """Matches and totals after smoothing, which gives nothing to a text with no matching word."""
    check_choice(smoothing, "smoothing", SMOOTHINGS)
    matches, totals = counts[..., 2 : 2 + ORDER], counts[..., 2 + ORDER :]
    deserving = matches[..., :1] > 0
    missed = (matches == 0) & (totals > 0) & deserving
    if smoothing == "exp":
        return matches + missed * 0.5 ** np.cumsum(missed, axis=-1), totals
    if smoothing == "floor":
        return matches + missed * 0.1, totals
    if smoothing == "add-k":
        extra = deserving & (np.arange(ORDER) > 0)
        return matches + extra, totals + extra
    return matches, totals


def _result(counts: Ints, smoothing: str, *, effective_order: bool) -> Bleu:
    real = counts.astype(np.float64)
    matches, totals = _smoothed(real, smoothing)
    return Bleu(
        score=float(bleu_from_counts(real, smoothing=smoothing, effective_order=effective_order)),
        precisions=tuple((matches / np.maximum(totals, 1)).tolist()),
        brevity_penalty=float(brevity_penalty(real[0], real[1])),
        matches=tuple(counts[2 : 2 + ORDER].tolist()),
        totals=tuple(counts[2 + ORDER :].tolist()),
        hypothesis_length=int(counts[0]),
        reference_length=int(counts[1]),
    )


def bleu_counts(
    hypotheses: Iterable[str],
    references: Iterable[str | Iterable[str]],
    characters: bool | None = None,
) -> Ints:
    """``sentence_counts`` of every sentence, one row each, counted in bulk."""
    groups = _lined_up(hypotheses, references)
    block = 2000  # sentences at a time, which keeps the hash tables in the processor's cache
    return np.vstack(
        [_count(groups[at : at + block], characters) for at in range(0, len(groups), block)]
    )


def _count(groups: list[list[str]], characters: bool | None) -> Ints:
    """The counts of each group of texts: a hypothesis followed by its references."""
    tokenised = [sentence_tokens(group, characters) for group in groups]
    lengths = [[len(tokens) for tokens in group] for group in tokenised]
    counts = np.zeros((len(groups), 2 + 2 * ORDER), dtype=np.int64)
    counts[:, :2] = [(own, closest_length(own, others)) for own, *others in lengths]
    counts[:, 2 + ORDER :] = np.maximum(counts[:, :1] - np.arange(ORDER), 0)

    # For every token: its word, its sentence, which text of the group it is in (0 for the
    # hypothesis), and how many tokens of that text are left from there on.
    words, edges, vocabulary = number_words(chain(*tokenised))
    sizes = np.diff(edges)
    sentence = np.repeat(np.arange(len(groups)), [sum(group) for group in lengths])
    role = np.repeat([index for group in groups for index in range(len(group))], sizes)
    left = np.repeat(edges[1:], sizes) - np.arange(len(words))

    # An n-gram is numbered by the (n - 1)-gram that it extends, and the empty one by its sentence.
    starts, gram = np.arange(len(words)), sentence
    for n in range(1, ORDER + 1):
        fits = left[starts] >= n
        starts = starts[fits]
        gram, distinct = pd.factorize(gram[fits] * len(vocabulary) + words[starts + n - 1])
        roles, owner = role[starts], np.zeros(len(distinct), dtype=np.int64)
        owner[gram] = sentence[starts]
        allowed = np.zeros_like(owner)
        for index in range(1, max(map(len, groups))):
            allowed = np.maximum(allowed, np.bincount(gram[roles == index], minlength=len(owner)))
        clipped = np.minimum(np.bincount(gram[roles == 0], minlength=len(owner)), allowed)
        counts[:, 1 + n] = np.bincount(owner, weights=clipped, minlength=len(groups))
    return counts


def _lined_up(hypotheses: Any, references: Any) -> list[list[str]]:
    """For each sentence, the hypothesis followed by its references."""
    texts = as_texts(hypotheses, "hypotheses")
    if isinstance(references, pd.DataFrame):
        references = references.to_numpy()
    if isinstance(references, str | Mapping | Set) or not isinstance(references, Iterable):
        raise TypeError(
            f"references must be a list with one entry per hypothesis, but got {brief(references)}."
        )
    groups = [_as_group(group, f"references[{i}]") for i, group in enumerate(references)]
    if len(groups) != len(texts):
        raise ValueError(
            f"The lengths differ: hypotheses has {len(texts)}, references has {len(groups)}. "
            "references[i] holds the reference, or the list of references, for hypothesis i."
        )
    return [[text, *group] for text, group in zip(texts, groups, strict=True)]


def _as_group(references: Any, name: str) -> list[str]:
    if isinstance(references, Set):  # the order of one sentence's references is no matter
        references = list(references)
    return [references] if isinstance(references, str) else as_texts(references, name)
