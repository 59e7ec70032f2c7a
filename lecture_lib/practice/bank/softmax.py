"""P(k | x) = e^z_k / Σ_j e^z_j"""

from math import exp

from lecture_lib.practice.dice import Dice
from lecture_lib.practice.problems import Problem
from lecture_lib.practice.writing import APART, added, num

_CLASSES = (
    ("positive", "neutral", "negative"),
    ("health", "sports", "science"),
    ("person", "place", "company"),
)


def draw(dice: Dice, seed: int) -> Problem | None:
    """Three scores, and one class's probability."""
    classes, k = dice.pick(_CLASSES), dice.whole(0, 2)
    z = [halves / 2 for halves in dice.shuffled(range(-4, 9))[:3]]
    powers = [exp(score) for score in z]
    total = sum(powers)
    answer = powers[k] / total
    if not z[k] or not 0.04 < answer < 0.96:
        return None

    def share(values: list[float]) -> float:
        return values[k] / sum(values)

    slips = {
        "no division": (
            powers[k],
            "That is e^{z} for this class. Divide it by the sum for all three.",
        ),
        "own term left out": (
            powers[k] / (total - powers[k]),
            "That divides by the other two classes alone. The sum includes this class too.",
        ),
        "sigmoid": (
            1 / (1 + exp(-z[k])),
            "That is the sigmoid of this one score. In a softmax the three scores compete.",
        ),
        "minus sign": (
            share([exp(-score) for score in z]),
            "That comes from e^{−z}, as in the sigmoid. The softmax uses e^{z}.",
        ),
        "base 2": (share([2.0**score for score in z]), "That comes from 2^{z}. The base is e."),
    }
    if sum(z):
        slips["no powers"] = (
            z[k] / sum(z),
            "That is the score over the sum of the scores. Raise e to each score first.",
        )
    for j in range(3):
        if j != k:
            advice = f"That is the probability of {classes[j]}, and not of {classes[k]}."
            slips[f"class {j + 1}"] = (powers[j] / total, advice)
    return Problem(
        given={"scores": z, "k": k},
        setting=[
            "A classifier gives a text x these scores.",
            [["class", *classes], ["score z", *z]],
        ],
        asks=f"By the softmax, what is P({classes[k]} | x)?",
        working=[
            "Raise e to each score, and divide by the sum.",
            APART.join(f"e^{{{num(s)}}} = {num(p)}" for s, p in zip(z, powers, strict=True)),
            f"sum = {added(powers)} = {num(total)}",
            f"P({classes[k]} | x) = {num(powers[k])} / {num(total)} = {num(answer)}",
        ],
        answer=answer,
        slips=slips,
    )
