"""The way back through a division, and through a look-up."""

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, slips


def _divisions(rng: np.random.Generator) -> Cases:
    yield 6.0, 2.0, 5.0
    yield 0.0, -2.5, 3.0
    for _ in range(9):
        yield tuple((rng.uniform(1.2, 5, 3) * rng.choice([-1, 1], 3)).round(1).tolist())


@exercise(_divisions)
def divide_back(a: float, b: float, d_y: float) -> tuple[float, float]:
    """Find the two slopes first. Write a / b as a × b⁻¹, and hold one input still at a time.

    The slopes are `1 / b` and `-a / b**2`. Multiply each by the gradient that arrives, `d_y`.
    """
    return d_y / b, -d_y * a / b**2


slips("""
    Those are the slopes alone. The chain rule multiplies each by d_y.
        d_y => 1
    One of the two is the slope alone. The chain rule multiplies each by d_y.
        d_y / b => 1 / b
        -d_y => -1
    You add d_y to the slopes. The chain rule multiplies.
        return d_y + 1 / b, d_y - a / b**2
    You divide by d_y. The chain rule multiplies.
        d_y => (1 / d_y)
    The gradient for b has the wrong sign: dividing by more gives less.
        -d_y => d_y
    The gradient for a has the wrong sign. Only that for b has a minus.
        d_y / b => -d_y / b
        d_y / b => -d_y / b && -d_y * => d_y *
    The slope of 1 / b is −1 / b². The square is missing.
        b**2 => b
        -d_y * a / b**2 => d_y * a / b
    The slope for b is −a / b², and yours has another power. Write b**2: a / b * b is just a.
        b**2 => b * b
        b**2 => b * 2
        b**2 => (b * 2)
        b**2 => b**3
        / b**2 => * b**2
        a / b**2 => (a / b) ** 2
    The slope for b has lost its factor a.
        * a =>
    That is the way back through a product. The slopes of a / b are 1 / b and −a / b².
        return d_y * b, d_y * a
    Division is not symmetric. The slope for b is −a / b², not ±1 / a.
        return d_y / b, d_y / a
        return d_y / b, -d_y / a
    The slope for a is 1 / b, since a / b is a × (1 / b).
        d_y / b => d_y * b
        d_y / b => d_y
        d_y / b => d_y * a / b
        d_y / b => d_y / a
    You divide by a, which may be 0. The slope for a is just 1 / b.
        d_y / b => d_y * (a / b) / a
    a and b have changed places. It is a that is divided by b.
        return divide_back(b, a, d_y)
        a / b**2 => b / a**2
    The two are swapped. Give the gradient for a first.
        return divide_back(a, b, d_y)[::-1]
""")


def _lookups(rng: np.random.Generator) -> Cases:
    yield np.zeros((3, 1)), np.array([2, 0, 2]), np.array([[1.0], [2.0], [4.0]])
    for n in range(3, 10):
        ids = rng.integers(n - 1, size=n + 1)  # so one is repeated, and the last row is unused
        yield rng.normal(size=(n, 2)).round(1), ids, rng.normal(size=(n + 1, 2)).round(1)


@exercise(_lookups)
def lookup_back(table: Floats, ids: Ints, d_rows: Floats) -> Floats:
    """Start from `np.zeros_like(table)`: a row that was never looked up gets no gradient.

    Loop over `zip(ids, d_rows)`, and add each gradient to the row that it came from.
    """
    d_table = np.zeros_like(table)
    for row, d_row in zip(ids, d_rows, strict=True):
        d_table[row] += d_row
    return d_table


slips("""
    A word that comes twice keeps only its last gradient. Even d_table[ids] += d_rows does that in
    NumPy, so add them one at a time, or use np.add.at.
        += => =
    A word that comes twice keeps only its first gradient. Add them all.
        += d_row => += d_row * (not d_table[row].any())
    The gradients of a repeated word are averaged. Each use counts in full, so add them.
        += d_row => += d_row / np.sum(ids == row)
    You divide by the number of ids. Each gradient counts in full.
        += d_row => += d_row / len(ids)
    The table's own values are in the answer. Start from zeros.
        np.zeros_like(table) => table.copy()
    That is the table after a step. Return the gradient: start from zeros, and add.
        np.zeros_like(table) => table.copy() && += => -=
    You start from ones. A row that was never looked up has a gradient of 0.
        zeros_like => ones_like
    You subtract the gradients. Add them.
        += => -=
    You count the uses of each row. Add the gradient of each use.
        += d_row => += 1
    You multiply by the table's values. A look-up only copies, so its slope is 1.
        += d_row => += d_row * table[row]
    You index d_rows by the id. Its rows go by position: d_rows[k] belongs to ids[k].
        += d_row => += d_rows[row]
    You add each gradient at its position in the sentence. It belongs to the row ids[k].
        zip(ids, d_rows, strict=True) => enumerate(d_rows)
    Each row gets the gradients of all the positions. It should get only those of its own.
        += d_row => = d_rows.sum(axis=0)
        += d_row => += d_rows.sum(axis=0)
    Your result has a row for each position, or only the rows that were used. It must have the shape
    of the table.
        return d_rows
        zeros_like(table) => zeros_like(d_rows)
        return d_table => return d_table[ids]
        return d_table => return d_table[np.unique(ids)]
        return d_table => return d_table[: max(ids) + 1]
    Your array holds integers, which cuts off fractions. Make it of floats.
        zeros_like(table) => zeros(table.shape, int) && += d_row => = d_table[row] + d_row
""")
