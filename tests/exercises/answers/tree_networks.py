import math

import numpy as np


def my_compose(left, right, W, b):
    return np.tanh(np.concatenate([left, right]) @ W + b)
# np.tanh => | no tanh | The tanh is missing
#  + b => | no bias | The bias b is missing
#  + b) => ) + b | bias outside tanh | The bias is added after the tanh
# [left, right] => [right, left] | children swapped | The children are the wrong way round
# np.concatenate([left, right]) => (left + right) | children added | What you multiply does not fit W. It takes one row of 2d
# np.concatenate([left, right]) => np.array([left, right]) | children stacked | What you multiply does not fit W. It takes one row of 2d
# np.concatenate([left, right]) => np.column_stack([left, right]).ravel() | interleaved | The children's numbers are interleaved
# ([left, right]) => (left, right) | concatenate without a list | np.concatenate takes one list of arrays
# np.concatenate([left, right]) @ W => W @ np.concatenate([left, right]) | column convention | What you multiply does not fit W. It takes one row of 2d
#  @ W =>  * W | elementwise | * multiplies entry by entry
# np.tanh( => np.maximum(0, | ReLU | This network uses tanh, and yours has another function


def my_compose(left, right, W, b):
    d = len(left)
    return np.tanh(left @ W[:d] + right @ W[d:] + b)
# W[d:] => W[:d] | one half of W twice | Both children meet the same numbers of W, which forgets


def my_compose(left, right, W, b):
    both = [*left, *right]
    return [math.tanh(sum(x * w for x, w in zip(both, col)) + c) for col, c in zip(W.T, b)]


def my_tree_height(tree):
    if isinstance(tree, str):
        return 0
    left, right = tree
    return 1 + max(my_tree_height(left), my_tree_height(right))
# return 0 => return 1 | a word has height 1 | Every height is one too many
# 1 + max => max | nothing added | Your height never grows
# max => min | shorter child | That follows the shorter child
# max(my_tree_height(left), my_tree_height(right)) => my_tree_height(left) + my_tree_height(right) | pairs counted | That counts every pair
# max(my_tree_height(left), my_tree_height(right)) => my_tree_height(right) | right child only | That follows only the right child
# max(my_tree_height(left), my_tree_height(right)) => my_tree_height(left) | left child only | That follows only the left child
# 1 + max(my_tree_height(left), my_tree_height(right)) => max(my_tree_height(left), my_tree_height(right) + 1) | one added on one side | You add 1 to one child only
# isinstance(tree, str) => len(tree) == 1 | a word taken for length 1 | len does not tell a word from a pair
# isinstance(tree, str) => len(tree) != 2 | a word of two letters | len does not tell a word from a pair
# isinstance(tree, str) => tree == str | type test that never holds | ValueError


def my_tree_height(tree):
    level, height = [tree], -1
    while level:
        level, height = [c for node in level if type(node) is tuple for c in node], height + 1
    return height


def my_tree_height(tree):
    return np.cumsum([(c == "(") - (c == ")") for c in repr(tree)]).max()


def my_tree_height(tree):  # len of the tuple | len counts a pair's children, or a word's letters
    return len(tree)

def my_compose(left, right, W, b):  # bias outside and children swapped | two slips together. (1) The children are the wrong way round
    return np.tanh(np.concatenate([right, left]) @ W) + b

def my_tree_height(tree):  # tests for list | not taken for a word
    if not isinstance(tree, list):
        return 0
    return 1 + max(my_tree_height(tree[0]), my_tree_height(tree[1]))
