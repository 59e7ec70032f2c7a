"""Chunks from their tags, and the forward algorithm."""

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.exercises.bank import METRICS, Cases, exercise, mistake

_Chunks = list[tuple[str, int, int]]


def _tag_lists(rng: np.random.Generator) -> Cases:
    yield (["B-NP", "I-NP", "B-VP", "O"],)
    yield (["B-NP", "B-NP", "I-NP"],)
    yield (["O", "I-NP", "I-NP"],)
    yield (["B-NP", "I-VP", "O"],)
    yield (["B-NP", "O", "I-NP"],)
    yield (["O"],)
    for length in range(3, 10):
        yield (rng.choice(["B-NP", "I-NP", "B-VP", "I-VP", "O"], length).tolist(),)


@exercise(_tag_lists, forbidden=METRICS)
def find_chunks(tags: list[str]) -> list[tuple[str, int, int]]:
    """Go through the tags with `enumerate`. A tag's kind is `tag[2:]`. Each tag does one of three
    things: nothing, start a chunk, or make the last chunk one word longer.

    It makes the last chunk longer only if it starts with `I`, and the tag just before it has the
    same kind. Any other tag but `O` starts the chunk `(kind, t, t + 1)`.
    """
    chunks: list[tuple[str, int, int]] = []
    for t, tag in enumerate(tags):
        if tag[0] == "I" and t > 0 and tags[t - 1][2:] == tag[2:]:
            chunks[-1] = (tag[2:], chunks[-1][1], t + 1)
        elif tag != "O":
            chunks.append((tag[2:], t, t + 1))
    return chunks


@mistake("Each end is one too small. It is the position after the chunk, as in tokens[start:end].")
def _(tags: list[str]) -> _Chunks:
    return [(kind, start, end - 1) for kind, start, end in find_chunks(tags)]


@mistake("Two chunks of one kind that touch are joined. B- always starts a new one.")
def _(tags: list[str]) -> _Chunks:
    return find_chunks([tag.replace("B-", "I-") for tag in tags])


@mistake("A chunk that reaches the end of the sentence is lost. Close it after the loop.")
def _(tags: list[str]) -> _Chunks:
    return [chunk for chunk in find_chunks(tags) if chunk[2] < len(tags)]


@mistake("An I- tag with no chunk of its kind to carry on is dropped. Let it start one.")
def _(tags: list[str]) -> _Chunks:
    return [chunk for chunk in find_chunks(tags) if tags[chunk[1]][0] == "B"]


@mistake("An I- tag carries on a chunk of another kind. Compare the kinds as well.")
def _(tags: list[str]) -> _Chunks:
    ends = find_chunks([tag if tag == "O" else f"{tag[0]}-X" for tag in tags])
    return [(tags[start][2:], start, end) for _, start, end in ends]


def _trellises(rng: np.random.Generator) -> Cases:
    yield np.zeros((2, 2)), np.zeros((2, 2))
    for n, k in [(1, 2), (2, 2), (3, 2), (3, 3), (5, 3), (40, 4)]:
        yield rng.uniform(-2, 2, (n, k)).round(1), rng.uniform(-2, 2, (k, k)).round(1)
    yield np.array([[900.0, 899.0], [800.0, 801.0]]), np.array([[0.0, -1.0], [1.0, 0.0]])


@exercise(_trellises, forbidden=["lecture_lib.structure"])
def log_partition(E: Floats, A: Floats) -> float:
    """Start from `viterbi`, and throw away the pointers. Wherever it takes a max, take log Σ exp.

    `np.logaddexp.reduce(ways, axis=0)` does that for each column, and never overflows. Do it once
    more at the end, over the last α.
    """
    alpha = E[0]
    for emissions in E[1:]:
        alpha = np.logaddexp.reduce(alpha[:, None] + A, axis=0) + emissions
    return float(np.logaddexp.reduce(alpha))


def _last_column(E: Floats, A: Floats, combine: np.ufunc) -> Floats:
    alpha: Floats = E[0]
    for emissions in E[1:]:
        alpha = combine.reduce(alpha[:, None] + A, axis=0) + emissions
    return alpha


@mistake("That is the score of the best path. Z is a sum over all paths, so replace each max.")
def _(E: Floats, A: Floats) -> float:
    return float(_last_column(E, A, np.maximum).max())


@mistake("The last step still takes a max. Paths may end in any tag, so sum over them all.")
def _(E: Floats, A: Floats) -> float:
    return float(_last_column(E, A, np.logaddexp).max())


@mistake("A is read the wrong way round. A[i, j] is from i to j, so α goes down the rows.")
def _(E: Floats, A: Floats) -> float:
    return log_partition(E, A.T)


@mistake("The transitions A are not used.")
def _(E: Floats, A: Floats) -> float:
    return log_partition(E, 0 * A)


@mistake("exp overflows on large scores. Stay with logarithms, by np.logaddexp.reduce.")
def _(E: Floats, A: Floats) -> float:
    return log_Z if (log_Z := log_partition(E, A)) < 709 else np.inf
