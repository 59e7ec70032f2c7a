"""Windows of context, and the forward pass over one."""

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, slips
from lecture_lib.probability import softmax


def _sentences(rng: np.random.Generator) -> Cases:
    yield ["go"], 1
    yield ["go"], 2
    yield ["to", "be"], 2
    yield ["to", "be", "to", "go"], 1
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


slips("""
    The last example is missing: the model must learn to predict </s> too.
        + ["</s>"] =>
    The end is padded too. One </s> is enough.
        ["</s>"] => ["</s>"] * width
    The markers are wrong. <s> fills the first contexts, and </s> is the last target.
        "</s>" => "<s>"
        "</s>" => "<\\s>"
        "<s>" => "</s>"
        "<s>" => ""
    "<s>" * width is one long string. Repeat the list: ["<s>"] * width.
        ["<s>"] * width => ["<s>" * width]
    The first words are never predicted. Put `width` copies of <s> in front.
        ["<s>"] * width + =>
    One <s> is not enough: the first word needs a whole window of them.
        ["<s>"] * width => ["<s>"]
    The first word is never predicted. It needs `width` copies of <s> in front, and your loop must
    start at it.
        * width => * (width - 1)
    There are examples whose target is <s>. Put `width` copies in front, and start at the first
    word.
        * width => * (width + 1)
        range(width, => range(
    The first contexts are too short. Fill them on the left with <s>.
        padded[i - width : i] => padded[max(i - width, width) : i]
        padded[i - width : i] => padded[max(i - width, width - 1) : i]
    You fill the first contexts on the right. <s> goes on the left, before the words.
        padded[i - width : i] => sorted(padded[i - width : i], key="<s>".__eq__)
    A slice that starts below 0 counts from the end, so the first contexts are wrong. Pad first.
        return [((["<s>"] * width + tokens[i - width : i])[-width:], t) for i, t in
            enumerate([*tokens, "</s>"])]
        return [(tokens[i - width : i], t) for i, t in enumerate([*tokens, "</s>"])]
    The target is inside its own window, so the model could just copy it.
        i - width : i] => i - width + 1 : i + 1]
        i - width : i] => i - width : i + 1]
    Each context is one short. `width` does not count the target.
        return context_windows(tokens, width - 1)
        i - width : i] => i - width : i - 1]
        i - width : i] => i - width + 1 : i]
    Each target is one word too far on. It comes straight after its context.
        padded[i]) => padded[i + 1]) && len(padded) => len(padded) - 1
    The contexts are backwards. Keep the words in their order.
        : i] => : i][::-1]
    Each context is the whole sentence so far. Keep only the last `width` tokens.
        i - width : i => :i
    Every example has the same context, as they share one list. Copy it for each.
        padded[i - width : i] => padded[-width:]
    Your windows do not overlap. Move on by one token at a time.
        len(padded) => len(padded), width
    Your width is fixed. Use the one that is passed in.
        width => 2
        width => 3
    Each context is one string. It should be a list of tokens.
        padded[i - width : i] => " ".join(padded[i - width : i])
    Each target is a list. It should be the token itself.
        padded[i]) => [padded[i]])
    The target comes first in your pairs. They are (context, target).
        padded[i - width : i], padded[i] => padded[i], padded[i - width : i]
    Those are two lists. Return one list of (context, target) pairs.
        return list(zip(*context_windows(tokens, width)))
""")


def _window_models(rng: np.random.Generator) -> Cases:
    for n_words, size, width in [(2, 1, 2), (3, 2, 1), (3, 3, 2), *[(3, 2, 2), (6, 2, 4)] * 3]:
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


slips("""
    Those are the scores. The softmax turns them into probabilities.
        softmax =>
    The powers are not divided by their sum, so they do not add up to 1.
        softmax => np.exp
    Each word gets its own sigmoid. Use a softmax, so that they add up to 1.
        softmax => sigmoid
    Those are log probabilities. Return the probabilities.
        return np.log(window_forward(ids, E, W, b, c))
    That is the likeliest word. Return every word's probability.
        softmax => np.argmax
    The softmax is applied twice. Once is enough.
        return softmax(window_forward(ids, E, W, b, c))
    That is the hidden layer. Go on to the scores, E @ h + c, and their softmax.
        softmax(E @ h + c) => h
        E @ h + c => h
    The tanh is missing. Without it the two layers collapse into one.
        np.tanh =>
    This network's hidden layer uses tanh, and yours has another activation.
        np.tanh( => np.maximum(0,
        np.tanh => sigmoid
        np.tanh => np.tan
    The scores get a tanh too. Only the hidden layer has one.
        E @ h + c => np.tanh(E @ h + c)
    The embeddings are interleaved. Lay them end to end, word by word.
        E[ids] => E[ids].T
    You add or average the embeddings, which forgets their order. Lay them end to end.
        .reshape(-1) => .mean(axis=0)
    E[ids] has a row for each word. Lay the rows end to end, with .reshape(-1).
        .reshape(-1) => && E @ h => h @ E.T
        .reshape(-1) =>
    The product is the wrong way round. Vectors are rows here: x @ W.
        x @ W => W @ x
    Each word's score is its own row of E times h. That is E @ h, or h @ E.T.
        E @ h => h @ E
    The window's words are out of order. Lay their embeddings end to end, as in ids.
        E[ids] => E[ids[::-1]]
        E[ids] => E[np.sort(ids)]
    You look up the wrong rows. The embeddings are E[ids].
        E[ids] => E[: len(ids)]
        E[ids] => E[ids - 1]
    The output bias c is missing. It says how common each word is.
        + c =>
    The output bias c is added after the softmax. It belongs inside.
        + c) => ) + c
    The hidden bias b is missing. It goes inside the tanh.
        + b =>
    The hidden bias b is added after the tanh. It belongs inside.
        + b) => ) + b
    Both biases are missing: b inside the tanh, and c inside the softmax.
        + b => && + c =>
""")
