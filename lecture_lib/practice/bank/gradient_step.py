"""w ← w − η x (P − y), where P = σ(w · x + b)"""

from math import exp

from lecture_lib.practice.dice import Dice
from lecture_lib.practice.problems import Problem
from lecture_lib.practice.writing import added, dotted, num, term

_WORDS = ("plot", "long", "twist", "music", "ending", "cast", "quiet")
_WEIGHTS = (-1.5, -1, -0.5, 0.5, 1, 1.5)


def draw(dice: Dice, seed: int) -> Problem | None:
    """One step of logistic regression, for the weight of a word that occurs more than once."""
    words, w = dice.shuffled(_WORDS)[:3], [dice.pick(_WEIGHTS) for _ in range(3)]
    x = dice.shuffled([dice.whole(2, 3), 1, dice.whole(0, 1)])
    b, y, eta = dice.pick((-1, -0.5, 0.5, 1)), dice.whole(0, 1), dice.pick((0.1, 0.2, 0.4))
    j = x.index(max(x))
    z = sum(weight * count for weight, count in zip(w, x, strict=True)) + b
    if not 0 < abs(z) <= 2:
        return None
    p = 1 / (1 + exp(-z))
    gradient = x[j] * (p - y)
    answer = w[j] - eta * gradient

    def stepped(prediction: float) -> float:
        return w[j] - eta * x[j] * (prediction - y)

    return Problem(
        given={"w": w, "x": x, "b": b, "y": y, "eta": eta, "j": j},
        setting=[
            f"Logistic regression has the bias b = {num(b)} and these weights. "
            f"It meets a review with these word counts, whose true label is y = {y}.",
            [["word", *words], ["weight w", *w], ["count x", *x]],
        ],
        asks=f"After one step of SGD on the log loss, with learning rate η = {eta} and no "
        f"penalty, what is the weight of “{words[j]}”?",
        working=[
            f"z = w · x + b = {dotted(w, x)} + {term(b)} = {num(z)}",
            f"P = σ(z) = 1 / (1 + e^{{{num(-z)}}}) = {num(p)}",
            f"gradient = x (P − y) = {x[j]} × ({num(p)} − {y}) = {num(gradient)}",
            f"w ← w − η × gradient = {num(w[j])} − {eta} × {term(gradient)} "
            f"= {added([w[j], -eta * gradient])} = {num(answer)}",
        ],
        answer=answer,
        slips={
            "uphill": (
                w[j] + eta * gradient,
                "That is a step uphill. The gradient is x (P − y), and it is subtracted.",
            ),
            "no learning rate": (
                w[j] - gradient,
                "That subtracts the whole gradient. Multiply it by η.",
            ),
            "no count": (
                w[j] - eta * (p - y),
                f"That leaves out the count: the gradient is x (P − y), and here x = {x[j]}.",
            ),
            "no bias": (
                stepped(1 / (1 + exp(b - z))),
                "That comes from a score without the bias b.",
            ),
            "no sigmoid": (stepped(z), "That uses the score z in place of P = σ(z)."),
            "sigmoid's sign": (
                stepped(1 - p),
                "That uses 1 − P in place of P. P is σ(z) = 1 / (1 + e^{−z}), whatever the label.",
            ),
            "only P": (p, "That is P, which is right so far. Go on to the gradient and the step."),
            "only the gradient": (
                gradient,
                "That is the gradient, which is right so far. Take the step.",
            ),
            "only the change": (-eta * gradient, "That is the change. Add it to the old weight."),
        },
    )
