"""Between a text box and a tree network, and where a typed tree's nodes are drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from lecture_lib import structure
from lecture_lib._checks import Array, Floats, brief, shortened
from lecture_lib.explore.engine import readouts
from lecture_lib.plots.drawings import FAINT, FLOW, Box, Drawing
from lecture_lib.plots.drawings.box import Point
from lecture_lib.structure.binary_trees import Tree, children

FOLD = 576
"""The tree lies to the left of this."""
MOST_DRAWN = 10
_MOST_LISTED = 15


class Typed(NamedTuple):
    """An entry for each node, in the order of ``structure.subtrees``."""

    nodes: list[Tree]
    children: list[tuple[int, ...]]
    h: Array
    P: Floats

    @property
    def words(self) -> list[str]:
        return [node for node in self.nodes if isinstance(node, str)]


def check_tree_network(model: object) -> None:
    """Refuse all but a trained tree network."""
    if not isinstance(model, structure.TreeNetwork) or not hasattr(model, "classes_"):
        raise TypeError(f"This draws a trained structure.TreeNetwork, but got {brief(model)}.")


def typed_tree(model: structure.TreeNetwork, phrase: str) -> Typed | Markup:
    """What the model makes of a phrase, or else why it cannot read it."""
    try:
        tree = structure.read_brackets(phrase.lower())
    except ValueError as error:
        return readouts.paragraph(error)
    if not model.reads_unknown_ and (new := unknown(model, structure.leaves(tree))):
        known = list(model.words_)
        listed = ", ".join(known[:_MOST_LISTED]) + ("…" if known[_MOST_LISTED:] else ".")
        return readouts.paragraph(f"The model does not know {new}. Its words are: {listed}")
    (h,), (P,) = model.vectors([tree]), model.predict_proba([tree])
    return Typed(structure.subtrees(tree), children(tree), h, P)


def unknown(model: structure.TreeNetwork, words: Sequence[str]) -> str:
    """The first few of these words that have no embedding of their own, in quotes."""
    new = [f"“{shortened(word, 20)}”" for word in dict.fromkeys(words) if word not in model.words_]
    return ", ".join(new[:4]) + " and others" * (len(new) > 4)


def laid_out(typed: Typed, *, top: float, bottom: float) -> tuple[list[Point], float]:
    """Each node's place, with the words in a row and a pair at its height; and each one's room."""
    pitch = min(100, (FOLD - 8) / len(typed.words))
    columns = iter(Box(FOLD / 2, 0, pitch * len(typed.words), 0).split(len(typed.words)))
    across: list[float] = []
    heights: list[int] = []
    for below in typed.children:
        across.append(sum(across[n] for n in below) / 2 if below else next(columns).x)
        heights.append(1 + max((heights[n] for n in below), default=-1))
    rise = min(80, (bottom - top) / max(heights[-1], 1))
    return [(x, bottom - rise * up) for x, up in zip(across, heights, strict=True)], pitch - 2


def draw_branches(drawing: Drawing, typed: Typed, boxes: Sequence[Box], reached: int) -> None:
    """A line from each child to its parent, faint above the node numbered ``reached``."""
    for n, below in enumerate(typed.children):
        for child in below:
            drawing.line(boxes[child].north, boxes[n].centre, colour=FAINT if n > reached else FLOW)
