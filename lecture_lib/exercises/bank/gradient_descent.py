"""The loss to minimise, and two rules for stepping down it."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import Cases, exercise, slips

Gradient: TypeAlias = Callable[[Floats], Floats]
Pair: TypeAlias = tuple[Floats, Floats]


def _predictions(rng: np.random.Generator) -> Cases:
    yield np.array([0]), np.array([0.2])
    yield np.array([1, 0]), np.array([0.9, 0.4])
    for size in (3, 4, 5, 8, 13, 3000):
        yield np.append(0, rng.integers(2, size=size - 1)), rng.integers(1, 100, size=size) / 100


@exercise(_predictions)
def negative_log_likelihood(y_true: Ints, p: Floats) -> float:
    """First find the probability given to each item's *true* label: p if it is 1, else 1 − p.

    `np.where(y_true == 1, p, 1 - p)` does that. Take `np.log` of each, then minus the mean.
    """
    p_true_label = np.where(y_true == 1, p, 1 - p)
    return float(-np.mean(np.log(p_true_label)))


slips("""
    That is the log-likelihood, which we want high. The loss is its negative.
        -np.mean => np.mean
    That is the sum. Take the mean, so that the loss does not grow with the data.
        np.mean => np.sum
    That is the summed log-likelihood. The loss is minus the mean.
        -np.mean => np.sum
    Those are the items' own losses. Return their mean, one number.
        return -np.log(np.where(y_true == 1, p, 1 - p))
    You take log p for every item. When the label is 0, its probability is 1 − p.
        np.log(p_true_label) => np.log(p)
    Items labelled 0 add nothing to your loss. Each should add −log(1 − p).
        p, 1 - p => p, 1
        return -np.log(p[y_true == 1]).mean()
    Items labelled 1 add nothing to your loss. Each should add −log p.
        p, 1 - p => 1, 1 - p
    The labels are the wrong way round. p is the probability that the label is 1.
        p, 1 - p => 1 - p, p
        np.log(p_true_label) => np.log(1 - p)
    Every item adds both log p and log(1 − p). It should add only that of its own label.
        np.log(p_true_label) => np.log(p * (1 - p))
    For a label of 0 you take 1 − log p. It is log(1 − p).
        np.log(p_true_label) => np.where(y_true, np.log(p), 1 - np.log(p))
    The minus sign reaches only one of the two terms. Put their sum in brackets.
        p, 1 - p => p, 1 / (1 - p)
        p, 1 - p => 1 / p, 1 - p
    1 − y needs brackets: (1 − y) × log(1 − p).
        np.log(p_true_label) => y_true * np.log(p) + 1 - y_true * np.log(1 - p)
    That is in bits. Use the natural logarithm, np.log.
        np.log => np.log2
    Your logs are to base 10. Use the natural logarithm, np.log.
        np.log => np.log10
    A product of many probabilities underflows to 0. Take logs first, then add.
        np.mean(np.log(p_true_label)) => np.log(np.prod(p_true_label)) / len(p)
        np.mean(np.log(p_true_label)) => math.log(np.prod(p_true_label)) / len(p)
    You take the log of the mean. Take each item's log first, and then the mean.
        np.mean(np.log => np.log(np.mean
    The log is missing. Each item's loss is −log of the probability of its label.
        np.log =>
        -np.mean(np.log => np.mean(
        -np.mean(np.log => 1 - np.mean(
    p is a probability already. It needs no sigmoid.
        p, 1 - p => sigmoid(p), sigmoid(-p)
    That is the squared error. This loss is −log of the probability of the true label.
        return np.mean((y_true - p) ** 2)
    That is the entropy of p, which ignores the labels. Weight the two logs by y and 1 − y.
        np.log(p_true_label) => p * np.log(p) + (1 - p) * np.log(1 - p)
    You average each class by itself. Take one mean over all the items.
        return -np.log(p[y_true == 1]).mean() - np.log(1 - p[y_true == 0]).mean()
    Only the last item counts. Add each item's loss to a total.
        np.log(p_true_label) => np.log(p_true_label[-1]) / len(p)
    What you add inside the log is big enough to change the loss. p is never 0 or 1, so add nothing.
        np.log(p_true_label) => np.log(p_true_label + 1e-3)
        np.log(p_true_label) => np.log(p_true_label + 1e-5)
""")


def twice(weights: Floats) -> Floats:
    """The gradient of a bowl, the sum of the squared weights."""
    return 2 * weights


def tilted(weights: Floats) -> Floats:
    """A gradient in which each slope depends on all the weights."""
    return weights + float(weights.sum())


def _slopes(rng: np.random.Generator) -> Cases:
    yield np.array([3.0]), twice, 0.1
    yield np.array([1.0, 2.0]), tilted, 0.5
    for size in range(2, 8):
        yield rng.normal(0, 2, size).round(1), (twice, np.tanh, tilted)[size % 3], size / 20


@exercise(_slopes)
def gradient_step(weights: Floats, gradient: Gradient, learning_rate: float) -> Floats:
    """`gradient` is a function: `gradient(weights)` is an array with one slope per weight.

    The gradient points uphill. Scale it by the learning rate and subtract it.
    """
    return weights - learning_rate * gradient(weights)


slips("""
    You step with the gradient, which is uphill. Subtract it.
        weights - => weights +
    The learning rate is unused. Multiply the gradient by it.
        learning_rate * =>
    The learning rate is fixed in your code. Use the one that is passed in.
        learning_rate => 0.1
        learning_rate => 0.01
    You divide by the learning rate. Multiply the gradient by it.
        learning_rate * gradient(weights) => gradient(weights) / learning_rate
    You subtract the learning rate. Multiply the gradient by it.
        learning_rate * => learning_rate -
    gradient is a function. Call it on the weights to get the slopes.
        gradient(weights) => gradient
    You step along the weights themselves. The slopes are gradient(weights).
        gradient(weights) => weights
    You work the slopes out yourself. Call the function that is passed in: gradient(weights).
        gradient(weights) => twice(weights)
    That is the move alone. Return the weights after the move.
        weights - => -
        weights - =>
    The subtraction is backwards. It is the weights minus the move.
        return learning_rate * gradient(weights) - weights
    The learning rate scales only the gradient, not the weights.
        return learning_rate * (weights - gradient(weights))
    The learning rate multiplies the weights. It should multiply the gradient.
        return learning_rate * weights - gradient(weights)
    Brackets are misplaced: multiply the gradient by the learning rate, and then subtract.
        weights - learning_rate => (weights - learning_rate)
    You multiply the slopes by the weights. The move is the learning rate times the slopes alone.
        gradient(weights) => gradient(weights) * weights
    Every weight makes the same move. Each has its own slope.
        gradient(weights) => gradient(weights).mean()
        gradient(weights) => gradient(weights).sum()
    You use only the gradient's direction. A steeper slope makes a longer move.
        gradient(weights) => np.sign(gradient(weights))
        gradient(weights) => gradient(weights) / np.linalg.norm(gradient(weights))
    The gradient is taken at the wrong place. Call it on the weights as they are.
        learning_rate * gradient(weights) => gradient(learning_rate * weights)
        gradient(weights) => gradient(weights - learning_rate * gradient(weights))
        gradient(weights) => np.array([gradient(weight) for weight in weights])
    Those are the old weights. Return the ones after the step.
        return weights
    You take the gradient again after moving some of the weights. Take it once, and move them all.
        w = weights.copy(); [np.put(w, j, w[j] - learning_rate * gradient(w)[j]) for j in
            range(len(w))]; return w
""")


def _histories(rng: np.random.Generator) -> Cases:
    yield np.array([1.0]), np.array([4.0]), np.array([9.0]), 0.5
    yield np.array([1.0, 1.0]), np.array([2.0, 0.0]), np.zeros(2), 0.5
    for size in range(2, 9):
        weights, g = rng.normal(0, 2, (2, size)).round(1)
        yield weights, g, rng.integers(1, 9, size).astype(float), size / 10


@exercise(_histories)
def adagrad_step(weights: Floats, g: Floats, G: Floats, learning_rate: float) -> Pair:
    """Update `G` first, so that it includes this step's gradient. Everything is per weight: there
    is no sum over the array.

    `G = G + g**2`, and the move is `learning_rate * g / (np.sqrt(G) + 1e-8)`.
    """
    G = G + g**2
    return weights - learning_rate * g / (np.sqrt(G) + 1e-8), G


slips("""
    The square root is missing: divide by √G.
        np.sqrt(G) => G
    You divide by the old G. Add this step's g² to it first.
        np.sqrt(G) => np.sqrt(G - g**2)
    Those are the right weights. Return the new G too, for the next step to use.
        , G =>
    You return the old G. Return the total that includes this step's g².
        , G => , G - g**2
    You return the root of G. Keep the total itself, and take the root only for the step.
        , G => , np.sqrt(G)
        , G => , np.sqrt(G) + 1e-8
    You replace G, so the past is forgotten. Add g² to it.
        G + g**2 => g**2
    G does not grow. Add this step's g² to it.
        + g**2 =>
    You do not add the square of g. G grows by g**2.
        g**2 => g
        g**2 => abs(g)
        g**2 => g * 2
    The square covers G too. Square only g, and add that.
        G + g**2 => (G + g) ** 2
        G + g**2 => G**2 + g**2
    G adds up squared weights. It should add up squared gradients.
        g**2 => weights**2
    You add up g² over all the weights. Each weight keeps its own total.
        g**2 => g @ g
        g**2 => np.mean(g**2)
        np.sqrt(G) => np.sqrt(G.sum())
        np.sqrt(G) => np.linalg.norm(G)
    A weight that has never had a gradient gives 0 / 0. Divide by (√G + 1e-8), in brackets.
        + 1e-8 =>
    You step with the gradient, which is uphill. Subtract it.
        weights - => weights +
    The learning rate is unused. Multiply the move by it.
        learning_rate * =>
    The gradient is missing from the move, which is η g / (√G + 1e-8).
        * g / => /
        learning_rate * g / (np.sqrt(G) + 1e-8) => learning_rate / ((np.sqrt(G) + 1e-8) * g)
    That is plain gradient descent. Divide each weight's move by its √G.
        / (np.sqrt(G) + 1e-8) =>
    You multiply by √G. Divide, so that a weight with a long past moves less.
        g / ( => g * (
    The weights are divided by √G too. Divide only the move.
        weights - learning_rate * g => (weights - learning_rate * g)
    That is the move alone. Return the weights after the move.
        weights - => -
        weights - =>
    You add too much to G or to its root. The guard against 0 / 0 is 1e-8.
        1e-8 => 1
        1e-8 => 1e8
        np.sqrt(G) + 1e-8 => np.sqrt(G + 1)
""")
