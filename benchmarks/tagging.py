"""Viterbi on the chunk test set, beside the loop over sentences that a student would write."""

import numpy as np

from benchmarks.races import Race, Races, agree
from lecture_lib import datasets, structure


def viterbi() -> Races:
    chunker = datasets.pretrained_chunker("crf")
    tables, A = chunker.emissions(datasets.chunks().test.with_pos), np.array(chunker.transitions_)
    yield Race(
        f"Viterbi, {len(tables):,} sentences with {len(A)} chunk tags",
        "a NumPy loop over sentences",
        lambda: [path for path, _ in structure.viterbi_batch(tables, A)],
        lambda: [_best_path(E, A) for E in tables],
        lambda ours, theirs: agree(np.concatenate(ours), np.concatenate(theirs)),
    )


def _best_path(E: np.ndarray, A: np.ndarray) -> list[int]:
    delta, came_from = E[0], []
    for emitted in E[1:]:
        ways = delta[:, None] + A
        came_from.append(ways.argmax(axis=0))
        delta = ways.max(axis=0) + emitted
    path = [delta.argmax()]
    for best_before in reversed(came_from):
        path.append(best_before[path[-1]])
    return path[::-1]
