"""The cosine of two vectors, and positive pointwise mutual information."""

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, mistake


def _vector_pairs(rng: np.random.Generator) -> Cases:
    yield np.array([3.0, 4.0]), np.array([8.0, 6.0])
    yield np.array([2.0, 0.0]), np.array([-3.0, 4.0])
    yield np.array([0.0, 0.0]), np.array([3.0, 4.0])
    yield np.array([3.0, 4.0]), np.array([0.0, 0.0])
    for size in range(3, 12):
        yield rng.normal(size=size).round(1), rng.normal(size=size).round(1)


@exercise(_vector_pairs)
def cosine(u: Floats, v: Floats) -> float:
    """The dot product is `u @ v`, and the length of `u` is `np.sqrt(u @ u)`.

    Multiply the two lengths. If that gives 0, return 0; otherwise divide `u @ v` by it.
    """
    lengths = np.sqrt(u @ u) * np.sqrt(v @ v)
    return float(u @ v / lengths) if lengths else 0.0


@mistake("That is the dot product, which grows with length. Divide it by both lengths.")
def _(u: Floats, v: Floats) -> float:
    return float(u @ v)


@mistake("You divide by the squared lengths. A length is the square root of u @ u.")
def _(u: Floats, v: Floats) -> float:
    return float(u @ v / (((u @ u) * (v @ v)) or 1))


@mistake("a / b * c multiplies by c. Put the product of the two lengths in brackets.")
def _(u: Floats, v: Floats) -> float:
    return cosine(u, v) * float(v @ v)


@mistake("That is the cosine distance, 1 − cosine. Like vectors should score near 1.")
def _(u: Floats, v: Floats) -> float:
    return 1 - cosine(u, v)


@mistake("A vector of zeros has length 0, so you divide 0 by 0. Return 0 in that case.")
def _(u: Floats, v: Floats) -> float:
    return cosine(u, v) if u.any() and v.any() else np.nan


def _count_tables(rng: np.random.Generator) -> Cases:
    yield (np.array([[3, 1], [1, 3]]),)
    yield (np.array([[3, 0], [0, 1]]),)
    yield (np.array([[1, 3], [2, 2]]),)
    for shape in [(2, 3), (3, 3), (4, 2), (4, 4), (3, 5)]:
        counts = rng.integers(6, size=shape)
        counts[0] += 1
        counts[:, 0] += 1
        yield (counts,)


def _ratios(counts: Ints) -> Floats:
    ratios: Floats = counts * counts.sum() / np.outer(counts.sum(axis=1), counts.sum(axis=0))
    return ratios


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


@mistake("That is PMI. The first P, for positive, replaces every value below 0 by 0.")
def _(counts: Ints) -> Floats:
    return np.log2(_ratios(counts))


@mistake("Empty cells are 0, but pairs that are rarer than chance still score below 0.")
def _(counts: Ints) -> Floats:
    return np.log2(np.where(counts > 0, _ratios(counts), 1))


@mistake("You used the natural logarithm. Here PMI is in bits: use np.log2.")
def _(counts: Ints) -> Floats:
    return ppmi(counts) * float(np.log(2))


@mistake("That is the ratio of seen to expected. PMI is its logarithm.")
def _(counts: Ints) -> Floats:
    return _ratios(counts)


@mistake("Every score is 0 because the grand total is missing. Turn counts into shares.")
def _(counts: Ints) -> Floats:
    return np.log2(np.maximum(_ratios(counts) / int(counts.sum()), 1))
