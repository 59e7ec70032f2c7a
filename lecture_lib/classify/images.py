"""Square images, each kept as one row of pixels."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from lecture_lib._checks import Array, Floats, as_numbers, brief


def shifted(images: ArrayLike, *, right: ArrayLike = 0, down: ArrayLike = 0) -> Floats:
    """Each row's image, moved by whole pixels. What leaves the frame is lost, and zeros come in.

    ``right`` and ``down`` are one number for all, or one for each image, and may be negative.

    >>> shifted([[1, 2, 3, 4]], right=1).reshape(2, 2).tolist()
    [[0.0, 1.0], [0.0, 3.0]]
    """
    pixels = as_numbers(images, "images", ndim=2)
    squares = as_squares(pixels)
    steps = [_steps(by, name, squares) for name, by in (("right", right), ("down", down))]
    return moved(squares, *steps).reshape(pixels.shape)


def moved(squares: Array, right: Array, down: Array) -> Array:
    """`shifted`, unchecked, for (images, side, side) and a step for each image."""
    n, side, _ = squares.shape
    margin = max(np.abs(right).max(), np.abs(down).max())
    padded = np.zeros((n, side + 2 * margin, side + 2 * margin), squares.dtype)
    padded[:, margin : margin + side, margin : margin + side] = squares
    frames = sliding_window_view(padded, (side, side), axis=(1, 2))
    chosen: Array = frames[np.arange(n), margin - down, margin - right]
    return chosen


def as_squares(pixels: Array) -> Array:
    """Each row folded into its square."""
    side = math.isqrt(pixels.shape[1])
    if side**2 != pixels.shape[1]:
        raise ValueError(
            f"Each row must hold a square image, such as 784 pixels for 28 × 28, but has "
            f"{pixels.shape[1]} numbers."
        )
    return pixels.reshape(-1, side, side)


def _steps(by: ArrayLike, name: str, squares: Array) -> Array:
    steps, (n, side, _) = np.asarray(by), squares.shape
    if steps.dtype.kind not in "iu" or steps.shape not in ((), (n,)):
        raise ValueError(
            f"{name} must be a whole number, or one for each of the {n} images, not {brief(by)}."
        )
    return np.broadcast_to(steps.astype(int).clip(-side, side), n)
