"""The way back through pooling, and a convolution over several channels."""

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.exercises.bank import Cases, exercise, slips


def _maps(rng: np.random.Generator) -> Cases:
    yield np.array([[1.0, 5, 0, 2], [3, 4, 7, 6]]), np.array([[10.0, -20]])
    yield np.array([[-4.0, -1.5], [-2, -3]]), np.array([[0.5]])
    for rows, columns in [(2, 2), (4, 4), (4, 6), (6, 2)]:
        c = rng.permutation(rows * columns).reshape(rows, columns) - rows * columns / 2  # no ties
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


slips("""
    All four numbers of a square got its gradient. Only the largest reached the loss.
        (c[place] == c[place].max()) * =>
    A quarter each is the way back through a mean. A maximum gives it all to the winner.
        (c[place] == c[place].max()) => 0.25
    Those are the winners. Multiply each by the gradient that arrives, d_p[i, j].
        * d_p[i, j] =>
    The winner gets its own value. It should get the gradient that arrives, d_p[i, j].
        d_p[i, j] => c[place]
    You multiplied by the winner's value. The slope of a maximum is 1 at the winner.
        d_p[i, j] => d_p[i, j] * c[place]
    Only the largest number of the whole map got a gradient. Each square has its own winner.
        c[place].max() => c.max()
    The gradient goes to the smallest number of each square. It belongs to the largest.
        .max() => .min()
    The gradient goes to the three losers. It belongs to the winner.
        == => !=
    The gradient goes to the number furthest from 0. It belongs to the largest, sign included.
        c[place] == c[place].max() => abs(c[place]) == abs(c[place]).max()
    A square whose numbers are all below 0 has a winner too. Do not start your search from 0.
        c[place].max() => max(c[place].max(), 0)
        c[place].max() => (c[place].max() if c[place].max() > 0 else np.nan)
        c[place].max() => (c[place].max() if c[place].max() > 0 else c[place][0, 0])
    The gradient always goes to the same corner. It belongs to the largest number of the square.
        c[place].max() => c[place][0, 0]
        c[place].max() => c[place][1, 1]
    The winner's row and column are swapped. divmod(square.argmax(), 2) gives (row, column).
        .max()) * => .max()).T *
    The winner's place in its square is not turned into its place in the map. Add 2 × i and 2 × j.
        d_c[place] = (c[place] == c[place].max()) * d_p[i, j]
            => d_c[:2, :2][c[place] == c[place].max()] = d_p[i, j]
        d_c[place] = (c[place] == c[place].max()) * d_p[i, j]
            => d_c[i : i + 2, j : j + 2][c[place] == c[place].max()] = d_p[i, j]
    Your squares overlap. Square (i, j) starts at row 2 × i and column 2 × j.
        2 * i => i && 2 * j => j
        2 * i => i && 2 * j => j && d_c[place] = => d_c[place] +=
        d_c[place] = (c[place] == c[place].max()) * d_p[i, j] => square = c[i : i + 2, j : j + 2];
            d_c[place] = (square == square.max()) * d_p[i, j]
    The losers keep their values from c. Start from zeros.
        (c[place] == c[place].max()) * d_p[i, j]
            => np.where(c[place] == c[place].max(), d_p[i, j], c[place])
    The squares get each other's gradients. Square (i, j) gets d_p[i, j]: repeat d_p, do not tile
    it.
        d_p[i, j] => np.tile(d_p, (2, 2))[place]
    You take the map to be square. It has its own numbers of rows and of columns.
        d_p.shape => len(d_p), len(d_p)
    The last row or column of squares is skipped.
        d_p.shape => len(d_p) - 1, d_p.shape[1] - 1
    Your array holds integers, which cuts off fractions. Make it of floats.
        c.shape => c.shape, int
    That is the pooled map, the way forward. Return the gradient for c, in the shape of c.
        return c.reshape(len(d_p), 2, -1, 2).max(axis=(1, 3))
""")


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


slips("""
    The ReLU is missing: a match below 0 becomes 0.
        np.maximum(c, 0) => c
    That is not ReLU, which keeps what is above 0 and makes the rest 0: np.maximum(c, 0).
        np.maximum => np.minimum
        np.maximum(c, 0) => abs(c)
        np.maximum(c, 0) => np.tanh(c)
        np.maximum(c, 0) => c > 0
    np.max finds the largest along an axis. ReLU is np.maximum(c, 0).
        np.maximum => np.max
    ReLU is applied to each map before they are added. Add everything up, and apply it last.
        * w) => * w, axis=(1, 2)).clip(0).sum()
        return sum(deep_filter(p[[k]], w[[k]], b) for k in range(len(p)))
    The bias is missing. Add it to each sum, before the ReLU.
        + b =>
    The bias is added after the ReLU. It belongs before it.
        + b => && c, 0) => c, 0) + b
    The bias was added once for each map. A filter has one bias, added once.
        + b => + b * len(p)
    The bias is added to every product. Add it once, after the sum.
        * w) + b => * w + b)
    You average the window or the maps. Add everything up.
        np.sum => np.mean
        * w) => * w) / len(p)
    You take the largest over the maps. Add them up.
        * w) => * w, axis=(1, 2)).max()
    That is a result for each map. One filter sums over them all, and makes one map.
        return [deep_filter(p[[k]], w[[k]], b) for k in range(len(p))]
    Only one of the maps counts. The filter reads them all, and adds.
        return deep_filter(p[:1], w[:1], b)
        return deep_filter(p[-1:], w[-1:], b)
    Every map meets the same slice of the filter. Map k meets w[k].
        * w) => * w[0])
        * w) => * w.sum(axis=0))
    @ is a matrix product. Multiply the window by the filter entry by entry, with *.
        * w) => @ w)
    The filter is flipped, as scipy.signal.convolve would have it. Lay it on as it is.
        * w) => * w[:, ::-1, ::-1])
        * w) => * np.flip(w))
    The filter's rows and columns are swapped. Lay it on as it is.
        * w) => * w.swapaxes(1, 2))
    The last row and column are missing. A filter fits in rows − size + 1 places.
        - size + 1 => - size
    Your map is as large as the input. The filter goes only where it fits whole: rows − size + 1
    places.
        k = w.shape[1]; return deep_filter(np.pad(p, [(0, 0), *[(k // 2, (k - 1) // 2)] * 2]), w, b)
        k = w.shape[1]; return deep_filter(np.pad(p, [(0, 0), *[((k - 1) // 2, k // 2)] * 2]), w, b)
        np.maximum(c, 0) => np.pad(np.maximum(c, 0), (0, size - 1))
    Your filter jumps by its own size. It moves one place at a time.
        np.maximum(c, 0) => np.maximum(c, 0)[::size, ::size]
    You take the number of maps for the filter's size, or fix the size. It is w.shape[1].
        w.shape[1] => len(w)
        w.shape[1] => 3
    You take the maps to be square. They have their own numbers of rows and of columns.
        p.shape[2] => p.shape[1]
""")
