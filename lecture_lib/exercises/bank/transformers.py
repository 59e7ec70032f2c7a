"""One merge of byte-pair encoding, and masked attention."""

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.exercises.bank import Cases, exercise, slips


def _spellings(rng: np.random.Generator) -> Cases:
    yield ["t", "h", "e"], ("t", "h")
    yield ["t", "h", "e"], ("h", "e")
    yield ["h", "t"], ("t", "h")
    yield ["a", "a", "a"], ("a", "a")
    yield ["t", "he", "n"], ("th", "e")
    yield ["a", "n", "a", "n", "a"], ("a", "n")
    yield ["ba", "n", "a", "nd"], ("a", "n")
    yield ["a", "a", "a", "a"], ("a", "a")
    yield ["a", "b", "n", "a", "n"], ("a", "n")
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


def _merge_by_index(pieces: list[str], pair: tuple[str, str]) -> list[str]:
    merged, i = [], 0
    while i < len(pieces):
        step = 2 if tuple(pieces[i : i + 2]) == pair else 1
        merged.append("".join(pieces[i : i + step]))
        i += step
    return merged


slips(
    """
    Only the first occurrence is merged. Go on to the end of the word.
        == pair => == pair and len(merged) == i
    The last piece is lost when it is not part of a pair.
        len(pieces): => len(pieces) - 1:
    The last piece is added again after it was merged. Add it only if it is left over.
        len(pieces): => len(pieces) - 1: && return merged => return merged + pieces[-1:]
    A pair at the very end is not merged. It starts at len(pieces) − 2.
        == pair => == pair and i + 2 < len(pieces)
    The last piece has no pieces[i + 1]. Test that there is one first.
        tuple(pieces[i : i + 2]) => (pieces[i], pieces[i + 1])
        tuple(pieces[i : i + 2]) == pair => pieces[i] == pair[0] and pieces[i + 1] == pair[1]
    The second half of the pair is used again. After a merge, step over both halves.
        i += step => i += 1
    You step over two pieces even when they do not merge. Then move on by one.
        i += step => i += 2
        step = 2 if tuple(pieces[i : i + 2]) == pair else 1
            => step = 2 if i % 2 == 0 and tuple(pieces[i : i + 2]) == pair else 1
    The piece after a merge is lost. Step over the two halves only.
        i += step => i += 2 * step - 1
    Nothing is ever merged. Is a list compared with the tuple `pair`? They are never equal.
        return pieces
    Only the merged pieces are kept. The others stay too.
        return merged => return [piece for piece in merged if piece == "".join(pair) not in pieces]
        merged.append("".join(pieces[i : i + step])) => merged += ["".join(pair)] * (step - 1)
    The two halves are not joined into one string. The new piece is pair[0] + pair[1].
        "".join(pieces[i : i + step]) => pair if step == 2 else pieces[i]
        "".join => " ".join
    Compare the two pieces, not the letters that they spell: t + he is not th + e.
        tuple(pieces[i : i + 2]) == pair => "".join(pieces[i : i + 2]) == "".join(pair)
    Replacing in the joined text matches parts of pieces, so "ba n" is merged too. Compare whole
    pieces.
        return " ".join(pieces).replace(" ".join(pair), "".join(pair)).split()
    You merge the pair in either order. Its first half must come first.
        == pair => in (pair, pair[::-1])
    You merge whenever one half matches. Both must.
        tuple(pieces[i : i + 2]) == pair => pieces[i] == pair[0]
        tuple(pieces[i : i + 2]) == pair => i + 1 < len(pieces) and {*pieces[i : i + 2]} <= {*pair}
    You work from the right, so a a a becomes a aa. Work from the left.
        back = lambda parts: [part[::-1] for part in parts[::-1]];
            return back(merge_pair(back(pieces), tuple(back(pair))))
    That is one string. Return the list of pieces.
        return merged => return " ".join(merged)
        return merged => return "".join(merged)
    The pieces are split into letters. Use append, not += or extend.
        append => extend
    """,
    of=_merge_by_index,
)


def _queries_keys_and_values(rng: np.random.Generator) -> Cases:
    for n, d, width in [(2, 1, 1), (2, 4, 1), (3, 3, 3), *[(3, 2, 2), (3, 4, 2), (5, 3, 3)] * 2]:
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


slips("""
    There is no mask, so a token sees the very word that it is meant to predict.
        np.tri(len(Q)) => True
    The scores are not divided by √d.
        / np.sqrt(K.shape[1]) =>
    The scores are divided by d. It should be its square root.
        np.sqrt =>
    You multiply the scores by √d. Divide by it.
        / np.sqrt => * np.sqrt
    Your d is another size. It is the length of a key, K.shape[1].
        K.shape[1] => len(K)
        K.shape[1] => V.shape[1]
        K.shape[1] => K.size
    You divide by √d after the softmax. Divide the scores, before it.
        / np.sqrt(K.shape[1]) => && @ V => @ V / np.sqrt(K.shape[1])
    Queries and keys are swapped. Row i of the scores is token i's query against every key: Q @ K.T.
        Q @ K.T => K @ Q.T
    The keys are not transposed. The scores are Q @ K.T.
        K.T => K
    The later scores are set to 0, but e⁰ = 1, so they still get a share. Use −∞.
        -np.inf => 0
    Your mask is too weak or has the wrong sign, so later tokens still get a share. Use −∞.
        -np.inf => -1
        -np.inf => 1e9
        -np.inf => np.inf
        -np.inf => -1e-9 * 1e10
    0 × ∞ is NaN, so multiplying a mask by −∞ spoils every score. Use np.where.
        np.where(np.tri(len(Q)), Q @ K.T / np.sqrt(K.shape[1]), -np.inf)
            => Q @ K.T + (1 - np.tri(len(Q))) * -np.inf
        return softmax(Q @ K.T + (1 - np.tri(len(Q))) * -np.inf) @ V
    Your mask hides a whole row of scores, or uses +∞. Put −∞ above the diagonal only, so that each
    token sees itself.
        return softmax(np.where(np.tri(len(Q), k=-1), Q @ K.T, -np.inf)) @ V
    The mask comes after the softmax, so the rows no longer sum to 1. Mask the scores.
        np.tri(len(Q)) => True && @ V => * np.tri(len(Q)) @ V
    The mask is the wrong way up: it hides the past, and shows the future.
        np.tri(len(Q)) => np.tri(len(Q)).T
        np.tri(len(Q)) => 1 - np.tri(len(Q))
    A token is hidden from itself, so the first sees nothing. Mask only what is above the diagonal.
        np.tri(len(Q)) => np.tri(len(Q), k=-1)
        np.tri(len(Q)) => np.tri(len(Q), k=-1) && -np.inf => -1e9
    A token sees the one after it. Mask everything above the diagonal.
        np.tri(len(Q)) => np.tri(len(Q), k=1)
    The softmax runs down the columns. Each query's row should sum to 1.
        axis=1, => axis=0,
    The softmax runs over the whole table. Each query's row should sum to 1.
        axis=1, =>
    The rows' sums are laid along the columns. Keep them as a column, with keepdims=True.
        - S.max(axis=1, keepdims=True) => && , keepdims=True =>
        , keepdims=True =>
        A.sum(axis=1, keepdims=True) => A.sum(axis=1)
    The weights do not sum to 1. Divide each row of powers by its total.
        / A.sum(axis=1, keepdims=True) =>
        - S.max(axis=1, keepdims=True) => && / A.sum(axis=1, keepdims=True) =>
    The scores are used as they are. A softmax must first make them weights.
        return np.tril(Q @ K.T / np.sqrt(K.shape[1])) @ V
        return result => return S @ V
    Those are the weights A. Multiply them by V.
        @ V =>
    You blend the keys or the queries. Blend the values, V.
        @ V => @ K
        @ V => @ Q
    The weights are transposed. Row i of A blends the values for token i: A @ V.
        A / A.sum(axis=1, keepdims=True) => (A / A.sum(axis=1, keepdims=True)).T
""")
