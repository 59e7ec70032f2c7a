"""The plain mean of each class's F1."""

from statistics import fmean

from lecture_lib.practice.dice import Dice
from lecture_lib.practice.problems import Problem
from lecture_lib.practice.writing import Table, added, num

_CLASSES = ("health", "sports", "science")


def draw(dice: Dice, seed: int) -> Problem | None:
    """A confusion matrix of three unequal classes."""
    hits = dice.shuffled([dice.whole(12, 30), dice.whole(4, 10), dice.whole(1, 4)])
    counts = [[hits[i] if i == j else dice.whole(0, 5) for j in range(3)] for i in range(3)]
    true = [sum(row) for row in counts]
    predicted = [sum(column) for column in zip(*counts, strict=True)]
    f1 = [2 * hits[k] / (true[k] + predicted[k]) for k in range(3)]
    p = fmean(hits[k] / predicted[k] for k in range(3))
    r = fmean(hits[k] / true[k] for k in range(3))
    rule = "Macro F1 is the plain mean of the three classes' F1 scores."
    rows: Table = [[f"truly {name}", *row] for name, row in zip(_CLASSES, counts, strict=True)]
    return Problem(
        given={"counts": counts},
        setting=[
            f"A classifier sorts {sum(true)} texts into three topics.",
            [
                ["", *(f"predicted {name}" for name in _CLASSES)],
                *rows,
            ],
        ],
        asks="What is its macro F1?",
        working=[
            "For each class, P is the diagonal cell over its column's sum, and R is that cell "
            "over its row's sum. So F_{1} = 2PR / (P + R) is twice the cell over both sums.",
            *(
                f"{name}: P is {hits[k]}/{predicted[k]} and R is {hits[k]}/{true[k]}, so "
                f"F_{{1}} = 2 × {hits[k]} / ({predicted[k]} + {true[k]}) = {num(f1[k])}"
                for k, name in enumerate(_CLASSES)
            ),
            f"macro F1 = ({added(f1)}) / 3 = {num(fmean(f1))}",
        ],
        answer=fmean(f1),
        slips={
            "micro": (
                sum(hits) / sum(true),
                f"That is micro F1, which equals the accuracy. {rule}",
            ),
            "weighted": (fmean(f1, true), f"That weights each class by its size. {rule}"),
            "F1 of the means": (
                2 * p * r / (p + r),
                f"That is the F1 of the mean precision and the mean recall. {rule}",
            ),
            "precision": (p, f"That is the mean precision. {rule}"),
            "recall": (r, f"That is the mean recall. {rule}"),
            "no division": (sum(f1), "That is the sum of the three F1 scores. Divide it by 3."),
            "no 2": (fmean(f1) / 2, "That is half of it. Each F1 is 2PR / (P + R), with a 2."),
        },
    )
