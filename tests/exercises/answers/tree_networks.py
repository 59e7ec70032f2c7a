import math

import numpy as np


def my_compose(left, right, W, b):
    return np.tanh(np.concatenate([left, right]) @ W + b)
# np.tanh => | no tanh | -
#  + b => | no bias | -
#  + b) => ) + b | bias outside tanh | -
# [left, right] => [right, left] | children swapped | -
# np.concatenate([left, right]) => (left + right) | children added | -
# np.concatenate([left, right]) => np.array([left, right]) | children stacked | -
# np.concatenate([left, right]) => np.column_stack([left, right]).ravel() | interleaved | -
# ([left, right]) => (left, right) | concatenate without a list | -
# np.concatenate([left, right]) @ W => W @ np.concatenate([left, right]) | column convention | -
#  @ W =>  * W | elementwise | -
# np.tanh( => np.maximum(0, | ReLU | -


def my_compose(left, right, W, b):
    d = len(left)
    return np.tanh(left @ W[:d] + right @ W[d:] + b)
# W[d:] => W[:d] | one half of W twice | -


def my_compose(left, right, W, b):
    both = [*left, *right]
    return [math.tanh(sum(x * w for x, w in zip(both, col)) + c) for col, c in zip(W.T, b)]


def my_tree_height(tree):
    if isinstance(tree, str):
        return 0
    left, right = tree
    return 1 + max(my_tree_height(left), my_tree_height(right))
# return 0 => return 1 | a word has height 1 | -
# 1 + max => max | nothing added | -
# max => min | shorter child | -
# max(my_tree_height(left), my_tree_height(right)) => my_tree_height(left) + my_tree_height(right) | pairs counted | -
# max(my_tree_height(left), my_tree_height(right)) => my_tree_height(right) | right child only | -
# max(my_tree_height(left), my_tree_height(right)) => my_tree_height(left) | left child only | -
# 1 + max(my_tree_height(left), my_tree_height(right)) => max(my_tree_height(left), my_tree_height(right) + 1) | one added on one side | -
# isinstance(tree, str) => len(tree) == 1 | a word taken for length 1 | -
# isinstance(tree, str) => len(tree) != 2 | a word of two letters | -
# isinstance(tree, str) => tree == str | type test that never holds | -


def my_tree_height(tree):
    level, height = [tree], -1
    while level:
        level, height = [c for node in level if type(node) is tuple for c in node], height + 1
    return height


def my_tree_height(tree):
    return np.cumsum([(c == "(") - (c == ")") for c in repr(tree)]).max()


def my_tree_height(tree):  # len of the tuple | -
    return len(tree)
