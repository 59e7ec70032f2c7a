"""The softmax's gradient, macro F1, and the features of an input and a label together."""

from typing import Any

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import METRICS, Cases, exercise, mistake
from lecture_lib.exercises.bank.logistic_regression import logistic_gradient


def _multiclass_examples(rng: np.random.Generator) -> Cases:
    yield np.array([[1.0, 0, 0], [0, 1, 0]]), np.array([2.0, 0, 1]), 0
    yield np.array([[400.0, 0, 0], [400, 1, 0]]), np.array([2.0, 1, 0]), 1
    for size in range(4, 14):
        yield rng.normal(size=(3, size)).round(1) / 2, rng.integers(3, size=size) / 1, size % 3


@exercise(_multiclass_examples)
def softmax_gradient(W: Floats, x: Floats, gold: int) -> Any:
    """P is the softmax of `W @ x`; you may use `probability.softmax`. Subtract 1 at `gold`.

    Row k is (P[k] − y[k]) times x. `np.outer` makes all the rows at once.
    """
    scores = W @ x
    error = np.exp(scores - scores.max())
    error /= error.sum()
    error[gold] -= 1
    return np.outer(error, x)


@mistake("The sign is reversed. The loss's gradient has P − y, not y − P.")
def _(W: Floats, x: Floats, gold: int) -> Any:
    return -softmax_gradient(W, x, gold)


@mistake("Only the gold row moves. Every other class has a gradient too: P x.")
def _(W: Floats, x: Floats, gold: int) -> Any:
    return softmax_gradient(W, x, gold) * (np.arange(len(W)) == gold)[:, None]


@mistake("Your table is transposed. Like W, it has a row for each class.")
def _(W: Floats, x: Floats, gold: int) -> Any:
    return softmax_gradient(W, x, gold).T


@mistake("You use a sigmoid per class, which is one-vs-all. Use one softmax.")
def _(W: Floats, x: Floats, gold: int) -> Any:
    return np.array([logistic_gradient(w, x, int(k == gold)) for k, w in enumerate(W)])


@mistake("Large scores overflow. Subtract the largest before you take exp.")
def _(W: Floats, x: Floats, gold: int) -> Any:
    return np.outer(np.exp(W @ x) / np.exp(W @ x).sum() - np.eye(len(W))[gold], x)


def _multiclass_predictions(rng: np.random.Generator) -> Cases:
    yield np.array([0, 0, 0, 1]), np.array([0, 0, 0, 0])
    yield np.array([0, 0, 0, 1, 2]), np.array([0, 1, 1, 1, 2])
    yield np.array([0, 0, 1]), np.array([0, 2, 1])
    for size in range(6, 30, 2):
        y_true, y_pred = rng.choice(3, size=(2, size), p=[0.6, 0.3, 0.1])
        yield np.append([0, 1, 2], y_true), np.append([0, 1, 2], y_pred)


def _tallies(y_true: Ints, y_pred: Ints) -> list[Ints]:
    """For each class: the right predictions, the true items and all the predictions."""
    parts = (y_true[y_true == y_pred], y_true, y_pred)
    return [np.bincount(part, minlength=max(*y_true, *y_pred) + 1) for part in parts]


@exercise(_multiclass_predictions, forbidden=METRICS)
def macro_f1(y_true: Ints, y_pred: Ints) -> float:
    """Treat each class in turn as the positive one, find its F1, and take the plain mean.

    F1 is also 2 TP / (items of the class + predictions of the class), which is never 0 / 0.
    """
    scores = []
    for label in np.union1d(y_true, y_pred):
        tp = np.sum((y_true == label) & (y_pred == label))
        scores.append(2 * tp / (np.sum(y_true == label) + np.sum(y_pred == label)))
    return float(np.mean(scores))


@mistake("That is micro F1, which pools all the counts and here equals accuracy.")
def _(y_true: Ints, y_pred: Ints) -> float:
    return float(np.mean(y_true == y_pred))


@mistake("You weight each class by its size. In macro F1 every class counts the same.")
def _(y_true: Ints, y_pred: Ints) -> float:
    tp, true, predicted = _tallies(y_true, y_pred)
    return float(np.average(2 * tp / (true + predicted), weights=true))


@mistake("That is the F1 of mean precision and mean recall. Take each class's F1 first.")
def _(y_true: Ints, y_pred: Ints) -> float:
    tp, true, predicted = _tallies(y_true, y_pred)
    precision, recall = np.mean(tp / np.maximum(predicted, 1)), np.mean(tp / np.maximum(true, 1))
    return float(2 * precision * recall / (precision + recall))


@mistake("You skip a class that is never predicted. Its F1 is 0, and it counts.")
def _(y_true: Ints, y_pred: Ints) -> float:
    tp, true, predicted = _tallies(y_true, y_pred)
    return float(np.mean((2 * tp / (true + predicted))[predicted > 0]))


@mistake("You skip a class that is predicted but never true. Its F1 is 0, and it counts.")
def _(y_true: Ints, y_pred: Ints) -> float:
    tp, true, predicted = _tallies(y_true, y_pred)
    return float(np.mean((2 * tp / (true + predicted))[true > 0]))


@mistake("For a class that is never true you divide 0 by 0. Its F1 is 0.")
def _(y_true: Ints, y_pred: Ints) -> float:
    return macro_f1(y_true, y_pred) if _tallies(y_true, y_pred)[1].all() else np.nan


@mistake("For a class that is never predicted you divide 0 by 0. Its F1 is 0.")
def _(y_true: Ints, y_pred: Ints) -> float:
    return macro_f1(y_true, y_pred) if _tallies(y_true, y_pred)[2].all() else np.nan


@mistake("For a class that one array lacks you divide 0 by 0. Its F1 is 0.")
def _(y_true: Ints, y_pred: Ints) -> float:
    return macro_f1(y_true, y_pred) if set(y_true) == set(y_pred) else np.nan


def _inputs_and_labels(rng: np.random.Generator) -> Cases:
    yield np.array([1.0, 2]), 1, 2
    yield np.array([1.0, 1, 0]), 0, 3
    for size in range(2, 12):
        yield rng.integers(1, 4, size=size) / 1, 1 + size % 2, 3 + size % 3


@exercise(_inputs_and_labels)
def joint_features(x: Floats, label: int, n_classes: int) -> Floats:
    """The vector has `n_classes` blocks, each as long as x. All but one are zeros.

    Block number `label` starts at `label * len(x)`.
    """
    table = np.zeros((n_classes, len(x)))
    table[label] = x
    return table.ravel()


@mistake("x is in every block, so all labels would tie. Fill only the label's own.")
def _(x: Floats, label: int, n_classes: int) -> Any:
    return np.tile(x, n_classes)


@mistake(
    "You put the label beside x. Then x adds the same to every label's score and decides nothing."
)
def _(x: Floats, label: int, n_classes: int) -> Any:
    return np.append(x, np.eye(n_classes)[label])


@mistake("You group by feature. W.ravel() keeps each class's weights together.")
def _(x: Floats, label: int, n_classes: int) -> Any:
    return np.kron(x, np.eye(n_classes)[label])


@mistake("Your block starts at label. It should start at label × len(x).")
def _(x: Floats, label: int, n_classes: int) -> Any:
    return np.roll(joint_features(x, 0, n_classes), label)
