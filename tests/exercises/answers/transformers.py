import re

import numpy as np
from scipy.special import softmax


def my_masked_attention(Q, K, V):
    S = Q @ K.T / np.sqrt(Q.shape[1])
    later = np.triu(np.ones(S.shape), 1) > 0
    A = softmax(np.where(later, -np.inf, S), axis=1)
    return A @ V
# -np.inf => -1e9 | right
#  / np.sqrt(Q.shape[1]) => | not scaled | -
# np.sqrt(Q.shape[1]) => Q.shape[1] | divided by d | -
# Q.shape[1] => len(Q) | root of the number of tokens | -
# Q @ K.T => K @ Q.T | keys and queries swapped | -
# K.T => K | no transpose | -
# np.where(later, -np.inf, S) => S | no mask | -
# -np.inf => 0 | masked with 0 | -
# np.where(later, -np.inf, S) => S + later * -np.inf | 0 times infinity | -
# np.where(later, -np.inf, S), axis=1) => S, axis=1) * ~later | masked after the softmax | -
# (later, => (later.T, | past masked | -
# , 1) > 0 => ) > 0 | itself masked | -
# axis=1 => axis=0 | softmax down the columns | -
# , axis=1 => | softmax over the table | -
# A @ V => A | weights alone | -
# A @ V => A @ K | keys for values | -


def my_masked_attention(Q, K, V):
    rows = []
    for t, q in enumerate(Q):
        e = np.exp([q @ k / len(q) ** 0.5 for k in K[: t + 1]])
        rows.append(sum(w * v for w, v in zip(e / e.sum(), V)))
    return rows
# e / e.sum() => e | not normalised | -


def my_masked_attention(Q, K, V):
    e = np.tril(np.exp(np.inner(Q, K) / np.sqrt(K.shape[-1])))
    return e / e.sum(axis=1, keepdims=True) @ V
# , keepdims=True => | no keepdims | -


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
# i += 2 => i += 1 | second piece kept | -
# i < len(pieces) => i < len(pieces) - 1 | last piece lost | -
# tuple(pieces[i : i + 2]) => pieces[i : i + 2] | list never equals tuple | -
# tuple(pieces[i : i + 2]) => (pieces[i], pieces[i + 1]) | index past the end | -
# tuple(pieces[i : i + 2]) == pair => "".join(pieces[i : i + 2]) == "".join(pair) and i + 1 < len(pieces) | joined text compared | -
# tuple(pieces[i : i + 2]) == pair => sorted(pieces[i : i + 2]) == sorted(pair) | either order | -
# i += 2 => return out + pieces[i + 2 :] | first occurrence only | -
# pieces[i] + pieces[i + 1] => pair | pair not joined | -
# out.append(pieces[i])\n => pass\n | other pieces lost | -
# return out => return " ".join(out) | a string | -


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


def my_merge_pair(pieces, pair):  # replace ignores the edges of pieces | -
    return " ".join(pieces).replace(" ".join(pair), "".join(pair)).split()


def my_merge_pair(pieces, pair):  # changes its argument | -
    i = 0
    while i < len(pieces) - 1:
        if (pieces[i], pieces[i + 1]) == pair:
            pieces[i : i + 2] = ["".join(pair)]
        i += 1
    return pieces
