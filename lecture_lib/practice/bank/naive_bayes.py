"""P(y | x) ∝ P(y) Π P(t_i | y), where P(t | y) = (count + α) / (all words in y + α |V|)"""

from collections.abc import Sequence
from math import prod

from lecture_lib.practice.dice import Dice
from lecture_lib.practice.problems import Problem
from lecture_lib.practice.writing import Table, fixed, num

_WORDS = ("good", "bad", "plot", "long")
_LABELS = ("+", "−")


def draw(dice: Dice, seed: int) -> Problem | None:
    """Counts for two classes, and a text of three words, of which one comes twice."""
    reviews = dice.shuffled(range(2, 6))[:2]
    counts = [
        [dice.whole(3, 7), dice.whole(0, 2), dice.whole(0, 4), dice.whole(0, 4)],
        [dice.whole(0, 2), dice.whole(3, 7), dice.whole(0, 4), dice.whole(0, 4)],
    ]
    twice, once = dice.shuffled(range(4))[:2]
    text, totals = [twice, once, twice], [sum(row) for row in counts]
    in_use = all(map(any, zip(*counts, strict=True)))
    if (
        not in_use
        or min(totals) < max(reviews)
        or not any(row[twice] * row[once] for row in counts)
    ):
        return None

    def joint(
        prior: Sequence[int] = reviews, words: Sequence[int] = text, above: int = 1, below: int = 4
    ) -> list[float]:
        return [
            prior[y]
            / sum(prior)
            * prod((counts[y][t] + above) / (totals[y] + below) for t in words)
            for y in range(2)
        ]

    def posterior(both: list[float]) -> float:
        return both[0] / sum(both)

    answer = posterior(joint())
    if not 0.1 < answer < 0.9:
        return None
    smoothed = "P(t | y) is (count + 1) / (all words in the class + |V|), and |V| is 4."
    plus, minus = (fixed(value, 7) for value in joint())
    rows: Table = [[_LABELS[y], *counts[y]] for y in range(2)]
    return Problem(
        given={"reviews": reviews, "counts": counts, "text": text},
        setting=[
            f"Naive Bayes is trained on {reviews[0]} positive (+) and {reviews[1]} negative (−) "
            "reviews, with smoothing α = 1. These are the counts of the whole vocabulary.",
            [["class", *_WORDS], *rows],
        ],
        asks=f"For the text x = “{' '.join(_WORDS[t] for t in text)}”, what is P(+ | x)?",
        working=[
            f"The prior is each class's share of the reviews. {smoothed} The classes have "
            f"{totals[0]} and {totals[1]} words, so divide by {totals[0] + 4} and {totals[1] + 4}.",
            *(
                f"P(x, {_LABELS[y]}) = {reviews[y]}/{sum(reviews)} × "
                + " × ".join(f"{counts[y][t] + 1}/{totals[y] + 4}" for t in text)
                + f" = {(plus, minus)[y]}"
                for y in range(2)
            ),
            f"P(+ | x) = {plus} / ({plus} + {minus}) = {num(answer)}",
        ],
        answer=answer,
        slips={
            "only the joint": (
                joint()[0],
                "That is the size of P(x, +). Divide it by P(x, +) + P(x, −), by Bayes' rule.",
            ),
            "no prior": (posterior(joint(prior=[1, 1])), "That leaves out the prior, P(y)."),
            "prior from words": (
                posterior(joint(prior=totals)),
                "That takes the prior from the counts of words. It is the share of the reviews.",
            ),
            "no smoothing": (posterior(joint(above=0, below=0)), f"That is unsmoothed. {smoothed}"),
            "nothing added below": (
                posterior(joint(below=0)),
                f"That adds 1 to each count, and nothing to the total. {smoothed}",
            ),
            "1 added below": (
                posterior(joint(below=1)),
                f"That adds only 1 to the total. {smoothed}",
            ),
            "repeat dropped": (
                posterior(joint(words=[twice, once])),
                f"That counts “{_WORDS[twice]}” once. It comes twice, so it gives two factors.",
            ),
            "other class": (1 - answer, "That is P(− | x)."),
        },
    )
