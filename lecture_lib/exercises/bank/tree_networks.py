"""Composing a tree's vector, and a tree's height."""

from typing import Any

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.exercises.bank import Cases, exercise, mistake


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


@mistake("The children are the wrong way round. The top half of W belongs to the left one.")
def _(left: Floats, right: Floats, W: Floats, b: Floats) -> Floats:
    return compose(right, left, W, b)


@mistake("The tanh is missing. Without it, 'not' could shift a vector but never turn it round.")
def _(left: Floats, right: Floats, W: Floats, b: Floats) -> Floats:
    return np.concatenate([left, right]) @ W + b


@mistake("The children are added, which forgets their order. Lay them end to end.")
def _(left: Floats, right: Floats, W: Floats, b: Floats) -> Floats:
    return np.tanh((left + right) @ W[: len(left)] + b)


@mistake("The bias is added after the tanh. It belongs inside.")
def _(left: Floats, right: Floats, W: Floats, b: Floats) -> Floats:
    return np.tanh(np.concatenate([left, right]) @ W) + b


@mistake("The bias b is missing.")
def _(left: Floats, right: Floats, W: Floats, b: Floats) -> Floats:
    return compose(left, right, W, 0 * b)


def _tree(words: int, rng: np.random.Generator) -> Any:
    if words == 1:
        return str(rng.choice(["not", "very", "good", "dull"]))
    left = int(rng.integers(1, words))
    return _tree(left, rng), _tree(words - left, rng)


def _trees(rng: np.random.Generator) -> Cases:
    yield (("not", "good"),)
    yield ("good",)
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
    return 0 if isinstance(tree, str) else 1 + max(map(tree_height, tree))


@mistake("Every height is one too many. A word needs no composing, so its height is 0.")
def _(tree: Any) -> int:
    return tree_height(tree) + 1


@mistake("That counts every pair. The two children can be made at once, so take the larger.")
def _(tree: Any) -> int:
    return repr(tree).count("(")


@mistake("That follows the shorter child. A pair has to wait for both.")
def _shortest(tree: Any) -> int:
    return 0 if isinstance(tree, str) else 1 + min(map(_shortest, tree))


@mistake("That follows only the right child. The left one may be the taller.")
def _rightmost(tree: Any) -> int:
    return 0 if isinstance(tree, str) else 1 + _rightmost(tree[1])


@mistake("That follows only the left child. The right one may be the taller.")
def _leftmost(tree: Any) -> int:
    return 0 if isinstance(tree, str) else 1 + _leftmost(tree[0])
