import math

import numpy as np


def my_rnn_step(x, h, W, U, b):
    return np.tanh(x @ W + h @ U + b)
# np.tanh => | no tanh | -
#  + b => | no bias | -
#  + b) => ) + b | bias outside tanh | -
#  + h @ U => | no old state | -
# h @ U => U @ h | U transposed | -
# h @ U => h | no U | -
# h @ U => h * U | elementwise product | -
# x @ W + h @ U => W @ x + U @ h | column convention | -
# x @ W + h @ U => x @ U + h @ W | matrices swapped | -
# W + h => W) + np.tanh(h | two tanhs | -
# np.tanh => math.tanh | math.tanh of an array | -
# np.tanh => np.tan | tan for tanh | -
# np.tanh(x @ W + h @ U + b) => 1 / (1 + np.exp(-(x @ W + h @ U + b))) | sigmoid | -


def my_rnn_step(x, h, W, U, b):
    return np.tanh(np.concatenate([x, h]).dot(np.vstack([W, U])) + b)


def my_rnn_step(x, h, W, U, b):
    return [math.tanh(sum(x * W[:, j]) + sum(h * U[:, j]) + b[j]) for j in range(len(b))]


def my_clip_gradient(gradient, max_norm):
    norm = np.linalg.norm(gradient)
    if norm > max_norm:
        return gradient * max_norm / norm
    return gradient
# norm > max_norm => True | always rescaled | -
# norm > max_norm => norm < max_norm | test reversed | -
# norm > max_norm => norm > 1 | limit of 1 in the test | -
#  * max_norm / => / | scaled to length 1 | -
# max_norm / norm => norm / max_norm | ratio upside down | -
# gradient * max_norm / norm => np.clip(gradient, -max_norm, max_norm) | each entry clipped | -
# gradient * max_norm / norm => max_norm / norm | the factor alone | -
# np.linalg.norm(gradient) => len(gradient) | number of entries | -
# np.linalg.norm(gradient) => np.sum(gradient**2) | squared length | -
# np.linalg.norm(gradient) => np.abs(gradient).sum() | L1 length | -
# np.linalg.norm(gradient) => np.abs(gradient).max() | largest entry | -
# \n    return gradient => | None for a short one | -
# return gradient * max_norm / norm => gradient *= max_norm / norm | changed in place | -


def my_clip_gradient(gradient, max_norm):
    return gradient / max(1, np.sqrt(gradient @ gradient) / max_norm)


def my_clip_gradient(gradient, max_norm):
    length = math.hypot(*gradient)
    return [g if length <= max_norm else g / length * max_norm for g in gradient]


def my_clip_gradient(gradient, max_norm):
    return gradient * min(1, max_norm / np.linalg.norm(gradient))
