import numpy as np
import pytest

from lecture_lib._checks import encode_labels


@pytest.mark.parametrize(
    "labels", [[0], [0, 1, 2], [1, 4, 9], [-1, 0, 1], [0, 10**15], [False, True], ["b", "a"]]
)
def test_labels_are_numbered_as_numpy_numbers_them(rng, labels):
    values = rng.choice(labels, size=60)
    expected, positions = np.unique(values, return_inverse=True)
    found, codes = encode_labels(a=values[:20], b=values[20:])
    assert repr(found.tolist()) == repr(expected.tolist())
    assert np.concatenate(codes).tolist() == positions.tolist()
    assert not any(np.shares_memory(part, values) for part in codes)
