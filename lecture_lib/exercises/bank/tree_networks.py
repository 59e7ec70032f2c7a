"""Composing a tree's vector, and a tree's height."""

from typing import Any

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.exercises.bank import Cases, exercise, slips


def _pairs(rng: np.random.Generator) -> Cases:
    for size in [1, *[2, 3] * 4]:
        shapes = [(size,), (size,), (2 * size, size), (size,)]
        yield tuple(rng.uniform(-1, 1, shape).round(1) for shape in shapes)


@exercise(_pairs)
def compose(left: Floats, right: Floats, W: Floats, b: Floats) -> Floats:
    """Lay the two vectors end to end, the left one first: `np.concatenate([left, right])`.

    Multiply that row by `W`, add `b`, and apply `np.tanh` to the whole.
    """
    return np.tanh(np.concatenate([left, right]) @ W + b)


slips("""
    The children are the wrong way round. The top half of W belongs to the left one.
        left, right => right, left
    What you multiply does not fit W. It takes one row of 2d numbers, on its left:
    np.concatenate([left, right]) @ W.
        np.concatenate([left, right]) => (left + right)
    np.concatenate takes one list of arrays: np.concatenate([left, right]).
        [left, right] => left, right
    * multiplies entry by entry. A vector goes through a matrix with @.
        @ => *
    The children's numbers are interleaved. Lay them end to end, the whole of the left one first.
        np.concatenate([left, right]) => np.column_stack([left, right]).ravel()
    One child is used twice, or alone. Lay the left and the right end to end.
        left, right => left, left
        left, right => right, right
        left, right => left, 0 * right
    The tanh is missing. Without it, 'not' could shift a vector but never turn it round.
        np.tanh =>
    This network uses tanh, and yours has another function.
        np.tanh( => np.maximum(0,
        np.tanh => sigmoid
        np.tanh => np.tan
        np.tanh => softmax
    The tanh comes too early. Apply it once, to the whole sum.
        ]) @ W + b) => ])) @ W + b
        return np.tanh(left @ W[: len(b)]) + np.tanh(right @ W[len(b) :]) + b
    Both children meet the same numbers of W, which forgets their order. Lay them end to end.
        np.concatenate([left, right]) @ W => (left + right) @ W[: len(b)]
        np.concatenate([left, right]) @ W => (left + right) / 2 @ W[: len(b)]
        np.concatenate([left, right]) @ W => (left * right) @ W[: len(b)]
    The bias is added after the tanh. It belongs inside.
        + b) => ) + b
    The bias b is missing.
        + b =>
    The bias is added twice, or subtracted. Add it once.
        + b => + 2 * b
        + b => - b
""")


def _tree(words: int, rng: np.random.Generator) -> Any:
    if words == 1:
        return str(rng.choice(["not", "very", "good", "dull"]))
    left = int(rng.integers(1, words))
    return _tree(left, rng), _tree(words - left, rng)


def _trees(rng: np.random.Generator) -> Cases:
    yield (("not", "good"),)
    yield ("good",)
    yield ("no",)
    yield ("a",)
    yield (("a", "dud"),)
    yield (("not", ("very", "good")),)
    yield ((("not", "good"), ("but", "fun")),)
    yield ((("very", "good"), "indeed"),)
    for words in range(4, 10):
        yield (_tree(words, rng),)


@exercise(_trees)
def tree_height(tree: Any) -> int:
    """A word has height 0, and `isinstance(tree, str)` tells you that you have one.

    A pair must wait for its taller child. Call your own function on each child.
    """
    if isinstance(tree, str):
        return 0
    left, right = tree_height(tree[0]), tree_height(tree[1])
    return 1 + max(left, right)


slips("""
    Every height is one too many. A word needs no composing, so its height is 0.
        return 0 => return 1
    Every height is one too few. A word's is 0, and a pair of words has 1.
        return 0 => return -1
    Your height never grows. Check that a tuple is not taken for a word, and that it gets 1 more
    than its taller child.
        1 + max => max
        1 + max => max && return 0 => return 1
    That counts every pair. The two children can be made at once, so take the larger.
        max(left, right) => left + right
    That counts the words, or all the nodes. Take the taller child's height, and add 1.
        1 + max(left, right) => left + right && return 0 => return 1
        max(left, right) => left + right && return 0 => return 1
    That follows the shorter child. A pair has to wait for both.
        max( => min(
    That follows only the right child. The left one may be the taller.
        max(left, right) => right
    That follows only the left child. The right one may be the taller.
        max(left, right) => left
    You add 1 to one child only. Add it to the larger of the two heights.
        1 + max(left, right) => max(left, right + 1)
        1 + max(left, right) => max(left + 1, right)
    You add 2 at each level. A pair is 1 higher than its taller child.
        1 + max => 2 + max
    len does not tell a word from a pair: a word has letters, and may have two. Use isinstance(tree,
    str).
        isinstance(tree, str) => len(tree) != 2
        isinstance(tree, str) => len(tree) == 1
        isinstance(tree, str) => len(tree) == 1 && tree_height(tree[0]), tree_height(tree[1])
            => map(tree_height, tree)
    len counts a pair's children, or a word's letters. Call your function on each child.
        return len(tree)
    You never go below the root. A tree is made of tuples: call your function on each child.
        1 + max(left, right) => 1
""")
