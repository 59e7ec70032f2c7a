"""NDCG@k = DCG@k / ideal DCG@k, where DCG@k = Σ grade_i / log2(i + 1)"""

from collections.abc import Callable, Sequence
from math import log2

from lecture_lib.practice.dice import Dice
from lecture_lib.practice.problems import Problem
from lecture_lib.practice.writing import num


def draw(dice: Dice, seed: int) -> Problem | None:
    """Six graded results, of which a good one lies below the cut."""
    grades, k = [dice.whole(0, 3) for _ in range(6)], dice.whole(3, 4)
    best = sorted(grades, reverse=True)
    top, ideal = grades[:k], best[:k]
    if sum(map(bool, top)) < 2 or top == sorted(top, reverse=True):
        return None
    answer = _dcg(top) / _dcg(ideal)
    discount = "The grade at rank i is divided by log_{2}(i + 1)."

    def written(gains: list[int]) -> str:
        terms = (f"{gain}/{num(log2(i + 1))}" for i, gain in enumerate(gains, start=1))
        return f"{' + '.join(terms)} = {num(_dcg(gains))}"

    def discounted(by: Callable[[int], float]) -> float:
        return _dcg(top, by) / _dcg(ideal, by)

    return Problem(
        given={"grades": grades, "k": k},
        setting=[
            "Judges grade the six results of a search, from 0 for useless to 3 for ideal. "
            "No other document is relevant, and a result's gain is its grade.",
            [["rank i", *range(1, 7)], ["grade", *grades]],
        ],
        asks=f"What is NDCG@{k}?",
        working=[
            discount,
            f"DCG@{k} = {written(top)}",
            f"The best {k} of all six grades, in order, are {', '.join(map(str, ideal))}.",
            f"ideal DCG@{k} = {written(ideal)}",
            f"NDCG@{k} = {num(_dcg(top))} / {num(_dcg(ideal))} = {num(answer)}",
        ],
        answer=answer,
        slips={
            "only DCG": (
                _dcg(top),
                f"That is DCG@{k}, which is right so far. Divide by the ideal order's.",
            ),
            "ideal of the top": (
                _dcg(top) / _dcg(sorted(top, reverse=True)),
                f"That sorts only the top {k}. The ideal order picks the best of all six.",
            ),
            "no cut": (_dcg(grades) / _dcg(best), f"That is NDCG@6. Stop both sums at rank {k}."),
            "ideal not cut": (
                _dcg(top) / _dcg(best),
                f"That divides by the ideal DCG of all six. Stop that sum at rank {k} too.",
            ),
            "exponential gain": (
                _dcg([2**grade - 1 for grade in top]) / _dcg([2**grade - 1 for grade in ideal]),
                "That takes 2^{grade} − 1 as the gain, as some tools do. "
                "Here the gain is the grade.",
            ),
            "over the rank": (
                discounted(lambda i: i),
                f"That divides by the rank itself. {discount}",
            ),
            "no discount": (
                discounted(lambda i: 1),
                f"That adds the grades as they are. {discount}",
            ),
            "log of the rank": (
                discounted(lambda i: max(1, log2(i))),
                f"That divides by log_{{2}} i, from rank 2 on. {discount}",
            ),
            "upside down": (1 / answer, "That is upside down. The ideal DCG goes underneath."),
        },
    )


def _dcg(gains: Sequence[int], by: Callable[[int], float] = lambda i: log2(i + 1)) -> float:
    return sum(gain / by(i) for i, gain in enumerate(gains, start=1))
