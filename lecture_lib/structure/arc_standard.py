"""Building a dependency tree one move at a time: the arc-standard system (Nivre, 2004).

Words are numbered from 1, and 0 is ROOT. A tree is a list of heads: the first word's comes first.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from lecture_lib._checks import brief, check_count
from lecture_lib._formulas import formula
from lecture_lib.metrics.attachment import as_heads

MOVES = ("shift", "left", "right")
ROOT = 0


class ParserState(NamedTuple):
    """A stack of unfinished words, a buffer of unread ones, and each word's dependents so far.

    >>> state = ParserState.start(2).after("shift").after("shift").after("left")
    >>> state.stack, state.heads, state.allowed()
    ((0, 2), [2, None], ('right',))
    """

    stack: tuple[int, ...]
    buffer: range
    dependents: tuple[tuple[int, ...], ...]

    def after(self, move: str) -> "ParserState":
        """Shift a word onto the stack, or join the top two and drop the dependent."""
        if move not in (allowed := self.allowed()):
            rest = f"Choose from {allowed}." if allowed else "The tree is finished."
            raise ValueError(f"The move {brief(move)} is not allowed here. {rest}")
        if move == "shift":
            return ParserState((*self.stack, self.buffer[0]), self.buffer[1:], self.dependents)
        head, dependent = self.arc(move)
        dependents = list(self.dependents)
        dependents[head] = tuple(sorted((*dependents[head], dependent)))
        return ParserState((*self.stack[:-2], head), self.buffer, tuple(dependents))

    def arc(self, move: str) -> tuple[int, int]:
        """The head and the dependent that ``"left"`` or ``"right"`` would join."""
        second, top = self.stack[-2:]
        return (top, second) if move == "left" else (second, top)

    def allowed(self) -> tuple[str, ...]:
        """ROOT is never a dependent, and takes its one word last. No move is left at the end."""
        if len(self.stack) > 2:
            return MOVES if self.buffer else ("left", "right")
        return ("shift",) if self.buffer else ("right",) if len(self.stack) == 2 else ()

    @property
    def heads(self) -> list[Any]:
        """Each word's head, or None if it has none yet."""
        head_of = {word: head for head, words in enumerate(self.dependents) for word in words}
        return [head_of.get(word) for word in range(1, len(self.dependents))]

    @classmethod
    def start(cls, n_words: int) -> Self:
        """ROOT on the stack, and every word in the buffer."""
        check_count(n_words, "n_words")
        return cls((ROOT,), range(1, n_words + 1), ((),) * (n_words + 1))


def right_move(state: ParserState, heads: list[int]) -> str:
    """Make a true arc as soon as its dependent has all its own dependents. Otherwise shift."""
    for move in state.allowed():
        if move != "shift":
            head, word = state.arc(move)
            if heads[word - 1] == head and len(state.dependents[word]) == heads.count(word):
                return move
    return "shift"


@formula(right_move)
def oracle(heads: Sequence[int]) -> list[str]:
    """The moves that build this tree: two for each word.

    >>> oracle([2, 0, 2])
    ['shift', 'shift', 'left', 'shift', 'right', 'right']
    """
    heads = as_tree(heads)
    state, moves = ParserState.start(len(heads)), []
    while state.allowed():
        moves.append(right_move(state, heads))
        if moves[-1] not in state.allowed():
            raise ValueError(
                f"The arcs of {brief(heads)} cross, and arc-standard builds only trees whose arcs "
                "do not (projective trees). Leave this sentence out."
            )
        state = state.after(moves[-1])
    return moves


def as_tree(heads: Any) -> list[int]:
    """Heads that lead from every word to ROOT, which has one dependent."""
    tree = as_heads(heads, "heads")
    if tree.count(ROOT) != 1:
        raise ValueError(
            f"Exactly one word must have the head 0, for ROOT, but {tree.count(ROOT)} do in "
            f"{brief(tree)}. Words are numbered from 1."
        )
    reached = {ROOT}
    for word in range(1, len(tree) + 1):
        path = set()
        while word not in reached:
            if word in path:
                raise ValueError(f"The heads {brief(tree)} go round in a circle at word {word}.")
            path.add(word)
            word = tree[word - 1]
        reached |= path
    return tree
