import math

import numpy as np


def my_rnn_step(x, h, W, U, b):
    return np.tanh(x @ W + h @ U + b)
# np.tanh => | no tanh | The tanh is missing, so nothing would stop the state growing
#  + b => | no bias | The bias b is missing
#  + b) => ) + b | bias outside tanh | The bias is added after the tanh
#  + h @ U => | no old state | The old state h is not used, so the network would remember
# h @ U => U @ h | U transposed | U is applied the wrong way round
# h @ U => h | no U | The old state is added as it is
# h @ U => h * U | elementwise product | * multiplies entry by entry
# x @ W + h @ U => W @ x + U @ h | column convention | The matrices are applied the wrong way round
# x @ W + h @ U => x @ U + h @ W | matrices swapped | The matrices are swapped
# W + h => W) + np.tanh(h | two tanhs | The tanh covers only part of the sum
# np.tanh => math.tanh | math.tanh of an array | TypeError
# np.tanh => np.tan | tan for tanh | This network's step uses tanh, and yours has another
# np.tanh(x @ W + h @ U + b) => 1 / (1 + np.exp(-(x @ W + h @ U + b))) | sigmoid | This network's step uses tanh, and yours has another


def my_rnn_step(x, h, W, U, b):
    return np.tanh(np.concatenate([x, h]).dot(np.vstack([W, U])) + b)


def my_rnn_step(x, h, W, U, b):
    return [math.tanh(sum(x * W[:, j]) + sum(h * U[:, j]) + b[j]) for j in range(len(b))]


def my_clip_gradient(gradient, max_norm):
    norm = np.linalg.norm(gradient)
    if norm > max_norm:
        return gradient * max_norm / norm
    return gradient
# norm > max_norm => True | always rescaled | Short gradients are being stretched
# norm > max_norm => norm < max_norm | test reversed | Your test is the wrong way round
# norm > max_norm => norm > 1 | limit of 1 in the test | You compare the length with 1. Compare it with max_norm
#  * max_norm / => / | scaled to length 1 | A long gradient comes out with length 1. It should have
# max_norm / norm => norm / max_norm | ratio upside down | The factor is upside down
# gradient * max_norm / norm => np.clip(gradient, -max_norm, max_norm) | each entry clipped | Clipping each entry alone changes the direction
# gradient * max_norm / norm => max_norm / norm | the factor alone | That is the factor or the length alone
# np.linalg.norm(gradient) => len(gradient) | number of entries | len gives the number of entries
# np.linalg.norm(gradient) => np.sum(gradient**2) | squared length | That uses the squared length
# np.linalg.norm(gradient) => np.abs(gradient).sum() | L1 length | Your length is not the root of the sum of squares
# np.linalg.norm(gradient) => np.abs(gradient).max() | largest entry | Your length is not the root of the sum of squares
# \n    return gradient => | None for a short one | On some inputs your function gives back None
# return gradient * max_norm / norm => gradient *= max_norm / norm | changed in place | changes its argument


def my_clip_gradient(gradient, max_norm):
    return gradient / max(1, np.sqrt(gradient @ gradient) / max_norm)


def my_clip_gradient(gradient, max_norm):
    length = math.hypot(*gradient)
    return [g if length <= max_norm else g / length * max_norm for g in gradient]


def my_clip_gradient(gradient, max_norm):
    return gradient * min(1, max_norm / np.linalg.norm(gradient))
