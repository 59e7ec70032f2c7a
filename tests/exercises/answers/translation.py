import heapq
import math
from collections import Counter

import numpy as np

from lecture_lib.probability import softmax


def my_context_vector(s, h):
    a = softmax(h @ s)
    return a @ h
# softmax(h @ s) => h @ s | no softmax | The scores are used as they are
# softmax(h @ s) => np.exp(h @ s) | not normalised | The weights do not sum to 1. Divide the exponentials by
# softmax(h @ s) => h @ s / (h @ s).sum() | no exponential | You divide the scores by their sum
# h @ s => h @ s / np.sqrt(len(s)) | scaled | You scale the scores
# h @ s => s @ h | product the wrong way round | The scores come from the columns of h. Each source word is a
# h @ s => h * s | elementwise scores | h * s gives a number per entry
# a @ h => a | weights alone | Those are the weights a. Go on to use them
# a @ h => h[a.argmax()] | hard choice | That picks the best word alone, which gives the scores no
# a @ h => h.mean(axis=0) | plain mean | The words are weighted equally, so s has no say
# a @ h => (a[:, None] * h).mean(axis=0) | mean for sum | The weights already sum to 1, so add the weighted rows up
# a @ h => a[:, None] * h | not summed | Those are the weighted rows
# a @ h => (a[:, None] * h).sum(axis=1) | wrong axis | You add along each row
# a @ h => (a * h).sum(axis=0) | weights along the columns | The weights are laid along the columns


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
# new[path] = score => pass | ended paths dropped | A path that has ended is lost
# path[-1] == "</s>" => False | ended paths extended | A path that has ended has no next word in log_p
# score + lp => lp | path's score forgotten | A path is scored by its last word alone
# score + lp => score * lp | logs multiplied | You multiply log probabilities
# score + lp => score - lp | log subtracted | You subtract the word's log probability
# -kv[1] => kv[1] | worst kept | Those are the least likely paths
# -kv[1] => kv[0] | sorted by path | You sort by the words of the paths
# -kv[1] => -kv[1] / len(kv[0]) | ranked by mean | You rank the paths by their score for each word
# [:width] => | not pruned | Every longer path is kept
# [:width] => [: len(beam)] | width of the old beam | You keep another number of paths than `width`
# log_p[path[-1]].items() => [max(log_p[path[-1]].items(), key=lambda kv: kv[1])] | best word of each path | Each path keeps only its own best word
# log_p[path[-1]] => log_p[path[0]] | first word | You look up the path's first word
# path + (word,) => (word,) | path forgotten | The new paths hold only their last words
# (word,) => (word) | no comma | in a tuple, with a comma
# (word,) => tuple(word) | word split into letters | The new path is not one flat tuple of words
# return dict( => return list( | list for dict | That is a list
# new = {} => new = dict(beam) | old paths kept | The old paths stay beside the longer ones


def my_beam_step(beam, log_p, width):
    ended = {p: v for p, v in beam.items() if "</s>" in p}
    grown = {(*p, w): v + x for p, v in beam.items() if p not in ended for w, x in log_p[p[-1]].items()}
    return dict(Counter(grown | ended).most_common(width))
# dict(Counter(grown | ended).most_common(width)) => ended | dict(Counter(grown).most_common(width)) | ended paths outside the count | Paths that have ended always stay in your beam


def my_beam_step(beam, log_p, width):
    heap = []
    for p in beam:
        moves = [((), 0)] if p[-1] == "</s>" else [((w,), x) for w, x in log_p[p[-1]].items()]
        heap += [(beam[p] + x, p + w) for w, x in moves]
    return {p: v for v, p in reversed(heapq.nlargest(width, heap))}
