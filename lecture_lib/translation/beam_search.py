"""Looking for the likeliest sentence by keeping only the best few beginnings."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from lecture_lib._checks import Array, Ints, check_count

MOST_WIDTH = 1_000


class Beam(NamedTuple):
    """The beginnings that each search keeps, likeliest first.

    ``paths`` is (searches, kept, words), and a path that has ended is padded with its end.
    ``log_probs`` is (searches, kept), and is −∞ in a place for which no path was left.
    """

    paths: Ints
    log_probs: Array


def beam_search(
    step: Callable[[Ints, Array], tuple[Array, Array]],
    state: Array,
    *,
    start: int,
    end: int,
    width: int,
    max_length: int,
) -> Iterator[Beam]:
    """Extend every kept path by every word, and keep the ``width`` likeliest. Yield each beam.

    ``state`` has a row for each of several searches, which run side by side. ``step`` takes each
    path's last word and state, as (searches, kept, …), and returns the log probability of every
    next word, and the new states. A path that has ended keeps its score, and its place for as
    long as that is among the best. After ``max_length`` words, a path must end.

    >>> P = np.array([[0.0, 0.6, 0.4], [0.4, 0.3, 0.3], [0.9, 0.05, 0.05]])  # P[last, next]
    >>> def best(width):
    ...     step = lambda last, state: (np.log(P[last] + 1e-9), state)
    ...     *_, beam = beam_search(step, np.zeros(1), start=0, end=0, width=width, max_length=3)
    ...     return beam.paths[0, 0].tolist(), np.exp(beam.log_probs[0, 0]).round(2).item()
    >>> best(1), best(2)
    (([1, 0], 0.24), ([2, 0], 0.36))
    """
    check_count(width, "width", most=MOST_WIDTH)
    check_count(max_length, "max_length", least=0)
    each = np.arange(len(state))[:, None]
    paths, state = np.full((len(state), 1, 1), start), state[:, None]
    log_probs, ended = np.zeros((len(state), 1), np.float32), np.zeros((len(state), 1), bool)
    while not ended.all():
        log_p, state = step(paths[..., -1], state)
        totals = log_probs[..., None] + log_p
        ending = np.where(ended, log_probs, totals[..., end])
        totals[ended | (paths.shape[-1] > max_length)] = -np.inf
        totals[..., end] = ending
        parents, words = np.divmod(_best(totals.reshape(len(each), -1), width), totals.shape[-1])
        log_probs, state = totals[each, parents, words], state[each, parents]
        ended = (words == end) | np.isneginf(log_probs)
        paths = np.dstack([paths[each, parents], np.where(ended, end, words)])
        yield Beam(paths[..., 1:], log_probs)


def _best(scores: Array, count: int) -> Ints:
    """The places of each row's highest scores, in falling order."""
    if count == 1:  # many times quicker than a partition
        return np.asarray(scores.argmax(axis=1, keepdims=True))
    first = max(scores.shape[1] - count, 0)
    top = np.sort(np.argpartition(scores, first)[:, first:])
    order = np.argsort(-np.take_along_axis(scores, top, 1), kind="stable")
    return np.take_along_axis(top, order, 1)
