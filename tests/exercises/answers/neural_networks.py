import math

import numpy as np
import scipy.special

from lecture_lib.probability import softmax


def my_mlp_forward(X, layers):
    H = X
    for W, b in layers[:-1]:
        H = np.maximum(H @ W + b, 0)
    W, b = layers[-1]
    return softmax(H @ W + b)
# np.maximum(H @ W + b, 0) => np.tanh(H @ W + b) | tanh for ReLU | That is tanh
# np.maximum(H @ W + b, 0) => H @ W + b | no activation | The ReLU is missing
# np.maximum(H @ W + b, 0) => np.maximum(H @ W, 0) + b | bias after ReLU | The bias is added after the ReLU
# np.maximum( => np.minimum( | minimum for maximum | That is not ReLU, which keeps what is above 0 and makes the
# np.maximum( => np.max( | np.max for np.maximum | np.max takes an axis second
#  + b => | no biases | The biases are missing
# softmax(H @ W + b) => H @ W + b | no softmax | Those are the scores
# softmax(H @ W + b) => softmax(np.maximum(H @ W + b, 0)) | ReLU on the last layer | The last layer gets no ReLU
# softmax(H @ W + b) => softmax(H @ W) | no last bias | The last layer's bias is missing
# softmax(H @ W + b) => softmax(H @ W + b).argmax(axis=1) | classes for probabilities | Those are the winning classes
# layers[:-1] => layers[:1] | exactly one hidden layer | You take a fixed number of layers
# H @ W => W @ H | product the wrong way round | The product is the wrong way round
# layers[:-1] => layers | last layer twice | The last layer is applied twice


def my_mlp_forward(X, layers):
    for i, (W, b) in enumerate(layers):
        X = np.dot(X, W) + b
        if i < len(layers) - 1:
            X[X < 0] = 0
    return scipy.special.softmax(X, axis=1)
# , axis=1 => | softmax over the whole table | The softmax ran over the whole batch
# axis=1 => axis=0 | softmax down the columns | The softmax runs down the columns
# len(layers) - 1 => len(layers) | ReLU on the last layer | The last layer gets no ReLU
# scipy.special.softmax(X, axis=1) => np.exp(X) / np.exp(X).sum(axis=1) | no keepdims | The rows' sums are laid along the columns


def my_mlp_forward(X, layers):
    rows = []
    for row in X.tolist():
        for i, (W, b) in enumerate(layers):
            if i:
                row = [max(v, 0) for v in row]
            row = [sum(v * w for v, w in zip(row, col)) + c for col, c in zip(W.T, b)]
        rows.append([math.exp(v) / sum(map(math.exp, row)) for v in row])
    return rows
# if i: => if True: | ReLU on the input | The input gets a ReLU too


def my_mlp_backward(X, y, W1, b1, W2, b2):
    A = X @ W1 + b1
    H = np.maximum(A, 0)
    P = softmax(H @ W2 + b2)
    d_Z = (P - np.eye(len(b2))[y]) / len(y)
    d_A = (d_Z @ W2.T) * (A > 0)
    return X.T @ d_A, d_A.sum(axis=0), H.T @ d_Z, d_Z.sum(axis=0)
#  / len(y) => | sum for mean | That is the gradient of the summed loss
#  * (A > 0) => | no ReLU slope | ReLU's slope is missing
# (A > 0) => (1 - H**2) | tanh's slope | 1 − H² is the slope of tanh
# (A > 0) => H | ReLU's value for its slope | You multiplied by ReLU's output
# (A > 0) => (H >= 0) | mask is always on | ReLU's slope is missing
# (A > 0) => (d_Z @ W2.T > 0) | ReLU of the gradient | You apply ReLU to the gradient
# .sum( => .mean( | biases divided twice | The biases' gradients are divided by n twice
# .sum(axis=0) => .sum() | biases summed to one number | The biases' gradients are summed along the wrong axis, or
# .sum(axis=0) => | biases not summed | The biases' gradients have a row for each item
# P - np.eye(len(b2))[y] => np.eye(len(b2))[y] - P | sign | Every sign is flipped
# np.eye(len(b2)) => np.eye(2) | two classes assumed | You count the classes from y, or take them to be two
# np.eye(len(b2)) => np.eye(max(y) + 1) | classes counted from y | You count the classes from y, or take them to be two
# H.T @ d_Z => A.T @ d_Z | d_W2 from before ReLU | d_W2 uses the hidden values from before the ReLU
# d_A.sum(axis=0), H.T @ d_Z => H.T @ d_Z, d_A.sum(axis=0) | order of the four | The four are in the wrong order
# X @ W1 + b1 => X @ W1 | forward pass without b1 | Your forward pass leaves out a bias


def my_mlp_backward(X, y, W1, b1, W2, b2):
    H = (X @ W1 + b1).clip(min=0)
    G = scipy.special.softmax(H @ W2 + b2, axis=1)
    G[range(len(y)), y] -= 1
    D = np.where(H > 0, G @ W2.T, 0)
    return [X.T @ D / len(X), D.mean(0), H.T @ G / len(X), G.mean(0)]
# .mean(0) => .sum(0) | biases not averaged | The biases' gradients are those of the summed loss
# G[range(len(y)), y] => G[:, y] | whole columns lowered | P[:, y] lowers whole columns


def my_mlp_backward(X, y, W1, b1, W2, b2):
    total = [np.zeros(p.shape) for p in (W1, b1, W2, b2)]
    for x, label in zip(X, y):
        h = np.maximum(x @ W1 + b1, 0)
        d = np.array(softmax(h @ W2 + b2))
        d[label] -= 1
        a = (W2 @ d) * np.sign(h)
        for t, g in zip(total, (np.outer(x, a), a, np.outer(h, d), d)):
            t += g / len(X)
    return tuple(total)
