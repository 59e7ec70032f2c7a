"""P = TP / (TP + FP), R = TP / (TP + FN), F1 = 2PR / (P + R)"""

from math import sqrt

from lecture_lib.practice.dice import Dice
from lecture_lib.practice.problems import Problem
from lecture_lib.practice.writing import num


def draw(dice: Dice, seed: int) -> Problem | None:
    """A confusion matrix. The seeds ask in turn for F1, precision and recall."""
    tp, fp, fn = (dice.whole(2, 30) for _ in range(3))
    total = dice.pick((100, 200))
    tn = total - tp - fp - fn
    p, r = tp / (tp + fp), tp / (tp + fn)
    f1 = 2 * p * r / (p + r)
    if min(p, r) < 0.2:
        return None
    asked = ("recall", "F1", "precision")[seed % 3]
    working = [f"With spam as the positive class, TP is {tp}, FP is {fp} and FN is {fn}."]
    precision = f"P = TP / (TP + FP) = {tp} / ({tp} + {fp}) = {num(p)}"
    recall = f"R = TP / (TP + FN) = {tp} / ({tp} + {fn}) = {num(r)}"
    slips = {
        "accuracy": ((tp + tn) / total, f"That is the accuracy. TN plays no part in {asked}."),
    }
    if asked == "F1":
        harmonic = f"2 × {num(p)} × {num(r)} / ({num(p)} + {num(r)})"
        working += [precision, recall, f"F_{{1}} = 2PR / (P + R) = {harmonic} = {num(f1)}"]
        slips |= {
            "arithmetic mean": (
                (p + r) / 2,
                "That is the ordinary mean of P and R. F1 is the harmonic mean.",
            ),
            "geometric mean": (
                sqrt(p * r),
                "That is the geometric mean of P and R. F1 is the harmonic mean.",
            ),
            "no 2": (f1 / 2, "That is PR / (P + R). The 2 is missing."),
            "only precision": (p, "That is the precision. F1 combines it with the recall."),
            "only recall": (r, "That is the recall. F1 combines it with the precision."),
            "other class": (
                2 * tn / (2 * tn + fp + fn),
                "That is the F1 of “not spam”. The positive class is spam.",
            ),
        }
    else:
        is_p = asked == "precision"
        errors, whole = (fp, "all that was flagged") if is_p else (fn, "all the true spam")
        rule = f"{asked.capitalize()} is TP over {whole}, TP + {'FP' if is_p else 'FN'}."
        working.append(precision if is_p else recall)
        slips |= {
            "swapped": (
                r if is_p else p,
                f"That is the {'recall' if is_p else 'precision'}. {rule}",
            ),
            "over the errors": (tp / errors, f"That divides by the errors alone. {rule}"),
            "over everything": (tp / total, f"That divides by all {total} messages. {rule}"),
            "the errors' share": (errors / (tp + errors), f"That is the errors' share. {rule}"),
            "other class": (
                tn / (tn + (fn if is_p else fp)),
                f"That is the {asked} of “not spam”. The positive class is spam.",
            ),
        }
    return Problem(
        given={"tp": tp, "fp": fp, "fn": fn, "tn": tn, "asked": asked},
        setting=[
            f"A filter is tested on {total} messages. The positive class is spam.",
            [["", "flagged", "not flagged"], ["truly spam", tp, fn], ["truly not spam", fp, tn]],
        ],
        asks=f"What is its {asked}?",
        working=working,
        answer={"precision": p, "recall": r, "F1": f1}[asked],
        slips=slips,
    )
