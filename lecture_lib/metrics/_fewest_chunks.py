"""The search for METEOR's alignment: the best matches, in the fewest chunks.

Two matches form a *link* when they are neighbours in both texts, and chunks = matches − links.
Finding the most links is NP-hard, so this is a branch-and-bound search with a budget. Its bound
pays every match half a point for each link that it *could* be part of, which leaves an
assignment problem that SciPy solves exactly. If every link that was paid for is really there,
the bound is met. If not, the search splits on one such link: forbid it, or insist on it.
"""

import heapq
import math

import numpy as np
from scipy.optimize import linear_sum_assignment

from lecture_lib._checks import Bools, Floats, Ints

Pair = tuple[int, int]
Decisions = tuple[tuple[Pair, bool], ...]

MOST_STEPS = 500
MOST_CELLS = 20_000_000  # summed over the steps, so that long texts get fewer


def fewest_chunks(worth: Ints) -> tuple[list[Pair], bool]:
    """The matching of greatest total ``worth`` (0: no match) and, among those, the most links.

    The flag says that the search finished. If it did not, the worth is still the greatest, but
    there may be a matching with more links.
    """
    if not worth.any():
        return [], True
    scale = min(worth.shape) + 1  # more than all the links together
    # Worth less than half a link in all: among equals, try the longest shared phrases first.
    nudge = _run_lengths(worth > 0) / (4 * scale**2)
    best: list[Pair] = []
    best_value = -1
    queue: list[tuple[float, int, Decisions]] = [(-math.inf, 0, ())]
    for step in range(max(1, min(MOST_STEPS, MOST_CELLS // worth.size))):
        if not queue or -queue[0][0] <= best_value:
            break
        decisions = heapq.heappop(queue)[2]
        allowed, linkable = _open_choices(worth, decisions)
        pay = worth * scale * allowed + _half_credit(linkable)
        rows, columns = linear_sum_assignment(pay + nudge * allowed, maximize=True)
        pairs = {(int(i), int(j)) for i, j in zip(rows, columns, strict=True) if allowed[i, j]}
        value = sum(int(worth[i, j]) * scale + ((i + 1, j + 1) in pairs) for i, j in pairs)
        if value > best_value:
            best, best_value = sorted(pairs), value
        bound = math.floor(pay[rows, columns].sum())
        if bound > best_value:
            link = _broken_link(linkable, pairs)
            for insist in (True, False):
                heapq.heappush(queue, (-bound, -2 * step - insist, (*decisions, (link, insist))))
    return best, not queue or -queue[0][0] <= best_value


def _open_choices(worth: Ints, decisions: Decisions) -> tuple[Bools, Bools]:
    """Which matches are still allowed, and which of them may link to the next."""
    allowed = worth > 0
    for (i, j), insist in decisions:
        if insist:
            allowed[i : i + 2] = allowed[:, j : j + 2] = False
            allowed[i, j] = allowed[i + 1, j + 1] = True
    linkable = allowed[:-1, :-1] & allowed[1:, 1:]
    for link, insist in decisions:
        linkable[link] = insist
    return allowed, linkable


def _half_credit(linkable: Bools) -> Floats:
    credit = np.zeros((linkable.shape[0] + 1, linkable.shape[1] + 1))
    credit[:-1, :-1] += linkable / 2
    credit[1:, 1:] += linkable / 2
    return credit


def _broken_link(linkable: Bools, pairs: set[Pair]) -> Pair:
    """A link of which the matching has one end only."""
    links = ((int(i), int(j)) for i, j in np.argwhere(linkable))
    return next((i, j) for i, j in links if ((i, j) in pairs) != ((i + 1, j + 1) in pairs))


def _run_lengths(allowed: Bools) -> Ints:
    """For each match, the length of the longest chunk that could hold it."""
    before, after = allowed.astype(np.int64), allowed.astype(np.int64)
    for i in range(1, len(allowed)):
        before[i, 1:] *= before[i - 1, :-1] + 1
        after[-i - 1, :-1] *= after[-i, 1:] + 1
    return before + after - allowed
