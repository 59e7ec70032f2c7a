import math
from collections import Counter

import numpy as np
import scipy.special

from lecture_lib.probability import softmax


def my_softmax_gradient(W, x, gold):
    p = softmax(W @ x)
    p[gold] -= 1
    return np.outer(p, x)
# outer(p, x) => outer(-p, x) | the sign | The sign is reversed
# outer(p, x) => outer(x, p) | transposed | Your table is transposed
# p[gold] -= 1 => pass | ignores the gold class | The gold class is not used
# p[gold] -= 1 => p -= 1 | takes 1 from every class | You subtract 1 from every class
# p[gold] -= 1 => p -= gold | subtracts the class number | You subtract the class's number
# softmax(W @ x) => np.exp(W @ x) / np.exp(W @ x).sum() | overflows | Large scores overflow
# softmax => | no softmax | You use the scores in place of the probabilities
# np.outer(p, x) => p | only the errors | That is the error P − y alone
# np.outer(p, x) => p * x | no outer product | Your result has shape (2,), and should have (2, 2). Check
# np.outer(p, x) => p[gold] * x | only the gold row | Only the gold row moves
# softmax => scipy.special.expit | a sigmoid for each class | You use a sigmoid per class, which is one-vs-all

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
# * len(x)) => * len(x), dtype=int) | truncates to integers | Your vector holds integers, so 0.5 is cut to 0. Make it of
# label * len(x) : (label + 1) * len(x) => label : label + len(x) | the block starts at label | Your block starts at label
# label * len(x) : (label + 1) * len(x) => label::n_classes | interleaved | You group by feature
# label * len(x) : (label + 1) * len(x) => label * n_classes : label * n_classes + len(x) | steps by the classes | Your block starts at label × n_classes
# label * len(x) : (label + 1) => (label - 1) * len(x) : label | labels from 1 | Your block is one too early
# ] = x => ] = 1 | ones for the features | The label's block holds ones

def my_joint_features(x, label, n_classes):
    return np.kron(np.eye(n_classes)[label], x)
# kron => outer | not flattened | That is a table
# np.kron(np.eye(n_classes)[label], x) => np.tile(x, n_classes) | x in every block | x is in every block, so all labels would tie
# np.kron(np.eye(n_classes)[label], x) => np.r_[x, np.eye(n_classes)[label]] | x beside a one-hot label | You put the label beside x. Then x adds the same to every

def my_joint_features(x, label, n_classes):
    return np.array([v if k == label else 0 for k in range(n_classes) for v in x])

def my_macro_f1(y_true, y_pred):
    scores = []
    for c in set(y_true) | set(y_pred):
        tp = np.sum((y_true == c) & (y_pred == c))
        scores.append(2 * tp / (np.sum(y_true == c) + np.sum(y_pred == c)) if tp else 0)
    return np.mean(scores)
# set(y_true) | set(y_pred) => set(y_true) | only the true classes | You skip a class that is predicted but never true
# set(y_true) | set(y_pred) => set(y_pred) | only the predicted classes | You skip a class that is never predicted
# ) | set => ) & set | only the shared classes | You skip a class that one array lacks
# set(y_true) | set(y_pred) => range(max(*y_true, *y_pred) + 1) | counts absent classes | You take the classes to be 0, 1, 2, …. Use the numbers that
# set(y_true) | set(y_pred) => range(len(set(y_true) | set(y_pred))) | takes the classes to be 0 to k | You take the classes to be 0, 1, 2, …. Use the numbers that
# np.mean(scores) => np.mean([s for s in scores if s] or [0]) | skips the zeros | You skip the classes with no hit
# np.mean => np.sum | a sum | You have sum where mean is needed
# 2 * tp => tp | no 2 | That is half of F1

def my_macro_f1(y_true, y_pred):
    sizes = Counter([*y_true, *y_pred])
    hits = Counter(t for t, p in zip(y_true, y_pred) if t == p)
    return sum(2 * hits[c] / n for c, n in sizes.items()) / len(sizes)
# / n for => / n * sum(y_true == c) for && len(sizes) => len(y_true) | weighted | You weight each class by its size, as a loop over the items

def my_macro_f1(y_true, y_pred):
    classes = np.union1d(y_true, y_pred)[:, None]
    true, said = y_true == classes, y_pred == classes
    tp = (true & said).sum(1)
    p, r = tp / np.maximum(said.sum(1), 1), tp / np.maximum(true.sum(1), 1)
    return np.nan_to_num(2 * p * r / (p + r)).mean()
# np.nan_to_num => | 0 / 0 | For a class with no hit you divide 0 by 0. Its F1 is 0
# return => p, r = p.mean(), r.mean()\n    return | F1 of the mean precision and recall | That is the F1 of mean precision and mean recall

def my_joint_features(x, label, n_classes):  # one zero for other blocks | is a single 0
    out = []
    for c in range(n_classes):
        out += list(x) if c == label else [0]
    return np.array(out)

def my_joint_features(x, label, n_classes):  # n_classes for d in slice | label × n_classes
    d = len(x)
    f = np.zeros(n_classes * d)
    f[label * n_classes:(label + 1) * n_classes] = x
    return f
