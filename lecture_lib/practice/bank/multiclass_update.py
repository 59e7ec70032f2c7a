"""w_k ← w_k − η (P_k − y_k) x, where P = softmax(W x)"""

from math import exp

from lecture_lib.practice.dice import Dice
from lecture_lib.practice.problems import Problem
from lecture_lib.practice.writing import Table, added, dotted, num, term

_CLASSES = ("health", "sports", "science")
_WORDS = ("drug", "patients", "baseball")


def draw(dice: Dice, seed: int) -> Problem | None:
    """One step of multiclass logistic regression, for one weight of any class."""
    weights = [[dice.whole(-2, 3) / 2 for _ in _WORDS] for _ in _CLASSES]
    x, eta = dice.shuffled([2, 1, 0]), dice.pick((0.1, 0.2, 0.4))
    gold, k, j = dice.whole(0, 2), dice.whole(0, 2), x.index(2)
    z = [sum(weight * count for weight, count in zip(row, x, strict=True)) for row in weights]
    powers = [exp(score) for score in z]
    p, y, old = powers[k] / sum(powers), int(k == gold), weights[k][j]
    if len(set(z)) < 3 or not old or not 0.1 < p < 0.9:
        return None
    gradient = (p - y) * x[j]
    answer = old - eta * gradient
    name, p_k, y_k = _CLASSES[k], f"P_{{{_CLASSES[k]}}}", f"y_{{{_CLASSES[k]}}}"
    slips = {
        "uphill": (
            old + eta * gradient,
            "That is a step uphill. The gold class's weights go up, and the others' go down.",
        ),
        "no learning rate": (
            old - gradient,
            "That subtracts the whole gradient. Multiply it by η.",
        ),
        "no count": (
            old - eta * (p - y),
            "That leaves out the count: the gradient is (P_{k} − y_{k}) x, and here x = 2.",
        ),
        "wrong y": (
            old - eta * (p - (1 - y)) * x[j],
            f"That takes {y_k} as {1 - y}. It is 1 for the gold class, and 0 for the rest.",
        ),
        "sigmoid": (
            old - eta * (1 / (1 + exp(-z[k])) - y) * x[j],
            "That uses the sigmoid of one score, as one-vs-all does. "
            "Take the softmax of all three.",
        ),
        "no change": (old, "That is the old weight. In a softmax, every class's weights move."),
        "only P": (p, f"That is {p_k}, which is right so far. Go on to the gradient and the step."),
        "only the gradient": (
            gradient,
            "That is the gradient, which is right so far. Take the step.",
        ),
        "only the change": (-eta * gradient, "That is the change. Add it to the old weight."),
    }
    rows: Table = [[f"w_{{{c}}}", *row] for c, row in zip(_CLASSES, weights, strict=True)]
    return Problem(
        given={"weights": weights, "x": x, "gold": gold, "eta": eta, "k": k, "j": j},
        setting=[
            "Multiclass logistic regression has these weights, and no biases. It meets a text "
            f"with the word counts x, whose gold class is {_CLASSES[gold]}.",
            [
                ["", *_WORDS],
                *rows,
                ["count x", *x],
            ],
        ],
        asks=f"After one step of SGD on the log loss, with learning rate η = {eta} and no "
        f"penalty, what is the weight of “{_WORDS[j]}” for {name}?",
        working=[
            *(f"z_{{{_CLASSES[c]}}} = {dotted(weights[c], x)} = {num(z[c])}" for c in range(3)),
            f"{p_k} = e^{{{num(z[k])}}} / ({' + '.join(f'e^{{{num(score)}}}' for score in z)}) "
            f"= {num(powers[k])} / ({added(powers)}) = {num(p)}",
            f"The gold class is {_CLASSES[gold]}, so {y_k} = {y}.",
            f"gradient = (P_{{k}} − y_{{k}}) x = ({num(p)} − {y}) × {x[j]} = {num(gradient)}",
            f"w ← w − η × gradient = {num(old)} − {eta} × {term(gradient)} = {num(answer)}",
        ],
        answer=answer,
        slips=slips,
    )
