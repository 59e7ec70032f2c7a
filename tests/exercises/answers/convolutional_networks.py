import numpy as np
from scipy import signal


def my_pool_backward(c, d_p):
    d_c = np.zeros_like(c)
    for i, j in np.ndindex(d_p.shape):
        square = c[2 * i : 2 * i + 2, 2 * j : 2 * j + 2]
        u, v = np.unravel_index(square.argmax(), (2, 2))
        d_c[2 * i + u, 2 * j + v] = d_p[i, j]
    return d_c
# argmax => argmin | to the smallest | -
# square.argmax() => abs(square).argmax() | largest in size | -
# square.argmax() => 0 | to the corner | -
# u, v = => v, u = | row and column swapped | -
# = d_p[i, j] => = 1 | mask alone | -
# = d_p[i, j] => = square.max() | value for gradient | -
# = d_p[i, j] => = d_p[i, j] * square.max() | times the value | -
# 2 * i + u, 2 * j + v => i + u, j + v | corner not doubled | -
# 2 * i + u, 2 * j + v => u, v | offset forgotten | -
# 2 * i : 2 * i + 2, 2 * j : 2 * j + 2 => i : i + 2, j : j + 2 | stride 1 | -
# np.zeros_like(c) => c.copy() | losers keep their values | -
# np.ndindex(d_p.shape) => np.ndindex(len(d_p), len(d_p)) | square assumed | -


def my_pool_backward(c, d_p):
    p = c.reshape(len(c) // 2, 2, -1, 2).max(axis=(1, 3))
    big = np.kron(d_p, np.ones((2, 2)))
    return big * (c == p.repeat(2, 0).repeat(2, 1))
#  * (c == p.repeat(2, 0).repeat(2, 1)) => | to all four | -
#  * (c == p.repeat(2, 0).repeat(2, 1)) => / 4 | mean pooling | -
# p.repeat(2, 0).repeat(2, 1) => c.max() | one winner in the map | -
# np.kron(d_p, np.ones((2, 2))) => np.tile(d_p, (2, 2)) | tile for repeat | -


def my_pool_backward(c, d_p):
    def best(i, j):
        return max(c[i - i % 2 + u][j - j % 2 + v] for u in (0, 1) for v in (0, 1))
    return [[d_p[i // 2][j // 2] if x == best(i, j) else 0 for j, x in enumerate(row)] for i, row in enumerate(c)]


def my_deep_filter(p, w, b):
    size = w.shape[1]
    out = np.zeros((p.shape[1] - size + 1, p.shape[2] - size + 1))
    for i, j in np.ndindex(out.shape):
        out[i, j] = np.sum(p[:, i : i + size, j : j + size] * w)
    return np.maximum(out + b, 0)
# np.maximum(out + b, 0) => out + b | no ReLU | -
#  + b => | no bias | -
# out + b, 0) => out, 0) + b | bias after ReLU | -
# np.sum => np.mean | mean for sum | -
#  * w) =>  * w + b) && out + b => out | bias at each weight | -
# w.shape[1] => len(w) | maps taken for the size | -
#  - size + 1 =>  - size | a row and a column short | -
# p.shape[2] => p.shape[1] | square assumed | -
# np.maximum => np.max | np.max for np.maximum | -


def my_deep_filter(p, w, b):
    maps = [signal.correlate2d(x, f, "valid") for x, f in zip(p, w)]
    return np.clip(sum(maps) + b, 0, None)
# correlate2d => convolve2d | filter flipped | -
# "valid") => "valid") + b && sum(maps) + b => sum(maps) | bias for each map | -
# "valid") => "valid").clip(0) | ReLU for each map | -
# sum(maps) => np.array(maps) | maps not summed | -
# sum(maps) => maps[-1] | last map only | -
# sum(maps) => np.mean(maps, axis=0) | maps averaged | -
# "valid" => "same" | padded | -


def my_deep_filter(p, w, b):
    windows = np.lib.stride_tricks.sliding_window_view(p, w.shape[1:], axis=(1, 2))
    z = np.einsum("mijuv,muv->ij", windows, w) + b
    return z * (z > 0)
