"""δ_1(j) = E_1,j and δ_t(j) = max_i (δ_t−1(i) + A_i,j) + E_t,j"""

from collections.abc import Sequence
from itertools import pairwise, product

from lecture_lib.practice.dice import Dice
from lecture_lib.practice.problems import Problem
from lecture_lib.practice.writing import APART, Table, added, num

_TAGS = ("noun", "verb")
_SENTENCES = ("kings fear plots", "fools watch plays", "ships face storms", "guards sound alarms")


def draw(dice: Dice, seed: int) -> Problem | None:
    """Three words and two tags, where choosing greedily misses the one best path."""
    words = dice.pick(_SENTENCES).split()
    # In tenths, so that sums are exact.
    e = [dice.shuffled(range(1, 31))[:2] for _ in words]
    a = [[dice.whole(-15, 15) for _ in _TAGS] for _ in _TAGS]

    def score(path: Sequence[int]) -> int:
        return sum(e[t][j] for t, j in enumerate(path)) + sum(a[i][j] for i, j in pairwise(path))

    paths = list(product(range(2), repeat=len(words)))
    best, second, *_ = sorted(paths, key=score, reverse=True)
    if score(best) == score(second):
        return None
    delta, greedy = [e[0]], [e[0].index(max(e[0]))]
    working = [
        "Keep the best way into each cell: δ_{t}(j) = max_{i} (δ_{t−1}(i) + A_{i,j}) + E_{t,j}",
        APART.join(f"δ_{{1}}({tag}) = {num(e[0][j] / 10)}" for j, tag in enumerate(_TAGS)),
    ]
    for t in range(1, len(words)):
        before = delta[-1]
        delta.append([max(before[i] + a[i][j] for i in range(2)) + e[t][j] for j in range(2)])
        for j, tag in enumerate(_TAGS):
            ways = ", ".join(added([before[i] / 10, a[i][j] / 10]) for i in range(2))
            emission, cell = num(e[t][j] / 10), num(delta[t][j] / 10)
            working.append(f"δ_{{{t + 1}}}({tag}) = max({ways}) + {emission} = {cell}")
        onward = [a[greedy[-1]][j] + e[t][j] for j in range(2)]
        greedy.append(onward.index(max(onward)))
    working.append(
        "The larger of the last two is the best score. Following the winners back gives its "
        f"path: {', '.join(_TAGS[j] for j in best)}."
    )
    transposed = max(
        sum(e[t][j] for t, j in enumerate(path)) + sum(a[j][i] for i, j in pairwise(path))
        for path in paths
    )
    slips = {
        "greedy": (
            score(greedy),
            "That is the score of the greedy path, chosen from left to right. Keep a best way "
            "into both tags at each word.",
        ),
        "no transitions": (
            sum(map(max, e)),
            "That is the sum of each word's best emission. A path's score has its transitions too.",
        ),
        "transposed": (
            transposed,
            "That is the best score if A is read the other way round. A row is the tag before.",
        ),
        "wrong last cell": (
            min(delta[-1]),
            "That is the smaller δ of the last word. Take the larger.",
        ),
    }
    emissions: Table = [[tag, *(row[j] / 10 for row in e)] for j, tag in enumerate(_TAGS)]
    transitions: Table = [
        [f"from {tag}", *(value / 10 for value in a[i])] for i, tag in enumerate(_TAGS)
    ]
    return Problem(
        given={
            "emissions": [[value / 10 for value in row] for row in e],
            "transitions": [[value / 10 for value in row] for row in a],
        },
        setting=[
            "A path's score is the sum of its emissions E and its transitions A. "
            "Starting and ending add nothing.",
            [["E", *words], *emissions],
            [
                ["A", *(f"to {tag}" for tag in _TAGS)],
                *transitions,
            ],
        ],
        asks="By Viterbi's algorithm, what is the score of the best path?",
        working=working,
        answer=max(delta[-1]) / 10,
        slips={name: (tenths / 10, advice) for name, (tenths, advice) in slips.items()},
        places=1,
        exact=True,
    )
