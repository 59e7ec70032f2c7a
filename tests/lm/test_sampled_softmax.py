import numpy as np
import pytest

from lecture_lib import nn
from lecture_lib.lm.sampled_softmax import rival_chances, sampled_softmax

Y = np.array([0, 4, 4, 2])


def test_with_every_word_as_a_rival_it_is_the_full_softmax(rng):
    h, E, c = (rng.normal(size=shape) for shape in [(4, 3), (5, 3), 5])
    found = sampled_softmax(nn.Tensor(h), Y, nn.Tensor(E), nn.Tensor(c), np.ones(5), rng)
    assert float(found) == pytest.approx(float(nn.cross_entropy(h @ E.T + c, Y)))


def test_its_gradient_matches_finite_differences(rng):
    def loss(h, E, c):
        return sampled_softmax(h, Y, E, c, np.array([1, 1, 0.1, 0.9, 1]), np.random.default_rng(0))

    assert nn.check_layer(loss, *(rng.normal(size=shape) for shape in [(4, 3), (6, 3), 5]))


def test_it_has_no_mean_gradient_at_the_true_distribution(rng):
    h, E, c = map(nn.Tensor, [np.zeros((10, 1)), np.ones((4, 1)), np.log([0.4, 0.3, 0.2, 0.1])])
    y = np.repeat(np.arange(4), [4, 3, 2, 1])
    for _ in range(2000):
        sampled_softmax(h, y, E, c, np.array([1, 0.2, 0.6, 0.3]), rng).backward()
    assert c.gradient / 2000 == pytest.approx(np.zeros(4), abs=0.01)


@pytest.mark.parametrize("n_rivals", [1, 30, 199, 500])
def test_chances_add_up_to_the_number_of_rivals(n_rivals, rng):
    chances = rival_chances(rng.zipf(1.5, 200), n_rivals)
    assert chances.sum() == pytest.approx(min(n_rivals, 200), rel=1e-5)
    assert 0 < chances.min() <= chances.max() <= 1
