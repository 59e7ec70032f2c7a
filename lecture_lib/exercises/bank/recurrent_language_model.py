"""A recurrent step, and gradient clipping."""

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.exercises.bank import Cases, exercise, slips


def _recurrent_steps(rng: np.random.Generator) -> Cases:
    for n_in, size in [(1, 1), *[(1, 2), (2, 2), (3, 3), (4, 3)] * 2]:
        shapes = [(n_in,), (size,), (n_in, size), (size, size), (size,)]
        yield tuple(rng.uniform(-1, 1, shape).round(1) for shape in shapes)


@exercise(_recurrent_steps)
def rnn_step(x: Floats, h: Floats, W: Floats, U: Floats, b: Floats) -> Floats:
    """The word and the old state each go through a matrix of their own: `x @ W` and `h @ U`.

    Add those two and the bias, then apply `np.tanh` once, to the whole sum.
    """
    return np.tanh(x @ W + h @ U + b)


slips("""
    The old state h is not used, so the network would remember nothing.
        + h @ U =>
    The word x is not used. Add x @ W.
        x @ W + =>
    The old state is added as it is. It goes through its own matrix: h @ U.
        h @ U => h
        + b) => + b) + h
    * multiplies entry by entry. A vector goes through a matrix with @.
        h @ U => h * U
        @ => *
    The word's part and the state's part are multiplied. Add them.
        x @ W + h @ U => (x @ W) * (h @ U)
    The tanh is missing, so nothing would stop the state growing without limit.
        np.tanh =>
    This network's step uses tanh, and yours has another function.
        np.tanh( => np.maximum(0,
        np.tanh => sigmoid
        np.tanh => np.tan
        np.tanh => np.arctan
        np.tanh => softmax
    The tanh covers only part of the sum. Apply it once, to the whole.
        W + h => W) + np.tanh(h
        W + h @ U + b) => W) + h @ U + b
        W + h @ U + b) => W + b) + h @ U
        x @ W + h @ U + b) => h @ U + b) + x @ W
    U is applied the wrong way round. Vectors are rows here: h @ U, not U @ h.
        h @ U => U @ h
    The matrices are applied the wrong way round. Vectors are rows here: x @ W and h @ U.
        x @ W + h @ U => W @ x + U @ h
        x @ W => W @ x
    The matrices are swapped. W is for the word x, and U for the state h.
        x @ W + h @ U => x @ U + h @ W
    The bias is added after the tanh. It belongs inside.
        + b) => ) + b
    The bias b is missing.
        + b =>
    The bias is added twice, or subtracted. Add it once.
        + b => + 2 * b
        + b => - b
""")


def _gradients(rng: np.random.Generator) -> Cases:
    yield np.array([6.0, 8.0]), 5.0
    yield np.array([3.0, 4.0]), 10.0
    yield np.array([0.0, 0.0]), 1.0
    yield np.array([3.0, -4.0]), 4.5
    yield np.array([0.3, 0.4]), 0.4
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


slips("""
    Clipping each entry alone changes the direction. Scale the whole vector.
        return np.clip(gradient, -max_norm, max_norm)
        return np.minimum(gradient, max_norm)
    Short gradients are being stretched. Leave those as they are.
        norm <= max_norm => False
        norm <= max_norm => norm == 0
    Your test is the wrong way round. Shorten the gradients that are longer than max_norm.
        <= => >=
        norm <= max_norm => norm >= max_norm or norm == 0
    You compare the length with 1. Compare it with max_norm.
        <= max_norm => <= 1
    You test the largest entry. Test the length of the whole vector.
        norm <= => abs(gradient).max() <=
    A long gradient comes out with length 1. It should have length max_norm.
        * max_norm =>
    You multiply by max_norm without dividing by the length. The factor is max_norm / length.
        / norm =>
    The factor is upside down. It is max_norm / length.
        max_norm / norm => norm / max_norm
    You divide by max_norm. The factor is max_norm / length.
        * max_norm / norm => / max_norm
        * max_norm / norm => / norm / max_norm
    That is the factor or the length alone. Return the gradient, scaled.
        else gradient * => else
        else gradient * max_norm / norm => else max_norm
        return min(max_norm, np.linalg.norm(gradient))
    A long gradient becomes zeros. Shorten it, and keep its direction.
        * max_norm / norm => * 0
    The gradient is never shortened. Return the scaled vector.
        return gradient
    That uses the squared length. Take the square root of the sum of squares.
        np.linalg.norm(gradient) => gradient @ gradient
    Your length is not the root of the sum of squares. Use np.linalg.norm(gradient).
        np.linalg.norm(gradient) => abs(gradient).sum()
        np.linalg.norm(gradient) => abs(gradient).max()
        np.linalg.norm(gradient) => gradient.sum()
        np.linalg.norm(gradient) => abs(gradient.sum())
        np.linalg.norm(gradient) => np.sqrt(np.mean(gradient**2))
    len gives the number of entries. The length is np.linalg.norm(gradient).
        np.linalg.norm => len
    A zero gradient makes you divide 0 by 0. Compare the length first.
        return gradient if => return gradient / norm * norm if
""")
