"""P(w_1 … w_m) = Π c(v, w) / c(v), over the bigrams from <s> to </s>"""

from collections import Counter
from itertools import pairwise
from math import prod

from lecture_lib.practice.dice import Dice
from lecture_lib.practice.problems import Problem
from lecture_lib.practice.writing import APART, num


def draw(dice: Dice, seed: int) -> Problem | None:
    """Five short sentences to count, and a new one whose bigrams they all hold."""
    nouns = dice.shuffled(("king", "queen", "fool", "ghost"))[:2]
    verbs = dice.shuffled(("speaks", "sleeps", "sings", "waits"))[:2]

    def words() -> list[str]:
        return [dice.pick(("the", "the", "a")), dice.pick(nouns), dice.pick(verbs)]

    corpus = [words() + dice.pick([[], [], ["again"]]) for _ in range(5)]
    sentence = words()
    seen = Counter(pair for line in corpus for pair in pairwise(["<s>", *line, "</s>"]))
    c = Counter(token for line in corpus for token in ["<s>", *line, "</s>"])
    pairs = list(pairwise(["<s>", *sentence, "</s>"]))
    if sentence in corpus or not all(seen[pair] for pair in pairs):
        return None
    factors = [seen[v, w] / c[v] for v, w in pairs]
    tokens = c.total() - c["<s>"]
    answer = prod(factors)
    if answer < 0.02:
        return None
    return Problem(
        given={"corpus": corpus, "sentence": sentence},
        setting=[
            "A bigram model is trained on these five sentences, with no smoothing.",
            *(f"\N{EM SPACE}<s> {' '.join(line)} </s>" for line in corpus),
        ],
        asks=f"What probability does it give to the whole sentence “{' '.join(sentence)}”?",
        working=[
            "Each token, </s> included, has the factor P(w | v) = c(v, w) / c(v).",
            APART.join(f"P({w} | {v}) = {seen[v, w]}/{c[v]}" for v, w in pairs),
            f"product = {' × '.join(f'{seen[v, w]}/{c[v]}' for v, w in pairs)} = {num(answer)}",
        ],
        answer=answer,
        slips={
            "no end": (
                prod(factors[:-1]),
                f"That is the product without P(</s> | {sentence[-1]}). The end is predicted too.",
            ),
            "no start": (
                prod(factors[1:]),
                f"That is the product without P({sentence[0]} | <s>). "
                "The first word is predicted too.",
            ),
            "neither": (
                prod(factors[1:-1]),
                "That is the product without the bigrams of <s> and </s>. There are four factors.",
            ),
            "unigram start": (
                c[sentence[0]] / tokens * prod(factors[1:]),
                f"That starts with the unigram P({sentence[0]}). "
                "The first word has the context <s>.",
            ),
            "added": (
                sum(factors),
                "That is the sum of the factors. The chain rule multiplies them.",
            ),
        },
        places=4,
    )
