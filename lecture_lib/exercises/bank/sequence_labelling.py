"""Chunks from their tags, and the forward algorithm."""

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.exercises.bank import METRICS, Cases, exercise, slips


def _tag_lists(rng: np.random.Generator) -> Cases:
    yield (["B-NP", "I-NP", "B-VP", "O"],)
    yield (["B-NP", "B-NP", "I-NP"],)
    yield (["O", "I-NP", "I-NP"],)
    yield (["B-NP", "I-VP", "O"],)
    yield (["B-NP", "O", "I-NP"],)
    yield (["O"],)
    yield (["I-NP", "B-NP"],)
    yield (["B-VP", "I-NP"],)
    yield (["B-ADJP", "I-ADJP", "I-ADJP", "I-ADVP"],)
    for length in range(3, 10):
        yield (rng.choice(["B-NP", "I-NP", "B-VP", "I-VP", "O"], length).tolist(),)


@exercise(_tag_lists, forbidden=METRICS)
def find_chunks(tags: list[str]) -> list[tuple[str, int, int]]:
    """Go through the tags with `enumerate`. A tag's kind is `tag[2:]`. Each tag does one of three
    things: nothing, start a chunk, or make the last chunk one word longer.

    It makes the last chunk longer only if it starts with `I`, and the tag just before it has the
    same kind. Any other tag but `O` starts the chunk `(kind, t, t + 1)`.
    """
    chunks: list[tuple[str, int, int]] = []
    for t, tag in enumerate(tags):
        if tag[0] == "I" and t > 0 and tags[t - 1][2:] == tag[2:]:
            chunks[-1] = (tag[2:], chunks[-1][1], t + 1)
        elif tag != "O":
            chunks.append((tag[2:], t, t + 1))
    return chunks


slips("""
    Each end is one too small. It is the position after the chunk, as in tokens[start:end].
        return [(kind, start, end - 1) for kind, start, end in find_chunks(tags)]
    The end of a chunk that closes the sentence is one too small. It is len(tags).
        return [(kind, start, min(end, len(tags) - 1)) for kind, start, end in find_chunks(tags)]
    Each end is one too large. It is the position just after the chunk, as in tokens[start:end].
        return [(kind, start, end + 1) for kind, start, end in find_chunks(tags)]
    Your positions start at 1. They count from 0.
        enumerate(tags) => enumerate(tags, 1) && t > 0 and tags[t - 1] => t > 1 and tags[t - 2]
        return [(kind, start + 1, end) for kind, start, end in find_chunks(tags)]
    Your third number is the chunk's length. Give its end.
        return [(kind, start, end - start) for kind, start, end in find_chunks(tags)]
    The parts of each chunk are out of order. They are (kind, start, end).
        return [(start, end, kind) for kind, start, end in find_chunks(tags)]
    The kind still has its B- or I-, or part of it. It is tag[2:].
        return [(tags[start], start, end) for _, start, end in find_chunks(tags)]
        (tag[2:], => (tag[1:],
    A kind may have any number of letters. It is tag[2:].
        [2:] => [2:4]
        [2:] => [-2:]
        [2:] => [2:3]
    Two chunks of one kind that touch are joined. B- always starts a new one.
        tag[0] == "I" => tag != "O"
    A chunk that reaches the end of the sentence is lost. Close it after the loop.
        return [chunk for chunk in find_chunks(tags) if chunk[2] < len(tags)]
    A chunk is lost when another starts straight after it. Close the open one first.
        return [chunk for chunk in find_chunks(tags) if [*tags, "O"][chunk[2]] == "O"]
        return [chunk for chunk in find_chunks(tags) if [*tags, "O"][chunk[2]][0] != "B"]
    A chunk at position 0 is lost. A start of 0 is false in an if: test `is not None`.
        return [chunk for chunk in find_chunks(tags) if chunk[1]]
    The tag just after a chunk is skipped, though it may start the next. Go on from the chunk's end.
        elif tag != "O" => elif tag != "O" and not (chunks and chunks[-1][2] == t) && t > 0 and
            => chunks and chunks[-1][2] == t and
    Chunks of one word are lost. They count too.
        return [chunk for chunk in find_chunks(tags) if chunk[2] > chunk[1] + 1]
    An I- tag with no chunk of its kind to carry on is dropped. Let it start one.
        return [chunk for chunk in find_chunks(tags) if tags[chunk[1]][0] == "B"]
    An I- tag carries on a chunk of another kind. Compare the kinds as well.
        tags[t - 1][2:] == tag[2:] => tags[t - 1] != "O" && = (tag[2:], chunks
            => = (chunks[-1][0], chunks
        tags[t - 1][2:] == tag[2:] => tags[t - 1] != "O"
    An I- tag never starts a chunk in your version. It does when the tag before it is O or of
    another kind.
        tags[t - 1][2:] == tag[2:] => chunks and chunks[-1][2] == t && = (tag[2:], chunks
            => = (chunks[-1][0], chunks && tag != "O" => tag[0] == "B"
        tags[t - 1][2:] == tag[2:] => chunks && = (tag[2:], chunks => = (chunks[-1][0], chunks
            && tag != "O" => tag[0] == "B"
    A chunk carries on across an O. An O ends it.
        tags[t - 1][2:] == tag[2:] => chunks and chunks[-1][0] == tag[2:]
    At position 0, tags[t - 1] is the sentence's last tag. Nothing comes before the first.
        and t > 0 =>
    Every tag is a chunk of its own. An I- tag carries on the chunk of its kind just before it.
        tag[0] == "I" => False
    An I- tag carries on only a B- tag in your version. It carries on an I- of its kind too.
        tags[t - 1][2:] == tag[2:] => tags[t - 1] == "B" + tag[1:]
    O is made a chunk. It is outside every chunk.
        elif tag != "O" => else && (tag[2:], t, => (tag.split("-")[-1], t,
        elif tag != "O" => else
    The tag O has no hyphen to split at. Test for it first, or use tag[2:].
        tag[0] == "I" => tag.split("-")[1] and tag[0] == "I"
    A chunk that reaches the end of the sentence makes you read past it. Test the position first.
        return chunks => return [chunk for chunk in chunks if tags[chunk[2]]]
""")


def _trellises(rng: np.random.Generator) -> Cases:
    yield np.zeros((2, 2)), np.zeros((2, 2))
    for n, k in [(1, 2), (2, 2), (3, 2), (3, 3), (5, 3), (40, 4)]:
        yield rng.uniform(-2, 2, (n, k)).round(1), rng.uniform(-2, 2, (k, k)).round(1)
    yield np.array([[-900.0, -899.0], [-800.0, -801.0]]), np.array([[0.0, -1.0], [1.0, 0.0]])
    yield np.array([[900.0, 899.0], [800.0, 801.0]]), np.array([[0.0, -1.0], [1.0, 0.0]])


@exercise(_trellises, forbidden=["lecture_lib.structure"])
def log_partition(E: Floats, A: Floats) -> float:
    """Start from `viterbi`, and throw away the pointers. Wherever it takes a max, take log Σ exp.

    `np.logaddexp.reduce(ways, axis=0)` does that for each column, and never overflows. Do it once
    more at the end, over the last α.
    """
    alpha = E[0]
    for emissions in E[1:]:
        alpha = np.logaddexp.reduce(alpha[:, None] + A, axis=0) + emissions
    return float(np.logaddexp.reduce(alpha))


slips("""
    That is the score of the best path. Z is a sum over all paths, so replace each max.
        np.logaddexp => np.maximum
    The last step still takes a max. Paths may end in any tag, so sum over them all.
        np.logaddexp.reduce(alpha)) => alpha.max())
    The steps still take a max. Each α is a sum over all the ways in, so use log Σ exp there too.
        = np.logaddexp => = np.maximum
    You add the logs up, which multiplies. A sum of paths is log Σ exp: np.logaddexp.reduce.
        np.logaddexp.reduce(alpha)) => alpha.sum())
        np.logaddexp => np.add
        = np.logaddexp => = np.add
    That is the last α, or one entry of it. Finish with log Σ exp over all the tags.
        float(np.logaddexp.reduce(alpha)) => alpha
        np.logaddexp.reduce(alpha)) => alpha[-1])
    That is Z. Return its log.
        return float => return np.exp
    That is −log Z. Return log Z.
        return float => return -float
    Your logs are to base 2. Use natural logs.
        logaddexp => logaddexp2
        return float => return 1 / np.log(2) * float
    A is read the wrong way round. A[i, j] is from i to j, so α goes down the rows.
        + A => + A.T
    You sum over the next tag, or lay α along it. α goes down the rows, alpha[:, None], and the sum
    is over axis=0.
        axis=0 => axis=1
        [:, None] =>
    You sum over the whole table at each step. Each tag needs its own sum: axis=0.
        axis=0 => axis=None
    The transitions A are not used.
        + A => + 0 * A
    You multiply scores. They are logs already: add them.
        + A => * A
        + emissions => * emissions
        + A => * A && + emissions => * emissions
    The words after the first add no emissions. Add E[t] at each step.
        + emissions =>
    The emissions are added to the tag that you come from. They belong to the tag that you go to.
        alpha[:, None] => (alpha + emissions)[:, None] && ) + emissions => )
    The first word's emissions are lost. The first α is E[0].
        E[0] => 0 * E[0]
    The first word is scored twice. The loop starts at the second.
        E[1:] => E
    The first word gets a transition. Its α is just E[0].
        E[0] => 0 * E[0] && E[1:] => E
    The last word is left out. range(1, n) already stops at n − 1.
        E[1:] => E[1:-1]
    Each step takes the emissions of the word before. Step t adds E[t].
        E[1:] => E[:-1]
    Each step adds to the old α. It replaces it: use =, not +=.
        alpha = np.log => alpha = alpha + np.log
    Each step starts from the emissions of the word before, and forgets the rest. Start from α.
        return log_partition(E[-2:], A)
    You subtract the max before exp, but never add it back after the log.
        np.logaddexp.reduce => (lambda x, axis=0: np.logaddexp.reduce(x - x.max(axis), axis))
        np.logaddexp.reduce => (lambda x, axis=0: np.logaddexp.reduce(x - x.max(), axis))
    exp overflows on large scores. Stay with logarithms, by np.logaddexp.reduce.
        np.logaddexp.reduce(alpha)) => np.log(np.exp(alpha).sum()))
        np.logaddexp.reduce(alpha)) => math.log(sum(map(math.exp, alpha))))
""")
