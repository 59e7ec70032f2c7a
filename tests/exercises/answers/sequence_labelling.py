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
# [*tags, "O"] => tags | last chunk lost | A chunk that reaches the end of the sentence is lost
# start, i)) => start, i - 1)) | inclusive end | Each end is one too small
# start, i)) => start, i - start)) | length for end | Your third number is the chunk's length
# (kind, start, i) => (start, i, kind) | order in the tuple | The parts of each chunk are out of order
# (kind, start, i) => (tags[start], start, i) | prefix kept | The kind still has its B- or I-, or part of it
# tag[0] == "I" and tag[2:] == kind => tag[2:] == kind | B does not split | Two chunks of one kind that touch are joined
# tag[2:] == kind: => kind: | I of another kind carries on | An I- tag carries on a chunk of another kind
#  and tag[2:] == kind => | I never starts one | An I- tag never starts a chunk in your version
# = tag[2:], i => = tag[2:] if tag[0] == "B" else None, i | stray I dropped | An I- tag with no chunk of its kind to carry on is dropped
# tag[2:] => tag[2:4] | kinds of two letters | A kind may have any number of letters
# if kind: => if i: && = tag[2:], i => = tag.split("-")[-1], i | O as a chunk | O is made a chunk
# tag[2:] => tag.split("-")[1] | O has no hyphen | IndexError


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
#  and chunks[-1][2] == i => | carries on across O | A chunk carries on across an O. An O ends it
# mark == "I" and => False and | a chunk for each tag | Every tag is a chunk of its own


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
# i = j => i = j + 1 | tag after a chunk skipped | + 1 should not be there
# j < len(tags) and => | runs off the end | A chunk that reaches the end of the sentence makes you read


def my_log_partition(E, A):
    alpha = E[0]
    for e in E[1:]:
        alpha = logsumexp(alpha[:, None] + A, axis=0) + e
    return logsumexp(alpha)
# logsumexp => np.max | Viterbi | That is the score of the best path
# logsumexp(alpha) => alpha.max() | max at the end | The last step still takes a max
# logsumexp(alpha) => alpha.sum() | logs summed at the end | You add the logs up, which multiplies
# logsumexp(alpha) => alpha | last column | That is the last α, or one entry of it
# logsumexp(alpha) => np.exp(logsumexp(alpha)) | Z for its log | That is Z. Return its log
# logsumexp(alpha) => np.log(np.exp(alpha).sum()) | overflow at the end | exp overflows on large scores
#  + A, =>  + A.T, | A transposed | A is read the wrong way round
# axis=0 => axis=1 | wrong axis | You sum over the next tag, or lay α along it
# [:, None] => | alpha along the columns | You sum over the next tag, or lay α along it
# , axis=0 => | no axis | You sum over the whole table at each step
# in E[1:] => in E | first word twice | The first word is scored twice
# E[0] => np.zeros(len(A)) && in E[1:] => in E | a transition before the first word | The first word gets a transition
# E[0] => np.zeros(len(A)) | first emission lost | The first word's emissions are lost
#  + A, axis=0) + e =>  + A, axis=0) | later emissions lost | The words after the first add no emissions
# alpha = logsumexp => alpha += logsumexp | += on a row of E | Each step adds to the old α. It replaces it


def my_log_partition(E, A):
    def add(xs):
        top = max(xs)
        return top + math.log(sum(math.exp(x - top) for x in xs))
    beta = [0] * len(A)
    for t in range(len(E) - 1, 0, -1):
        beta = [add([A[i][j] + E[t][j] + beta[j] for j in range(len(A))]) for i in range(len(A))]
    return add([e + b for e, b in zip(E[0], beta)])
# max(xs) => 0 | overflow | exp overflows on large scores
# top + math => math | max not added back | -


def my_log_partition(E, A):
    alpha = np.zeros(E.shape)
    alpha[0] = E[0]
    for t, j in product(range(1, len(E)), range(len(A))):
        alpha[t, j] = np.logaddexp.reduce(alpha[t - 1] + A[:, j] + E[t, j])
    return float(np.logaddexp.reduce(alpha[-1]))


def my_log_partition(E, A):  # probabilities overflow | exp overflows on large scores
    alpha = np.exp(E[0])
    for e in E[1:]:
        alpha = alpha @ np.exp(A) * np.exp(e)
    return np.log(alpha.sum())
