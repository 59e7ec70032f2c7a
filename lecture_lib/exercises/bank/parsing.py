"""The oracle's next move, and the attachment score."""

import numpy as np

from lecture_lib.exercises.bank import METRICS, Cases, exercise, mistake
from lecture_lib.structure.arc_standard import ParserState, oracle


def _random_tree(n_words: int, rng: np.random.Generator) -> list[int]:
    state = ParserState.start(n_words)
    while moves := state.allowed():
        state = state.after(moves[rng.integers(len(moves))])
    return state.heads


def _states(rng: np.random.Generator) -> Cases:
    for heads in [[2, 0], [0, 1], [0, 1, 2], *(_random_tree(n, rng) for n in (4, 5, 6, 7))]:
        state = ParserState.start(len(heads))
        for move in oracle(heads):
            yield list(state.stack), list(state.buffer), dict(enumerate(heads, 1))
            state = state.after(move)


@exercise(_states, forbidden=["lecture_lib.structure"])
def oracle_move(stack: list[int], buffer: list[int], head_of: dict[int, int]) -> str:
    """With only ROOT on the stack, shift. Otherwise look at `stack[-2]` and `stack[-1]`.

    It is "left" if the top word is the head of the one under it. ROOT has no head, so use
    `head_of.get`.

    It is "right" if the one under it is the top word's head, and no word in the buffer has the top
    word as its head.
    """
    if len(stack) < 2:
        return "shift"
    second, top = stack[-2:]
    if head_of.get(second) == top:
        return "left"
    if head_of[top] == second and all(head_of[word] != top for word in buffer):
        return "right"
    return "shift"


@mistake("A right arc drops the top word, so it must wait until no word in the buffer needs it.")
def _(stack: list[int], buffer: list[int], head_of: dict[int, int]) -> str:
    return oracle_move(stack, [], head_of)


@mistake("Left and right are swapped. A left arc points left, from the top word to the one under.")
def _(stack: list[int], buffer: list[int], head_of: dict[int, int]) -> str:
    move = oracle_move(stack, buffer, head_of)
    return {"left": "right", "right": "left"}.get(move, move)


@mistake("Only the next word is checked. The top word's dependent may be anywhere in the buffer.")
def _(stack: list[int], buffer: list[int], head_of: dict[int, int]) -> str:
    return oracle_move(stack, buffer[:1], head_of)


@mistake("A right arc need not wait for an empty buffer, only for the top word's own dependents.")
def _(stack: list[int], buffer: list[int], head_of: dict[int, int]) -> str:
    move = oracle_move(stack, buffer, head_of)
    return "shift" if move == "right" and buffer else move


def _parses(rng: np.random.Generator) -> Cases:
    yield [[2, 0, 2]], [[2, 0, 1]]
    yield [[0], [2, 0, 2]], [[0], [0, 1, 2]]
    for count in (2, 3, 3, 4):
        lengths = rng.integers(2, 7, count).tolist()
        yield tuple([_random_tree(n, rng) for n in lengths] for _ in range(2))


@exercise(_parses, forbidden=METRICS)
def attachment_score(true_heads: list[list[int]], predicted_heads: list[list[int]]) -> float:
    """Go through the sentences in pairs with `zip`, and through each pair's heads in the same way.

    Count the equal heads in all the sentences together, and divide once, by the number of words.
    """
    right = [
        true == predicted
        for truth, guess in zip(true_heads, predicted_heads, strict=True)
        for true, predicted in zip(truth, guess, strict=True)
    ]
    return sum(right) / len(right)


@mistake("That is the mean of the sentences' scores, where a short one counts as much as a long.")
def _(true_heads: list[list[int]], predicted_heads: list[list[int]]) -> float:
    pairs = zip(true_heads, predicted_heads, strict=True)
    return float(np.mean([attachment_score([truth], [guess]) for truth, guess in pairs]))


@mistake("That is the share of sentences that are wholly right. Count words.")
def _(true_heads: list[list[int]], predicted_heads: list[list[int]]) -> float:
    return float(np.mean([a == b for a, b in zip(true_heads, predicted_heads, strict=True)]))


@mistake("The word whose head is ROOT is left out. 0 is a head like any other.")
def _(true_heads: list[list[int]], predicted_heads: list[list[int]]) -> float:
    truth, guess = np.concatenate(true_heads), np.concatenate(predicted_heads)
    return float(np.mean((truth == guess)[truth != 0]))
