"""Perplexity = 2^H, where H = −(1 / N) Σ log2 p_i"""

from math import exp, log
from statistics import fmean

from lecture_lib.practice.dice import Dice
from lecture_lib.practice.problems import Problem
from lecture_lib.practice.writing import added, num

_SENTENCES = ("the king speaks", "my lord is here", "good night sweet prince", "the queen sleeps")


def draw(dice: Dice, seed: int) -> Problem | None:
    """One sentence, whose tokens' probabilities are powers of a half."""
    tokens = [*dice.pick(_SENTENCES).split(), "</s>"]
    bits = [dice.whole(1, 5) for _ in tokens]
    n, total = len(tokens), sum(bits)
    h = total / n
    count = f"N is {n}: it counts </s>, which is predicted, and not <s>, which is given."
    return Problem(
        given={"tokens": tokens, "probabilities": [2.0**-b for b in bits]},
        setting=[
            "After the start symbol <s>, a language model gives these probabilities to the "
            "tokens of a sentence, each in its context.",
            [["token", *tokens], ["probability", *(f"1/{2**b}" for b in bits)]],
        ],
        asks="What is its perplexity on this sentence?",
        working=[
            f"A token's surprise is −log_{{2}} p bits, and H is their mean. {count}",
            f"H = ({added(bits)}) / {n} = {num(h)}",
            f"perplexity = 2^{{H}} = 2^{{{num(h)}}} = {num(2**h)}",
        ],
        answer=2**h,
        slips={
            "only H": (
                h,
                "That is the cross-entropy H, which is right so far. Perplexity is 2^{H}.",
            ),
            "only the nats": (h * log(2), "That is −WLL, which is right so far. Raise e to it."),
            "end not counted": (2 ** (total / (n - 1)), f"That divides by {n - 1}. {count}"),
            "start counted": (2 ** (total / (n + 1)), f"That divides by {n + 1}. {count}"),
            "end left out": (2 ** fmean(bits[:-1]), f"That leaves out </s> altogether. {count}"),
            "no mean": (2**total, "That is 1 over the sentence's probability. Take its Nth root."),
            "e to the bits": (exp(h), "That raises e to a number of bits. With log_{2}, raise 2."),
            "2 to the nats": (
                2 ** (h * log(2)),
                "That raises 2 to a mean of natural logs. With ln, raise e.",
            ),
            "minus sign": (
                2**-h,
                "That is 2^{−H}. A minus sign is lost: perplexity is at least 1.",
            ),
            "mean probability": (
                1 / fmean(2.0**-b for b in bits),
                "That is 1 over the mean probability. Take the mean of the logs.",
            ),
            "mean of 1/p": (
                fmean(2**b for b in bits),
                "That is the mean of 1/p. Take the mean of the logs.",
            ),
        },
        places=2,
    )
