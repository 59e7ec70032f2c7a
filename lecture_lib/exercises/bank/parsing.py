"""The oracle's next move, and the attachment score."""

import numpy as np

from lecture_lib.exercises.bank import METRICS, Cases, exercise, slips
from lecture_lib.structure.arc_standard import ParserState, oracle


def _random_tree(n_words: int, rng: np.random.Generator) -> list[int]:
    state = ParserState.start(n_words)
    while moves := state.allowed():
        state = state.after(moves[rng.integers(len(moves))])
    return state.heads


def _states(rng: np.random.Generator) -> Cases:
    chosen = [[2, 0], [0, 1], [0, 1, 2], [0, 1, 4, 2], [2, 0, 2], [0, 1, 1], [0, 1, 1, 3]]
    for heads in [*chosen, *(_random_tree(n, rng) for n in (4, 5, 6, 7))]:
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


slips("""
    A right arc drops the top word, so it must wait until no word in the buffer needs it.
        and all(head_of[word] != top for word in buffer) =>
        all(head_of[word] != top for word in buffer) => head_of[top] not in buffer
    You wait for the dependents of the wrong word. A right arc drops the top word, so look for its
    own in the buffer.
        != top for => != second for
    Left and right are swapped. A left arc points left, from the top word to the one under.
        "left" => "arc" && "right" => "left" && "arc" => "right"
        second, top = => top, second = && head_of[top] => head_of.get(top)
    Only the next word is checked. The top word's dependent may be anywhere in the buffer.
        in buffer => in buffer[:1]
    A right arc need not wait for an empty buffer, only for the top word's own dependents.
        all(head_of[word] != top for word in buffer) => not buffer
    You wait for dependents that are attached already. Only those still in the buffer matter.
        in buffer => in head_of
    Your test of the buffer is wrong. A right arc needs all its words to have another head than the
    top word.
        all( => any(
        all( => not all(
    You make a right arc that is not in the tree. The word under the top must be the top word's
    head.
        head_of[top] == second and =>
    You make a left arc wait for the top word's dependents. It drops the word under it, so it need
    not.
        == top: => == top and top not in map(head_of.get, buffer):
    ROOT is not a key of head_of. Use head_of.get, or test for 0 first.
        head_of.get(second) => head_of[second]
    With only ROOT on the stack there is no word under the top. Shift.
        len(stack) < 2 => False
        len(stack) < 2 => False && second, top = stack[-2:] => second, top = stack[-2], stack[-1]
    ROOT never takes its word. With ROOT and one word on the stack, a right arc can be due.
        len(stack) < 2 => len(stack) < 3
    You shift whenever the buffer has a word. Try the two arcs first.
        len(stack) < 2 => buffer
    You look at the bottom of the stack. Its top is last: stack[-2] and stack[-1].
        stack[-2:] => stack[:2]
    You compare the top of the stack with the buffer's first word. Here arcs join the top two words
    of the stack.
        stack[-2:] => [*stack, *buffer[:1]][-2:]
    You never make one of the arcs. Check both: left if the top word is the head of the one under
    it, and right if the reverse.
        "left" => "shift"
        "right" => "shift"
    The moves are spelt "shift", "left" and "right".
        return oracle_move(stack, buffer, head_of).upper()
        "left" => "left-arc" && "right" => "right-arc"
        "left" => "left_arc" && "right" => "right_arc"
""")


def _parses(rng: np.random.Generator) -> Cases:
    yield [[2, 0, 2]], [[2, 0, 1]]
    yield [[0], [2, 0, 2]], [[0], [0, 1, 2]]
    yield [[2, 0], [0, 1, 1]], [[2, 0], [0, 1, 2]]
    yield [[2, 0]], [[2, 0]]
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


slips("""
    That is the mean of the sentences' scores, where a short one counts as much as a long.
        return np.mean([np.equal(*pair).mean() for pair in zip(true_heads, predicted_heads)])
    That is the share of sentences that are wholly right. Count words.
        return np.mean([a == b for a, b in zip(true_heads, predicted_heads)])
        sum(right) => sum(a == b for a, b in zip(true_heads, predicted_heads))
    You give 1 if all are right, and otherwise 0. Either // rounds your share down, so use /, or ==
    compares two whole lists, so compare word by word.
        / len => // len
    The word whose head is ROOT is left out. 0 is a head like any other.
        in zip(truth, guess, strict=True) => in zip(truth, guess) if true
        true == predicted => true == predicted != 0
    The first word of each sentence is skipped. The lists have no entry for ROOT.
        truth, guess, strict => truth[1:], guess[1:], strict
    The last word of each sentence is skipped.
        truth, guess, strict => truth[:-1], guess[:-1], strict
    You ask whether a head is anywhere in the sentence. Compare those of the same word.
        true == predicted => predicted in truth
        true == predicted => true in guess
        sum(right) => sum(len({*a} & {*b}) for a, b in zip(true_heads, predicted_heads))
    Only the first sentence counts. Count the words of them all.
        return attachment_score(true_heads[:1], predicted_heads[:1])
    Only the last sentence counts. Start your counts before the loop over sentences.
        return attachment_score(true_heads[-1:], predicted_heads[-1:])
    You divide by the number of sentences. Divide by the number of words.
        len(right) => len(true_heads)
    You take all the sentences to be as long as one of them. Add up their lengths.
        len(right) => len(true_heads[-1])
        len(right) => (len(true_heads) * len(true_heads[0]))
    That is the number of right heads. Divide it by the number of words.
        / len(right) =>
    That is the error rate, the share that is wrong.
        == => !=
""")
