"""Forward and backward through a multilayer perceptron."""

from itertools import pairwise

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, slips
from lecture_lib.probability import softmax


def _networks(rng: np.random.Generator) -> Cases:
    first, last = np.array([[1.0, -1]]), np.array([[1.0, -1], [2, 0]])
    yield np.array([[2.0]]), [(first, np.array([-1.0, 1])), (last, np.array([0.0, -1]))]
    deep = [(3, 2, 4, 3), (4, 3, 4, 4, 2), (2, 3, 5, 4, 4, 3)]
    for rows, *sizes in [(2, 2, 3), (2, 2, 2, 2), *deep, *deep]:
        layers = [
            (rng.normal(size=shape).round(1), rng.normal(size=shape[1]).round(1))
            for shape in pairwise(sizes)
        ]
        yield rng.normal(size=(rows, sizes[0])).round(1), layers


@exercise(_networks)
def mlp_forward(X: Floats, layers: list[tuple[Floats, Floats]]) -> Floats:
    """Loop over `layers[:-1]`, feeding each one's output to the next. ReLU is `np.maximum(Z, 0)`.

    The last layer has no ReLU. Its `H @ W + b` goes into `softmax`.
    """
    H = X
    for W, b in layers[:-1]:
        H = np.maximum(H @ W + b, 0)
    W, b = layers[-1]
    return softmax(H @ W + b)


slips("""
    Those are the scores. The softmax turns them into probabilities.
        softmax =>
    The last layer gets no ReLU: a class's score must be free to go below 0.
        softmax(H @ W + b) => softmax(np.maximum(H @ W + b, 0))
    The last layer gets a ReLU where it needs a softmax.
        softmax(H @ W + b) => np.maximum(H @ W + b, 0)
    The ReLU is missing. Without it all the layers collapse into one.
        np.maximum(H @ W + b, 0) => H @ W + b
    That is tanh. This network uses ReLU, max(z, 0).
        np.maximum(H @ W + b, 0) => np.tanh(H @ W + b)
    That is a sigmoid. This network uses ReLU, max(z, 0).
        np.maximum(H @ W + b, 0) => sigmoid(H @ W + b)
    That is not ReLU, which keeps what is above 0 and makes the rest 0: np.maximum(z, 0).
        np.maximum => np.minimum
        np.maximum(H @ W + b, 0) => abs(H @ W + b)
        np.maximum(H @ W + b, 0) => H @ W + b > 0
        + b, 0) => + b, 1)
    np.max finds the largest along an axis. ReLU is np.maximum(z, 0).
        np.maximum => np.max
    The hidden layers get a softmax. They need ReLU: only the last has a softmax.
        np.maximum(H @ W + b, 0) => softmax(H @ W + b)
    The input gets a ReLU too. ReLU comes after a layer, not before it.
        H = X => H = np.maximum(X, 0)
    The bias is added after the ReLU. It belongs inside.
        + b, 0) => , 0) + b
    The biases are missing. Each layer computes H @ W + b.
        + b =>
    The last layer's bias is missing. It computes H @ W + b too.
        softmax(H @ W + b) => softmax(H @ W)
    The hidden layers' biases are missing. Each computes H @ W + b.
        + b, 0 => , 0
    Each layer reads X. It should read the output of the layer before.
        H @ W => X @ W
        maximum(H => maximum(X
    The product is the wrong way round. Items are rows here: H @ W.
        H @ W => W @ H
    The last layer is applied twice. Loop over layers[:-1].
        layers[:-1] => layers
    You take a fixed number of layers. There may be any number, from one up.
        layers[:-1] => layers[:1]
        layers[:-1] => layers[:1] && layers[-1] => layers[1]
    The softmax ran over the whole batch. Each row must sum to 1 by itself.
        softmax(H @ W + b) => softmax((H @ W + b).ravel()).reshape(len(X), -1)
    The softmax runs down the columns. Each row must sum to 1: use axis=1.
        softmax(H @ W + b) => softmax(H @ W + b, axis=0)
    The rows' sums are laid along the columns. Keep them as a column, with keepdims=True.
        softmax(H @ W + b) => np.exp(H @ W + b) / np.exp(H @ W + b).sum(axis=1)
    Each class gets its own sigmoid. Use a softmax, so that each row sums to 1.
        softmax => sigmoid
    The powers are not divided by their sum, so the rows do not sum to 1.
        softmax => np.exp
    Those are the winning classes. Return the probabilities.
        softmax(H @ W + b) => np.argmax(H @ W + b, axis=1)
""")


def _batches(rng: np.random.Generator) -> Cases:
    on_and_off, W2 = np.array([[1.0, -1]]), np.array([[1.0, -1], [0.5, 2]])
    yield np.array([[2.0]]), np.array([1]), on_and_off, np.full(2, -0.5), W2, np.array([0.5, 0])
    for rows, n_in, units, classes in [
        (2, 2, 2, 2),
        (2, 2, 3, 4),
        *[(3, 2, 3, 2), (5, 3, 4, 3)] * 3,
    ]:
        X, W1, W2, b2 = (
            rng.normal(size=shape).round(1)
            for shape in [(rows, n_in), (n_in, units), (units, classes), (classes,)]
        )
        # The last digit keeps every unit off ReLU's corner, where either slope would be right.
        b1 = rng.normal(size=units).round(1) + 0.005
        yield X, rng.integers(min(classes, 3), size=rows), W1, b1, W2, b2


@exercise(_batches)
def mlp_backward(
    X: Floats, y: Ints, W1: Floats, b1: Floats, W2: Floats, b2: Floats
) -> tuple[Floats, Floats, Floats, Floats]:
    """Run forward first and keep `H`. Then `d_Z` is (P − one-hot y) / n, as in the lesson.

    ReLU's slope is `H > 0`, so `d_A = (d_Z @ W2.T) * (H > 0)`.

    A bias is added to every row, so its gradient is a sum over rows: `d_Z.sum(axis=0)`.
    """
    H = np.maximum(X @ W1 + b1, 0)
    d_Z = (softmax(H @ W2 + b2) - np.eye(len(b2))[y]) / len(X)
    d_A = (d_Z @ W2.T) * (H > 0)
    return X.T @ d_A, d_A.sum(axis=0), H.T @ d_Z, d_Z.sum(axis=0)


slips("""
    ReLU's slope is missing. A unit that was off passes no gradient back: the
    mask is H > 0.
        * (H > 0) =>
    1 − H² is the slope of tanh. ReLU's is 1 where H > 0, and 0 elsewhere.
        (H > 0) => (1 - H**2)
    H (1 − H) is the slope of the sigmoid. ReLU's is 1 where H > 0, and 0 elsewhere.
        (H > 0) => H * (1 - H)
    You multiplied by ReLU's output. The chain rule wants its slope, H > 0.
        (H > 0) => H
        (H > 0) => (X @ W1 + b1)
    You apply ReLU to the gradient. The mask comes from the forward pass: H > 0.
        (H > 0) => (d_Z @ W2.T > 0)
    Your mask is the wrong way round. The gradient passes where the unit was on.
        (H > 0) => (H <= 0)
    Your mask leaves out the bias. A unit is on where X @ W1 + b1 is above 0.
        (H > 0) => (X @ W1 > 0)
    d_b1 comes from before ReLU's slope. Both of the first layer's gradients use the masked d_A.
        d_A.sum => (d_Z @ W2.T).sum
    d_W2 uses the hidden values from before the ReLU. The second layer read H.
        H.T => (X @ W1 + b1).T
    The gradient goes back through W2.T, and you use W2.
        W2.T => W2
    That is the gradient of the summed loss. For the mean, divide by len(X).
        / len(X) =>
    You divide by len(X) twice. Once, in d_Z, reaches all four.
        / len(X) => / len(X) ** 2
        X.T @ d_A, d_A.sum(axis=0) => X.T @ d_A / len(X), d_A.mean(axis=0)
    You divide by the wrong size. The mean is over the items, len(X).
        / len(X) => / len(b2)
        / len(X) => / X.shape[1]
        / len(X) => / len(X) / len(b2)
    Only Y is divided by len(X). Put P − Y in brackets.
        [y]) / len(X) => [y] / len(X))
    Every sign is flipped. The gradient of the loss starts from P − Y.
        / len(X) => / -len(X)
    The biases' gradients are divided by n twice. Sum over the rows.
        .sum( => .mean(
    The biases' gradients are those of the summed loss. Divide them by len(X) too.
        .sum(axis=0) => .sum(axis=0) * len(X)
    The weights' gradients are those of the summed loss. Divide them by len(X) too.
        .T @ d_ => .T * len(X) @ d_
    The biases' gradients have a row for each item. Sum over the rows: axis=0.
        .sum(axis=0) =>
    The biases' gradients are summed along the wrong axis, or along both. Sum over the rows: axis=0.
        axis=0 =>
        axis=0 => axis=1
    The biases' gradients have an axis too many. Give them the shapes of b1 and b2: no keepdims.
        axis=0 => axis=0, keepdims=True
    The weights' gradients are transposed. They are X.T @ d_A and H.T @ d_Z.
        X.T @ d_A => d_A.T @ X && H.T @ d_Z => d_Z.T @ H
    The four are in the wrong order. Return d_W1, d_b1, d_W2, d_b2.
        d_A.sum(axis=0), H.T @ d_Z => H.T @ d_Z, d_A.sum(axis=0)
        g = mlp_backward(X, y, W1, b1, W2, b2); return g[2:] + g[:2]
    You count the classes from y, or take them to be two. There are len(b2).
        len(b2) => 2
        len(b2) => max(y) + 1
        len(b2) => len(set(y))
    P[:, y] lowers whole columns. Subtract 1 once in each row: P[np.arange(len(y)), y].
        np.eye(len(b2))[y] => np.eye(len(b2))[y].max(axis=0)
    You subtract the class numbers. Subtract their one-hot rows.
        np.eye(len(b2))[y] => y[:, None]
        np.eye(len(b2))[y] => y
    The labels are not used. d_Z starts from P minus the one-hot rows of y.
        - np.eye(len(b2))[y] =>
    You use the scores in place of the probabilities. Take their softmax first.
        softmax =>
    Your softmax does not run along each row. Use axis=1.
        H @ W2 + b2) => H @ W2 + b2, axis=0)
        softmax(H @ W2 + b2) => np.exp(H @ W2 + b2) / np.exp(H @ W2 + b2).sum()
    Your forward pass leaves out a bias.
        + b1 =>
        + b2 =>
        + b1 => && + b2 =>
    Your forward pass has no ReLU.
        np.maximum(X @ W1 + b1, 0) => X @ W1 + b1
""")
