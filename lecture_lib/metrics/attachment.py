"""How much of a dependency tree is right."""

import numbers
from collections.abc import Iterable, Sequence
from typing import Any

from lecture_lib._checks import as_list, brief, check_same_length


def attachment_score(
    true_heads: Iterable[Sequence[int]], predicted_heads: Iterable[Sequence[int]]
) -> float:
    """The share of all words that have the right head: the unlabelled attachment score.

    Each sentence is a list of heads. Words are numbered from 1, and 0 is ROOT. Punctuation counts,
    though many papers leave it out.

    >>> attachment_score([[2, 0, 2], [0]], [[2, 0, 1], [0]])
    0.75
    """
    pairs = as_pairs_of_heads(true_heads, predicted_heads)
    return sum(true == predicted for true, predicted in pairs) / len(pairs)


def as_pairs_of_heads(true_heads: Any, predicted_heads: Any) -> list[tuple[int, int]]:
    """The true and the predicted head of every word, end to end."""
    truth = as_list(true_heads, "true_heads", of="lists of heads")
    guess = as_list(predicted_heads, "predicted_heads", of="lists of heads")
    check_same_length(true_heads=truth, predicted_heads=guess)
    if not truth:
        raise ValueError("true_heads is empty. Pass at least one sentence.")
    pairs: list[tuple[int, int]] = []
    for n, (true, predicted) in enumerate(zip(truth, guess, strict=True)):
        both = {f"true_heads[{n}]": true, f"predicted_heads[{n}]": predicted}
        both = {name: as_heads(heads, name) for name, heads in both.items()}
        check_same_length(**both)
        pairs += zip(*both.values(), strict=True)
    return pairs


def as_heads(heads: Any, name: str) -> list[int]:
    """One sentence's heads: whole numbers from 0 to its length. They need not form a tree."""
    listed = as_list(heads, name, of="heads, one for each word of a sentence")
    if not listed:
        raise ValueError(f"{name} is empty. A sentence needs at least one word.")
    for head in listed:
        if isinstance(head, bool) or not isinstance(head, int | numbers.Integral):
            raise TypeError(f"{name} must hold whole numbers, but holds {brief(head)}.")
        if not 0 <= int(head) <= len(listed):
            raise ValueError(
                f"{name} holds the head {head}, but its words are numbered from 1 to "
                f"{len(listed)}, and 0 is ROOT."
            )
    return [int(head) for head in listed]
