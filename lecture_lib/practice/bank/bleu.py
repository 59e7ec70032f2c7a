"""BLEU = min(1, e^(1 − r/c)) × (p_1 p_2 p_3 p_4)^(1/4)"""

from collections import Counter
from math import exp, prod
from statistics import fmean

from lecture_lib.practice.dice import Dice
from lecture_lib.practice.problems import Problem
from lecture_lib.practice.writing import num

_SLOTS = (
    ("the",),
    ("old", "young", "tired"),
    ("king", "queen", "sailor"),
    ("saw", "found", "left"),
    ("a",),
    ("small", "red", "broken"),
    ("boat", "cart", "box"),
    ("near", "behind", "beside"),
    ("the",),
    ("stone", "east", "ruined"),
    ("bridge", "gate", "tower"),
    ("today", "yesterday", "again"),
)
_OPTIONAL = (1, 5, 9, 11)
_ARTICLE = 4


def draw(dice: Dice, seed: int) -> Problem | None:
    """A candidate that is too short and says "the" too often, and may have a word wrong."""
    words = [dice.pick(slot) for slot in _SLOTS]
    unsaid = dice.shuffled(_OPTIONAL)[: dice.whole(0, 2)]
    dropped = dice.shuffled(_OPTIONAL)[: dice.whole(1, 3)]
    reference = [word for i, word in enumerate(words) if i not in unsaid]
    changed = dice.whole(0, len(words) - 1)
    words[changed], words[_ARTICLE] = dice.pick(_SLOTS[changed]), "the"
    candidate = [word for i, word in enumerate(words) if i not in unsaid + dropped]
    c, r = len(candidate), len(reference)
    said, wanted = ([_ngrams(text, n) for n in range(1, 5)] for text in (candidate, reference))
    hits = [(said[n] & wanted[n]).total() for n in range(4)]
    if c >= r or not all(hits):
        return None
    p = [hits[n] / (c - n) for n in range(4)]
    unclipped = [sum(said[n][gram] for gram in wanted[n]) / (c - n) for n in range(4)]
    penalty, mean = exp(1 - r / c), prod(p) ** 0.25
    brevity = "The brevity penalty is e^{1 − r/c}, with the reference's length on top."
    over = "Each p_{n} divides by the number of n-grams in the candidate."
    return Problem(
        given={"candidate": " ".join(candidate), "reference": " ".join(reference)},
        setting=[f"Reference: “{' '.join(reference)}”", f"Candidate: “{' '.join(candidate)}”"],
        asks="What is the candidate's BLEU, from 0 to 1, with n-grams up to 4 and no smoothing?",
        working=[
            "Counts are clipped: the candidate has “the” three times, and earns credit for two.",
            [
                ["n", "the candidate's n-grams that match", "p_{n}"],
                *(
                    [str(n + 1), ", ".join((said[n] & wanted[n]).elements()), f"{hits[n]}/{c - n}"]
                    for n in range(4)
                ),
            ],
            f"geometric mean = ({' × '.join(f'{hits[n]}/{c - n}' for n in range(4))})^{{1/4}} "
            f"= {num(mean)}",
            f"brevity penalty = e^{{1 − r/c}} = e^{{1 − {r}/{c}}} = {num(penalty)}",
            f"BLEU = {num(penalty)} × {num(mean)} = {num(penalty * mean)}",
        ],
        answer=penalty * mean,
        slips={
            "no penalty": (
                mean,
                "That is the geometric mean alone. "
                "The candidate is short, so multiply by the brevity penalty.",
            ),
            "penalty upside down": (exp(1 - c / r) * mean, f"That uses e^{{1 − c/r}}. {brevity}"),
            "no clipping": (
                penalty * prod(unclipped) ** 0.25,
                "That credits all three “the”. Clip the count at the reference's two.",
            ),
            "arithmetic mean": (
                penalty * fmean(p),
                "That takes the ordinary mean of the four precisions. "
                "BLEU takes the geometric mean.",
            ),
            "no root": (
                penalty * prod(p),
                "That multiplies the precisions, and takes no fourth root.",
            ),
            "recall": (
                penalty * prod(hits[n] / (r - n) for n in range(4)) ** 0.25,
                f"That divides by the reference's n-grams. {over}",
            ),
            "over the words": (
                penalty * prod(hit / c for hit in hits) ** 0.25,
                f"That divides by {c} each time, but {c} words hold {c - 1} bigrams. {over}",
            ),
        },
    )


def _ngrams(words: list[str], n: int) -> Counter[str]:
    return Counter(" ".join(words[i : i + n]) for i in range(len(words) - n + 1))
