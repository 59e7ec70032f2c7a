import heapq
import math
from collections import Counter

import numpy as np

from lecture_lib.probability import softmax


def my_context_vector(s, h):
    a = softmax(h @ s)
    return a @ h
# softmax(h @ s) => h @ s | no softmax | -
# softmax(h @ s) => np.exp(h @ s) | not normalised | -
# softmax(h @ s) => h @ s / (h @ s).sum() | no exponential | -
# h @ s => h @ s / np.sqrt(len(s)) | scaled | -
# h @ s => s @ h | product the wrong way round | -
# h @ s => h * s | elementwise scores | -
# a @ h => a | weights alone | -
# a @ h => h[a.argmax()] | hard choice | -
# a @ h => h.mean(axis=0) | plain mean | -
# a @ h => (a[:, None] * h).mean(axis=0) | mean for sum | -
# a @ h => a[:, None] * h | not summed | -
# a @ h => (a[:, None] * h).sum(axis=1) | wrong axis | -
# a @ h => (a * h).sum(axis=0) | weights along the columns | -


def my_context_vector(s, h):
    e = [math.exp(np.dot(s, row)) for row in h]
    return sum(x / sum(e) * row for x, row in zip(e, h))


def my_context_vector(s, h):
    z = np.einsum("d,jd->j", s, h)
    return np.average(h, axis=0, weights=np.exp(z - z.max())).tolist()


def my_beam_step(beam, log_p, width):
    new = {}
    for path, score in beam.items():
        if path[-1] == "</s>":
            new[path] = score
            continue
        for word, lp in log_p[path[-1]].items():
            new[path + (word,)] = score + lp
    return dict(sorted(new.items(), key=lambda kv: -kv[1])[:width])
# new[path] = score => pass | ended paths dropped | -
# path[-1] == "</s>" => False | ended paths extended | -
# score + lp => lp | path's score forgotten | -
# score + lp => score * lp | logs multiplied | -
# score + lp => score - lp | log subtracted | -
# -kv[1] => kv[1] | worst kept | -
# -kv[1] => kv[0] | sorted by path | -
# -kv[1] => -kv[1] / len(kv[0]) | ranked by mean | -
# [:width] => | not pruned | -
# [:width] => [: len(beam)] | width of the old beam | -
# log_p[path[-1]].items() => [max(log_p[path[-1]].items(), key=lambda kv: kv[1])] | best word of each path | -
# log_p[path[-1]] => log_p[path[0]] | first word | -
# path + (word,) => (word,) | path forgotten | -
# (word,) => (word) | no comma | -
# (word,) => tuple(word) | word split into letters | -
# return dict( => return list( | list for dict | -
# new = {} => new = dict(beam) | old paths kept | -


def my_beam_step(beam, log_p, width):
    ended = {p: v for p, v in beam.items() if "</s>" in p}
    grown = {(*p, w): v + x for p, v in beam.items() if p not in ended for w, x in log_p[p[-1]].items()}
    return dict(Counter(grown | ended).most_common(width))
# dict(Counter(grown | ended).most_common(width)) => ended | dict(Counter(grown).most_common(width)) | ended paths outside the count | -


def my_beam_step(beam, log_p, width):
    heap = []
    for p in beam:
        moves = [((), 0)] if p[-1] == "</s>" else [((w,), x) for w, x in log_p[p[-1]].items()]
        heap += [(beam[p] + x, p + w) for w, x in moves]
    return {p: v for v, p in reversed(heapq.nlargest(width, heap))}
