"""The share of positive-negative pairs that are in the right order, with a tie as half."""

from math import comb

from lecture_lib.practice.dice import Dice
from lecture_lib.practice.problems import Problem
from lecture_lib.practice.writing import added, num


def draw(dice: Dice, seed: int) -> Problem | None:
    """Seven to ten scored texts, of which one positive ties with one negative."""
    m = dice.whole(3, 5)
    n = dice.whole(7, 10) - m
    tied, *others = (tenths / 10 for tenths in dice.shuffled(range(1, 10))[: m + n - 1])
    positives = sorted([tied, *others[: m - 1]], reverse=True)
    negatives = sorted([tied, *others[m - 1 :]], reverse=True)
    beaten = [sum(high > low for low in negatives) for high in positives]
    wins, pairs = sum(beaten), m * n
    answer = (wins + 0.5) / pairs
    if not 0.55 < answer < 0.95:
        return None
    items = dice.shuffled([(s, 1) for s in positives] + [(s, 0) for s in negatives])
    scores, labels = [score for score, _ in items], [label for _, label in items]
    half = "A tie counts as half."
    return Problem(
        given={"scores": scores, "labels": labels},
        setting=[
            f"A model scores {m + n} texts. The label 1 is positive, and 0 is negative.",
            [["score", *scores], ["true label", *labels]],
        ],
        asks="What is the AUC, the area under its ROC curve?",
        working=[
            "AUC is the share of positive-negative pairs in which the positive scores higher. "
            f"{half}",
            [
                ["a positive's score", *positives],
                ["negatives below it", *beaten],
                ["negatives tied with it", *(int(score == tied) for score in positives)],
            ],
            f"AUC = ({added(beaten)} + 0.5) / ({m} × {n}) = {wins + 0.5} / {pairs} = {num(answer)}",
        ],
        answer=answer,
        slips={
            "tie as a win": (
                (wins + 1) / pairs,
                f"That is the result if the tie counts as a win. {half}",
            ),
            "tie as a loss": (
                wins / pairs,
                f"That is the result if the tie counts for nothing. {half}",
            ),
            "tie left out": (
                wins / (pairs - 1),
                f"That leaves the tied pair out altogether. {half}",
            ),
            "upside down": (
                1 - answer,
                "That is the share of pairs in which the negative is higher.",
            ),
            "no division": (
                wins + 0.5,
                "That is the count of pairs won. Divide by the number of pairs.",
            ),
            "all pairs": (
                (wins + 0.5) / comb(m + n, 2),
                "That divides by all pairs of texts. "
                "Count only those of a positive and a negative.",
            ),
        },
    )
