import re

import numpy as np
from scipy.special import softmax

from lecture_lib import probability


def my_masked_attention(Q, K, V):
    S = Q @ K.T / np.sqrt(Q.shape[1])
    later = np.triu(np.ones(S.shape), 1) > 0
    A = softmax(np.where(later, -np.inf, S), axis=1)
    return A @ V
# -np.inf => -1e9 | right
#  / np.sqrt(Q.shape[1]) => | not scaled | The scores are not divided by √d
# np.sqrt(Q.shape[1]) => Q.shape[1] | divided by d | The scores are divided by d. It should be its square root
# Q.shape[1] => len(Q) | root of the number of tokens | Your d is another size
# Q @ K.T => K @ Q.T | keys and queries swapped | Queries and keys are swapped
# K.T => K | no transpose | The keys are not transposed
# np.where(later, -np.inf, S) => S | no mask | There is no mask, so a token sees the very word that it is
# -np.inf => 0 | masked with 0 | The later scores are set to 0, but e⁰ = 1, so they still get
# np.where(later, -np.inf, S) => S + later * -np.inf | 0 times infinity | 0 × ∞ is NaN, so multiplying a mask by −∞ spoils every score
# np.where(later, -np.inf, S), axis=1) => S, axis=1) * ~later | masked after the softmax | The mask comes after the softmax, so the rows no longer sum
# (later, => (later.T, | past masked | The mask is the wrong way up
# , 1) > 0 => ) > 0 | itself masked | A token is hidden from itself, so the first sees nothing
# axis=1 => axis=0 | softmax down the columns | The softmax runs down the columns
# , axis=1 => | softmax over the table | The softmax runs over the whole table
# A @ V => A | weights alone | Those are the weights A. Multiply them by V
# A @ V => A @ K | keys for values | You blend the keys or the queries


def my_masked_attention(Q, K, V):
    rows = []
    for t, q in enumerate(Q):
        e = np.exp([q @ k / len(q) ** 0.5 for k in K[: t + 1]])
        rows.append(sum(w * v for w, v in zip(e / e.sum(), V)))
    return rows
# e / e.sum() => e | not normalised | The weights do not sum to 1. Divide each row of powers by


def my_masked_attention(Q, K, V):
    e = np.tril(np.exp(np.inner(Q, K) / np.sqrt(K.shape[-1])))
    return e / e.sum(axis=1, keepdims=True) @ V
# , keepdims=True => | no keepdims | The rows' sums are laid along the columns


def my_merge_pair(pieces, pair):
    out, i = [], 0
    while i < len(pieces):
        if tuple(pieces[i : i + 2]) == pair:
            out.append(pieces[i] + pieces[i + 1])
            i += 2
        else:
            out.append(pieces[i])
            i += 1
    return out
# i += 2 => i += 1 | second piece kept | The second half of the pair is used again
# i < len(pieces) => i < len(pieces) - 1 | last piece lost | The last piece is lost when it is not part of a pair
# tuple(pieces[i : i + 2]) => pieces[i : i + 2] | list never equals tuple | Nothing is ever merged
# tuple(pieces[i : i + 2]) => (pieces[i], pieces[i + 1]) | index past the end | The last piece has no pieces[i + 1]. Test that there is one
# tuple(pieces[i : i + 2]) == pair => "".join(pieces[i : i + 2]) == "".join(pair) and i + 1 < len(pieces) | joined text compared | Compare the two pieces, not the letters that they spell
# tuple(pieces[i : i + 2]) == pair => sorted(pieces[i : i + 2]) == sorted(pair) | either order | You merge the pair in either order
# i += 2 => return out + pieces[i + 2 :] | first occurrence only | Only the first occurrence is merged
# pieces[i] + pieces[i + 1] => pair | pair not joined | The two halves are not joined into one string
# out.append(pieces[i])\n => pass\n | other pieces lost | Only the merged pieces are kept
# return out => return " ".join(out) | a string | That is one string


def my_merge_pair(pieces, pair):
    out = []
    for piece in pieces:
        if out and (out[-1], piece) == pair:
            out[-1] += piece
        else:
            out.append(piece)
    return out


def my_merge_pair(pieces, pair):
    pattern = rf"(?<![^|]){re.escape(pair[0])}\|{re.escape(pair[1])}(?![^|])"
    return re.sub(pattern, "".join(pair), "|".join(pieces)).split("|") if pieces else []


def my_merge_pair(pieces, pair):  # replace ignores the edges of pieces | Replacing in the joined text matches parts of pieces, so "ba
    return " ".join(pieces).replace(" ".join(pair), "".join(pair)).split()


def my_merge_pair(pieces, pair):  # changes its argument | changes its argument
    i = 0
    while i < len(pieces) - 1:
        if (pieces[i], pieces[i + 1]) == pair:
            pieces[i : i + 2] = ["".join(pair)]
        i += 1
    return pieces

def my_masked_attention(Q, K, V):  # masks diagonal | hides a whole row
    n, d = Q.shape
    S = Q @ K.T / np.sqrt(d)
    S = S + np.triu(np.full((n, n), -np.inf))
    return probability.softmax(S) @ V

def my_masked_attention(Q, K, V):  # 0*inf mask gives nan | 0 × ∞ is NaN
    n, d = Q.shape
    S = Q @ K.T / np.sqrt(d)
    S = S + np.triu(np.ones((n, n)), k=1) * -np.inf
    return probability.softmax(S) @ V
