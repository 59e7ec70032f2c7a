"""Logistic regression's gradient and one epoch of SGD, then the same ideas for many classes."""

from typing import Any

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.exercise import METRICS, Cases, Exercise


def _examples(rng: np.random.Generator) -> Cases:
    yield np.array([1.0, 0]), np.array([2.0, 0]), 1
    yield np.array([0.5, -1]), np.array([1.0, 3]), 0
    for size in range(3, 15):
        yield rng.normal(size=size).round(1) / 2, rng.integers(3, size=size) / 1, size % 2


def logistic_gradient(w: Floats, x: Floats, y: int) -> Any:
    p = 1 / (1 + np.exp(-w @ x))
    return x * (p - y)


GRADIENT = Exercise(
    "logistic_gradient",
    logistic_gradient,
    _examples,
    hints=[
        "First the score, `w @ x`, then its sigmoid, P.",
        "The error P − y is one number. Each weight's share of it is its own feature's value.",
    ],
)


@GRADIENT.mistake("That is x (y − P), the log-likelihood's gradient. The loss's is its negative.")
def _(w: Floats, x: Floats, y: int) -> Any:
    return -logistic_gradient(w, x, y)


@GRADIENT.mistake("You use the score in place of the probability. Take its sigmoid first.")
def _(w: Floats, x: Floats, y: int) -> Any:
    return x * (w @ x - y)


@GRADIENT.mistake("That is the error P − y alone. Multiply it by x: one entry per weight.")
def _(w: Floats, x: Floats, y: int) -> Any:
    return 1 / (1 + np.exp(-w @ x)) - y


@GRADIENT.mistake("w * x gives a number per word. The score is their sum, w @ x.")
def _(w: Floats, x: Floats, y: int) -> Any:
    return x * (1 / (1 + np.exp(-w * x)) - y)


@GRADIENT.mistake("Your sigmoid is mirrored. It is 1 / (1 + exp(−z)), with a minus sign.")
def _(w: Floats, x: Floats, y: int) -> Any:
    return logistic_gradient(-w, x, y)


@GRADIENT.mistake("You round P to 0 or 1, as a perceptron does. Keep the probability.")
def _(w: Floats, x: Floats, y: int) -> Any:
    return x * (float(w @ x >= 0) - y)


def _training_sets(rng: np.random.Generator) -> Cases:
    yield np.zeros(2), np.array([[1.0, 0], [1, 1]]), np.array([1, 0]), 0.5
    for size in range(3, 13):
        X, y = rng.integers(3, size=(size, 3)) / 1, rng.integers(2, size=size)
        yield rng.normal(size=3).round(1), X, y, round(rng.uniform(0.1, 0.9), 1)


def sgd_epoch(w: Floats, X: Floats, y: Ints, learning_rate: float) -> Floats:
    for x, label in zip(X, y, strict=True):
        p = 1 / (1 + np.exp(-w @ x))
        w = w - learning_rate * x * (p - label)
    return w


def _summed_gradient(w: Floats, X: Floats, y: Ints) -> Any:
    return X.T @ (1 / (1 + np.exp(-X @ w)) - y)


EPOCH = Exercise(
    "sgd_epoch",
    sgd_epoch,
    _training_sets,
    hints=[
        "Loop with `for x, label in zip(X, y)`, and change w inside the loop.",
        "Each step is w ← w − η x (P − y), where P comes from the newest w.",
    ],
)


@EPOCH.mistake("You step up the gradient, which raises the loss. Subtract it.")
def _(w: Floats, X: Floats, y: Ints, learning_rate: float) -> Any:
    return sgd_epoch(w, X, y, -learning_rate)


@EPOCH.mistake("Every P comes from the starting weights. In SGD each example sees the newest w.")
def _(w: Floats, X: Floats, y: Ints, learning_rate: float) -> Any:
    return w - learning_rate * _summed_gradient(w, X, y)


@EPOCH.mistake("That is one full-batch step on the mean gradient. SGD steps after each example.")
def _(w: Floats, X: Floats, y: Ints, learning_rate: float) -> Any:
    return w - learning_rate * _summed_gradient(w, X, y) / len(y)


@EPOCH.mistake("The learning rate is missing. Multiply each gradient by it.")
def _(w: Floats, X: Floats, y: Ints, learning_rate: float) -> Any:
    return sgd_epoch(w, X, y, 1)


@EPOCH.mistake("You stop after the first example. Is your return inside the loop?")
def _(w: Floats, X: Floats, y: Ints, learning_rate: float) -> Any:
    return sgd_epoch(w, X[:1], y[:1], learning_rate)


def _multiclass_examples(rng: np.random.Generator) -> Cases:
    yield np.array([[1.0, 0, 0], [0, 1, 0]]), np.array([2.0, 0, 1]), 0
    yield np.array([[400.0, 0, 0], [400, 1, 0]]), np.array([2.0, 1, 0]), 1
    for size in range(4, 14):
        yield rng.normal(size=(3, size)).round(1) / 2, rng.integers(3, size=size) / 1, size % 3


def softmax_gradient(W: Floats, x: Floats, gold: int) -> Any:
    scores = W @ x
    error = np.exp(scores - scores.max())
    error /= error.sum()
    error[gold] -= 1
    return np.outer(error, x)


SOFTMAX_GRADIENT = Exercise(
    "softmax_gradient",
    softmax_gradient,
    _multiclass_examples,
    hints=[
        "P is the softmax of `W @ x`; you may use `probability.softmax`. Subtract 1 at `gold`.",
        "Row k is (P[k] − y[k]) times x. `np.outer` makes all the rows at once.",
    ],
)


@SOFTMAX_GRADIENT.mistake("The sign is reversed. The loss's gradient has P − y, not y − P.")
def _(W: Floats, x: Floats, gold: int) -> Any:
    return -softmax_gradient(W, x, gold)


@SOFTMAX_GRADIENT.mistake("Only the gold row moves. Every other class has a gradient too: P x.")
def _(W: Floats, x: Floats, gold: int) -> Any:
    return softmax_gradient(W, x, gold) * (np.arange(len(W)) == gold)[:, None]


@SOFTMAX_GRADIENT.mistake("Your table is transposed. Like W, it has a row for each class.")
def _(W: Floats, x: Floats, gold: int) -> Any:
    return softmax_gradient(W, x, gold).T


@SOFTMAX_GRADIENT.mistake("You use a sigmoid per class, which is one-vs-all. Use one softmax.")
def _(W: Floats, x: Floats, gold: int) -> Any:
    return np.array([logistic_gradient(w, x, int(k == gold)) for k, w in enumerate(W)])


@SOFTMAX_GRADIENT.mistake("Large scores overflow. Subtract the largest before you take exp.")
def _(W: Floats, x: Floats, gold: int) -> Any:
    return np.outer(np.exp(W @ x) / np.exp(W @ x).sum() - np.eye(len(W))[gold], x)


def _multiclass_predictions(rng: np.random.Generator) -> Cases:
    yield np.array([0, 0, 0, 1]), np.array([0, 0, 0, 0])
    yield np.array([0, 0, 0, 1, 2]), np.array([0, 1, 1, 1, 2])
    yield np.array([0, 0, 1]), np.array([0, 2, 1])
    for size in range(6, 30, 2):
        y_true, y_pred = rng.choice(3, size=(2, size), p=[0.6, 0.3, 0.1])
        yield np.append([0, 1, 2], y_true), np.append([0, 1, 2], y_pred)


def macro_f1(y_true: Ints, y_pred: Ints) -> float:
    scores = []
    for label in np.union1d(y_true, y_pred):
        tp = np.sum((y_true == label) & (y_pred == label))
        scores.append(2 * tp / (np.sum(y_true == label) + np.sum(y_pred == label)))
    return float(np.mean(scores))


def _tallies(y_true: Ints, y_pred: Ints) -> list[Ints]:
    """For each class: the right predictions, the true items and all the predictions."""
    parts = (y_true[y_true == y_pred], y_true, y_pred)
    return [np.bincount(part, minlength=max(*y_true, *y_pred) + 1) for part in parts]


MACRO_F1 = Exercise(
    "macro_f1",
    macro_f1,
    _multiclass_predictions,
    hints=[
        "Treat each class in turn as the positive one, find its F1, and take the plain mean.",
        "F1 is also 2 TP / (items of the class + predictions of the class), which is never 0 / 0.",
    ],
    forbidden=METRICS,
)


@MACRO_F1.mistake("That is micro F1, which pools all the counts and here equals accuracy.")
def _(y_true: Ints, y_pred: Ints) -> float:
    return float(np.mean(y_true == y_pred))


@MACRO_F1.mistake("You weight each class by its size. In macro F1 every class counts the same.")
def _(y_true: Ints, y_pred: Ints) -> float:
    tp, true, predicted = _tallies(y_true, y_pred)
    return float(np.average(2 * tp / (true + predicted), weights=true))


@MACRO_F1.mistake("That is the F1 of mean precision and mean recall. Take each class's F1 first.")
def _(y_true: Ints, y_pred: Ints) -> float:
    tp, true, predicted = _tallies(y_true, y_pred)
    precision, recall = np.mean(tp / np.maximum(predicted, 1)), np.mean(tp / np.maximum(true, 1))
    return float(2 * precision * recall / (precision + recall))


@MACRO_F1.mistake("You skip a class that is never predicted. Its F1 is 0, and it counts.")
def _(y_true: Ints, y_pred: Ints) -> float:
    tp, true, predicted = _tallies(y_true, y_pred)
    return float(np.mean((2 * tp / (true + predicted))[predicted > 0]))


@MACRO_F1.mistake("You skip a class that is predicted but never true. Its F1 is 0, and it counts.")
def _(y_true: Ints, y_pred: Ints) -> float:
    tp, true, predicted = _tallies(y_true, y_pred)
    return float(np.mean((2 * tp / (true + predicted))[true > 0]))


@MACRO_F1.mistake("For a class that is never true you divide 0 by 0. Its F1 is 0.")
def _(y_true: Ints, y_pred: Ints) -> float:
    return macro_f1(y_true, y_pred) if _tallies(y_true, y_pred)[1].all() else np.nan


@MACRO_F1.mistake("For a class that is never predicted you divide 0 by 0. Its F1 is 0.")
def _(y_true: Ints, y_pred: Ints) -> float:
    return macro_f1(y_true, y_pred) if _tallies(y_true, y_pred)[2].all() else np.nan


@MACRO_F1.mistake("For a class that one array lacks you divide 0 by 0. Its F1 is 0.")
def _(y_true: Ints, y_pred: Ints) -> float:
    return macro_f1(y_true, y_pred) if set(y_true) == set(y_pred) else np.nan


def _inputs_and_labels(rng: np.random.Generator) -> Cases:
    yield np.array([1.0, 2]), 1, 2
    yield np.array([1.0, 1, 0]), 0, 3
    for size in range(2, 12):
        yield rng.integers(1, 4, size=size) / 1, 1 + size % 2, 3 + size % 3


def joint_features(x: Floats, label: int, n_classes: int) -> Floats:
    table = np.zeros((n_classes, len(x)))
    table[label] = x
    return table.ravel()


JOINT_FEATURES = Exercise(
    "joint_features",
    joint_features,
    _inputs_and_labels,
    hints=[
        "The vector has `n_classes` blocks, each as long as x. All but one are zeros.",
        "Block number `label` starts at `label * len(x)`.",
    ],
)


@JOINT_FEATURES.mistake("x is in every block, so all labels would tie. Fill only the label's own.")
def _(x: Floats, label: int, n_classes: int) -> Any:
    return np.tile(x, n_classes)


@JOINT_FEATURES.mistake(
    "You put the label beside x. Then x adds the same to every label's score and decides nothing."
)
def _(x: Floats, label: int, n_classes: int) -> Any:
    return np.append(x, np.eye(n_classes)[label])


@JOINT_FEATURES.mistake("You group by feature. W.ravel() keeps each class's weights together.")
def _(x: Floats, label: int, n_classes: int) -> Any:
    return np.kron(x, np.eye(n_classes)[label])


@JOINT_FEATURES.mistake("Your block starts at label. It should start at label × len(x).")
def _(x: Floats, label: int, n_classes: int) -> Any:
    return np.roll(joint_features(x, 0, n_classes), label)
