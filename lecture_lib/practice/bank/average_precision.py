"""AP = (1 / R) Σ P@k, over the ranks k of the relevant results."""

from statistics import fmean

from lecture_lib.practice.dice import Dice
from lecture_lib.practice.problems import Problem
from lecture_lib.practice.writing import APART, added, num


def draw(dice: Dice, seed: int) -> Problem | None:
    """A ranked list, which may miss some of the relevant documents."""
    length, found = dice.whole(7, 9), dice.whole(3, 4)
    relevance = dice.shuffled([1] * found + [0] * (length - found))
    relevant = found + dice.whole(0, 2)
    at = {k: sum(relevance[:k]) / k for k in range(1, length + 1)}
    ranks = [k for k in at if relevance[k - 1]]
    total = sum(at[k] for k in ranks)
    if ranks[-1] == found:
        return None
    rule = "Add P@k at each relevant result, and divide by R, the number of relevant documents."
    slips = {
        "over the list": (total / length, f"That divides by the length of the list. {rule}"),
        "no division": (total, "That is the sum of the precisions. Divide it by R."),
        "every rank": (fmean(at.values()), f"That is the mean of P@k at every rank. {rule}"),
        "precision": (found / length, f"That is P@{length}, which is blind to the order. {rule}"),
        "one over the rank": (
            sum(1 / k for k in ranks) / relevant,
            "That adds 1/k at each relevant result. P@k counts all the relevant results so far.",
        ),
    }
    if relevant > found:
        slips["over those found"] = (
            total / found,
            f"That divides by the {found} that were found. R counts those that were missed too.",
        )
    return Problem(
        given={"relevance": relevance, "relevant": relevant},
        setting=[
            f"A collection holds {relevant} documents that are relevant to a query. "
            f"A search returns these {length} results, and no more.",
            [["rank k", *at], ["relevant?", *("yes" if hit else "no" for hit in relevance)]],
        ],
        asks="What is the average precision?",
        working=[
            rule,
            APART.join(f"P@{k} = {n}/{k}" for n, k in enumerate(ranks, start=1)),
            f"AP = ({added(at[k] for k in ranks)}) / {relevant} = {num(total)} / {relevant} "
            f"= {num(total / relevant)}",
        ],
        answer=total / relevant,
        slips=slips,
    )
