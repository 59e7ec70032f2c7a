"""Filters that slide over an image, and pooling that keeps the best match in each small square.

Images are (batch, channels, rows, columns). In memory the batch comes last, so that moving a window
copies long runs of numbers, and a whole convolution is one matrix product.
"""

from itertools import product
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lecture_lib._checks import Array, Seed, check_count
from lecture_lib.nn.layer import Layer, random_weights, zeros
from lecture_lib.nn.tensor import Result, Tensor, operation


@operation
def convolve2d(x: Array, w: Array, b: Array, /) -> Result:
    """y[n, k, i, j] = Σ x[n, c, i + u, j + v] w[k, c, u, v] + b[k], summed over c, u and v.

    The filter stays inside the image, and is not flipped: SciPy calls this ``correlate``.

    >>> convolve2d([[[[1, 2, 4], [0, 5, 5]]]], [[[[-1, 1]]]], [0]).value.tolist()
    [[[[1.0, 2.0], [5.0, 0.0]]]]
    """
    _check_filters(x, w, b)
    images, filters = _batch_last(x), w.reshape(len(w), -1)
    views = sliding_window_view(images, w.shape[2:], axis=(1, 2)).transpose(0, 4, 5, 1, 2, 3)
    windows = views.reshape(filters.shape[1], -1)  # a column for each place in each image
    rows, columns = views.shape[3:5]
    y = (filters @ windows).astype(np.result_type(x, w, b), copy=False)
    y += b[:, None]

    def back(d_y: Array) -> tuple[Any, Array, Array]:
        d_y = _batch_last(d_y).reshape(len(w), -1)

        def d_x() -> Array:
            d_windows = (filters.T @ d_y).reshape(views.shape)
            total = np.zeros_like(images)
            for u, v in np.ndindex(w.shape[2:]):  # a pixel hears from every window that held it
                total[:, u : u + rows, v : v + columns] += d_windows[:, u, v]
            return _batch_first(total)

        return d_x, (windows @ d_y.T).T.reshape(w.shape), d_y.sum(axis=1)

    return _batch_first(y.reshape(len(w), rows, columns, -1)), back


@operation
def max_pool2d(x: Array, /, *, size: int = 2) -> Result:
    """The largest number in each ``size`` × ``size`` square. The first of equals gets the gradient.

    >>> max_pool2d([[[[1, 2, 0, 0], [4, 3, 0, 7]]]]).value.tolist()
    [[[[4.0, 7.0]]]]
    """
    check_count(size, "size")
    _check_images(x)
    if x.shape[2] % size or x.shape[3] % size:
        raise ValueError(f"the rows and columns must be multiples of {size}")
    images = _batch_last(x)
    places = [np.s_[:, u::size, v::size] for u, v in product(range(size), repeat=2)]
    y = images[places[0]].copy()
    for place in places[1:]:
        np.maximum(y, images[place], out=y)

    def back(d_y: Array) -> Array:
        left, d_x = _batch_last(d_y).copy(), np.empty_like(images)
        for place in places:
            d_x[place] = taken = left * (images[place] == y)
            left -= taken
        return _batch_first(d_x)

    return _batch_first(y), back


class Convolution2D(Layer):
    """``n_filters`` learned filters of ``size`` × ``size``, each over all ``n_in`` channels.

    >>> Convolution2D(1, 6, size=5)(np.ones((2, 1, 28, 28))).shape
    (2, 6, 24, 24)
    """

    def forward(self, x: Any) -> Tensor:
        return convolve2d(x, self.weights, self.bias)

    def __init__(self, n_in: int, n_filters: int, *, size: int = 3, seed: Seed = 0) -> None:
        check_count(n_in, "n_in")
        check_count(n_filters, "n_filters")
        check_count(size, "size")
        self.weights = random_weights((n_filters, n_in, size, size), n_in**-0.5 / size, seed)
        self.bias = zeros(n_filters)


def _batch_last(x: Array) -> Array:
    return np.ascontiguousarray(x.transpose(1, 2, 3, 0))


def _batch_first(x: Array) -> Array:
    return x.transpose(3, 0, 1, 2)


def _check_images(x: Array) -> None:
    if x.ndim != 4 or x.size == 0:
        raise ValueError("it takes one or more images, as (batch, channels, rows, columns)")


def _check_filters(x: Array, w: Array, b: Array) -> None:
    _check_images(x)
    if w.ndim != 4 or w.size == 0 or w.shape[1] != x.shape[1]:
        raise ValueError(f"these images need filters of (filters, {x.shape[1]}, rows, columns)")
    if w.shape[2] > x.shape[2] or w.shape[3] > x.shape[3]:
        raise ValueError("the filters are larger than the images")
    if b.shape != (len(w),):
        raise ValueError("each filter needs one bias")
