"""The way back through a division, and through a look-up."""

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, mistake


def _divisions(rng: np.random.Generator) -> Cases:
    yield 6.0, 2.0, 5.0
    for _ in range(9):
        yield tuple((rng.uniform(1.2, 5, 3) * rng.choice([-1, 1], 3)).round(1).tolist())


@exercise(_divisions)
def divide_back(a: float, b: float, d_y: float) -> tuple[float, float]:
    """Find the two slopes first. Write a / b as a × b⁻¹, and hold one input still at a time.

    The slopes are `1 / b` and `-a / b**2`. Multiply each by the gradient that arrives, `d_y`.
    """
    return d_y / b, -d_y * a / b**2


@mistake("Those are the slopes alone. The chain rule multiplies each by d_y.")
def _(a: float, b: float, d_y: float) -> tuple[float, float]:
    return 1 / b, -a / b**2


@mistake("The gradient for b has the wrong sign: dividing by more gives less.")
def _(a: float, b: float, d_y: float) -> tuple[float, float]:
    return d_y / b, d_y * a / b**2


@mistake("The slope of 1 / b is −1 / b². The square is missing.")
def _(a: float, b: float, d_y: float) -> tuple[float, float]:
    return d_y / b, -d_y * a / b


@mistake("The slope for b has lost its factor a.")
def _(a: float, b: float, d_y: float) -> tuple[float, float]:
    return d_y / b, -d_y / b**2


@mistake("The two are swapped. Give the gradient for a first.")
def _(a: float, b: float, d_y: float) -> tuple[float, float]:
    return -d_y * a / b**2, d_y / b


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


@mistake(
    "A word that comes twice keeps only its last gradient. Even d_table[ids] += d_rows does that "
    "in NumPy, so add them one at a time, or use np.add.at."
)
def _(table: Floats, ids: Ints, d_rows: Floats) -> Floats:
    d_table = np.zeros_like(table)
    d_table[ids] += d_rows
    return d_table


@mistake("The gradients of a repeated word are averaged. Each use counts in full, so add them.")
def _(table: Floats, ids: Ints, d_rows: Floats) -> Floats:
    uses = np.maximum(np.bincount(ids, minlength=len(table)), 1)
    return lookup_back(table, ids, d_rows) / uses[:, None]


@mistake("The table's own values are in the answer. Start from zeros.")
def _(table: Floats, ids: Ints, d_rows: Floats) -> Floats:
    return table + lookup_back(table, ids, d_rows)


@mistake("That has a row for each position. The gradient must have the shape of the table.")
def _(table: Floats, ids: Ints, d_rows: Floats) -> Floats:
    return d_rows
