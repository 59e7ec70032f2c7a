"""The cosine of two vectors, and positive pointwise mutual information."""

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, slips


def _vector_pairs(rng: np.random.Generator) -> Cases:
    yield np.array([3.0, 4.0]), np.array([8.0, 6.0])
    yield np.array([2.0, 0.0]), np.array([-3.0, 4.0])
    yield np.array([0.0, 0.0]), np.array([3.0, 4.0])
    yield np.array([3.0, 4.0]), np.array([0.0, 0.0])
    yield np.array([0.0, 0.0]), np.array([0.0, 0.0])
    yield np.array([1.0, -1.0]), np.array([3.0, -4.0])
    yield np.array([3.0, 4.0]), np.array([2.0, -2.0])
    for size in range(3, 12):
        yield rng.normal(size=size).round(1), rng.normal(size=size).round(1)


@exercise(_vector_pairs)
def cosine(u: Floats, v: Floats) -> float:
    """The dot product is `u @ v`, and the length of `u` is `np.sqrt(u @ u)`.

    Multiply the two lengths. If that gives 0, return 0; otherwise divide `u @ v` by it.
    """
    lengths = np.sqrt(u @ u) * np.sqrt(v @ v)
    return float(u @ v / lengths) if lengths else 0.0


slips("""
    That is the dot product, which grows with length. Divide it by both lengths.
        u @ v / lengths => u @ v
    You divide by the squared lengths. A length is the square root of u @ u.
        np.sqrt =>
    a / b * c multiplies by c. Put the product of the two lengths in brackets.
        u @ v / lengths => u @ v / np.sqrt(u @ u) * np.sqrt(v @ v)
        return u @ v / np.sqrt(u @ u) * np.sqrt(v @ v)
    You add the two lengths. Multiply them.
        * np.sqrt => + np.sqrt
        np.sqrt(u @ u) * np.sqrt(v @ v) => np.sqrt(u @ u + v @ v)
    You divide by one of the lengths only. Divide by their product.
        * np.sqrt(v @ v) => * v.any()
        np.sqrt(u @ u) => u.any()
    You use one vector's length twice. Multiply the lengths of both.
        v @ v => u @ u
        u @ u => v @ v
    len gives the number of entries. A vector's length is the square root of u @ u.
        np.sqrt(u @ u) * np.sqrt(v @ v) => len(u) * len(v)
    Your lengths add the entries without squaring them. A length is the square root of u @ u.
        np.sqrt(u @ u) * np.sqrt(v @ v) => abs(u).sum() * abs(v).sum()
        np.sqrt(u @ u) * np.sqrt(v @ v) => u.sum() * v.sum()
        u @ u => u.sum() && v @ v => v.sum()
    You take the square root twice. A length is the square root of u @ u.
        / lengths => / np.sqrt(lengths)
    u * v gives a number per entry. The dot product is their sum, u @ v.
        float(u @ v / lengths) => u * v / lengths
    The sign is lost. Vectors that point apart have a cosine below 0.
        u @ v => abs(u @ v)
        u @ v => max(u @ v, 0)
    That is the cosine distance, 1 − cosine. Like vectors should score near 1.
        return 1 - cosine(u, v)
        u @ v / => 1 - u @ v /
    That is the angle. Return its cosine.
        float( => np.arccos(
    You take the cosine of the cosine. The fraction is the cosine already.
        float( => np.cos(
    A vector of zeros has length 0, so you divide 0 by 0. Return 0 in that case.
        if lengths => if True
        if lengths => if u.any()
        if lengths => if v.any()
        if lengths => if u.any() or v.any()
    If either vector is all zeros, the answer is 0.
        0.0 => 1.0
    You take a vector whose entries add up to 0 for all zeros. Test its length.
        if lengths => if u.sum() and v.sum()
    You take a vector with one 0 in it for all zeros. Test its length.
        if lengths => if u.all() and v.all()
    What you add to the lengths is big enough to change the answer. Test for 0 instead.
        / lengths => / (lengths + 1e-3)
        / lengths => / (lengths + 1)
""")


def _count_tables(rng: np.random.Generator) -> Cases:
    yield (np.array([[3, 1], [1, 3]]),)
    yield (np.array([[3, 0], [0, 1]]),)
    yield (np.array([[1, 3], [2, 2]]),)
    yield (np.array([[1, 0, 0], [0, 4, 9], [1, 9, 2]]),)
    for shape in [(2, 3), (3, 3), (4, 2), (4, 4), (3, 5)]:
        counts = rng.integers(6, size=shape)
        counts[0] += 1
        counts[:, 0] += 1
        yield (counts,)


@exercise(_count_tables)
def ppmi(counts: Ints) -> Floats:
    """P(w, c) / (P(w) P(c)) is the count over the count expected by chance, which is the row's
    total × the column's total / the grand total.

    `np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()` is every such count. Raise the
    ratios to at least 1 before `np.log2`, and you never take the log of 0.
    """
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    scores: Floats = np.log2(np.maximum(counts / expected, 1))
    return scores


slips("""
    That is PMI. The first P, for positive, replaces every value below 0 by 0.
        np.maximum(counts / expected, 1) => counts / expected
    You raise the ratio to at least 0, before the log. It is the log that must be at least 0.
        expected, 1 => expected, 1e-12
    Empty cells are 0, but pairs that are rarer than chance still score below 0.
        np.maximum(counts / expected, 1) => np.where(counts, counts / expected, 1)
    You make the scores below 0 positive. Replace them by 0.
        np.log2(np.maximum(counts / expected, 1)) => abs(np.log2(counts / expected))
        np.log2(np.maximum(counts / expected, 1))
            => abs(np.log2(np.where(counts, counts / expected, 1)))
    You keep the scores below 0. Keep those above it: np.maximum.
        maximum => minimum
    np.max finds the largest along an axis. Use np.maximum, cell by cell.
        return ppmi(counts).max(axis=0)
    An empty cell has no log. Give it 0 without taking one.
        return scores => return scores + np.vectorize(math.log2)(counts) * 0
        return scores => return scores + np.log2(counts) * 0
    You used the natural logarithm. Here PMI is in bits: use np.log2.
        log2 => log
    Your logs are to base 10. Here PMI is in bits: use np.log2.
        log2 => log10
    That is the ratio of seen to expected. PMI is its logarithm.
        return scores => return counts / expected
    You weight each score by P(w, c), as mutual information does. PMI is the log alone.
        return scores => return scores * counts / counts.sum()
    Every score is 0, so your ratios are never above 1. Divide P(w, c) by the product P(w) P(c),
    where all three are shares of the grand total.
        / counts.sum() =>
    Your ratios are too large by the grand total. Turn the joint counts into shares too.
        / counts.sum() => / counts.sum() ** 2
    You start from P(c | w). The top of the fraction is P(w, c), a share of the grand total.
        counts.sum(axis=1) => counts.sum(axis=1) ** 2 / counts.sum()
    You make each row sum to 1 first, which makes all words equally common. Use the counts as they
    are.
        return ppmi(counts / counts.sum(axis=1, keepdims=True))
    The two totals are swapped. A word's is along its row, axis=1, and a context's down its column.
        axis=1), counts.sum(axis=0 => axis=0), counts.sum(axis=1
        np.outer(counts.sum(axis=1), counts.sum(axis=0))
            => np.outer(counts.sum(axis=1), counts.sum(axis=0)).T
    The rows' and columns' totals are multiplied entry by entry. Make a table of them, with
    np.outer.
        np.outer => np.multiply
        np.outer => np.dot
    You use the rows' totals for the contexts too. A context's total is down its column.
        counts.sum(axis=0) => counts.sum(axis=1)[range(counts.shape[1]),]
    You smooth the counts. Use them as they are.
        return ppmi(counts + 1)
    Your array holds integers, which cuts off fractions. Make it of floats: np.zeros(counts.shape).
        return scores => return scores.astype(int)
""")
