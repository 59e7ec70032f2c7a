"""ROUGE (Lin, 2004): how much of a reference summary a hypothesis recovers."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
import regex
from numpy.typing import NDArray

from lecture_lib._checks import check_count
from lecture_lib.metrics._stems import porter_stem
from lecture_lib.metrics._text_pairs import check_pair, harmonic_mean, share
from lecture_lib.text.tokens import ngrams

__all__ = ["Rouge", "rouge"]

MOST_WORDS = 10_000  # a subsequence table of this size squared takes 200 MB
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー]"
_LETTER = rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}]"
_WORD = regex.compile(rf"{_UNSPACED}|{_LETTER}[{_LETTER}\p{{M}}]*", regex.VERSION1)


@dataclass(frozen=True)
class Rouge:
    """One ROUGE score. ``matches`` holds the shared n-grams, or the words of the subsequence."""

    precision: float
    recall: float
    f1: float
    matches: tuple[str, ...] = field(repr=False)

    def __repr__(self) -> str:
        return f"Rouge(precision={self.precision:.3f}, recall={self.recall:.3f}, f1={self.f1:.3f})"


def rouge(
    hypothesis: str, *, reference: str, ngrams: int = 2, stem: bool = False
) -> dict[str, Rouge]:
    """``"rouge1"`` up to ROUGE-``ngrams``, then ``"rougeL"`` and ``"rougeLsum"``.

    ROUGE-L takes each text as one sequence; ROUGE-Lsum takes each line as a sentence, so that
    their order does not matter. Case and punctuation are ignored, and an empty text scores 0.
    On ASCII text the scores equal the rouge-score package's; letters of other scripts, which
    it throws away, count here. ``stem`` applies Porter's stemmer to words of over three letters.

    >>> rouge("the bridge fell", reference="The old bridge fell down.")["rouge1"]
    Rouge(precision=1.000, recall=0.600, f1=0.750)
    """
    check_pair(hypothesis, reference)
    check_count(ngrams, "ngrams")
    said, wanted = (
        [rouge_tokens(line, stem=stem) for line in text.split("\n")]
        for text in (hypothesis, reference)
    )
    words, reference_words = list(chain(*said)), list(chain(*wanted))
    if (longest := max(len(words), len(reference_words))) > MOST_WORDS:
        raise ValueError(
            f"One text has {longest:,} words, and ROUGE takes at most {MOST_WORDS:,}. "
            "Score each summary against its own reference."
        )
    scores = {f"rouge{n}": rouge_n(words, reference_words, n) for n in range(1, ngrams + 1)}
    scores["rougeL"] = rouge_l([words], [reference_words])
    one_line = len(said) == len(wanted) == 1
    scores["rougeLsum"] = scores["rougeL"] if one_line else rouge_l(said, wanted)
    return scores


def rouge_tokens(text: str, *, stem: bool = False) -> list[str]:
    """Lower-cased runs of letters and digits; in Chinese and Japanese, single characters."""
    words: list[str] = _WORD.findall(unicodedata.normalize("NFC", text.lower()))
    return [porter_stem(word) if len(word) > 3 else word for word in words] if stem else words


def rouge_n(hypothesis: Sequence[str], reference: Sequence[str], n: int) -> Rouge:
    """The shared n-grams, as a share of each side's n-grams."""
    said, wanted = Counter(ngrams(hypothesis, n)), Counter(ngrams(reference, n))
    shared = [" ".join(gram) for gram in (said & wanted).elements()]
    return _score(shared, said.total(), wanted.total())


def rouge_l(hypothesis: list[list[str]], reference: list[list[str]]) -> Rouge:
    """The reference's words that are in a longest common subsequence with some sentence."""
    unused = Counter(chain(*hypothesis))
    shared = []
    for sentence in reference:
        covered = {j for other in hypothesis for _, j in common_subsequence(other, sentence)}
        for word in (sentence[j] for j in sorted(covered)):
            if unused[word] > 0:  # a word of the hypothesis earns credit once
                unused[word] -= 1
                shared.append(word)
    return _score(shared, sum(map(len, hypothesis)), sum(map(len, reference)))


def subsequence_table(a: Sequence[str], b: Sequence[str]) -> NDArray[np.int16]:
    """``table[i, j]`` is the length of the longest common subsequence of ``a[:i]`` and ``b[:j]``.

    >>> subsequence_table(["rain", "fell"], ["rain", "then", "fell"]).tolist()
    [[0, 0, 0, 0], [0, 1, 1, 1], [0, 1, 1, 2]]
    """
    table = np.zeros((len(a) + 1, len(b) + 1), dtype=np.int16)
    others = np.array(b, dtype=object)
    for i, word in enumerate(a):
        match_or_skip_word = np.where(others == word, table[i, :-1] + 1, table[i, 1:])
        table[i + 1, 1:] = np.maximum.accumulate(match_or_skip_word)  # or skip words of b
    return table


def common_subsequence(a: Sequence[str], b: Sequence[str]) -> list[tuple[int, int]]:
    """The positions, in ``a`` and in ``b``, of one longest common subsequence."""
    table = subsequence_table(a, b)
    i, j, pairs = len(a), len(b), []
    while i and j:
        if a[i - 1] == b[j - 1]:
            i, j = i - 1, j - 1
            pairs.append((i, j))
        elif table[i - 1, j] > table[i, j - 1]:
            i -= 1
        else:
            j -= 1
    return pairs[::-1]


def _score(shared: list[str], said: int, wanted: int) -> Rouge:
    precision, recall = share(len(shared), said), share(len(shared), wanted)
    return Rouge(precision, recall, harmonic_mean(precision, recall), tuple(shared))
