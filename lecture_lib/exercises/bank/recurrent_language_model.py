"""A recurrent step, and gradient clipping."""

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.exercises.bank import Cases, exercise, mistake


def _recurrent_steps(rng: np.random.Generator) -> Cases:
    for n_in, size in [(1, 1), *[(1, 2), (2, 2), (4, 3)] * 3]:
        shapes = [(n_in,), (size,), (n_in, size), (size, size), (size,)]
        yield tuple(rng.uniform(-1, 1, shape).round(1) for shape in shapes)


@exercise(_recurrent_steps)
def rnn_step(x: Floats, h: Floats, W: Floats, U: Floats, b: Floats) -> Floats:
    """The word and the old state each go through a matrix of their own: `x @ W` and `h @ U`.

    Add those two and the bias, then apply `np.tanh` once, to the whole sum.
    """
    return np.tanh(x @ W + h @ U + b)


@mistake("The old state h is not used, so the network would remember nothing.")
def _(x: Floats, h: Floats, W: Floats, U: Floats, b: Floats) -> Floats:
    return np.tanh(x @ W + b)


@mistake("The tanh is missing, so nothing would stop the state growing without limit.")
def _(x: Floats, h: Floats, W: Floats, U: Floats, b: Floats) -> Floats:
    return x @ W + h @ U + b


@mistake("U is applied the wrong way round. Vectors are rows here: h @ U, not U @ h.")
def _(x: Floats, h: Floats, W: Floats, U: Floats, b: Floats) -> Floats:
    return rnn_step(x, h, W, U.T, b)


@mistake("The bias is added after the tanh. It belongs inside.")
def _(x: Floats, h: Floats, W: Floats, U: Floats, b: Floats) -> Floats:
    return np.tanh(x @ W + h @ U) + b


@mistake("The bias b is missing.")
def _(x: Floats, h: Floats, W: Floats, U: Floats, b: Floats) -> Floats:
    return np.tanh(x @ W + h @ U)


def _gradients(rng: np.random.Generator) -> Cases:
    yield np.array([6.0, 8.0]), 5.0
    yield np.array([3.0, 4.0]), 10.0
    yield np.array([0.0, 0.0]), 1.0
    for size in range(2, 8):
        yield rng.normal(scale=9, size=size).round(1), 2.0
        yield rng.normal(scale=0.5, size=size).round(1), 3.0


@exercise(_gradients)
def clip_gradient(gradient: Floats, max_norm: float) -> Floats:
    """The length is `np.linalg.norm(gradient)`. If it is within the limit, change nothing.

    Otherwise multiply every entry by the same number, `max_norm / length`.
    """
    norm = float(np.linalg.norm(gradient))
    return gradient if norm <= max_norm else gradient * max_norm / norm


@mistake("Clipping each entry alone changes the direction. Scale the whole vector.")
def _(gradient: Floats, max_norm: float) -> Floats:
    return np.clip(gradient, -max_norm, max_norm)


@mistake("Short gradients are being stretched. Leave those as they are.")
def _(gradient: Floats, max_norm: float) -> Floats:
    return gradient * max_norm / np.linalg.norm(gradient)


@mistake("A long gradient comes out with length 1. It should have length max_norm.")
def _(gradient: Floats, max_norm: float) -> Floats:
    norm = float(np.linalg.norm(gradient))
    return gradient if norm <= max_norm else gradient / norm


@mistake("That uses the squared length. Take the square root of the sum of squares.")
def _(gradient: Floats, max_norm: float) -> Floats:
    squared = float(gradient @ gradient)
    return gradient if squared <= max_norm else gradient * max_norm / squared


@mistake("A zero gradient makes you divide 0 by 0. Compare the length first.")
def _(gradient: Floats, max_norm: float) -> Floats:
    return clip_gradient(gradient, max_norm) if gradient.any() else gradient * np.nan
