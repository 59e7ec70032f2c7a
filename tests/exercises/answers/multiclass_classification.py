import math
from collections import Counter

import numpy as np
import scipy.special

from lecture_lib.probability import softmax


def my_softmax_gradient(W, x, gold):
    p = softmax(W @ x)
    p[gold] -= 1
    return np.outer(p, x)
# outer(p, x) => outer(-p, x) | the sign | ?
# outer(p, x) => outer(x, p) | transposed | ?
# p[gold] -= 1 => pass | ignores the gold class | ?
# p[gold] -= 1 => p -= 1 | takes 1 from every class | ?
# p[gold] -= 1 => p -= gold | subtracts the class number | ?
# softmax(W @ x) => np.exp(W @ x) / np.exp(W @ x).sum() | overflows | ?
# softmax => | no softmax | ?
# np.outer(p, x) => p | only the errors | ?
# np.outer(p, x) => p * x | no outer product | ?
# np.outer(p, x) => p[gold] * x | only the gold row | ?
# softmax => scipy.special.expit | a sigmoid for each class | ?

def my_softmax_gradient(W, x, gold):
    z = [sum(a * b for a, b in zip(row, x)) for row in W]
    e = [math.exp(s - max(z)) for s in z]
    return [[(e[k] / sum(e) - (k == gold)) * v for v in x] for k in range(len(W))]

def my_softmax_gradient(W, x, gold):
    return (scipy.special.softmax(W.dot(x)) - np.eye(len(W))[gold])[:, None] * x

def my_joint_features(x, label, n_classes):
    f = np.zeros(n_classes * len(x))
    f[label * len(x) : (label + 1) * len(x)] = x
    return f
# * len(x)) => * len(x), dtype=int) | truncates to integers | ?
# label * len(x) : (label + 1) * len(x) => label : label + len(x) | the block starts at label | ?
# label * len(x) : (label + 1) * len(x) => label::n_classes | interleaved | ?
# label * len(x) : (label + 1) * len(x) => label * n_classes : label * n_classes + len(x) | steps by the classes | ?
# label * len(x) : (label + 1) => (label - 1) * len(x) : label | labels from 1 | ?
# ] = x => ] = 1 | ones for the features | ?

def my_joint_features(x, label, n_classes):
    return np.kron(np.eye(n_classes)[label], x)
# kron => outer | not flattened | ?
# np.kron(np.eye(n_classes)[label], x) => np.tile(x, n_classes) | x in every block | ?
# np.kron(np.eye(n_classes)[label], x) => np.r_[x, np.eye(n_classes)[label]] | x beside a one-hot label | ?

def my_joint_features(x, label, n_classes):
    return np.array([v if k == label else 0 for k in range(n_classes) for v in x])

def my_macro_f1(y_true, y_pred):
    scores = []
    for c in set(y_true) | set(y_pred):
        tp = np.sum((y_true == c) & (y_pred == c))
        scores.append(2 * tp / (np.sum(y_true == c) + np.sum(y_pred == c)) if tp else 0)
    return np.mean(scores)
# set(y_true) | set(y_pred) => set(y_true) | only the true classes | ?
# set(y_true) | set(y_pred) => set(y_pred) | only the predicted classes | ?
# ) | set => ) & set | only the shared classes | ?
# set(y_true) | set(y_pred) => range(max(*y_true, *y_pred) + 1) | counts absent classes | ?
# set(y_true) | set(y_pred) => range(len(set(y_true) | set(y_pred))) | takes the classes to be 0 to k | ?
# np.mean(scores) => np.mean([s for s in scores if s] or [0]) | skips the zeros | ?
# np.mean => np.sum | a sum | ?
# 2 * tp => tp | no 2 | ?

def my_macro_f1(y_true, y_pred):
    sizes = Counter([*y_true, *y_pred])
    hits = Counter(t for t, p in zip(y_true, y_pred) if t == p)
    return sum(2 * hits[c] / n for c, n in sizes.items()) / len(sizes)
# / n for => / n * sum(y_true == c) for && len(sizes) => len(y_true) | weighted | ?

def my_macro_f1(y_true, y_pred):
    classes = np.union1d(y_true, y_pred)[:, None]
    true, said = y_true == classes, y_pred == classes
    tp = (true & said).sum(1)
    p, r = tp / np.maximum(said.sum(1), 1), tp / np.maximum(true.sum(1), 1)
    return np.nan_to_num(2 * p * r / (p + r)).mean()
# np.nan_to_num => | 0 / 0 | ?
# return => p, r = p.mean(), r.mean()\n    return | F1 of the mean precision and recall | ?
