"""The softmax's gradient, macro F1, and the features of an input and a label together."""

from typing import Any

import numpy as np

from lecture_lib._checks import Floats, Ints
from lecture_lib.exercises.bank import METRICS, Cases, exercise, slips


def _multiclass_examples(rng: np.random.Generator) -> Cases:
    yield np.array([[1.0, 0, 0], [0, 1, 0]]), np.array([2.0, 0, 1]), 0
    yield np.array([[400.0, 0, 0], [400, 1, 0]]), np.array([2.0, 1, 0]), 1
    yield np.array([[0.5, -1], [1, 0.5]]), np.array([1.5, -0.5]), 1
    for size in range(4, 14):
        yield rng.normal(size=(3, size)).round(1) / 2, rng.integers(3, size=size) / 1, size % 3


@exercise(_multiclass_examples)
def softmax_gradient(W: Floats, x: Floats, gold: int) -> Any:
    """P is the softmax of `W @ x`; you may use `softmax`. Subtract 1 at `gold`.

    Row k is (P[k] − y[k]) times x. `np.outer` makes all the rows at once.
    """
    scores = W @ x
    error = np.exp(scores - scores.max())
    error /= error.sum()
    error[gold] -= 1
    return np.outer(error, x)


slips("""
    The sign is reversed. The loss's gradient has P − y, not y − P.
        outer(error => outer(-error
    Only the gold row moves. Every other class has a gradient too: P x.
        outer(error => outer(error * np.eye(len(W))[gold]
        np.outer(error, x) => error[gold] * x
    The gold row is only −x, and the other rows are right. It has P x too: (P − 1) x.
        error[gold] -= 1 => error[gold] = -1
    The gold row has the wrong sign. Its error is P − 1.
        error[gold] -= 1 => error[gold] = 1 - error[gold]
    You add 1 at the gold class. Subtract it.
        -= 1 => += 1
    The gold class is not used. Subtract 1 from its probability.
        -= 1 => -= 0
    You subtract 1 from every class. Subtract it at `gold` only.
        error[gold] -= 1 => error -= 1
    You subtract the class's number. Subtract 1, at position `gold`.
        error[gold] -= 1 => error -= gold
    You subtract 1 at the wrong class. It belongs at `gold`, which counts from 0.
        error[gold] => error[gold - 1]
        error[gold] => error[0]
        error[gold] => error[error.argmax()]
    Your table is transposed. Like W, it has a row for each class.
        error, x => x, error
    That is the error P − y alone. Multiply each class's by x, to make its row.
        np.outer(error, x) => error
        error, x => error, x**0
    You multiply the errors by the weights. Multiply them by the features, x.
        np.outer(error, x) => error[:, None] * W
    You use the scores in place of the probabilities. Take their softmax first.
        error[gold] -= 1 => error = scores - np.eye(len(W))[gold]
    Your probabilities do not sum to 1. Divide the powers by their sum.
        error /= error.sum() => pass
        error /= error.sum() => error = np.exp(scores)
    You use log probabilities. The error is P − y.
        error /= error.sum() => error = np.log(error / error.sum())
    You give the best class a probability of 1, as a perceptron does. Keep the softmax.
        error /= error.sum() => error = np.eye(len(W))[scores.argmax()]
    You use a sigmoid per class, which is one-vs-all. Use one softmax.
        error /= error.sum() => error = sigmoid(scores)
    W * x gives a number per class and word. The scores are its rows' sums, W @ x.
        return (softmax(W * x) - np.eye(len(W))[:, [gold]]) * x
        return (softmax(W * x, axis=0) - np.eye(len(W))[:, [gold]]) * x
    Large scores overflow. Subtract the largest before you take exp.
        - scores.max() =>
        np.exp(scores - scores.max()) => np.array([math.exp(score) for score in scores])
    Those are the weights after a step. Return the gradient itself.
        return np => return W - np
""")


def _multiclass_predictions(rng: np.random.Generator) -> Cases:
    yield np.array([0, 0, 0, 1]), np.array([0, 0, 0, 0])
    yield np.array([0, 0, 0, 1, 2]), np.array([0, 1, 1, 1, 2])
    yield np.array([0, 0, 1]), np.array([0, 2, 1])
    yield np.array([1, 1, 3]), np.array([1, 3, 3])
    yield np.array([0, 0, 1, 2]), np.array([0, 1, 2, 1])
    yield np.array([0, 0, 5, 7, 7]), np.array([0, 5, 5, 7, 7])
    for size in range(6, 30, 2):
        y_true, y_pred = rng.choice(3, size=(2, size), p=[0.6, 0.3, 0.1])
        yield np.append([0, 1, 2], y_true), np.append([0, 1, 2], y_pred)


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


slips("""
    That is micro F1, which pools all the counts and here equals accuracy.
        return np.mean(y_true == y_pred)
    You weight each class by its size, as a loop over the items would. In macro F1 every class
    counts the same.
        np.mean(scores) => np.dot(scores, np.mean(y_true[:, None] == np.union1d(y_true, y_pred), 0))
    Those are the classes' own F1s. Return their mean.
        float(np.mean(scores)) => scores
    You skip a class that is never predicted. Its F1 is 0, and it counts.
        np.union1d(y_true, y_pred) => np.unique(y_pred)
    You skip a class that is predicted but never true. Its F1 is 0, and it counts.
        np.union1d(y_true, y_pred) => np.unique(y_true)
    You skip a class that one array lacks. Its F1 is 0, and it counts.
        union1d => intersect1d
    You skip the classes with no hit. Their F1 is 0, and it counts.
        np.mean(scores) => np.mean([score for score in scores if score])
    You take the classes to be 0, 1, 2, …. Use the numbers that occur: np.union1d(y_true, y_pred).
        np.union1d(y_true, y_pred) => range(max(*y_true, *y_pred) + 1)
        np.union1d(y_true, y_pred) => range(max(*y_true, *y_pred) + 1) && np.mean(scores)
            => np.mean(np.nan_to_num(scores))
        np.union1d(y_true, y_pred) => range(max(y_true) + 1) && np.mean(scores)
            => np.mean(np.nan_to_num(scores))
        np.union1d(y_true, y_pred) => range(max(*y_true, *y_pred)) && np.mean(scores)
            => np.mean(np.nan_to_num(scores))
        np.union1d(y_true, y_pred) => range(len({*y_true, *y_pred})) && np.mean(scores)
            => np.mean(np.nan_to_num(scores))
        np.union1d(y_true, y_pred) => range(len({*y_true})) && np.mean(scores)
            => np.mean(np.nan_to_num(scores))
        np.union1d(y_true, y_pred) => range(3) && np.mean(scores) => np.mean(np.nan_to_num(scores))
    You divide by the number of items. Divide by the number of classes.
        np.mean(scores) => sum(scores) / len(y_true)
    Only the last class counts. Keep every class's F1, and take their mean.
        np.mean(scores) => scores[-1]
        np.mean(scores) => scores[-1] / len(scores)
    A class's hits include its true negatives. A hit needs both labels to be that class.
        ) & ( => ) == (
    A class's hits include those of the other classes. A hit needs both labels to be that class.
        (y_true == label) & (y_pred == label) => y_true == y_pred
""")


def _from_precision_and_recall(y_true: Ints, y_pred: Ints) -> float:
    classes = np.union1d(y_true, y_pred)[:, None]
    true, said = y_true == classes, y_pred == classes
    tp = np.sum(true & said, axis=1)
    p, r = np.nan_to_num(tp / said.sum(axis=1)), np.nan_to_num(tp / true.sum(axis=1))
    return float(np.mean(np.nan_to_num(2 * p * r / (p + r))))


slips(
    """
    That is the F1 of mean precision and mean recall. Take each class's F1 first.
        2 * p * r / (p + r) => 2 * p.mean() * r.mean() / (p.mean() + r.mean())
    That is half of F1: the factor 2 in 2PR / (P + R) is missing.
        2 * p => p
    P + R needs brackets: divide 2PR by the whole sum.
        (p + r) => p + r
    You take the arithmetic mean of precision and recall. F1 is the harmonic mean.
        2 * p * r / (p + r) => (p + r) / 2
    That is the mean precision. Each class's F1 needs its recall too.
        2 * p * r / (p + r) => p
    That is the mean recall. Each class's F1 needs its precision too.
        2 * p * r / (p + r) => r
    That is the mean of the classes' accuracies, which gives credit for true negatives. Use F1.
        2 * p * r / (p + r) => true == said
    For a class with no hit you divide 0 by 0. Its F1 is 0.
        np.nan_to_num =>
        np.nan_to_num(2 * p * r / (p + r))
            => np.where(true.any(1) & said.any(1), 2 * p * r / (p + r), 0)
    For a class that one array lacks you divide 0 by 0. Its F1 is 0.
        np.mean( => np.mean(0 / true.sum(axis=1) +
        np.mean( => np.mean(0 / said.sum(axis=1) +
        np.mean( => np.mean(0 / true.sum(axis=1) / said.sum(axis=1) +
    """,
    of=_from_precision_and_recall,
)


def _inputs_and_labels(rng: np.random.Generator) -> Cases:
    yield np.array([1.0, 2]), 1, 2
    yield np.array([0.5, -1.5, 0]), 0, 3
    for size in range(2, 12):
        yield rng.integers(1, 4, size=size) / (1 + size % 2), 1 + size % 2, 3 + size % 3


@exercise(_inputs_and_labels)
def joint_features(x: Floats, label: int, n_classes: int) -> Floats:
    """The vector has `n_classes` blocks, each as long as x. All but one are zeros.

    Block number `label` starts at `label * len(x)`.
    """
    table = np.zeros((n_classes, len(x)))
    table[label] = x
    return table.ravel()


slips("""
    x is in every block, so all labels would tie. Fill only the label's own.
        table[label] => table[:]
    You put the label beside x. Then x adds the same to every label's score and decides nothing.
        return np.append(x, np.eye(n_classes)[label])
        return np.append(x, label)
    You group by feature. W.ravel() keeps each class's weights together.
        table.ravel => table.T.ravel
    Your block starts at label. It should start at label × len(x).
        return np.roll(joint_features(x, 0, n_classes), label)
    Your block starts at label × n_classes. A block is as long as x: start at label × len(x).
        f = np.zeros(n_classes * len(x)); f[label * n_classes :][: len(x)] = x; return f
        f = np.zeros(n_classes * len(x)); f[label * n_classes :][:n_classes] = x; return f
    Another label's block is a single 0. Every block is as long as x.
        return np.concatenate([x if c == label else [0] for c in range(n_classes)])
    Your block is one too early. Labels count from 0, so it starts at label × len(x).
        [label] => [label - 1]
        f = np.zeros(n_classes * len(x)); f[(label - 1) * len(x) : label * len(x)] = x; return f
    x always goes in the same block. The label says which.
        [label] => [0]
        [label] => [-1]
    The blocks are in reverse order. Block 0 comes first.
        [label] => [-1 - label]
    Your vector holds integers, so 0.5 is cut to 0. Make it of floats: np.zeros(size).
        len(x))) => len(x)), dtype=int)
    The label's block holds ones. It should hold the values of x.
        = x => = 1
        = x => = x != 0
    You multiply x by the label. The label only says where x goes.
        = x => = x * label
        return x * label
    The other labels' blocks are ones. They should be zeros.
        zeros => ones
    That is a table. Lay its rows end to end, with .ravel().
        .ravel() =>
    The zeros after the label's block are missing. There are n_classes blocks in all.
        table.ravel => table[: label + 1].ravel
""")
