import numpy as np
from scipy import signal


def my_pool_backward(c, d_p):
    d_c = np.zeros_like(c)
    for i, j in np.ndindex(d_p.shape):
        square = c[2 * i : 2 * i + 2, 2 * j : 2 * j + 2]
        u, v = np.unravel_index(square.argmax(), (2, 2))
        d_c[2 * i + u, 2 * j + v] = d_p[i, j]
    return d_c
# argmax => argmin | to the smallest | The gradient goes to the smallest number of each square
# square.argmax() => abs(square).argmax() | largest in size | The abs should not be there
# square.argmax() => 0 | to the corner | The gradient always goes to the same corner
# u, v = => v, u = | row and column swapped | The winner's row and column are swapped
# = d_p[i, j] => = 1 | mask alone | Those are the winners
# = d_p[i, j] => = square.max() | value for gradient | The winner gets its own value
# = d_p[i, j] => = d_p[i, j] * square.max() | times the value | You multiplied by the winner's value
# 2 * i + u, 2 * j + v => i + u, j + v | corner not doubled | The winner's place in its square is not turned into its
# 2 * i + u, 2 * j + v => u, v | offset forgotten | The winner's place in its square is not turned into its
# 2 * i : 2 * i + 2, 2 * j : 2 * j + 2 => i : i + 2, j : j + 2 | stride 1 | Your squares overlap
# np.zeros_like(c) => c.copy() | losers keep their values | The losers keep their values from c. Start from zeros
# np.ndindex(d_p.shape) => np.ndindex(len(d_p), len(d_p)) | square assumed | You take the map to be square


def my_pool_backward(c, d_p):
    p = c.reshape(len(c) // 2, 2, -1, 2).max(axis=(1, 3))
    big = np.kron(d_p, np.ones((2, 2)))
    return big * (c == p.repeat(2, 0).repeat(2, 1))
#  * (c == p.repeat(2, 0).repeat(2, 1)) => | to all four | All four numbers of a square got its gradient
#  * (c == p.repeat(2, 0).repeat(2, 1)) => / 4 | mean pooling | A quarter each is the way back through a mean
# p.repeat(2, 0).repeat(2, 1) => c.max() | one winner in the map | Only the largest number of the whole map got a gradient
# np.kron(d_p, np.ones((2, 2))) => np.tile(d_p, (2, 2)) | tile for repeat | The squares get each other's gradients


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
# np.maximum(out + b, 0) => out + b | no ReLU | The ReLU is missing
#  + b => | no bias | The bias is missing
# out + b, 0) => out, 0) + b | bias after ReLU | The bias is added after the ReLU
# np.sum => np.mean | mean for sum | You average the window or the maps
#  * w) =>  * w + b) && out + b => out | bias at each weight | The bias is added to every product
# w.shape[1] => len(w) | maps taken for the size | You take the number of maps for the filter's size, or fix
#  - size + 1 =>  - size | a row and a column short | The last row and column are missing
# p.shape[2] => p.shape[1] | square assumed | You take the maps to be square
# np.maximum => np.max | np.max for np.maximum | np.max takes an axis second


def my_deep_filter(p, w, b):
    maps = [signal.correlate2d(x, f, "valid") for x, f in zip(p, w)]
    return np.clip(sum(maps) + b, 0, None)
# correlate2d => convolve2d | filter flipped | The filter is flipped, as scipy.signal.convolve would have
# "valid") => "valid") + b && sum(maps) + b => sum(maps) | bias for each map | The bias was added once for each map
# "valid") => "valid").clip(0) | ReLU for each map | ReLU is applied to each map before they are added
# sum(maps) => np.array(maps) | maps not summed | That is a result for each map
# sum(maps) => maps[-1] | last map only | Only one of the maps counts
# sum(maps) => np.mean(maps, axis=0) | maps averaged | You average the window or the maps
# "valid" => "same" | padded | Your map is as large as the input


def my_deep_filter(p, w, b):
    windows = np.lib.stride_tricks.sliding_window_view(p, w.shape[1:], axis=(1, 2))
    z = np.einsum("mijuv,muv->ij", windows, w) + b
    return z * (z > 0)
