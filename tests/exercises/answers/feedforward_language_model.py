from collections import deque

import numpy as np
from scipy.special import softmax


def my_context_windows(tokens, width):
    padded = ["<s>"] * width + tokens + ["</s>"]
    return [(padded[i - width : i], padded[i]) for i in range(width, len(padded))]
#  + ["</s>"] => | no end target | The last example is missing
# ["<s>"] * width => ["<s>"] | one start token | One <s> is not enough
# ["<s>"] * width => ["<s>"] * (width - 1) | padding of an n-gram model | The first word is never predicted
# ["<s>"] * width + => | no padding | The first words are never predicted
# ["</s>"] => ["</s>"] * width | end padded too | The end is padded too
# i - width : i] => i - width + 1 : i + 1] | target in its context | The target is inside its own window, so the model could just
# padded[i - width : i] => padded[i - width : i][::-1] | context backwards | The contexts are backwards
# padded[i - width : i] => padded[:i] | whole history | Each context is the whole sentence so far
# i - width : i], padded[i] => i], padded[i - width : i] | pair swapped | The target comes first in your pairs
# "</s>" => "<s>" | wrong end token | The markers are wrong
# width => 2 | width fixed at 2 | Your width is fixed
# ["<s>"] * width => ["<s>" * width] | string repeated | "<s>" * width is one long string


def my_context_windows(tokens, width):
    window, pairs = deque(["<s>"] * width, maxlen=width), []
    for token in [*tokens, "</s>"]:
        pairs.append((list(window), token))
        window.append(token)
    return pairs
# list(window) => tuple(window) | right
# list(window) => " ".join(window) | context as a string | Each context is one string


def my_context_windows(tokens, width):
    pairs = []
    for i, target in enumerate(tokens + ["</s>"]):
        seen = tokens[max(0, i - width) : i]
        pairs.append([["<s>"] * (width - len(seen)) + seen, target])
    return pairs
# ["<s>"] * (width - len(seen)) + seen => seen + ["<s>"] * (width - len(seen)) | filled on the right | You fill the first contexts on the right
# ["<s>"] * (width - len(seen)) + seen => seen | short contexts | The first contexts are too short
# max(0, i - width) => i - width | negative slice | A slice that starts below 0 counts from the end, so the


def my_context_windows(tokens, width):  # appends to its argument | changes its argument
    tokens.append("</s>")
    padded = ["<s>"] * width + tokens
    return [(padded[i : i + width], token) for i, token in enumerate(tokens)]


def my_window_forward(ids, E, W, b, c):
    x = np.concatenate([E[i] for i in ids])
    h = np.tanh(x @ W + b)
    z = h @ E.T + c
    return softmax(z)
# softmax(z) => z | no softmax | Those are the scores
# softmax(z) => np.exp(z) | not normalised | The powers are not divided by their sum, so they do not add
# softmax(z) => np.argmax(z) | the best word | That is the likeliest word
# np.tanh(x @ W + b) => x @ W + b | no tanh | The tanh is missing
# np.tanh(x @ W + b) => np.maximum(x @ W + b, 0) | ReLU | This network's hidden layer uses tanh, and yours has another
# x @ W + b) => x @ W) + b | bias outside tanh | The hidden bias b is added after the tanh
#  + b => | no b | The hidden bias b is missing
#  + c => | no c | The output bias c is missing
# np.concatenate([E[i] for i in ids]) => E[ids].mean(axis=0) | averaged | You add or average the embeddings, which forgets their order
# np.concatenate([E[i] for i in ids]) => E[ids] | not flattened | E[ids] has a row for each word
# np.concatenate([E[i] for i in ids]) => E[ids].T.ravel() | interleaved | The embeddings are interleaved
# E.T => E | no transpose | Each word's score is its own row of E times h. That is E @
# x @ W => W @ x | column convention | The product is the wrong way round
# E.T => E[:-1].T | last row dropped | The slice is wrong


def my_window_forward(ids, E, W, b, c):
    e = np.exp(E.dot(np.tanh(W.T.dot(E[ids].flatten()) + b)) + c)
    return e / e.sum()


def my_window_forward(ids, E, W, b, c):
    x = [v for i in ids for v in E[i]]
    h = [np.tanh(sum(v * w for v, w in zip(x, W[:, j])) + b[j]) for j in range(len(b))]
    return list(softmax([np.dot(row, h) + bias for row, bias in zip(E, c)]))
