"""The parts of BLEU and ROUGE: clipped precision, the brevity penalty and the LCS."""

import math
from collections import Counter

import numpy as np

from lecture_lib.exercises.bank import Cases, exercise, mistake
from lecture_lib.text.tokens import ngrams

Tokens = list[str]


def _words(rng: np.random.Generator, count: int) -> Tokens:
    return [str(word) for word in rng.choice(["go", "on", "home"], count)]


def _hypotheses(rng: np.random.Generator) -> Cases:
    yield ["go", "go"], [["go", "on", "home"]], 1
    yield ["go", "go", "go"], [["go", "on"], ["go", "home"]], 1
    yield ["go", "home"], [["go", "on"], ["home"]], 1
    yield ["go", "on", "home"], [["go", "on"]], 2
    yield ["go"], [["go", "on"]], 2
    for size in range(4, 16):
        yield _words(rng, size), [_words(rng, size - 1), _words(rng, size + 1)], 1 + size % 3


@exercise(_hypotheses)
def clipped_precision(hypothesis: list[str], references: list[list[str]], n: int) -> float:
    """Make one `Counter` of n-grams for the hypothesis, and one for each reference.

    An n-gram may be counted as often as it occurs in the reference that has it most. For counters,
    `a | b` keeps the larger of each count and `a & b` the smaller.
    """

    def count(tokens: list[str]) -> Counter[tuple[str, ...]]:
        return Counter(tuple(tokens[i : i + n]) for i in range(len(tokens) - n + 1))

    said, allowed = count(hypothesis), [count(reference) for reference in references]
    matches = sum(min(said[gram], max(counts[gram] for counts in allowed)) for gram in said)
    return matches / said.total() if said else 0.0


def _share_allowed(said: list[tuple[str, ...]], allowed: list[tuple[str, ...]]) -> float:
    return (Counter(said) & Counter(allowed)).total() / max(len(said), 1)


def _pooled(references: list[Tokens], n: int) -> list[tuple[str, ...]]:
    return [gram for reference in references for gram in ngrams(reference, n)]


@mistake("Nothing is clipped: a repeated n-gram earns credit every time.")
def _(hypothesis: Tokens, references: list[Tokens], n: int) -> float:
    return _share_allowed(ngrams(hypothesis, n), _pooled(references, n) * len(hypothesis))


@mistake("You add up the references' counts. Take the most in any one of them.")
def _(hypothesis: Tokens, references: list[Tokens], n: int) -> float:
    return _share_allowed(ngrams(hypothesis, n), _pooled(references, n))


@mistake("You pick one best reference. Each n-gram may pick its own.")
def _(hypothesis: Tokens, references: list[Tokens], n: int) -> float:
    return max(clipped_precision(hypothesis, [reference], n) for reference in references)


@mistake("Only the first reference is used. The others count too.")
def _(hypothesis: Tokens, references: list[Tokens], n: int) -> float:
    return clipped_precision(hypothesis, references[:1], n)


@mistake("You divide by the number of tokens. Divide by the number of n-grams.")
def _(hypothesis: Tokens, references: list[Tokens], n: int) -> float:
    shrink = len(ngrams(hypothesis, n)) / len(hypothesis)
    return clipped_precision(hypothesis, references, n) * shrink


def _lengths(rng: np.random.Generator) -> Cases:
    yield from [(1, [2]), (3, [2]), (5, [2, 6]), (3, [4, 2]), (4, [9, 5]), (0, [3])]
    for _ in range(15):
        yield int(rng.integers(1, 20)), rng.integers(1, 25, size=3).tolist()


@exercise(_lengths)
def brevity_penalty(length: int, reference_lengths: list[int]) -> float:
    """First choose r, the reference length nearest to the hypothesis's length c.

    `min(reference_lengths, key=lambda r: (abs(r - length), r))` settles ties too. The penalty is
    exp(1 − r / c), but never more than 1.
    """
    closest = min(reference_lengths, key=lambda other: (abs(other - length), other))
    if length == 0:
        return 0.0
    return min(1.0, math.exp(1 - closest / length))


@mistake("You use the shortest reference. Use the one closest in length.")
def _(length: int, reference_lengths: list[int]) -> float:
    return brevity_penalty(length, [min(reference_lengths)])


@mistake("When two references are equally close, take the shorter.")
def _(length: int, reference_lengths: list[int]) -> float:
    return brevity_penalty(length, [min(reference_lengths, key=lambda r: abs(r - length))])


@mistake("A long hypothesis gets a bonus. The penalty is never more than 1.")
def _(length: int, reference_lengths: list[int]) -> float:
    closest = min(reference_lengths, key=lambda r: (abs(r - length), r))
    return math.exp(1 - closest / length) if length else 0.0


@mistake("That is the plain ratio c / r. The penalty is exp(1 − r / c).")
def _(length: int, reference_lengths: list[int]) -> float:
    return 1 / (1 - math.log(brevity_penalty(length, reference_lengths))) if length else 0.0


def _sequences(rng: np.random.Generator) -> Cases:
    yield ["go", "home"], ["home", "go"]
    yield ["go", "on", "home"], ["go", "home"]
    yield ["home", "go", "on"], ["go", "on", "home"]
    yield ["go", "go"], ["go"]
    yield [], ["go"]
    for size in range(3, 10):
        yield _words(rng, size), _words(rng, 12 - size)


@exercise(_sequences)
def lcs_length(a: list[str], b: list[str]) -> int:
    """Let `table[i][j]` be the answer for `a[:i]` and `b[:j]`. Row 0 and column 0 are zeros.

    If the two last words are equal, add 1 to the cell up and to the left. If not, drop one of them:
    take the larger of the cell above and the cell to the left.
    """
    table = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(len(a)):
        for j in range(len(b)):
            if a[i] == b[j]:
                table[i + 1][j + 1] = table[i][j] + 1
            else:
                table[i + 1][j + 1] = max(table[i][j + 1], table[i + 1][j])
    return table[-1][-1]


@mistake("You count the shared words in any order. A subsequence keeps their order.")
def _(a: Tokens, b: Tokens) -> int:
    return (Counter(a) & Counter(b)).total()


@mistake("That is the longest unbroken run. A subsequence may skip words.")
def _(a: Tokens, b: Tokens) -> int:
    return sum(bool(set(ngrams(a, n)) & set(ngrams(b, n))) for n in range(1, len(a) + 1))


@mistake("You take the first match that you meet, which can block a longer sequence.")
def _(a: Tokens, b: Tokens) -> int:
    found = 0
    for word in a:
        if word in b:
            found, b = found + 1, b[b.index(word) + 1 :]
    return found
