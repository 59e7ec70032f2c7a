"""One merge of byte-pair encoding, and masked attention."""

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.exercises.bank import Cases, exercise, mistake


def _spellings(rng: np.random.Generator) -> Cases:
    yield ["t", "h", "e"], ("t", "h")
    yield ["t", "h", "e"], ("h", "e")
    yield ["h", "t"], ("t", "h")
    yield ["a", "a", "a"], ("a", "a")
    yield ["t", "he", "n"], ("th", "e")
    yield ["a", "n", "a", "n", "a"], ("a", "n")
    for length in [1, *range(4, 12)]:
        yield rng.choice(["a", "n", "an"], length).tolist(), ("a", "n")


@exercise(_spellings)
def merge_pair(pieces: list[str], pair: tuple[str, str]) -> list[str]:
    """Build a new list, one piece at a time, from the left.

    If the last piece of your list and the next piece are the pair, join the next one on to it.
    Otherwise append it.
    """
    merged: list[str] = []
    for piece in pieces:
        if merged and (merged[-1], piece) == pair:
            merged[-1] += piece
        else:
            merged.append(piece)
    return merged


@mistake("Only the first occurrence is merged. Go on to the end of the word.")
def _(pieces: list[str], pair: tuple[str, str]) -> list[str]:
    for i in range(len(pieces) - 1):
        if (pieces[i], pieces[i + 1]) == pair:
            return [*pieces[:i], "".join(pair), *pieces[i + 2 :]]
    return pieces


@mistake("The last piece is lost when it is not part of a pair.")
def _(pieces: list[str], pair: tuple[str, str]) -> list[str]:
    merged = merge_pair(pieces, pair)
    return merged[:-1] if merged[-1] == pieces[-1] else merged


@mistake("The second half of the pair is used again. After a merge, step over both halves.")
def _(pieces: list[str], pair: tuple[str, str]) -> list[str]:
    following = [*pieces[1:], ""]
    return [a + b if (a, b) == pair else a for a, b in zip(pieces, following, strict=True)]


@mistake("Compare the two pieces, not the letters that they spell: t + he is not th + e.")
def _(pieces: list[str], pair: tuple[str, str]) -> list[str]:
    whole = "".join(pair)
    for cut in range(1, len(whole)):
        pieces = merge_pair(pieces, (whole[:cut], whole[cut:]))
    return pieces


def _queries_keys_and_values(rng: np.random.Generator) -> Cases:
    for n, d, width in [(2, 1, 1), (2, 4, 1), *[(3, 2, 2), (3, 4, 2), (5, 3, 3)] * 2]:
        yield tuple(rng.uniform(-2, 2, shape).round(1) for shape in [(n, d), (n, d), (n, width)])


@exercise(_queries_keys_and_values, forbidden=("lecture_lib.nn",))
def masked_attention(Q: Floats, K: Floats, V: Floats) -> Floats:
    """The scores are `Q @ K.T`, over the square root of a key's length, `K.shape[1]`.

    `np.tri(n)` is 1 on and below the diagonal. Where it is 0, make the score `-np.inf`.

    Take the softmax of each row, with `sum(axis=1, keepdims=True)`, and multiply by `V`.
    """
    S = np.where(np.tri(len(Q)), Q @ K.T / np.sqrt(K.shape[1]), -np.inf)
    A = np.exp(S - S.max(axis=1, keepdims=True))
    result: Floats = A / A.sum(axis=1, keepdims=True) @ V
    return result


def _scores(Q: Floats, K: Floats) -> Floats:
    return np.asarray(Q @ K.T / np.sqrt(K.shape[1]))


def _softmax(S: Floats, axis: int = 1) -> Floats:
    return np.asarray(np.exp(S) / np.exp(S).sum(axis=axis, keepdims=True))


@mistake("There is no mask, so a token sees the very word that it is meant to predict.")
def _(Q: Floats, K: Floats, V: Floats) -> Floats:
    return _softmax(_scores(Q, K)) @ V


@mistake("The scores are not divided by √d.")
def _(Q: Floats, K: Floats, V: Floats) -> Floats:
    return masked_attention(Q * np.sqrt(K.shape[1]), K, V)


@mistake("The scores are divided by d. It should be its square root.")
def _(Q: Floats, K: Floats, V: Floats) -> Floats:
    return masked_attention(Q / np.sqrt(K.shape[1]), K, V)


@mistake("The later scores are set to 0, but e⁰ = 1, so they still get a share. Use −∞.")
def _(Q: Floats, K: Floats, V: Floats) -> Floats:
    return _softmax(np.tril(_scores(Q, K))) @ V


@mistake("The mask comes after the softmax, so the rows no longer sum to 1. Mask the scores.")
def _(Q: Floats, K: Floats, V: Floats) -> Floats:
    return np.tril(_softmax(_scores(Q, K))) @ V


@mistake("The mask is the wrong way up: it hides the past, and shows the future.")
def _(Q: Floats, K: Floats, V: Floats) -> Floats:
    return masked_attention(Q[::-1], K[::-1], V[::-1])[::-1]


@mistake("The softmax runs down the columns. Each query's row should sum to 1.")
def _(Q: Floats, K: Floats, V: Floats) -> Floats:
    return _softmax(np.where(np.tri(len(Q)), _scores(Q, K), -np.inf), axis=0) @ V
