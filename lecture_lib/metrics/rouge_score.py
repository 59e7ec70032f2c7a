"""ROUGE (Lin, 2004): how much of a reference summary a hypothesis recovers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, compress

import numpy as np
import regex
from numpy.typing import NDArray

from lecture_lib._checks import MOST_NGRAM, Bools, check_count
from lecture_lib._formulas import formula
from lecture_lib.metrics._text_pairs import check_pair, harmonic_mean, porter_stem, share
from lecture_lib.text.cleaning import UNSPACED, clean
from lecture_lib.text.tokens import LETTER, ngrams

MOST_WORDS = 10_000  # a subsequence table of this size squared takes 200 MB
_WORD = regex.compile(rf"{UNSPACED}\p{{M}}*|{LETTER}[{LETTER}\p{{M}}]*", regex.VERSION1)


@dataclass(frozen=True)
class Rouge:
    """One ROUGE score. ``matches`` holds the shared n-grams, or the words of the subsequence."""

    precision: float
    recall: float
    f1: float
    matches: tuple[str, ...] = field(repr=False)

    def __repr__(self) -> str:
        return f"Rouge(precision={self.precision:.3f}, recall={self.recall:.3f}, f1={self.f1:.3f})"


def rouge_n(hypothesis: Sequence[str], reference: Sequence[str], n: int) -> Rouge:
    """The shared n-grams, as a share of each side's n-grams."""
    said, wanted = Counter(ngrams(hypothesis, n)), Counter(ngrams(reference, n))
    shared = [" ".join(gram) for gram in (said & wanted).elements()]
    return _score(shared, said.total(), wanted.total())


def rouge_l(hypothesis: Sequence[str], reference: Sequence[str]) -> Rouge:
    """The words of a longest common subsequence, as a share of each side's words."""
    shared = [reference[j] for _, j in common_subsequence(hypothesis, reference)]
    return _score(shared, len(hypothesis), len(reference))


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


@formula(rouge_n, rouge_l)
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
    check_count(ngrams, "ngrams", most=MOST_NGRAM)
    names = [f"rouge{kind}" for kind in (*range(1, ngrams + 1), "L", "Lsum")]
    return rouge_scores(hypothesis, reference, names, stem=stem)


def rouge_scores(
    hypothesis: str, reference: str, names: Sequence[str], *, stem: bool = False
) -> dict[str, Rouge]:
    """Only the scores that are named."""
    check_pair(hypothesis, reference)
    said, wanted = (
        [words for line in text.split("\n") if (words := rouge_tokens(line, stem=stem))]
        for text in (hypothesis, reference)
    )
    words, reference_words = list(chain(*said)), list(chain(*wanted))
    if (longest := max(len(words), len(reference_words))) > MOST_WORDS:
        raise ValueError(
            f"One text has {longest:,} words, and ROUGE takes at most {MOST_WORDS:,}. "
            "Score each summary against its own reference."
        )
    scores: dict[str, Rouge] = {}
    for name in names:
        if name == "rougeL":
            scores[name] = rouge_l(words, reference_words)
        elif name == "rougeLsum":
            is_known = len(said) == len(wanted) == 1 and "rougeL" in scores
            scores[name] = scores["rougeL"] if is_known else rouge_lsum(said, wanted)
        else:
            scores[name] = rouge_n(words, reference_words, int(name.removeprefix("rouge")))
    return scores


def rouge_tokens(text: str, *, stem: bool = False) -> list[str]:
    """Lower-cased runs of letters and digits; in a script without spaces, single characters."""
    words: list[str] = _WORD.findall(clean(text, lower=True))
    return [porter_stem(word) if len(word) > 3 else word for word in words] if stem else words


def rouge_lsum(hypothesis: list[list[str]], reference: list[list[str]]) -> Rouge:
    """The reference's words that are in a longest common subsequence with some sentence."""
    unused = Counter(chain(*hypothesis))
    shared = []
    for word in compress(chain(*reference), _in_some_subsequence(hypothesis, reference)):
        if unused[word] > 0:  # a word of the hypothesis earns credit once
            unused[word] -= 1
            shared.append(word)
    return _score(shared, sum(map(len, hypothesis)), sum(map(len, reference)))


def _in_some_subsequence(hypothesis: list[list[str]], reference: list[list[str]]) -> Bools:
    """`common_subsequence` of each sentence with each, with the reference's all side by side.

    For 500 short lines a side this takes half a second, and pair by pair takes 19 seconds.
    """
    numbers = {word: number for number, word in enumerate(dict.fromkeys(chain(*reference)))}
    ids = np.array([n for line in reference for n in (-1, *map(numbers.get, line))], dtype=np.int32)
    is_start, columns = ids < 0, np.arange(len(ids), dtype=np.int32)
    # Lifting each sentence above the one before keeps a running maximum from crossing into it.
    floor = np.maximum.accumulate(columns * is_start)
    ends = np.flatnonzero(np.roll(is_start, -1))
    covered = np.zeros(len(ids), dtype=bool)
    for sentence in hypothesis:
        known = [numbers.get(word, -2) for word in sentence]
        row, turns = floor, []
        for word in known:
            matches, above = ids == word, row
            row = above.copy()
            row[matches] = above[columns[matches] - 1] + 1
            np.maximum.accumulate(row, out=row)
            # On the way back, the path runs left along this row until it must leave it.
            turns.append(matches | is_start)
            turns[-1][1:] |= above[1:] > row[:-1]
        at = ends
        for word, turn in zip(reversed(known), reversed(turns), strict=True):
            exits = np.flatnonzero(turn)
            at = exits[exits.searchsorted(at, side="right") - 1]
            covered[at[ids[at] == word]] = True
            at = at - (ids[at] == word)
    return covered[~is_start]


def _score(shared: list[str], said: int, wanted: int) -> Rouge:
    precision, recall = share(len(shared), said), share(len(shared), wanted)
    return Rouge(precision, recall, harmonic_mean(precision, recall), tuple(shared))
