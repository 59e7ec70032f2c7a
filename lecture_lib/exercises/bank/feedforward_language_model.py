"""Windows of context, and the forward pass over one."""

from typing import TypeAlias

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, mistake
from lecture_lib.probability import softmax

_Examples: TypeAlias = list[tuple[list[str], str]]


def _sentences(rng: np.random.Generator) -> Cases:
    yield ["go"], 1
    yield ["go"], 2
    yield ["to", "be"], 2
    words = ["the", "king", "is", "not", "here", "now"]
    for length in range(2, 12):
        yield rng.choice(words, length).tolist(), int(rng.integers(2, 5))


@exercise(_sentences)
def context_windows(tokens: list[str], width: int) -> list[tuple[list[str], str]]:
    """Pad first: `["<s>"] * width + tokens + ["</s>"]`.

    For each position `i` from `width` on, the context is `padded[i - width : i]` and the target is
    `padded[i]`.
    """
    padded = ["<s>"] * width + tokens + ["</s>"]
    return [(padded[i - width : i], padded[i]) for i in range(width, len(padded))]


@mistake("The last example is missing: the model must learn to predict </s> too.")
def _(tokens: list[str], width: int) -> _Examples:
    return context_windows(tokens, width)[:-1]


@mistake("The first words are never predicted. Put `width` copies of <s> in front.")
def _(tokens: list[str], width: int) -> _Examples:
    return context_windows(tokens, width)[width:]


@mistake("One <s> is not enough: the first word needs a whole window of them.")
def _(tokens: list[str], width: int) -> _Examples:
    return context_windows(tokens, width)[width - 1 :]


@mistake("The target is inside its own window, so the model could just copy it.")
def _(tokens: list[str], width: int) -> _Examples:
    return [([*context[1:], word], word) for context, word in context_windows(tokens, width)]


@mistake("Each context is one short. `width` does not count the target.")
def _(tokens: list[str], width: int) -> _Examples:
    return context_windows(tokens, width - 1)


def _window_models(rng: np.random.Generator) -> Cases:
    for n_words, size, width in [(2, 1, 2), *[(3, 2, 2), (5, 3, 2), (6, 2, 4)] * 3]:
        shapes = [(n_words, size), (width * size, size), (size,), (n_words,)]
        yield rng.permutation(n_words)[:width], *(rng.normal(size=s).round(1) for s in shapes)


@exercise(_window_models)
def window_forward(ids: Ints, E: Floats, W: Floats, b: Floats, c: Floats) -> Floats:
    """`E[ids]` has one row per word of the window. `.reshape(-1)` lays the rows end to end.

    Then `h = np.tanh(x @ W + b)`. The scores are `E @ h + c`, and `probability.softmax` turns them
    into probabilities.
    """
    x = E[ids].reshape(-1)
    h = np.tanh(x @ W + b)
    return softmax(E @ h + c)


@mistake("Those are the scores. The softmax turns them into probabilities.")
def _(ids: Ints, E: Floats, W: Floats, b: Floats, c: Floats) -> Floats:
    return E @ np.tanh(E[ids].ravel() @ W + b) + c


@mistake("The tanh is missing. Without it the two layers collapse into one.")
def _(ids: Ints, E: Floats, W: Floats, b: Floats, c: Floats) -> Floats:
    return softmax(E @ (E[ids].ravel() @ W + b) + c)


@mistake("The embeddings are interleaved. Lay them end to end, word by word.")
def _(ids: Ints, E: Floats, W: Floats, b: Floats, c: Floats) -> Floats:
    return softmax(E @ np.tanh(E[ids].T.ravel() @ W + b) + c)


@mistake("The output bias c is missing. It says how common each word is.")
def _(ids: Ints, E: Floats, W: Floats, b: Floats, c: Floats) -> Floats:
    return window_forward(ids, E, W, b, 0 * c)


@mistake("The hidden bias b is missing. It goes inside the tanh.")
def _(ids: Ints, E: Floats, W: Floats, b: Floats, c: Floats) -> Floats:
    return window_forward(ids, E, W, 0 * b, c)
