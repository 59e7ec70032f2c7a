"""Attention's context vector, and one step of beam search."""

from typing import TypeAlias

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.exercises.bank import Cases, exercise, slips

Beam: TypeAlias = dict[tuple[str, ...], float]
Table: TypeAlias = dict[str, dict[str, float]]


def _states(rng: np.random.Generator) -> Cases:
    yield np.array([1.0, 0.0]), np.array([[2.0, 1.0], [0.0, 3.0]])
    for n_words, size in [(1, 2), (3, 2), (3, 3), (4, 4), (5, 4), (2, 4)]:
        yield rng.uniform(-2, 2, size).round(1), rng.uniform(-2, 2, (n_words, size)).round(1)


@exercise(_states)
def context_vector(s: Floats, h: Floats) -> Floats:
    """`h @ s` gives one score for each source word. A softmax turns those into weights `a`.

    The context is the rows of `h`, each times its weight, added up: `a @ h`.
    """
    scores = h @ s
    a = np.exp(scores - scores.max())
    return np.asarray(a / a.sum() @ h)


slips("""
    Those are the weights a. Go on to use them: the context is a weighted sum of h's rows.
        a.sum() @ h => a.sum()
    Those are the scores. Make them weights with a softmax, and blend the rows of h.
        return h @ s
    The scores are used as they are. A softmax must first make them weights that sum to 1.
        return h @ s @ h
    You divide the scores by their sum. A softmax takes their exponentials first.
        np.exp(scores - scores.max()) => scores
    The weights do not sum to 1. Divide the exponentials by their total.
        / a.sum() =>
        return np.exp(h @ s) @ h
    Each word gets its own sigmoid. Use a softmax, so that the weights sum to 1.
        return sigmoid(h @ s) @ h
    You scale the scores. Here each is the plain dot product of s and a row.
        h @ s => h @ s / np.sqrt(len(s))
        h @ s => h @ s / len(s)
        h @ s => h @ s / np.linalg.norm(h, axis=1) / np.linalg.norm(s)
    The scores are reversed, so the worst match gets the most weight.
        h @ s => -h @ s
    The scores come from the columns of h. Each source word is a row: h @ s.
        h @ s => s @ h
    h * s gives a number per entry. A word's score is their sum, h @ s.
        return np.sum(softmax(h * s, axis=0) * h, axis=0)
        return np.sum(softmax(h * s) * h, axis=0)
        return softmax(h * s) @ h
    That picks the best word alone, which gives the scores no gradient. Blend them all.
        return h[np.argmax(h @ s)]
    The words are weighted equally, so s has no say. Weight them by the softmax of their scores.
        return h.mean(axis=0)
        return h.sum(axis=0)
    The weights already sum to 1, so add the weighted rows up and do not take their mean.
        a.sum() => a.sum() / len(h)
    Those are the weighted rows. Add them up.
        a / a.sum() @ h => a[:, None] / a.sum() * h
    You add along each row. Add the rows together: axis=0.
        a / a.sum() @ h => np.sum(a[:, None] / a.sum() * h, axis=1)
    The weights are laid along the columns. Each belongs to a row: a @ h.
        a / a.sum() @ h => np.sum(a / a.sum() * h, axis=0)
        a / a.sum() @ h => h @ a / a.sum()
    You blend s. The context is a blend of the rows of h.
        return s
        a.sum() @ h => a.sum() @ h + s
""")


def _beams(rng: np.random.Generator) -> Cases:
    table = {"a": {"cat": -0.5, "dog": -1.0}, "the": {"cat": -0.25, "dog": -2.0}}
    yield {("a",): -0.5, ("the",): -1.5}, table, 2
    yield {("a", "</s>"): -1.25, ("a", "the"): -0.75}, table, 2
    yield {("the", "</s>"): -3.0, ("a",): -0.25}, table, 2
    yield {("a", "</s>"): -1.0, ("the", "</s>"): -2.0}, table, 2
    yield {("the",): -0.5}, table, 2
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


slips("""
    Each path keeps only its own best word. One good path may take several places.
        log_p[path[-1]].items() => Counter(log_p[path[-1]]).most_common(1)
    You keep `width` words for each path. Keep `width` paths in all.
        log_p[path[-1]].items() => Counter(log_p[path[-1]]).most_common(width) && [:width] =>
    Only one path of the beam is extended. Extend them all.
        beam.items() => list(beam.items())[:1]
        beam.items() => list(beam.items())[-1:]
        beam.items() => Counter(beam).most_common(1)
    A path is scored by its last word alone. Add the score that it had already.
        score + step => step
    A longer path keeps its old score. Add the new word's log probability.
        score + step => score
    You multiply log probabilities. The log of a product is a sum: add them.
        score + step => score * step
    You subtract the word's log probability. It is negative already: add it.
        score + step => score - step
    log_p holds logs already. Add them as they are.
        score + step => score + np.exp(step)
        score + step => np.exp(score + step)
        score + step => score + math.log(step)
    One word's score runs on into the next word's. Add each to the path's own score.
        score + step => (score := score + step)
    You rank the paths by their score for each word. Here the score is the plain sum.
        -item[1] => -item[1] / len(item[0])
        score + step => (score + step) / (len(path) + 1)
    Those are the least likely paths. Log probabilities are negative: nearest 0 is best.
        -item[1] => item[1]
    You sort by the words of the paths. Sort by their scores.
        -item[1] => item[0]
        key=lambda item: -item[1] => reverse=True
    You keep the first paths that you made. Sort them by score first.
        -item[1] => 0
    A path that has ended is lost. It stays as it is, and competes with the longer ones.
        longer[path] = score => pass
    A path that has ended has no next word in log_p. Keep it as it is.
        path[-1] == "</s>" => False
    A path that has ended gets another </s>. Keep it as it is.
        longer[path] => longer[(*path, "</s>")]
    Paths that have ended always stay in your beam. They compete for the `width` places like the
    rest.
        [:width] => [: width + sum(path[-1] == "</s>" for path in beam)] && -item[1]
            => (item[0] not in beam, -item[1])
        -item[1] => (item[0] not in beam, -item[1])
    No path may end in your version. </s> is a next word like any other.
        in log_p[path[-1]].items() => in (x for x in log_p[path[-1]].items() if x[0] != "</s>")
    The old paths stay beside the longer ones. Only a path that has ended stays as it is.
        longer = {} => longer = dict(beam)
    Every longer path is kept. Keep only the best `width` of them.
        [:width] =>
    You keep another number of paths than `width`.
        [:width] => [: len(beam)]
        [:width] => [: width + 1]
        [:width] => [: width - 1]
        [:width] => [:1]
    You look up the path's first word. The next word depends on its last.
        log_p[path[-1]] => log_p[path[0]]
    The new paths hold only their last words. Add the word to the whole path: path + (word,).
        (*path, word) => (word,)
        (*path, word) => word
        (*path, word) => (path[-1], word)
    The new path is not one flat tuple of words. It is path + (word,), with the comma.
        (*path, word) => (*path, *word)
        (*path, word) => (path, word)
    That is a list. Return a dict from each path to its score.
        return dict => return list
        return list(beam_step(beam, log_p, width))
""")
