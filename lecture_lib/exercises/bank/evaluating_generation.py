"""The parts of BLEU and ROUGE: clipped precision, the brevity penalty and the LCS."""

import difflib
import math
from collections import Counter

import numpy as np

from lecture_lib.exercises.bank import Cases, exercise, slips

Tokens = list[str]


def _words(rng: np.random.Generator, count: int) -> Tokens:
    return [str(word) for word in rng.choice(["go", "on", "home"], count)]


def _hypotheses(rng: np.random.Generator) -> Cases:
    yield ["go", "go"], [["go", "on", "home"]], 1
    yield ["go", "go", "go"], [["go", "on"], ["go", "home"]], 1
    yield ["go", "home"], [["go", "on"], ["home"]], 1
    yield ["go", "on", "home"], [["go", "on"]], 2
    yield ["go"], [["go", "on"]], 2
    yield [], [["go"]], 1
    yield ["go", "on"], [["go", "on"]], 2
    yield ["go", "on"], [["go"], ["on"], ["go"]], 2
    yield ["go", "on", "home"], [["go"], ["on"], ["home"]], 1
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


slips("""
    Nothing is clipped: a repeated n-gram earns credit every time.
        min(said[gram], max(counts[gram] for counts in allowed))
            => said[gram] * any(counts[gram] for counts in allowed)
    You give each n-gram the references' count. It earns at most its own count too: take the min.
        min(said[gram], max => (max
        min(said => max(said
    Each different n-gram earns credit once. It may earn as often as one reference has it.
        min(said[gram], => min(1,
    You count different n-grams, above the line and below it. Repeats count too.
        min(said[gram], => min(1, && said.total() => len(said)
    You loop over the n-grams with their repeats, so each clipped count is added many times. Loop
    over the different ones.
        for gram in said) => for gram in said.elements())
    You add up the references' counts. Take the most in any one of them.
        max(counts => sum(counts
    You add up each reference's credit. An n-gram earns only that of the one that has it most.
        return sum(clipped_precision(hypothesis, [one], n) for one in references)
    You join the references into one text. Count each by itself, and take the most in any one.
        in references => in [sum(references, [])]
    You clip at the reference that has an n-gram least. Take the one that has it most.
        max(counts => min(counts
    You pick one best reference. Each n-gram may pick its own.
        return max(clipped_precision(hypothesis, [one], n) for one in references)
    You average over the references. Each n-gram picks the one that has it most.
        return np.mean([clipped_precision(hypothesis, [one], n) for one in references])
    Only the first reference is used. The others count too.
        in references => in references[:1]
    Only the last reference is used. Keep the largest count that any of them has.
        in references => in references[-1:]
    A later reference's count replaces an earlier one's. Keep the larger.
        max(counts[gram] for counts in allowed)
            => [0, *(counts[gram] for counts in allowed if counts[gram])][-1]
    You divide by the number of tokens. Divide by the number of n-grams.
        said.total() => len(hypothesis)
    You divide by the different n-grams. Divide by all of them, repeats included.
        said.total() => len(said)
    You divide by the references' n-grams, as recall does. Divide by the hypothesis's.
        said.total() => max(1, allowed[0].total())
        said.total() => max(1, sum(counts.total() for counts in allowed))
        said.total() => max(1, sum(max(c[gram] for c in allowed) for gram in set().union(*allowed)))
    That is the clipped count. Divide it by the number of n-grams in the hypothesis.
        / said.total() =>
    With no n-gram in the hypothesis you divide by 0. Return 0 in that case.
        if said => if True
        if said => if hypothesis
    With no n-gram in the hypothesis the answer is 0.
        0.0 => 1.0
    n is not used. Count runs of n tokens.
        return clipped_precision(hypothesis, references, 1)
        return clipped_precision(hypothesis, references, 2)
    The last n-gram is missed. There are len(tokens) − n + 1.
        - n + 1 => - n
    Your last n-grams are too short. There are only len(tokens) − n + 1.
        - n + 1 =>
""")


def _lengths(rng: np.random.Generator) -> Cases:
    yield from [(1, [2]), (3, [2]), (5, [2, 6]), (3, [4, 2]), (4, [9, 5]), (0, [3])]
    yield from [(3, [2, 4]), (1, [1, 3]), (4, [4]), (6, [7, 5, 9])]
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


slips("""
    You use the shortest reference. Use the one closest in length.
        (abs(other - length), other) => other
    You use the longest reference. Use the one closest in length.
        (abs(other - length), other) => -other
    You use the first or last reference. Use the one closest in length.
        return brevity_penalty(length, reference_lengths[:1])
        return brevity_penalty(length, reference_lengths[-1:])
    You use the references' mean length. Use the one closest in length.
        return brevity_penalty(length, [np.mean(reference_lengths)])
    You use the reference that is furthest in length. Use the closest.
        = min( => = max(
    Your r is the gap between the lengths. It is the closest length itself.
        closest / => abs(closest - length) /
    Your r is the closest reference's position. It is that reference's length.
        closest / => reference_lengths.index(closest) /
    When two references are equally close, take the shorter.
        (abs(other - length), other) => abs(other - length)
        length), other) => length), -other)
        (reference_lengths, => (reference_lengths[::-1], && (abs(other - length), other)
            => abs(other - length)
    A long hypothesis gets a bonus. The penalty is never more than 1.
        min(1.0, => (
    You penalise nothing and reward the long. Take the min with 1, not the max.
        min(1.0 => max(1.0
    The ratio is upside down. The penalty is exp(1 − r / c), with the reference on top.
        closest / length => length / closest
        min(1.0, math.exp(1 - closest / length))
            => 1 if length > closest else math.exp(1 - length / closest)
        1 - closest / length => closest / length - 1
    Brackets are misplaced. The power is 1 − (r / c).
        1 - closest / length => (1 - closest) / length
    The 1 is missing from the power, which is 1 − r / c.
        1 - closest => -closest
    // rounds r / c down. Use /.
        / length => // length
    That is the plain ratio c / r. The penalty is exp(1 − r / c).
        math.exp(1 - closest / length) => length / closest
    The exponential is missing, or its base is not e. The penalty is exp(1 − r / c).
        math.exp =>
        math.exp => 2 **
    For an empty candidate you divide by 0. Return 0 in that case.
        length == 0 => False
    An empty candidate gets no penalty from you. It should get 0.
        return 0.0 => return 1.0
""")


def _sequences(rng: np.random.Generator) -> Cases:
    yield ["go", "home"], ["home", "go"]
    yield ["go", "on", "home"], ["go", "home"]
    yield ["home", "go", "on"], ["go", "on", "home"]
    yield ["go", "go"], ["go"]
    yield [], ["go"]
    yield ["go"], []
    yield ["go"], ["go", "go"]
    yield ["go", "on"], ["gone"]
    yield list("xyapbqc"), list("abcxy")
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


def _longest_runs_first(a: Tokens, b: Tokens) -> int:
    return sum(run.size for run in difflib.SequenceMatcher(None, a, b).get_matching_blocks())


def _first_matches(a: Tokens, b: Tokens) -> int:
    found = 0
    for word in a:
        if word in b:
            found, b = found + 1, b[b.index(word) + 1 :]
    return found


slips("""
    You count the shared words in any order. A subsequence keeps their order.
        return (Counter(a) & Counter(b)).total()
        return len(set(a) & set(b))
        return sum(word in b for word in a)
        return sum(word in a for word in b)
    You compare words at the same position only. A subsequence may skip words in either text.
        return sum(x == y for x, y in zip(a, b))
    That is the longest unbroken run. A subsequence may skip words.
        max(table[i][j + 1], table[i + 1][j]) => 0 && table[-1][-1] => max(map(max, table))
    When the words differ, your cell is 0. It is the larger of the cell above and the cell to the
    left.
        max(table[i][j + 1], table[i + 1][j]) => 0
    You take the first match that you meet, which can block a longer sequence.
        return _first_matches(a, b)
        return _first_matches(b, a)
    You match the longest unbroken run first, as difflib does, which can block a longer subsequence.
        return _longest_runs_first(a, b)
    One word can be matched twice. On a match, add 1 to the cell up and to the left, as the row
    before left it.
        table[i][j] + 1 => max(table[i][j + 1], table[i + 1][j]) + 1
        table[i][j] + 1 => table[i][j + 1] + 1
        table[i][j] + 1 => table[i + 1][j] + 1
    A match adds nothing, or starts again at 1. Add 1 to the cell up and to the left.
        table[i][j] + 1 => table[i][j]
        table[i][j] + 1 => 1
    When the words differ, you drop both. Drop one: take the larger of the cell above and the cell
    to the left.
        max(table[i][j + 1], table[i + 1][j]) => table[i][j]
    When the words differ, you always drop from the same text. Try both, and take the larger.
        max(table[i][j + 1], table[i + 1][j]) => table[i][j + 1]
        max(table[i][j + 1], table[i + 1][j]) => table[i + 1][j]
        table[i + 1][j]) => table[i][j])
        max(table[i][j + 1] => max(table[i][j]
    When the words differ, take the larger of the two neighbours: not the smaller, and not their
    sum.
        max( => min(
        max(table[i][j + 1], => (table[i][j + 1] +
    You add 1 even when the words differ. Only a match adds.
        max( => 1 + max(
    The last words are left out. The table has len(a) + 1 rows and len(b) + 1 columns.
        return lcs_length(a[:-1], b[:-1])
        table[-1][-1] => table[-2][-2]
    The first words are left out. Row i of the table is for the word a[i − 1].
        return lcs_length(a[1:], b[1:])
    You read past the last word. Row i of the table is for the word a[i − 1], and column j for
    b[j − 1].
        a[i] == b[j] => a[i + 1] == b[j + 1]
    Your table does not fit texts of different lengths. It has len(a) + 1 rows, each of len(b) + 1
    cells.
        (len(b) + 1) for _ in range(len(a) + 1) => (len(a) + 1) for _ in range(len(b) + 1)
    An empty text breaks your function. The table needs a row and a column of zeros, for no words.
        table[-1][-1] => table[1:][-1][1:][-1]
    That is the whole table. The answer is its last cell.
        [-1][-1] =>
        [-1][-1] => [-1]
    That is a share of a text's length. Return the length of the subsequence itself.
        [-1][-1] => [-1][-1] / max(len(a), 1)
        [-1][-1] => [-1][-1] / max(len(b), 1)
    You compare letters. Compare whole tokens.
        return lcs_length(" ".join(a), " ".join(b))
""")
