"""Windows of context, the forward pass over one, a recurrent step, and gradient clipping."""

from typing import TypeAlias

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.exercise import Cases, Exercise
from lecture_lib.probability import softmax

_Examples: TypeAlias = list[tuple[list[str], str]]


def _sentences(rng: np.random.Generator) -> Cases:
    yield ["go"], 1
    yield ["go"], 2
    yield ["to", "be"], 2
    words = ["the", "king", "is", "not", "here", "now"]
    for length in range(2, 12):
        yield rng.choice(words, length).tolist(), int(rng.integers(2, 5))


def context_windows(tokens: list[str], width: int) -> list[tuple[list[str], str]]:
    padded = ["<s>"] * width + tokens + ["</s>"]
    return [(padded[i - width : i], padded[i]) for i in range(width, len(padded))]


CONTEXT_WINDOWS = Exercise(
    "context_windows",
    context_windows,
    _sentences,
    hints=[
        'Pad first: `["<s>"] * width + tokens + ["</s>"]`.',
        "For each position `i` from `width` on, the context is `padded[i - width : i]` and the "
        "target is `padded[i]`.",
    ],
)


@CONTEXT_WINDOWS.mistake("The last example is missing: the model must learn to predict </s> too.")
def _(tokens: list[str], width: int) -> _Examples:
    return context_windows(tokens, width)[:-1]


@CONTEXT_WINDOWS.mistake("The first words are never predicted. Put `width` copies of <s> in front.")
def _(tokens: list[str], width: int) -> _Examples:
    return context_windows(tokens, width)[width:]


@CONTEXT_WINDOWS.mistake("One <s> is not enough: the first word needs a whole window of them.")
def _(tokens: list[str], width: int) -> _Examples:
    return context_windows(tokens, width)[width - 1 :]


@CONTEXT_WINDOWS.mistake("The target is inside its own window, so the model could just copy it.")
def _(tokens: list[str], width: int) -> _Examples:
    return [([*context[1:], word], word) for context, word in context_windows(tokens, width)]


@CONTEXT_WINDOWS.mistake("Each context is one short. `width` does not count the target.")
def _(tokens: list[str], width: int) -> _Examples:
    return context_windows(tokens, width - 1)


def _window_models(rng: np.random.Generator) -> Cases:
    for n_words, size, width in [(2, 1, 2), *[(3, 2, 2), (5, 3, 2), (6, 2, 4)] * 3]:
        shapes = [(n_words, size), (width * size, size), (size,), (n_words,)]
        yield rng.permutation(n_words)[:width], *(rng.normal(size=s).round(1) for s in shapes)


def window_forward(ids: Ints, E: Floats, W: Floats, b: Floats, c: Floats) -> Floats:
    x = E[ids].reshape(-1)
    h = np.tanh(x @ W + b)
    return softmax(E @ h + c)


WINDOW_FORWARD = Exercise(
    "window_forward",
    window_forward,
    _window_models,
    hints=[
        "`E[ids]` has one row per word of the window. `.reshape(-1)` lays the rows end to end.",
        "Then `h = np.tanh(x @ W + b)`. The scores are `E @ h + c`, and `probability.softmax` "
        "turns them into probabilities.",
    ],
)


@WINDOW_FORWARD.mistake("Those are the scores. The softmax turns them into probabilities.")
def _(ids: Ints, E: Floats, W: Floats, b: Floats, c: Floats) -> Floats:
    return E @ np.tanh(E[ids].ravel() @ W + b) + c


@WINDOW_FORWARD.mistake("The tanh is missing. Without it the two layers collapse into one.")
def _(ids: Ints, E: Floats, W: Floats, b: Floats, c: Floats) -> Floats:
    return softmax(E @ (E[ids].ravel() @ W + b) + c)


@WINDOW_FORWARD.mistake("The embeddings are interleaved. Lay them end to end, word by word.")
def _(ids: Ints, E: Floats, W: Floats, b: Floats, c: Floats) -> Floats:
    return softmax(E @ np.tanh(E[ids].T.ravel() @ W + b) + c)


@WINDOW_FORWARD.mistake("The output bias c is missing. It says how common each word is.")
def _(ids: Ints, E: Floats, W: Floats, b: Floats, c: Floats) -> Floats:
    return window_forward(ids, E, W, b, 0 * c)


@WINDOW_FORWARD.mistake("The hidden bias b is missing. It goes inside the tanh.")
def _(ids: Ints, E: Floats, W: Floats, b: Floats, c: Floats) -> Floats:
    return window_forward(ids, E, W, 0 * b, c)


def _recurrent_steps(rng: np.random.Generator) -> Cases:
    for n_in, size in [(1, 1), *[(1, 2), (2, 2), (4, 3)] * 3]:
        shapes = [(n_in,), (size,), (n_in, size), (size, size), (size,)]
        yield tuple(rng.uniform(-1, 1, shape).round(1) for shape in shapes)


def rnn_step(x: Floats, h: Floats, W: Floats, U: Floats, b: Floats) -> Floats:
    return np.tanh(x @ W + h @ U + b)


RNN_STEP = Exercise(
    "rnn_step",
    rnn_step,
    _recurrent_steps,
    hints=[
        "The word and the old state each go through a matrix of their own: `x @ W` and `h @ U`.",
        "Add those two and the bias, then apply `np.tanh` once, to the whole sum.",
    ],
)


@RNN_STEP.mistake("The old state h is not used, so the network would remember nothing.")
def _(x: Floats, h: Floats, W: Floats, U: Floats, b: Floats) -> Floats:
    return np.tanh(x @ W + b)


@RNN_STEP.mistake("The tanh is missing, so nothing would stop the state growing without limit.")
def _(x: Floats, h: Floats, W: Floats, U: Floats, b: Floats) -> Floats:
    return x @ W + h @ U + b


@RNN_STEP.mistake("U is applied the wrong way round. Vectors are rows here: h @ U, not U @ h.")
def _(x: Floats, h: Floats, W: Floats, U: Floats, b: Floats) -> Floats:
    return rnn_step(x, h, W, U.T, b)


@RNN_STEP.mistake("The bias is added after the tanh. It belongs inside.")
def _(x: Floats, h: Floats, W: Floats, U: Floats, b: Floats) -> Floats:
    return np.tanh(x @ W + h @ U) + b


@RNN_STEP.mistake("The bias b is missing.")
def _(x: Floats, h: Floats, W: Floats, U: Floats, b: Floats) -> Floats:
    return np.tanh(x @ W + h @ U)


def _gradients(rng: np.random.Generator) -> Cases:
    yield np.array([6.0, 8.0]), 5.0
    yield np.array([3.0, 4.0]), 10.0
    yield np.array([0.0, 0.0]), 1.0
    for size in range(2, 8):
        yield rng.normal(scale=9, size=size).round(1), 2.0
        yield rng.normal(scale=0.5, size=size).round(1), 3.0


def clip_gradient(gradient: Floats, max_norm: float) -> Floats:
    norm = float(np.linalg.norm(gradient))
    return gradient if norm <= max_norm else gradient * max_norm / norm


CLIP_GRADIENT = Exercise(
    "clip_gradient",
    clip_gradient,
    _gradients,
    hints=[
        "The length is `np.linalg.norm(gradient)`. If it is within the limit, change nothing.",
        "Otherwise multiply every entry by the same number, `max_norm / length`.",
    ],
)


@CLIP_GRADIENT.mistake("Clipping each entry alone changes the direction. Scale the whole vector.")
def _(gradient: Floats, max_norm: float) -> Floats:
    return np.clip(gradient, -max_norm, max_norm)


@CLIP_GRADIENT.mistake("Short gradients are being stretched. Leave those as they are.")
def _(gradient: Floats, max_norm: float) -> Floats:
    return gradient * max_norm / np.linalg.norm(gradient)


@CLIP_GRADIENT.mistake("A long gradient comes out with length 1. It should have length max_norm.")
def _(gradient: Floats, max_norm: float) -> Floats:
    norm = float(np.linalg.norm(gradient))
    return gradient if norm <= max_norm else gradient / norm


@CLIP_GRADIENT.mistake("That uses the squared length. Take the square root of the sum of squares.")
def _(gradient: Floats, max_norm: float) -> Floats:
    squared = float(gradient @ gradient)
    return gradient if squared <= max_norm else gradient * max_norm / squared


@CLIP_GRADIENT.mistake("A zero gradient makes you divide 0 by 0. Compare the length first.")
def _(gradient: Floats, max_norm: float) -> Floats:
    return clip_gradient(gradient, max_norm) if gradient.any() else gradient * np.nan
