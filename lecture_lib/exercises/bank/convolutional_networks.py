"""The way back through pooling, and a convolution over several channels."""

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.exercises.bank import Cases, exercise, mistake


def _maps(rng: np.random.Generator) -> Cases:
    yield np.array([[1.0, 5, 0, 2], [3, 4, 7, 6]]), np.array([[10.0, -20]])
    for rows, columns in [(2, 2), (4, 4), (4, 6), (6, 2)]:
        c = rng.permutation(rows * columns).reshape(rows, columns) - 3.0  # no two are equal
        yield c, rng.normal(size=(rows // 2, columns // 2)).round(1)


@exercise(_maps)
def pool_backward(c: Floats, d_p: Floats) -> Floats:
    """Nudge a number that is not the largest of its square. Does the pooled map change?

    Start from `np.zeros(c.shape)`. Square (i, j) is `c[2 * i : 2 * i + 2, 2 * j : 2 * j + 2]`.

    `square == square.max()` is true for the winner alone. Multiply it by `d_p[i, j]`.
    """
    d_c = np.zeros(c.shape)
    for i, j in np.ndindex(d_p.shape):
        place = np.s_[2 * i : 2 * i + 2, 2 * j : 2 * j + 2]
        d_c[place] = (c[place] == c[place].max()) * d_p[i, j]
    return d_c


def _spread(d_p: Floats) -> Floats:
    return d_p.repeat(2, axis=0).repeat(2, axis=1)


@mistake("All four numbers of a square got its gradient. Only the largest reached the loss.")
def _(c: Floats, d_p: Floats) -> Floats:
    return _spread(d_p)


@mistake("A quarter each is the way back through a mean. A maximum gives it all to the winner.")
def _(c: Floats, d_p: Floats) -> Floats:
    return _spread(d_p) / 4


@mistake("Those are the winners. Multiply each by the gradient that arrives, d_p[i, j].")
def _(c: Floats, d_p: Floats) -> Floats:
    return pool_backward(c, np.ones(d_p.shape))


@mistake("You multiplied by the winner's value. The slope of a maximum is 1 at the winner.")
def _(c: Floats, d_p: Floats) -> Floats:
    return pool_backward(c, d_p) * c


@mistake("Only the largest number of the whole map got a gradient. Each square has its own winner.")
def _(c: Floats, d_p: Floats) -> Floats:
    return np.where(c == c.max(), _spread(d_p), 0)


def _stacks(rng: np.random.Generator) -> Cases:
    maps = np.array([[[1.0, 2, 0], [0, 1, 3]], [[0, 1, 1], [2, 0, 1]]])
    yield maps, np.array([[[1.0, 0], [0, 2]], [[0, -3], [1, 0]]]), -2.0
    for depth, rows, columns, size in [(2, 3, 3, 2), (3, 4, 5, 3), (3, 5, 4, 2), (2, 5, 5, 3)]:
        p, w = rng.integers(4, size=(depth, rows, columns)), rng.normal(size=(depth, size, size))
        yield p.astype(float), w.round(1), 0.5


@exercise(_stacks)
def deep_filter(p: Floats, w: Floats, b: float) -> Floats:
    """A filter of `size` fits in `rows - size + 1` places down, and likewise across.

    The window at (i, j) goes through all the maps: `p[:, i : i + size, j : j + size]`.

    Multiply the window by `w`, add up everything, add `b` once, and apply ReLU last.
    """
    size = w.shape[1]
    c = np.zeros((p.shape[1] - size + 1, p.shape[2] - size + 1))
    for i, j in np.ndindex(c.shape):
        c[i, j] = np.sum(p[:, i : i + size, j : j + size] * w) + b
    return np.maximum(c, 0)


def _each_map(p: Floats, w: Floats) -> Floats:
    """Each map's own sums, before any bias or ReLU."""
    windows = np.lib.stride_tricks.sliding_window_view(p, w.shape[1:], axis=(1, 2))
    sums: Floats = np.einsum("kijuv,kuv->kij", windows, w)
    return sums


@mistake("The ReLU is missing: a match below 0 becomes 0.")
def _(p: Floats, w: Floats, b: float) -> Floats:
    return np.asarray(_each_map(p, w).sum(axis=0) + b)


@mistake("The bias is missing. Add it to each sum, before the ReLU.")
def _(p: Floats, w: Floats, b: float) -> Floats:
    return deep_filter(p, w, 0)


@mistake("The bias was added once for each map. A filter has one bias, added once.")
def _(p: Floats, w: Floats, b: float) -> Floats:
    return deep_filter(p, w, len(p) * b)


@mistake("That is a result for each map. One filter sums over them all, and makes one map.")
def _(p: Floats, w: Floats, b: float) -> Floats:
    return np.maximum(_each_map(p, w) + b, 0)


@mistake("The filter is flipped, as scipy.signal.convolve would have it. Lay it on as it is.")
def _(p: Floats, w: Floats, b: float) -> Floats:
    return deep_filter(p, w[:, ::-1, ::-1], b)


@mistake("The last row and column are missing. A filter fits in rows − size + 1 places.")
def _(p: Floats, w: Floats, b: float) -> Floats:
    return deep_filter(p, w, b)[:-1, :-1]
