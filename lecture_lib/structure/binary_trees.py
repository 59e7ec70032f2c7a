"""Binary trees as plain data: a tree is a word, or a pair of trees."""

import re
from collections.abc import Sequence
from typing import Any, TypeAlias

from lecture_lib._checks import brief

Tree: TypeAlias = "str | tuple[Tree, Tree]"

MOST_WORDS = 300
_TOO_LONG = f"A tree may have at most {MOST_WORDS} words. Split the text into sentences."


def subtrees(tree: Tree) -> list[Tree]:
    """Every node: those of the left child, then those of the right, and then the tree itself.

    >>> subtrees(("not", ("very", "good")))
    ['not', 'very', 'good', ('very', 'good'), ('not', ('very', 'good'))]
    """
    found: list[Tree] = []
    waiting: list[Any] = [tree]
    while waiting:
        found.append(node := waiting.pop())
        if isinstance(node, tuple) and len(node) == 2:
            waiting += node
        elif not isinstance(node, str):
            raise TypeError(f"A tree is a word or a tuple of two trees, but got {brief(node)}.")
        elif not re.fullmatch(r"[^\s()]+", node):
            raise ValueError(
                f"A leaf is one word with no brackets, but got {brief(node)}. To make a tree from "
                "text, use read_brackets."
            )
        if len(found) >= 2 * MOST_WORDS:
            raise ValueError(_TOO_LONG)
    return found[::-1]


def leaves(tree: Tree) -> list[str]:
    """The words, from left to right.

    >>> leaves((("not", "good"), "enough"))
    ['not', 'good', 'enough']
    """
    return [node for node in subtrees(tree) if isinstance(node, str)]


def children(tree: Tree) -> list[tuple[int, ...]]:
    """For each of ``subtrees(tree)``, where its children are in that list.

    >>> children(("not", ("very", "good")))
    [(), (), (), (1, 2), (0, 3)]
    """
    found: list[tuple[int, ...]] = []
    orphans: list[int] = []
    for place, node in enumerate(subtrees(tree)):
        found.append(() if isinstance(node, str) else (orphans.pop(-2), orphans.pop()))
        orphans.append(place)
    return found


def read_brackets(text: str) -> Tree:
    """The tree that brackets describe. Three or more parts in a row are joined from the right.

    >>> read_brackets("(not good) but fun")
    (('not', 'good'), ('but', 'fun'))
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, but got {brief(text)}.")
    tokens = re.findall(r"[()]|[^\s()]+", text)
    if sum(token not in "()" for token in tokens) > MOST_WORDS:
        raise ValueError(_TOO_LONG)
    groups: list[list[Tree]] = [[]]
    for token in tokens:
        if token == "(":
            groups.append([])
        elif token != ")":
            groups[-1].append(token)
        elif len(groups) == 1:
            raise ValueError("A bracket is closed that was never opened.")
        else:
            groups[-2].append(_joined(groups.pop()))
    if len(groups) > 1:
        raise ValueError("A bracket is opened and never closed.")
    return _joined(groups[0])


def write_brackets(tree: Tree) -> str:
    """The words, with brackets round every pair but the outermost.

    >>> write_brackets((("not", "good"), ("but", "fun")))
    '(not good) (but fun)'
    """
    written: list[str] = []
    for node in subtrees(tree):
        written.append(node if isinstance(node, str) else f"({written.pop(-2)} {written.pop()})")
    return tree if isinstance(tree, str) else written[0][1:-1]


def _joined(parts: Sequence[Tree]) -> Tree:
    if not parts:
        raise ValueError("A phrase needs a word, and so does each pair of brackets.")
    tree = parts[-1]
    for part in reversed(parts[:-1]):
        tree = (part, tree)
    return tree
