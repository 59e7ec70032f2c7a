import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage, signal

from lecture_lib import nn

SHAPES = [
    ((2, 3, 7, 6), (4, 3, 3, 2)),
    ((1, 1, 5, 5), (1, 1, 5, 5)),
    ((3, 2, 2, 4), (2, 2, 1, 1)),
]


def drawn(x_shape, w_shape):
    rng = np.random.default_rng(0)
    return rng.normal(size=x_shape), rng.normal(size=w_shape), rng.normal(size=w_shape[0])


@pytest.mark.parametrize("shapes", SHAPES)
def test_a_convolution_is_scipys_correlation_plus_a_bias(shapes):
    x, w, b = drawn(*shapes)
    expected = [[signal.correlate(image, one, "valid")[0] for one in w] for image in x]
    assert_allclose(nn.convolve2d(x, w, b).value, expected + b[:, None, None])


@pytest.mark.parametrize("shapes", SHAPES)
def test_a_convolutions_gradients_agree_with_finite_differences(shapes):
    assert nn.check_layer(nn.convolve2d, *drawn(*shapes))


@pytest.mark.parametrize("size", [1, 2, 3])
def test_pooling_is_scipys_maximum_filter_and_has_the_right_gradient(size):
    x = np.random.default_rng(0).normal(size=(2, 3, 6, 12))
    everywhere = ndimage.maximum_filter(x, (1, 1, size, size))
    first = size // 2
    assert_array_equal(nn.max_pool2d(x, size=size).value, everywhere[..., first::size, first::size])
    assert nn.check_layer(lambda x: nn.max_pool2d(x, size=size), x)


def test_of_equal_numbers_only_the_first_gets_the_gradient():
    x = nn.Tensor([[[[0.0, 0, 1, 5], [0, 0, 5, 2]]]])
    nn.max_pool2d(x).backward([[[[3, -7]]]])
    assert x.gradient.tolist() == [[[[3, 0, 0, -7], [0, 0, 0, 0]]]]


def test_stacked_layers_keep_float32_and_have_the_right_gradient():
    layers = nn.Convolution2D(1, 2), nn.tanh, nn.max_pool2d, nn.Convolution2D(2, 3, size=2)
    x = np.random.default_rng(0).random((2, 1, 8, 6), dtype=np.float32)
    assert nn.Sequential(*layers)(x).value.dtype == np.float32
    assert nn.check_layer(nn.Sequential(*layers), x)


@pytest.mark.parametrize(
    ("x", "w", "b", "message"),
    [
        ((5, 5), (1, 1, 3, 3), 1, "batch, channels"),
        ((0, 1, 5, 5), (1, 1, 3, 3), 1, "one or more"),
        ((1, 2, 5, 5), (1, 1, 3, 3), 1, r"\(filters, 2, rows"),
        ((1, 1, 2, 5), (1, 1, 3, 3), 1, "larger than the images"),
        ((1, 1, 5, 5), (2, 1, 3, 3), 1, "one bias"),
    ],
)
def test_shapes_that_do_not_fit_are_named(x, w, b, message):
    with pytest.raises(ValueError, match=message):
        nn.convolve2d(np.ones(x), np.ones(w), np.ones(b))


def test_pooling_drops_no_row_in_silence():
    with pytest.raises(ValueError, match="multiples of 2"):
        nn.max_pool2d(np.ones((1, 1, 5, 4)))
