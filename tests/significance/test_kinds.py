import numpy as np
import pytest

from lecture_lib.significance.counting import _distinct_rows


@pytest.mark.parametrize(("columns", "values"), [(2, 2), (70, 2), (3, 3), (30, 40)])
def test_kinds_are_the_distinct_rows_in_order_of_appearance(rng, columns, values):
    rows = rng.integers(values, size=(40, 2 * columns)).astype(float)
    rows[::2, 1:] = rows[0, 1:]  # these differ only in the digit that an overflow would lose
    table = rows[rng.integers(40, size=300)]
    distinct, first, counts = np.unique(table, axis=0, return_index=True, return_counts=True)
    examples, kind_of = _distinct_rows(np.hsplit(table, 2))
    assert table[examples].tolist() == distinct[first.argsort()].tolist()
    assert np.bincount(kind_of).tolist() == counts[first.argsort()].tolist()
    assert (table[examples[kind_of]] == table).all()
