from collections import deque

import numpy as np
from scipy.special import softmax


def my_context_windows(tokens, width):
    padded = ["<s>"] * width + tokens + ["</s>"]
    return [(padded[i - width : i], padded[i]) for i in range(width, len(padded))]
#  + ["</s>"] => | no end target | -
# ["<s>"] * width => ["<s>"] | one start token | -
# ["<s>"] * width => ["<s>"] * (width - 1) | padding of an n-gram model | -
# ["<s>"] * width + => | no padding | -
# ["</s>"] => ["</s>"] * width | end padded too | -
# i - width : i] => i - width + 1 : i + 1] | target in its context | -
# padded[i - width : i] => padded[i - width : i][::-1] | context backwards | -
# padded[i - width : i] => padded[:i] | whole history | -
# i - width : i], padded[i] => i], padded[i - width : i] | pair swapped | -
# "</s>" => "<s>" | wrong end token | -
# width => 2 | width fixed at 2 | -
# ["<s>"] * width => ["<s>" * width] | string repeated | -


def my_context_windows(tokens, width):
    window, pairs = deque(["<s>"] * width, maxlen=width), []
    for token in [*tokens, "</s>"]:
        pairs.append((list(window), token))
        window.append(token)
    return pairs
# list(window) => tuple(window) | right
# list(window) => " ".join(window) | context as a string | -


def my_context_windows(tokens, width):
    pairs = []
    for i, target in enumerate(tokens + ["</s>"]):
        seen = tokens[max(0, i - width) : i]
        pairs.append([["<s>"] * (width - len(seen)) + seen, target])
    return pairs
# ["<s>"] * (width - len(seen)) + seen => seen + ["<s>"] * (width - len(seen)) | filled on the right | -
# ["<s>"] * (width - len(seen)) + seen => seen | short contexts | -
# max(0, i - width) => i - width | negative slice | -


def my_context_windows(tokens, width):  # appends to its argument | -
    tokens.append("</s>")
    padded = ["<s>"] * width + tokens
    return [(padded[i : i + width], token) for i, token in enumerate(tokens)]


def my_window_forward(ids, E, W, b, c):
    x = np.concatenate([E[i] for i in ids])
    h = np.tanh(x @ W + b)
    z = h @ E.T + c
    return softmax(z)
# softmax(z) => z | no softmax | -
# softmax(z) => np.exp(z) | not normalised | -
# softmax(z) => np.argmax(z) | the best word | -
# np.tanh(x @ W + b) => x @ W + b | no tanh | -
# np.tanh(x @ W + b) => np.maximum(x @ W + b, 0) | ReLU | -
# x @ W + b) => x @ W) + b | bias outside tanh | -
#  + b => | no b | -
#  + c => | no c | -
# np.concatenate([E[i] for i in ids]) => E[ids].mean(axis=0) | averaged | -
# np.concatenate([E[i] for i in ids]) => E[ids] | not flattened | -
# np.concatenate([E[i] for i in ids]) => E[ids].T.ravel() | interleaved | -
# E.T => E | no transpose | -
# x @ W => W @ x | column convention | -
# E.T => E[:-1].T | last row dropped | -


def my_window_forward(ids, E, W, b, c):
    e = np.exp(E.dot(np.tanh(W.T.dot(E[ids].flatten()) + b)) + c)
    return e / e.sum()


def my_window_forward(ids, E, W, b, c):
    x = [v for i in ids for v in E[i]]
    h = [np.tanh(sum(v * w for v, w in zip(x, W[:, j])) + b[j]) for j in range(len(b))]
    return list(softmax([np.dot(row, h) + bias for row, bias in zip(E, c)]))
