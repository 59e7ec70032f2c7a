"""Assignment 4: counts, interpolation, a feed-forward network and its gradient, and sampling."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any, TypeAlias

import numpy as np

import lecture_lib as library
from lecture_lib._checks import Floats, Ints, brief
from lecture_lib.exercises.assignments import goal, mistake, step
from lecture_lib.exercises.bank import Cases
from lecture_lib.exercises.exercise import Case, Function, close
from lecture_lib.exercises.step import WrongFormError

Sentences: TypeAlias = list[list[int]]
Counts: TypeAlias = dict[tuple[int, ...], Any]
Weights: TypeAlias = Sequence[Floats]
Predict: TypeAlias = Callable[[Ints], Floats]

_READY_MADE = (
    *(f"lecture_lib.{name}" for name in ("lm", "nn", "optim", "metrics", "classify")),
    *("sklearn", "nltk"),
)
_WIDTH = 8  # of the contexts that the whole system is asked about
_STRIDE = 13  # more than that, so no context that it is shown holds the answer to another


def _texts(rng: np.random.Generator) -> Cases:
    yield [[1, 2]], 2, 3
    yield [[1, 2], [2]], 2, 3
    yield [[2, 1]], 1, 4
    yield [[1], []], 3, 2
    for number in range(12):
        V = 4 + number % 3
        yield [rng.integers(1, V, size).tolist() for size in (3, 1, 4)], 1 + number % 4, V


def _same_indices(actual: Any, expected: Any) -> bool:
    """Later steps index with these, so lists or floats will not do."""

    def usable(parts: Any) -> bool:
        return all(isinstance(part, np.ndarray) and part.dtype.kind in "iu" for part in parts)

    return close(actual, expected) and usable(actual) == usable(expected)


@step(_texts, points=8, agree=_same_indices, forbidden=_READY_MADE)
def training_windows(sentences: Sentences, width: int, V: int) -> tuple[Ints, Ints]:
    """Pad a copy of each sentence: `width` starts in front, and one end behind.

    Every place in the padded list from `width` on is a target, and its context is the slice just
    before it. Gather both in lists, and make the arrays once, at the end.
    """
    from lecture_lib.lm.feed_forward_lm import windows
    from lecture_lib.lm.vocabulary import Encoded

    ids = np.concatenate([[V, *sentence, 0] for sentence in sentences])
    text = Encoded(ids, np.cumsum([0, *(len(sentence) + 2 for sentence in sentences)]))
    return windows(text, np.flatnonzero(ids != V), width), ids[ids != V]


@mistake("The end of each sentence is missing. It is a target too, with the number 0.")
def _(sentences: Sentences, width: int, V: int) -> Any:
    contexts, targets = training_windows(sentences, width, V)
    return contexts[targets != 0], targets[targets != 0]


@mistake("You fill the contexts with 0, which is the end. The start has the number V.")
def _(sentences: Sentences, width: int, V: int) -> Any:
    contexts, targets = training_windows(sentences, width, V)
    return contexts % V, targets


@mistake("Your contexts reach back into the sentence before. Pad each sentence by itself.")
def _(sentences: Sentences, width: int, V: int) -> Any:
    return training_windows([training_windows(sentences, width, V)[1][:-1].tolist()], width, V)


@mistake("Each context ends with its own target, which gives the answer away. Stop one before it.")
def _(sentences: Sentences, width: int, V: int) -> Any:
    contexts, targets = training_windows(sentences, width, V)
    return np.column_stack([contexts[:, 1:], targets]), targets


@mistake("Your contexts run backwards. The token just before the target comes last.")
def _(sentences: Sentences, width: int, V: int) -> Any:
    contexts, targets = training_windows(sentences, width, V)
    return contexts[:, ::-1], targets


@mistake("The numbers are right. Return them as two arrays of integers: np.array(…, dtype=int).")
def _(sentences: Sentences, width: int, V: int) -> Any:
    return [part.tolist() for part in training_windows(sentences, width, V)]


def _windows(rng: np.random.Generator, N: int, width: int, V: int) -> tuple[Ints, Ints]:
    return rng.integers(1, V + 1, (N, width)), rng.integers(V, size=N)


def _to_count(rng: np.random.Generator) -> Cases:
    yield np.array([[1], [1]]), np.array([0, 0]), 2
    yield np.array([[1, 2]]), np.array([1]), 3
    yield np.array([[3, 1], [2, 1]]), np.array([2, 0]), 3
    for number in range(12):
        yield *_windows(rng, 5 + number, 2 + number % 2, 3), 3


def _same_arrays(actual: Any, expected: Any) -> bool:
    """Step 3 does arithmetic on whole rows, so lists will not do."""
    return close(actual, expected) and {*map(type, actual.values())} == {
        *map(type, expected.values())
    }


@step(_to_count, points=8, agree=_same_arrays, forbidden=_READY_MADE)
def follower_counts(contexts: Ints, targets: Ints, V: int) -> Counts:
    """A list or an array cannot be a dict's key, but a tuple can. `context[start:]` is an ending,
    and `start` runs from 0 to the width itself, which gives the empty one.

    The first time that you meet an ending, give it a new `np.zeros(V)`. Then add 1 at the target.
    Looping over `contexts.tolist()` is several times quicker than looping over the array.
    """
    from scipy.sparse import coo_array

    rows = np.asarray(contexts)
    counts: Counts = {(): np.bincount(targets, minlength=V)}
    for start in range(rows.shape[1]):
        endings, which = np.unique(rows[:, start:], axis=0, return_inverse=True)
        table = coo_array((np.ones(len(rows)), (which.ravel(), targets)), (len(endings), V))
        counts |= zip(map(tuple, endings.tolist()), table.toarray(), strict=True)
    return counts


def _of_lengths(counts: Counts, lengths: range) -> Counts:
    return {ending: row for ending, row in counts.items() if len(ending) in lengths}


@mistake("The empty ending () is missing. It counts every target, whatever came before.")
def _(contexts: Ints, targets: Ints, V: int) -> Counts:
    return _of_lengths(follower_counts(contexts, targets, V), range(1, 99))


@mistake("You count only the whole contexts. Count each shorter ending too, down to ().")
def _(contexts: Ints, targets: Ints, V: int) -> Counts:
    return _of_lengths(follower_counts(contexts, targets, V), range(contexts.shape[1], 99))


@mistake("The whole context is missing. It is the longest of its own endings.")
def _(contexts: Ints, targets: Ints, V: int) -> Counts:
    return _of_lengths(follower_counts(contexts, targets, V), range(contexts.shape[1]))


@mistake("context[-0:] is the whole context and not the empty one, so you count that twice.")
def _(contexts: Ints, targets: Ints, V: int) -> Counts:
    counts = _of_lengths(follower_counts(contexts, targets, V), range(1, 99))
    return {key: row * (1 + (len(key) == contexts.shape[1])) for key, row in counts.items()}


@mistake("Those are the contexts' beginnings. Keep the end, which is nearest to the target.")
def _(contexts: Ints, targets: Ints, V: int) -> Counts:
    return {key[::-1]: row for key, row in follower_counts(contexts[:, ::-1], targets, V).items()}


@mistake("No count is above 1. Add 1 to what is there, and do not set it to 1.")
def _(contexts: Ints, targets: Ints, V: int) -> Counts:
    return {key: row.clip(max=1) for key, row in follower_counts(contexts, targets, V).items()}


@mistake("The counts are right. Keep each ending's in a NumPy array, as np.zeros(V) makes.")
def _(contexts: Ints, targets: Ints, V: int) -> Counts:
    return {key: row.tolist() for key, row in follower_counts(contexts, targets, V).items()}


def _to_mix(rng: np.random.Generator) -> Cases:
    counts = {(): np.array([1.0, 5.0]), (1,): np.array([1.0, 1.0])}
    yield counts, [2, 1], [1, 3]
    yield counts, [1, 2], [1, 3]
    yield counts, [2, 1], [1]
    for number in range(16):
        contexts, targets = _windows(rng, 8, 3, 3)
        context = contexts[0] if number % 4 == 0 else rng.integers(1, 4, 3)
        lambdas = rng.permutation([0.5, 1, 2, 4, 5])[: 3 + number % 2].tolist()
        yield follower_counts(contexts, targets, 3), context.tolist(), lambdas


def _estimates(counts: Counts, context: Sequence[int], n: int, add: float = 1) -> Floats:
    """A row for each length of ending, of zeros where that ending is new."""
    found = (counts.get(tuple(context[-k:]), 0 * counts[()]) for k in range(1, n))
    rows = np.array([np.add(counts[()], add), *found], dtype=float)
    shares: Floats = rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-300)
    return shares


def _scaled(P: Any) -> Any:
    return P / P.sum()


@step(_to_mix, points=12, forbidden=_READY_MADE)
def interpolated_next(counts: Counts, context: list[int], lambdas: list[float]) -> Any:
    """Keep two running totals: the weighted sum of the estimates, which is an array, and the sum of
    the weights that you have used. Start both from the empty ending, which is always there.

    The ending of length k is `tuple(context[-k:])`, for k of 1 or more. Take care not to change
    the arrays in `counts`: `+=` on one of them would.
    """
    return _scaled(lambdas @ _estimates(counts, context, len(lambdas)))


@mistake("Your probabilities do not add up to 1. Divide by the sum of the weights that you used.")
def _(counts: Counts, context: list[int], lambdas: list[float]) -> Any:
    return lambdas @ _estimates(counts, context, len(lambdas))


@mistake("You divide by all the weights. That of an ending which was never seen must drop out.")
def _(counts: Counts, context: list[int], lambdas: list[float]) -> Any:
    return lambdas @ _estimates(counts, context, len(lambdas)) / sum(lambdas)


@mistake("The empty ending's counts need 1 added to each, so that no token has probability 0.")
def _(counts: Counts, context: list[int], lambdas: list[float]) -> Any:
    return _scaled(lambdas @ _estimates(counts, context, len(lambdas), add=0))


@mistake("You add 1 to the counts of every ending. Add it only to those of the empty one.")
def _(counts: Counts, context: list[int], lambdas: list[float]) -> Any:
    return interpolated_next({k: row + bool(k) for k, row in counts.items()}, context, lambdas)


@mistake("You look up the context's first tokens. An ending is its last k tokens.")
def _(counts: Counts, context: list[int], lambdas: list[float]) -> Any:
    return interpolated_next({k[::-1]: row for k, row in counts.items()}, context[::-1], lambdas)


@mistake("You mix the counts. Turn each ending's counts into probabilities first, then mix those.")
def _(counts: Counts, context: list[int], lambdas: list[float]) -> Any:
    rows = [counts.get(tuple(context[-k:]), 0 * counts[()]) for k in range(1, len(lambdas))]
    return _scaled(np.dot(lambdas, [counts[()] + 1, *rows]))


def _predictions(rng: np.random.Generator) -> Cases:
    yield np.array([[0.5, 0.5], [0.875, 0.125]]), np.array([0, 1])
    yield np.array([[1.0, 1.0, 1.0]]), np.array([2])
    yield np.array([[1.0, 0.0]]), np.array([1])
    yield np.array([[1.0, 0.0]]), np.array([0])
    yield np.tile([1, 1e-90], (5, 1)), np.ones(5, dtype=int)
    for number in range(12):
        N = 2 + number % 4
        P = rng.multinomial(16, [1 / 4] * 4, N) + 1
        yield P / (20 if number % 3 else 10), rng.integers(4, size=N)


def _given(P: Floats, targets: Ints) -> Floats:
    rows = np.asarray(P) / np.sum(P, axis=1, keepdims=True)
    return np.take_along_axis(rows, np.asarray(targets)[:, None], axis=1).ravel()


@step(_predictions, points=8, forbidden=_READY_MADE)
def fair_perplexity(P: Floats, targets: Ints) -> float:
    """`P[np.arange(N), targets]` picks one entry from each row. `P.sum(axis=1)` adds up each row.

    Add logarithms, since a product of many probabilities rounds to 0. Look for a probability of 0
    before you take them.
    """
    from scipy.stats import gmean

    with np.errstate(divide="ignore"):
        return float(1 / gmean(_given(P, targets)))


@mistake("You trust the rows as they come. Divide each by its sum, or a model could cheat.")
def _(P: Floats, targets: Ints) -> Any:
    return fair_perplexity(P, targets) / np.exp(np.log(P.sum(axis=1)).mean())


@mistake("That is the cross-entropy, the mean of −ln p. The perplexity is e to that power.")
def _(P: Floats, targets: Ints) -> Any:
    return np.log(fair_perplexity(P, targets))


@mistake("The minus sign is missing. A perplexity is never under 1.")
def _(P: Floats, targets: Ints) -> Any:
    return 1 / fair_perplexity(P, targets)


@mistake("You add up the logarithms, and never divide by N. Take their mean.")
def _(P: Floats, targets: Ints) -> Any:
    return np.power(fair_perplexity(P, targets), len(targets))


@mistake("Your product of probabilities rounds to 0. Add their logarithms instead.")
def _(P: Floats, targets: Ints) -> Any:
    return _given(P, targets).prod() ** (-1 / len(targets))


@mistake("You take logarithms to base 2, and then a power of e. The two bases must be the same.")
def _(P: Floats, targets: Ints) -> Any:
    return fair_perplexity(P, targets) ** (1 / np.log(2))


@mistake("You add a small number to each probability. Use them as they are: a 0 gives np.inf.")
def _(P: Floats, targets: Ints) -> Any:
    return np.exp(-np.log(_given(P, targets) + 1e-12).mean())


@mistake("P[:, targets] takes those columns from every row. Each row needs only its own target.")
def _(P: Floats, targets: Ints) -> Any:
    return fair_perplexity(P.repeat(len(P), axis=0), np.tile(targets, len(P)))


def _batch(rng: np.random.Generator, N: int, width: int, V: int, D: int) -> Case:
    shapes = [(V + 1, D), (width * D, D), (D,), (V,)]
    return *_windows(rng, N, width, V), [rng.normal(0, 0.7, shape).round(1) for shape in shapes]


def _batches(rng: np.random.Generator) -> Cases:
    yield _batch(rng, 1, 1, 2, 1)
    yield np.array([[1, 1]]), np.array([0]), _batch(rng, 1, 2, 2, 1)[2]
    for number in range(10):
        yield _batch(rng, 5 + number % 2, 2 + number % 2, 3, 2 + number // 5 * 2)


def _to_predict(rng: np.random.Generator) -> Cases:
    for contexts, _, weights in _batches(rng):
        yield contexts, weights
    contexts, _, (E, W, b, c) = _batch(rng, 2, 1, 2, 1)
    yield contexts, [E, W, b, c + 900]
    far_apart = np.array([[900.0], [899.0], [0.0]])  # one row scores near 900, and the other 0
    yield np.array([[0], [2]]), [far_apart, np.ones((1, 1)), np.zeros(1), np.zeros(2)]


def _network(weights: Weights) -> Any:
    from lecture_lib.lm.feed_forward_lm import FeedForwardNetwork

    network = FeedForwardNetwork(1, 1, 1, 0, 0)
    network.E, network.W, network.b, network.c = (library.nn.Parameter(w) for w in weights)
    return network


@step(_to_predict, points=10, forbidden=_READY_MADE)
def network_forward(contexts: Ints, weights: Weights) -> tuple[Floats, Floats, Floats]:
    """`E[contexts]` looks up every token at once, and has the shape N × width × D. A `reshape` lays
    each row's embeddings end to end.

    The softmax is over each row: give `max` and `sum` both `axis=1` and `keepdims=True`. Take each
    row's largest score from it before `np.exp`.
    """
    network, rows = _network(weights), np.asarray(contexts)
    h = network.hidden(rows)
    x = library.nn.Flatten()(network.E[rows])
    return x.value, h.value, library.nn.softmax(network.scores(h)).value


def _with_output(contexts: Ints, weights: Weights, output: Function) -> Any:
    x, h, _ = network_forward(contexts, weights)
    return x, h, output(_network(weights)(contexts).value)


@mistake("Those are the scores z, and not P. Put each row through the softmax.")
def _(contexts: Ints, weights: Weights) -> Any:
    return _with_output(contexts, weights, np.asarray)


@mistake("Your softmax is over the whole table. Each row must add up to 1: use axis=1.")
def _(contexts: Ints, weights: Weights) -> Any:
    return _with_output(contexts, weights, lambda z: _scaled(np.exp(z - z.max())))


@mistake("Your softmax runs down the columns. Each row must add up to 1: use axis=1.")
def _(contexts: Ints, weights: Weights) -> Any:
    return _with_output(contexts, weights, lambda z: library.probability.softmax(z, axis=0))


@mistake("exp overflows at large scores. Take each row's largest score from it first.")
def _(contexts: Ints, weights: Weights) -> Any:
    return _with_output(contexts, weights, lambda z: np.apply_along_axis(_scaled, 1, np.exp(z)))


@mistake("You subtract the whole table's largest score, so a low row is 0 / 0. Use each row's own.")
def _(contexts: Ints, weights: Weights) -> Any:
    return _with_output(
        contexts, weights, lambda z: np.apply_along_axis(_scaled, 1, np.exp(z - z.max()))
    )


@mistake("The hidden layer's bias b is missing.")
def _(contexts: Ints, weights: Weights) -> Any:
    return network_forward(contexts, [*weights[:2], 0 * weights[2], weights[3]])


@mistake("The output's bias c is missing.")
def _(contexts: Ints, weights: Weights) -> Any:
    return network_forward(contexts, [*weights[:3], 0 * weights[3]])


@mistake("P is right. Return x and h before it, since the next step needs all three.")
def _(contexts: Ints, weights: Weights) -> Any:
    return network_forward(contexts, weights)[2]


@mistake("Your scores use the wrong rows of E. The start's row is the last, so take E[:-1].")
def _(contexts: Ints, weights: Weights) -> Any:
    x, h, _ = network_forward(contexts, weights)
    return x, h, library.probability.softmax(h @ weights[0][1:].T + weights[3])


@step(_batches, points=16, forbidden=_READY_MADE)
def network_gradients(contexts: Ints, targets: Ints, weights: Weights) -> list[Floats]:
    """Go down the table a row at a time, and print each shape: a gradient always has the shape of
    the thing that it belongs to. Get `dc` right first, then `db` and `dW`, and `dE` last.

    `dx.reshape(N, width, D)` has one row of D numbers for each token that was looked up.
    `dE[contexts] += …` adds only once for a token that comes twice. `np.add.at(dE, contexts, …)`
    adds every time, and so does a plain loop.
    """
    network = _network(weights)
    library.nn.cross_entropy(network(np.asarray(contexts)), targets).backward()
    return [part.gradient for part in (network.E, network.W, network.b, network.c)]


def _apart(contexts: Ints, targets: Ints, weights: Weights, squash: Function) -> list[Floats]:
    """The gradients with E's two uses apart: by each lookup, by the output, and then W, b and c."""
    nn = library.nn
    x, E, W, b, c = parts = [nn.Parameter(w) for w in (weights[0][contexts], *weights)]
    nn.cross_entropy(squash(nn.Flatten()(x) @ W + b) @ E[:-1].T + c, targets).backward()
    return [part.gradient for part in parts]


def _with_slope(slope: Function, contexts: Ints, targets: Ints, weights: Weights) -> list[Floats]:
    def squash(a: Any) -> Any:
        return (a - a.value) * slope(np.tanh(a.value)) + np.tanh(a.value)

    dx, *gradients = _apart(contexts, targets, weights, squash)
    np.add.at(gradients[0], contexts, dx)
    return gradients


@mistake("Those are for the sum of the losses. The loss is their mean, so divide dz by N.")
def _(contexts: Ints, targets: Ints, weights: Weights) -> Any:
    return [len(targets) * one for one in network_gradients(contexts, targets, weights)]


@mistake("Every sign is the wrong way round. dz is P − Y, and not Y − P.")
def _(contexts: Ints, targets: Ints, weights: Weights) -> Any:
    return [-one for one in network_gradients(contexts, targets, weights)]


@mistake("dc is right, but the slope of tanh is missing from the rest. Multiply by 1 − h².")
def _(contexts: Ints, targets: Ints, weights: Weights) -> Any:
    return _with_slope(np.ones_like, contexts, targets, weights)


@mistake("You take tanh twice. h has been through it already, so the slope is 1 − h².")
def _(contexts: Ints, targets: Ints, weights: Weights) -> Any:
    return _with_slope(lambda h: 1 - np.tanh(h) ** 2, contexts, targets, weights)


@mistake("dW, db and dc are right. dE lacks what comes back through x, to the rows looked up.")
def _(contexts: Ints, targets: Ints, weights: Weights) -> Any:
    return _apart(contexts, targets, weights, library.nn.tanh)[1:]


@mistake("dW, db and dc are right. dE lacks its share from the output, where E is used again.")
def _(contexts: Ints, targets: Ints, weights: Weights) -> Any:
    dE, *rest = network_gradients(contexts, targets, weights)
    return dE - _apart(contexts, targets, weights, library.nn.tanh)[1], *rest


@mistake("A token that comes twice adds to dE only once, as with dE[contexts] += …. Use np.add.at.")
def _(contexts: Ints, targets: Ints, weights: Weights) -> Any:
    dx, *gradients = _apart(contexts, targets, weights, library.nn.tanh)
    gradients[0][contexts] += dx
    return gradients


@mistake("The slope of tanh is 1 − h², with a square.")
def _(contexts: Ints, targets: Ints, weights: Weights) -> Any:
    return _with_slope(lambda h: 1 - h, contexts, targets, weights)


@mistake("db and dc are divided by N twice. dz has the 1 / N already, so take the sum of its rows.")
def _(contexts: Ints, targets: Ints, weights: Weights) -> Any:
    dE, dW, db, dc = network_gradients(contexts, targets, weights)
    return dE, dW, db / len(targets), dc / len(targets)


def _epochs(rng: np.random.Generator) -> Cases:
    for N, size in [(1, 1), (2, 1), (3, 2), (2, 5), (4, 2), (5, 2), (7, 3), (8, 3), (9, 4)]:
        yield *_batch(rng, N, 1 + (N > 3), 3, 1 + (N > 3)), round(rng.uniform(0.2, 0.8), 1), size


@step(_epochs, points=8, forbidden=_READY_MADE)
def network_epoch(
    contexts: Ints, targets: Ints, weights: Weights, rate: float, batch_size: int
) -> Weights:
    """`range(0, N, batch_size)` gives the start of each batch. A slice that runs past the end just
    stops there.

    Make a new list at each step, from `zip(weights, gradients)`. `w -= …` would change the
    caller's arrays, and `w = …` inside a loop changes nothing at all.
    """
    cuts = range(batch_size, len(targets), batch_size)
    for rows in np.split(np.arange(len(targets)), cuts):
        slopes = network_gradients(np.asarray(contexts)[rows], np.asarray(targets)[rows], weights)
        weights = [*map(lambda w, slope: w - rate * slope, weights, slopes)]
    return weights


@mistake("Your steps go uphill. Take the rate times the gradient away from the weights.")
def _(contexts: Ints, targets: Ints, weights: Weights, rate: float, batch_size: int) -> Any:
    return network_epoch(contexts, targets, weights, -rate, batch_size)


@mistake("The last, shorter batch is left out. It gets a step too.")
def _(contexts: Ints, targets: Ints, weights: Weights, rate: float, batch_size: int) -> Any:
    N = len(targets) // batch_size * batch_size
    return network_epoch(contexts[:N], targets[:N], weights, rate, batch_size) if N else weights


@mistake("The weights come back as they were. w = … in a loop only renames: keep the new arrays.")
def _(contexts: Ints, targets: Ints, weights: Weights, rate: float, batch_size: int) -> Any:
    return weights


@mistake("That is the first batch alone. Is your return inside the loop?")
def _(contexts: Ints, targets: Ints, weights: Weights, rate: float, batch_size: int) -> Any:
    return network_epoch(contexts[:batch_size], targets[:batch_size], weights, rate, batch_size)


@mistake("Every batch's gradient is taken at the first weights. Use those from the step before.")
def _(contexts: Ints, targets: Ints, weights: Weights, rate: float, batch_size: int) -> Any:
    batches = [slice(start, start + batch_size) for start in range(0, len(targets), batch_size)]
    slopes = [network_gradients(contexts[rows], targets[rows], weights) for rows in batches]
    return [w - rate * sum(parts) for w, *parts in zip(weights, *slopes, strict=True)]


def _rows(contexts: Any) -> Ints:
    if np.shape(contexts)[1:] != (2,):
        raise ValueError(
            "predict takes an N × 2 array here, with a row of just 2 tokens for each context, "
            f"but got {brief(contexts)}."
        )
    return np.asarray(contexts, dtype=int)


def one_to_four(contexts: Ints) -> Floats:
    """A model that ends with probability 0.2, and otherwise writes 1."""
    return np.tile([0.2, 0.8], (len(_rows(contexts)), 1))


def one_more(contexts: Ints) -> Floats:
    """A model that counts up from the last token, and ends after 4."""
    return np.eye(5)[(_rows(contexts)[:, 1] + 1) % 5]


def seldom_repeats(contexts: Ints) -> Floats:
    """A model that shuns the token two back."""
    table = np.array([[1, 0, 0], [0.1, 0.1, 0.8], [0.3, 0.6, 0.1], [0, 0.75, 0.25]])
    return table[_rows(contexts)[:, 0]]


def _prompts(rng: np.random.Generator) -> Cases:
    yield one_more, [5, 1], 2, 1.0, 9, rng
    yield one_more, [5, 5], 3, 1.0, 2, rng
    yield one_to_four, [2, 2], 1000, 0.5, 2, rng
    yield one_to_four, [2, 2], 1000, 3.0, 2, rng
    yield seldom_repeats, [3, 3], 1000, 0.5, 2, rng
    yield seldom_repeats, [1, 2], 1000, 2.0, 1, rng
    yield seldom_repeats, [3, 2], 1000, 1.0, 3, rng


def _shares(function: Function, case: Case) -> Any:
    drawn = function(*case)
    if not np.iterable(drawn) or not all(map(np.iterable, drawn := list(drawn))):
        return drawn
    tally = Counter(tuple(map(int, tokens)) for tokens in drawn)
    return {tokens: count / case[2] for tokens, count in sorted(tally.items())}


def _about_as_often(actual: Any, expected: Any) -> bool:
    """0.1 is over four standard errors of the gap between two right samplers' shares."""
    gaps = [abs(actual.get(tokens, 0) - expected.get(tokens, 0)) for tokens in actual | expected]
    return max(gaps) < 0.1 and abs(sum(actual.values()) - sum(expected.values())) < 1e-6


@step(
    _prompts,
    points=10,
    observe=_shares,
    agree=_about_as_often,
    observed="the share of the n continuations that each one makes up",
    forbidden=_READY_MADE,
)
def continuations(
    predict: Predict, context: list[int], n: int, temperature: float, max_tokens: int, rng: Any
) -> Sentences:
    """Write the loop for one continuation first. `predict(np.array([window]))[0]` is the
    distribution after one window, and `rng.choice(len(p), p=p)` draws from a distribution.

    After each draw, the window loses its first token and gains the new one. Each of the n
    continuations starts again from `context`.
    """
    width = len(context)
    rows = np.tile(context, (n, 1))
    for _ in range(max_tokens):  # all n at once, by the Gumbel-max trick
        with np.errstate(divide="ignore"):
            z = np.log(predict(rows[:, -width:]))
        rows = np.column_stack([rows, (z + temperature * rng.gumbel(size=z.shape)).argmax(axis=1)])
    return [list(takewhile(bool, row)) for row in rows[:, width:].tolist()]


@mistake("The temperature has no effect on your draws. Raise each probability to the power 1 / T.")
def _(predict: Predict, context: list[int], n: int, _: float, most: int, rng: Any) -> Any:
    return continuations(predict, context, n, 1, most, rng)


@mistake("Your temperature works backwards. The power is 1 / T, and not T.")
def _(predict: Predict, context: list[int], n: int, T: float, most: int, rng: Any) -> Any:
    return continuations(predict, context, n, 1 / T, most, rng)


@mistake("You always take the likeliest token. Draw one at random, with rng.")
def _(predict: Predict, context: list[int], n: int, _: float, most: int, rng: Any) -> Any:
    return continuations(predict, context, n, 0, most, rng)


@mistake("The end, 0, is in your continuations. Stop when you draw it, and leave it out.")
def _(predict: Predict, context: list[int], n: int, T: float, most: int, rng: Any) -> Any:
    return [[*tokens, 0][:most] for tokens in continuations(predict, context, n, T, most, rng)]


@mistake("Your continuations start with the context. Return only the new tokens.")
def _(predict: Predict, context: list[int], n: int, T: float, most: int, rng: Any) -> Any:
    return [context + tokens for tokens in continuations(predict, context, n, T, most, rng)]


@mistake("Your window never moves. Each token that you draw becomes its last.")
def _(predict: Predict, context: list[int], n: int, T: float, most: int, rng: Any) -> Any:
    return continuations(lambda rows: predict(0 * rows + context), context, n, T, most, rng)


@mistake("You write one token too many. A continuation has at most max_tokens.")
def _(predict: Predict, context: list[int], n: int, T: float, most: int, rng: Any) -> Any:
    return continuations(predict, context, n, T, most + 1, rng)


def _without_the_test_split() -> dict[str, Any]:
    return {"shakespeare_letters": replace(library.datasets.shakespeare_letters(), test=[])}


@goal(
    {8.0: 8, 6.0: 14, 5.3: 20},
    measure="perplexity",
    too_good=3.0,
    corpora=_without_the_test_split,
    forbidden=_READY_MADE,
)
def language_model(system: Function, split: str) -> float:
    """Train first. Then define `predict` inside your function, where it can see what you trained,
    and return it with no brackets after its name. `contexts[:, -4:]` keeps the last four columns.

    Start with the counts alone, and look at the figure after step 4: longer endings help, if
    their weights are right. Then mix in the network, with a share chosen on validation.
    """
    letters = library.datasets.shakespeare_letters()
    V, held_out = len(letters.alphabet), getattr(letters, split)
    contexts, targets = (part[::_STRIDE] for part in training_windows(held_out, _WIDTH, V))
    predict = system(letters.train, V)
    if not callable(predict):
        raise WrongFormError(f"Return the function predict itself, and not {brief(predict)}.")
    # In parts, since the grader limits the size of each reply.
    parts = np.array_split(contexts, 8)
    P = np.vstack([_as_distributions(predict(part), len(part), V) for part in parts])
    return fair_perplexity(P, targets)


def _as_distributions(result: Any, N: int, V: int) -> Floats:
    try:
        P = np.asarray(result, dtype=float)
    except (TypeError, ValueError):
        P = np.empty(0)
    if P.shape != (N, V):
        gave = f"the shape {P.shape}" if P.ndim and P.size else brief(result)
        raise WrongFormError(
            f"predict must give a row of {V} probabilities for each of the {N:,} contexts. "
            f"Yours gave {gave}."
        )
    if not np.isfinite(P).all():
        raise WrongFormError("predict gave nan or inf. Is the learning rate too high?")
    if (P < 0).any() or not np.allclose(P.sum(axis=1), 1, atol=1e-3):
        raise WrongFormError("Each row from predict must add up to 1, with nothing under 0.")
    return P
