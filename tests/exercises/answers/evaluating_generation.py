import difflib
import functools
import math
from collections import Counter

import numpy as np

from lecture_lib import text


def my_clipped_precision(hypothesis, references, n):
    ours, most = Counter(text.ngrams(hypothesis, n)), Counter()
    for reference in references:
        most |= Counter(text.ngrams(reference, n))
    return (ours & most).total() / max(ours.total(), 1)
# |= => += | references summed | You add up the references' counts
# |= => = | last reference only | Only the last reference is used
# in references => in references[:1] | first reference only | Only the first reference is used
# max(ours.total(), 1) => ours.total() | no n-grams | With no n-gram in the hypothesis you divide by 0. Return 0
# max(ours.total(), 1) => max(len(ours), 1) | divided by types | You divide by the different n-grams
# max(ours.total(), 1) => max(len(hypothesis), 1) | divided by tokens | You divide by the number of tokens
# max(ours.total(), 1) => max(most.total(), 1) | recall | You divide by the references' n-grams, as recall does
# (ours & most).total() => len(ours & most) | types matched | Each different n-gram earns credit once
# (ours & most).total() => sum(ours[g] for g in most) | not clipped | Nothing is clipped
#  / max(ours.total(), 1) => | count for share | That is the clipped count
# , n) => , 1) | n ignored | n is not used


def my_clipped_precision(hypothesis, references, n):
    def grams(words):
        return [words[i : i + n] for i in range(len(words) - n + 1)]
    said, hits = grams(hypothesis), 0
    for i, gram in enumerate(said):
        hits += said[: i + 1].count(gram) <= max(grams(r).count(gram) for r in references)
    return hits / len(said) if said else 0
#  - n + 1 =>  - n | last n-gram missed | The last n-gram is missed
# len(words) - n + 1 => len(words) | short n-grams at the end | Your last n-grams are too short
# <= max( => <= min( | least over the references | You clip at the reference that has an n-gram least


def my_clipped_precision(hypothesis, references, n):
    ours, *theirs = (Counter(zip(*(t[i:] for i in range(n)))) for t in [hypothesis, *references])
    if not ours:
        return 0.0
    return np.sum([min(k, max(t[g] for t in theirs)) for g, k in ours.items()]) / ours.total()


def my_clipped_precision(hypothesis, references, n):  # best single reference | You pick one best reference
    ours = Counter(text.ngrams(hypothesis, n))
    hits = [(ours & Counter(text.ngrams(r, n))).total() for r in references]
    return max(hits) / max(ours.total(), 1)
# max(hits) => np.mean(hits) | mean over references | You average over the references


def my_brevity_penalty(length, reference_lengths):
    if length == 0:
        return 0
    r = min(reference_lengths, key=lambda r: (abs(r - length), r))
    return min(1, math.exp(1 - r / length))
# (abs(r - length), r) => abs(r - length) | first of a tie | When two references are equally close, take the shorter
# length), r) => length), -r) | longer of a tie | When two references are equally close, take the shorter
# (abs(r - length), r) => r | shortest | You use the shortest reference
# (abs(r - length), r) => -r | longest | You use the longest reference
# abs(r - length) => r - length | no abs | You use the shortest reference
# min(1, math.exp(1 - r / length)) => math.exp(1 - r / length) | not capped | A long hypothesis gets a bonus
# min(1, => max(1, | max for min | You penalise nothing and reward the long
# r / length => length / r | ratio upside down | The ratio is upside down
# 1 - r / length => (1 - r) / length | brackets | Brackets are misplaced
# math.exp(1 - r / length) => length / r | no exponential | That is the plain ratio c / r. The penalty is exp(1 − r / c)
# length == 0 => False | empty candidate | For an empty candidate you divide by 0. Return 0 in that
# return 0 => return 1 | 1 for an empty candidate | An empty candidate gets no penalty from you
# r / length => r // length | floor division | // rounds down to a whole number


def my_brevity_penalty(length, reference_lengths):
    lengths = np.sort(reference_lengths)
    r = lengths[np.abs(lengths - length).argmin()]
    return 1.0 if length > r else np.exp(1 - r / length) if length else 0.0
# lengths[np.abs(lengths - length).argmin()] => lengths.mean() | mean length | You use the references' mean length
# lengths[np.abs(lengths - length).argmin()] => np.abs(lengths - length).min() | gap for length | Your r is the gap between the lengths


def my_brevity_penalty(length, reference_lengths):
    for gap in range(10000):
        if length - gap in reference_lengths:
            return int(length > 0)
        if length + gap in reference_lengths:
            return length and math.e ** (-gap / length)


def my_lcs_length(a, b):
    T = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            if a[i - 1] == b[j - 1]:
                T[i][j] = T[i - 1][j - 1] + 1
            else:
                T[i][j] = max(T[i - 1][j], T[i][j - 1])
    return T[-1][-1]
# T[i - 1][j - 1] + 1 => max(T[i - 1][j], T[i][j - 1]) + 1 | a word matched twice | One word can be matched twice
# T[i - 1][j - 1] + 1 => T[i - 1][j] + 1 | match from above | One word can be matched twice
# max(T[i - 1][j], T[i][j - 1]) => T[i - 1][j - 1] | both dropped | When the words differ, you drop both
# max(T[i - 1][j], T[i][j - 1]) => 0 && T[-1][-1] => max(map(max, T)) | substring | That is the longest unbroken run
# max( => min( | min for max | When the words differ, take the larger of the two neighbours
# [[0] * (len(b) + 1) for _ in range(len(a) + 1)] => [[0] * (len(b) + 1)] * (len(a) + 1) | one shared row | repeats one and the same row
# 1, len(a) + 1) => 1, len(a)) && 1, len(b) + 1) => 1, len(b)) && T[-1][-1] => max(map(max, T)) | last words missed | The last words are left out
# T[-1][-1] => T | the table | That is the whole table
# a[i - 1] == b[j - 1] => a[i] == b[j] | index past the end | You read past the last word


def my_lcs_length(a, b):
    @functools.cache
    def best(i, j):
        if i == len(a) or j == len(b):
            return 0
        return 1 + best(i + 1, j + 1) if a[i] == b[j] else max(best(i + 1, j), best(i, j + 1))
    return best(0, 0)


def my_lcs_length(a, b):
    if not a or not b:
        return 0
    if a[-1] == b[-1]:
        return 1 + my_lcs_length(a[:-1], b[:-1])
    return max(my_lcs_length(a[:-1], b), my_lcs_length(a, b[:-1]))


def my_lcs_length(a, b):
    row = np.zeros(len(b) + 1)
    for word in a:
        row[1:] = np.maximum.accumulate(np.maximum(row[1:], row[:-1] + [word == w for w in b]))
    return row[-1]


def my_lcs_length(a, b):  # shared types | You count the shared words in any order
    return len(set(a) & set(b))
# len(set(a) & set(b)) => (Counter(a) & Counter(b)).total() | shared tokens | You count the shared words in any order
# len(set(a) & set(b)) => sum(x == y for x, y in zip(a, b)) | same places | You compare words at the same position only
# len(set(a) & set(b)) => sum(m.size for m in difflib.SequenceMatcher(None, a, b).get_matching_blocks()) | longest block first | You match the longest unbroken run first, as difflib does


def my_lcs_length(a, b):  # greedy | You take the first match that you meet, which can block a
    count = start = 0
    for word in a:
        if word in b[start:]:
            count, start = count + 1, b.index(word, start) + 1
    return count

def my_lcs_length(a, b):  # table transposed | texts of different lengths
    T = [[0] * (len(a) + 1) for _ in range(len(b) + 1)]
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            if a[i - 1] == b[j - 1]:
                T[i][j] = T[i - 1][j - 1] + 1
            else:
                T[i][j] = max(T[i - 1][j], T[i][j - 1])
    return T[-1][-1]
