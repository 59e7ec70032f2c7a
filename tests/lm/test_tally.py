import numpy as np
import pytest

from lecture_lib.lm.counts import tally


@pytest.mark.parametrize("size", [0, 1, 255, 256])
@pytest.mark.parametrize("top", [4, 2**54 - 1, 2**55 - 1, 2**55, 2**63 - 1])
def test_a_tally_equals_numpys_on_either_side_of_the_limit_for_packing(rng, size, top):
    keys = rng.choice([0, 1, top // 2, top - 1, top], size)
    expected = np.unique(keys, return_inverse=True, return_counts=True)
    assert [part.tolist() for part in tally(keys)] == [part.tolist() for part in expected]
