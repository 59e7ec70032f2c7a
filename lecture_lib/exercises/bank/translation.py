"""Attention's context vector, and one step of beam search."""

from typing import TypeAlias

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.exercises.bank import Cases, exercise, mistake

Beam: TypeAlias = dict[tuple[str, ...], float]
Table: TypeAlias = dict[str, dict[str, float]]


def _states(rng: np.random.Generator) -> Cases:
    yield np.array([1.0, 0.0]), np.array([[2.0, 1.0], [0.0, 3.0]])
    for n_words, size in [(1, 2), (3, 2), (3, 3), (5, 4), (2, 4)]:
        yield rng.uniform(-2, 2, size).round(1), rng.uniform(-2, 2, (n_words, size)).round(1)


@exercise(_states)
def context_vector(s: Floats, h: Floats) -> Floats:
    """`h @ s` gives one score for each source word. A softmax turns those into weights `a`.

    The context is the rows of `h`, each times its weight, added up: `a @ h`.
    """
    scores = h @ s
    a = np.exp(scores - scores.max())
    return np.asarray(a / a.sum() @ h)


@mistake("Those are the weights a. Go on to use them: the context is a weighted sum of h's rows.")
def _(s: Floats, h: Floats) -> Floats:
    return np.asarray(np.exp(h @ s) / np.exp(h @ s).sum())


@mistake("The scores are used as they are. A softmax must first make them weights that sum to 1.")
def _(s: Floats, h: Floats) -> Floats:
    return h @ s @ h


@mistake("The weights do not sum to 1. Divide the exponentials by their total.")
def _(s: Floats, h: Floats) -> Floats:
    return np.exp(h @ s) @ h


@mistake("That picks the best word alone, which gives the scores no gradient. Blend them all.")
def _(s: Floats, h: Floats) -> Floats:
    return np.asarray(h[np.argmax(h @ s)])


@mistake("The weights already sum to 1, so add the weighted rows up and do not take their mean.")
def _(s: Floats, h: Floats) -> Floats:
    return context_vector(s, h) / len(h)


def _beams(rng: np.random.Generator) -> Cases:
    table = {"a": {"cat": -0.5, "dog": -1.0}, "the": {"cat": -0.25, "dog": -2.0}}
    yield {("a",): -0.5, ("the",): -1.5}, table, 2
    yield {("a", "</s>"): -1.25, ("a", "the"): -0.75}, table, 2
    words = ["a", "b", "c", "</s>"]
    for width in (1, 2, 2, 3, 3, 4, 20):
        chances = np.log(rng.dirichlet(np.ones(4), 4)).round(4).tolist()
        first, *rows = (dict(zip(words, row, strict=True)) for row in chances)
        beam = {("a", word): first[word] for word in rng.permutation(words)[:width].tolist()}
        yield beam, dict(zip(words, rows, strict=False)), width


@exercise(_beams)
def beam_step(beam: Beam, log_p: Table, width: int) -> Beam:
    """Put every longer path in one dict. `path + (word,)` scores `score + log_p[path[-1]][word]`.

    A path whose last word is `"</s>"` goes into that dict as it is.

    Then sort the whole dict by score, highest first, and keep the first `width`.
    """
    longer = {}
    for path, score in beam.items():
        if path[-1] == "</s>":
            longer[path] = score
        else:
            for word, step in log_p[path[-1]].items():
                longer[(*path, word)] = score + step
    return dict(sorted(longer.items(), key=lambda item: -item[1])[:width])


@mistake("Each path keeps only its own best word. One good path may take several places.")
def _(beam: Beam, log_p: Table, width: int) -> Beam:
    return dict(beam_step({path: score}, log_p, 1).popitem() for path, score in beam.items())


@mistake("A path is scored by its last word alone. Add the score that it had already.")
def _(beam: Beam, log_p: Table, width: int) -> Beam:
    return beam_step({p: s * (p[-1] == "</s>") for p, s in beam.items()}, log_p, width)


@mistake("Those are the least likely paths. Log probabilities are negative: nearest 0 is best.")
def _(beam: Beam, log_p: Table, width: int) -> Beam:
    return dict(list(beam_step(beam, log_p, 1000).items())[-width:])


@mistake("A path that has ended is lost. It stays as it is, and competes with the longer ones.")
def _(beam: Beam, log_p: Table, width: int) -> Beam:
    return beam_step({p: s for p, s in beam.items() if p[-1] != "</s>"}, log_p, width)


@mistake("Every longer path is kept. Keep only the best `width` of them.")
def _(beam: Beam, log_p: Table, width: int) -> Beam:
    return beam_step(beam, log_p, 1000)
