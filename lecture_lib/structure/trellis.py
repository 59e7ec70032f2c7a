"""The best of all sequences of tags, and the total over all of them, without listing them.

A path y has the score Σₜ emissions[t, yₜ] + Σₜ transitions[yₜ₋₁, yₜ]. A score of −∞ forbids a tag
or a transition. Scores for starting and ending with a tag go into the first and last emissions.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import groupby, islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import nn
from lecture_lib._checks import Array, Floats, Ints, as_list, as_numbers, brief
from lecture_lib._formulas import formula
from lecture_lib.nn._arrays import as_ids

_MOST_TAGS = 300
_MOST_CELLS = 2**16  # tags × tags × sentences in one step of the search: it stays in the cache
_LARGEST_SUM = 1e307


def scores_of(E: Any, A: Any, y: Ints) -> Any:
    """s(y) = Σ E[t, yₜ] + Σ A[yₜ₋₁, yₜ]. E is sentences × positions × tags; y has a row each."""
    sentence, t = np.indices(y.shape)
    return E[sentence, t, y].sum(axis=1) + A[y[:, :-1], y[:, 1:]].sum(axis=1)


def best_paths(E: Array, A: Array, lengths: Ints) -> tuple[Ints, Floats]:
    """δₜ(j) = maxᵢ (δₜ₋₁(i) + A[i, j]) + E[t, j], and then back along the winning i."""
    delta = E.transpose(1, 2, 0).copy()  # positions × tags × sentences
    for t in range(1, len(delta)):
        delta[t] += (delta[t - 1][:, None] + A[:, :, None]).max(axis=0)
    paths, onward = np.empty(E.shape[:2], int), np.zeros_like(delta[0])
    for t in reversed(range(len(delta))):
        paths[:, t] = (delta[t] + onward).argmax(axis=0)
        onward = np.where(t < lengths, A[:, paths[:, t]], 0)  # nothing follows a sentence's end
    return paths, delta[lengths - 1, :, np.arange(len(E))].max(axis=1)


def log_totals(E: Any, A: Any) -> nn.Tensor:
    """αₜ(j) = log Σᵢ exp(αₜ₋₁(i) + A[i, j]) + E[t, j], and log Z is log Σⱼ exp of the last α."""
    alpha = E[:, 0]
    for t in range(1, E.shape[1]):
        alpha = nn.logsumexp(alpha[:, :, None] + A, axis=1) + E[:, t]
    return nn.logsumexp(alpha, axis=1)


@formula(scores_of)
def path_score(emissions: ArrayLike, transitions: ArrayLike, path: ArrayLike) -> float:
    """The score of one path, which has a tag's number for each position.

    >>> path_score([[1, 0], [0, 2]], [[0, -5], [0, 0]], [0, 1])
    -2.0
    """
    E, A = _as_trellis(emissions, transitions)
    y = as_ids(path, len(A), "path")
    if y.shape != (len(E),):
        raise ValueError(f"path needs a tag for each of {len(E)} positions, not shape {y.shape}.")
    return float(scores_of(E[None], A, y[None])[0])


@formula(best_paths)
def viterbi(emissions: ArrayLike, transitions: ArrayLike) -> tuple[list[int], float]:
    """The path with the highest score, and that score. Of equals, lower tags win, from the end.

    ``emissions`` is positions × tags, and ``transitions[i, j]`` is for going from tag i to tag j.

    >>> viterbi([[1, 0], [0, 2]], [[0, -5], [0, 0]])
    ([1, 1], 2.0)
    """
    E, A = _as_trellis(emissions, transitions)
    (path,), (score,) = best_paths(E[None], A, np.array([len(E)]))
    _check_possible(score, "emissions")
    return path.tolist(), float(score)


@formula(best_paths)
def viterbi_batch(
    emissions: Iterable[ArrayLike], transitions: ArrayLike
) -> list[tuple[list[int], float]]:
    """``viterbi`` for each of many sentences. Those of like length are searched together.

    >>> viterbi_batch([[[1, 0], [0, 2]], [[1, 0]]], [[0, -5], [0, 0]])
    [([1, 1], 2.0), ([0], 1.0)]
    """
    A, order = _as_transitions(transitions)
    given = as_list(emissions, "emissions", of="tables, one for each sentence")
    tables = [_as_emissions(E, A, order, f"emissions[{i}]") for i, E in enumerate(given)]
    lengths, found = np.array([len(E) for E in tables]), {}
    for rows in _like_lengths(lengths, 1 + _MOST_CELLS // A.size):
        E = np.zeros((len(rows), lengths[rows].max(), len(A)))
        for padded, row in zip(E, rows, strict=True):
            padded[: lengths[row]] = tables[row]
        _check_size(E, A)
        paths, scores = best_paths(E, A, lengths[rows])
        _check_possible(scores.min(), f"emissions[{rows[scores.argmin()]}]")
        for row, path, score in zip(rows, paths.tolist(), scores.tolist(), strict=True):
            found[row] = path[: lengths[row]], score
    return [found[row] for row in range(len(tables))]


@formula(log_totals)
def log_partition(emissions: ArrayLike, transitions: ArrayLike) -> float:
    """log Z = log Σ exp(score) over every path, by the forward algorithm; −∞ if none is allowed.

    >>> round(float(np.exp(log_partition(np.zeros((3, 2)), np.zeros((2, 2))))))  # 2³ paths
    8
    """
    E, A = _as_trellis(emissions, transitions)
    with nn.no_gradient():
        return float(log_totals(E[None], A))


def marginals(emissions: ArrayLike, transitions: ArrayLike) -> Floats:
    """P(tag j at position t), over all paths. It is the gradient of log Z for emissions[t, j].

    >>> marginals(np.zeros((2, 2)), [[0, -np.inf], [0, 0]]).round(2).tolist()  # 00, 10 and 11
    [[0.33, 0.67], [0.67, 0.33]]
    """
    table, A = _as_trellis(emissions, transitions)
    E = nn.Tensor(table[None])
    log_Z = log_totals(E, A)
    _check_possible(float(log_Z), "emissions")
    log_Z.backward()
    P: Floats = E.gradient[0]
    return P


def by_length(sentences: Iterable[Sized]) -> list[list[int]]:
    """The sentences' numbers, in groups of one length, which stack with no padding."""
    groups = defaultdict(list)
    for row, sentence in enumerate(sentences):
        groups[len(sentence)].append(row)
    return list(groups.values())


def check_tag_count(tags: Sequence[str]) -> None:
    """Refuse to train on so many tags that a score for every pair, at every word, is too much."""
    if len(tags) > _MOST_TAGS:
        raise ValueError(
            f"There are {len(tags):,} different tags, such as {brief(tags[:3])}, and the limit "
            f"for tagging whole sequences is {_MOST_TAGS}. Are these the words, and not their tags?"
        )


def _like_lengths(lengths: Ints, most: int) -> Iterator[list[int]]:
    """Groups of at most ``most`` sentences, none twice as long as another."""
    order = np.argsort(lengths).tolist()
    for _, alike in groupby(order, lambda row: int(lengths[row]).bit_length()):
        while rows := list(islice(alike, most)):
            yield rows


def _as_trellis(emissions: ArrayLike, transitions: ArrayLike) -> tuple[Floats, Floats]:
    A, order = _as_transitions(transitions)
    E = _as_emissions(emissions, A, order, "emissions")
    _check_size(E, A)
    return E, A


def _as_transitions(transitions: Any) -> tuple[Floats, list[Any]]:
    """The scores, and the names of the tags if they came in a DataFrame."""
    A = as_numbers(transitions, "transitions", ndim=2, infinite=True)
    if A.shape[0] != A.shape[1]:
        raise ValueError(f"transitions needs a row and a column for each tag, not shape {A.shape}.")
    order = list(transitions.index) if hasattr(transitions, "columns") else []
    _check_order(transitions, order, "transitions")
    return A, order


def _as_emissions(emissions: ArrayLike, A: Floats, order: list[Any], name: str) -> Floats:
    E = as_numbers(emissions, name, ndim=2, infinite=True)
    if E.shape[1] != len(A):
        raise ValueError(
            f"{name} must be positions × tags, and transitions has {len(A)} tags, but its shape "
            f"is {E.shape}."
        )
    _check_order(emissions, order, name)
    return E


def _check_order(table: object, order: list[Any], name: str) -> None:
    columns = list(getattr(table, "columns", order))
    if columns != order and set(columns) == set(order):
        raise ValueError(
            f"The columns of {name} have the tags in another order than the rows of transitions. "
            "Put them in one order, as in table[transitions.index]."
        )


def _check_size(E: Floats, A: Floats) -> None:
    for called, scores in (("emissions", E), ("transitions", A)):
        if np.abs(scores).max(where=scores > -np.inf, initial=0) > _LARGEST_SUM / E.shape[-2]:
            raise ValueError(
                f"{called} holds +∞, or scores too large to add up. Only −∞ is allowed, to forbid."
            )


def _check_possible(score: float, name: str) -> None:
    if score == -np.inf:
        raise ValueError(f"Every path through {name} is forbidden: each meets a score of −∞.")
