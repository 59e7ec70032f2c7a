import math
from itertools import product

import numpy as np
from scipy.special import logsumexp


def my_find_chunks(tags):
    chunks, kind, start = [], None, 0
    for i, tag in enumerate([*tags, "O"]):
        if tag[0] == "I" and tag[2:] == kind:
            continue
        if kind:
            chunks.append((kind, start, i))
        kind, start = tag[2:], i
    return chunks
# [*tags, "O"] => tags | last chunk lost | -
# start, i)) => start, i - 1)) | inclusive end | -
# start, i)) => start, i - start)) | length for end | -
# (kind, start, i) => (start, i, kind) | order in the tuple | -
# (kind, start, i) => (tags[start], start, i) | prefix kept | -
# tag[0] == "I" and tag[2:] == kind => tag[2:] == kind | B does not split | -
# tag[2:] == kind: => kind: | I of another kind carries on | -
#  and tag[2:] == kind => | I never starts one | -
# = tag[2:], i => = tag[2:] if tag[0] == "B" else None, i | stray I dropped | -
# tag[2:] => tag[2:4] | kinds of two letters | -
# if kind: => if i: && = tag[2:], i => = tag.split("-")[-1], i | O as a chunk | -
# tag[2:] => tag.split("-")[1] | O has no hyphen | -


def my_find_chunks(tags):
    chunks = []
    for i, tag in enumerate(tags):
        if tag == "O":
            continue
        mark, kind = tag.split("-")
        if mark == "I" and chunks and chunks[-1][0] == kind and chunks[-1][2] == i:
            chunks[-1][2] = i + 1
        else:
            chunks.append([kind, i, i + 1])
    return [tuple(c) for c in chunks]
# [tuple(c) for c in chunks] => chunks | right
#  and chunks[-1][2] == i => | carries on across O | -
# mark == "I" and => False and | a chunk for each tag | -


def my_find_chunks(tags):
    i, found = 0, []
    while i < len(tags):
        j = i + 1
        if tags[i] != "O":
            while j < len(tags) and tags[j] == "I" + tags[i][1:]:
                j += 1
            found.append((tags[i][2:], i, j))
        i = j
    return found
# i = j => i = j + 1 | tag after a chunk skipped | -
# j < len(tags) and => | runs off the end | -


def my_log_partition(E, A):
    alpha = E[0]
    for e in E[1:]:
        alpha = logsumexp(alpha[:, None] + A, axis=0) + e
    return logsumexp(alpha)
# logsumexp => np.max | Viterbi | -
# logsumexp(alpha) => alpha.max() | max at the end | -
# logsumexp(alpha) => alpha.sum() | logs summed at the end | -
# logsumexp(alpha) => alpha | last column | -
# logsumexp(alpha) => np.exp(logsumexp(alpha)) | Z for its log | -
# logsumexp(alpha) => np.log(np.exp(alpha).sum()) | overflow at the end | -
#  + A, =>  + A.T, | A transposed | -
# axis=0 => axis=1 | wrong axis | -
# [:, None] => | alpha along the columns | -
# , axis=0 => | no axis | -
# in E[1:] => in E | first word twice | -
# E[0] => np.zeros(len(A)) && in E[1:] => in E | a transition before the first word | -
# E[0] => np.zeros(len(A)) | first emission lost | -
#  + A, axis=0) + e =>  + A, axis=0) | later emissions lost | -
# alpha = logsumexp => alpha += logsumexp | += on a row of E | -


def my_log_partition(E, A):
    def add(xs):
        top = max(xs)
        return top + math.log(sum(math.exp(x - top) for x in xs))
    beta = [0] * len(A)
    for t in range(len(E) - 1, 0, -1):
        beta = [add([A[i][j] + E[t][j] + beta[j] for j in range(len(A))]) for i in range(len(A))]
    return add([e + b for e, b in zip(E[0], beta)])
# max(xs) => 0 | overflow | -
# top + math => math | max not added back | -


def my_log_partition(E, A):
    alpha = np.zeros(E.shape)
    alpha[0] = E[0]
    for t, j in product(range(1, len(E)), range(len(A))):
        alpha[t, j] = np.logaddexp.reduce(alpha[t - 1] + A[:, j] + E[t, j])
    return float(np.logaddexp.reduce(alpha[-1]))


def my_log_partition(E, A):  # probabilities overflow | -
    alpha = np.exp(E[0])
    for e in E[1:]:
        alpha = alpha @ np.exp(A) * np.exp(e)
    return np.log(alpha.sum())
