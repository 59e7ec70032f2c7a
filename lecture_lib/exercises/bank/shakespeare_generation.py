"""Drawing a word, cutting off the unlikely ones, and writing a whole sentence."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.exercises.bank import Cases, exercise, slips
from lecture_lib.exercises.exercise import Case, Function, call

Table = dict[str, dict[str, float]]

_DRAWS = 500
_TOLERANCE = 0.13  # over four standard errors of the gap between two right answers


def _frequencies(function: Function, case: Case) -> Any:
    first = function(*case)
    if first is None or first is ...:
        return first
    drawn = Counter(_outcome(function(*case)) for _ in range(_DRAWS))
    return {outcome: round(count / _DRAWS, 3) for outcome, count in drawn.most_common()}


def _outcome(result: Any) -> Any:
    plain = result.tolist() if isinstance(result, np.ndarray | np.generic) else result
    return tuple(plain) if isinstance(plain, list | Iterator) else plain


def _about_as_often(actual: Any, expected: Any) -> bool:
    outcomes = actual.keys() | expected.keys()
    gaps = (abs(actual.get(outcome, 0) - expected.get(outcome, 0)) for outcome in outcomes)
    return bool(actual.keys() <= expected.keys() and max(gaps) < _TOLERANCE)


def _distributions(rng: np.random.Generator) -> Cases:
    # Chosen so that the right answer and the mistakes all differ by more than the tolerance.
    yield np.array([0.26, 0.74]), 0.25, rng
    yield np.array([0.8, 0.2]), 4.0, rng
    yield np.array([0.3, 0.0, 0.7]), 1.0, rng
    yield np.array([0.3, 0.4, 0.3]), 0.1, rng


@exercise(
    _distributions,
    observe=_frequencies,
    agree=_about_as_often,
    observed=f"how often each position comes up in {_DRAWS:,} calls",
)
def sample_next(probs: Floats, temperature: float, rng: np.random.Generator) -> int:
    """Raise each probability to the power 1 / temperature, then make them sum to 1 again.

    `rng.choice(len(probs), p=...)` draws one position.
    """
    weights = probs ** (1 / temperature)
    return int(rng.choice(len(probs), p=weights / weights.sum()))


def _draw(weights: Any, rng: np.random.Generator) -> int:
    """A position. It is much quicker than `rng.choice`, and every slip draws hundreds of times."""
    totals = list(accumulate(weights))
    chance = rng.random() * totals[-1]
    return sum(total <= chance for total in totals)


slips("""
    You give the same word every time. Draw it: do not take the likeliest, and do not make a new
    generator at each call.
        return probs.argmax()
        return _draw(probs ** (1 / temperature), np.random.default_rng(0))
        return _draw(probs ** (1 / temperature), np.random.default_rng(42))
    The temperature has no effect. Dividing probabilities by it cancels out: it is a power, probs **
    (1 / temperature).
        return _draw(probs, rng)
    Your temperature works backwards. The power is 1 / temperature.
        return _draw(probs**temperature, rng)
    Your power is below 0, so the least likely words come most often. It is 1 / temperature.
        return _draw(np.where(probs, probs, np.inf) ** (-1 / temperature), rng)
    You take a softmax of the probabilities. It needs their logs.
        return _draw(np.exp(probs / temperature), rng)
    Every position is equally likely in your draws. Pass the probabilities, p=.
        return _draw([1] * len(probs), rng)
    After the power the probabilities no longer sum to 1. Divide them by their sum.
        / weights.sum() =>
        weights.sum() => probs.sum()
    You drop the words of probability 0, which moves the later positions. Keep them in place.
        return _draw(probs[probs > 0] ** (1 / temperature), rng)
    Your positions start at 1. They count from 0.
        return 1 + _draw(probs ** (1 / temperature), rng)
    That is the drawn word's probability. Return its position: draw from len(probs).
        return probs[_draw(probs ** (1 / temperature), rng)]
        p = probs ** (1 / temperature); return (p / p.sum())[_draw(p, rng)]
    Those are the reshaped probabilities. Draw one position from them.
        p = probs ** (1 / temperature); return p / p.sum()
    That is an array or list of one position. Return the position itself: pass no size.
        return [_draw(probs ** (1 / temperature), rng)]
    math.log raises an error at 0. Use the power probs ** (1 / temperature), which needs no log.
        return _draw([math.exp(math.log(p) / temperature) for p in probs], rng)
""")


def _nuclei(rng: np.random.Generator) -> Cases:
    yield np.array([0.3, 0.6, 0.1]), 0.8
    yield np.array([0.2, 0.8]), 0.5
    yield np.array([0.125, 0.5, 0.375]), 0.875  # halves and eighths add up exactly
    yield np.array([0.25, 0.5, 0.25]), 0.7
    yield np.array([0.25, 0.0, 0.75]), 1.0
    yield np.array([0.2, 0.45, 0.05, 0.3]), 0.7
    for size in range(4, 12):
        weights = rng.choice(np.arange(1, 40), size, replace=False)  # no ties
        yield weights / weights.sum(), float(rng.choice([0.5501, 0.7001, 0.8501]))


def _ties_to_the_first(function: Function, case: Case) -> Any:
    """The result, as if the first of equally likely words were always the ones kept."""
    probs, result = case[0].copy(), call(function, case)
    if np.shape(result) != probs.shape:
        return result
    kept = np.array(result)
    for value in probs:
        kept[probs == value] = np.sort(kept[probs == value])[::-1]
    return kept


@exercise(_nuclei, observe=_ties_to_the_first)
def top_p(probs: Floats, p: float) -> Floats:
    """`np.argsort(-probs)` lists the positions from the likeliest down.

    Keep a word, and only then ask whether the total has reached p. At the end, divide by the total
    that you kept.
    """
    kept = np.zeros(len(probs))
    for position in np.argsort(-probs):
        kept[position] = probs[position]
        if kept.sum() >= p:
            break
    return kept / float(kept.sum())


slips("""
    You stop one word short. The word that takes the total past p is kept too.
        kept = probs * ((probs >= probs[:, None]) @ probs < p); return kept / kept.sum()
        kept = probs * ((probs >= probs[:, None]) @ probs <= p); return kept / kept.sum()
        break => kept[position] = 0; break
        break => kept[position] *= kept.sum() == p; break
        break => kept[position] *= kept.sum() == kept.max(); break
        break => kept[position] *= kept.sum() in (p, kept.max()); break
    You keep one word too many. Stop as soon as the total reaches p.
        kept.sum() >= p => kept.sum() - probs[position] >= p
    You go on when the total is exactly p. That is enough: use >=.
        >= p => > p
    You keep every word that ties with the last one. Keep only as many as it takes to reach p.
        break => kept = probs * (probs >= probs[position]); break
    What you keep no longer sums to 1. Divide by its total.
        / float(kept.sum()) =>
    You divide by p. The words kept may add up to more: divide by their own total.
        float(kept.sum()) => p
    Your result is sorted. Each probability must stay at its own word's position.
        return kept => return np.sort(kept)[::-1]
        return kept => return np.sort(kept)
    The words are not put back in their places. Sorting twice does not undo a sort: assign to
    result[order].
        return kept => return np.sort(kept)[::-1][np.argsort(-probs)]
    You leave out the words that are cut. Keep a 0 at each of their positions.
        return kept => return kept[kept > 0]
        return kept => return np.sort(kept[kept > 0])[::-1]
    Those are the positions kept, or a mask of them. Return the probabilities, with 0 for the rest.
        kept / float(kept.sum()) => np.argsort(-probs)[: np.count_nonzero(kept)]
        kept / float(kept.sum()) => kept > 0
    The words that you keep are made equally likely. Keep their proportions.
        kept / float(kept.sum()) => (kept > 0) / np.count_nonzero(kept)
    You add the words up in the order given. Begin with the likeliest.
        np.argsort(-probs) => range(len(probs))
    You begin with the least likely word. Sorting goes upwards: use np.argsort(-probs).
        -probs => probs
    You find how many words to keep, but then keep the first so many. Keep the likeliest.
        break => kept = probs * (np.arange(len(probs)) < np.count_nonzero(kept)); break
    You compare each word's own probability with p. Compare the total of the likeliest words.
        kept = probs * (probs >= p); return kept / kept.sum()
        kept = probs * (probs > p); return kept / kept.sum()
        kept.sum() >= p => probs[position] >= p
    You keep words up to 1 − p. Keep them up to p.
        >= p => >= 1 - p
""")


def _tables(rng: np.random.Generator) -> Cases:
    yield {"<s>": {"ho": 0.75, "ay": 0.25}, "ho": {"</s>": 1.0}, "ay": {"</s>": 1.0}}, 3, rng
    line = {"<s>": {"to": 1.0}, "to": {"be": 1.0}, "be": {"or": 1.0}, "or": {"</s>": 1.0}}
    yield from [(line, 1, rng), (line, 2, rng), (line, 3, rng), (line, 5, rng)]
    after_my = {"lord": 0.75, "</s>": 0.25}
    yield {"<s>": {"my": 0.7, "lord": 0.3}, "my": after_my, "lord": {"</s>": 1.0}}, 2, rng


@exercise(
    _tables,
    observe=_frequencies,
    agree=_about_as_often,
    observed=f"how often each sentence comes up in {_DRAWS:,} calls",
)
def generate(table: Table, max_tokens: int, rng: np.random.Generator) -> list[str]:
    """Begin with `word = "<s>"`. Each draw is from `table[word]`, and becomes the next `word`.

    `rng.choice(list(row), p=list(row.values()))` draws from one row. Stop on `</s>` before you
    append it, or when you have `max_tokens` words.
    """
    words: list[str] = []
    word = "<s>"
    while len(words) < max_tokens:
        word = str(rng.choice(list(table[word]), p=list(table[word].values())))
        if word == "</s>":
            break
        words.append(word)
    return words


def _generate_quickly(table: Table, max_tokens: int, rng: np.random.Generator) -> list[str]:
    words: list[str] = []
    word = "<s>"
    while len(words) < max_tokens:
        row = table[word]
        word = list(row)[_draw(row.values(), rng)]
        if word == "</s>":
            break
        words.append(word)
    return words


slips(
    """
    </s> ends the sentence but is not one of its words. Stop before appending it.
        break => return [*words, word]
    You go on after </s>, which has no row in the table. Stop when you draw it.
        break => pass
    <s> is the first context but is not one of the words. Leave it out.
        return words => return ["<s>", *words]
        = [] => = ["<s>"]
    <s> and </s> are not words of the sentence. Leave both out.
        return words => return ["<s>", *words] && break => return ["<s>", *words, word]
        = [] => = ["<s>"] && break => return [*words, word]
    Every possible word is equally likely in your draws. Pass the probabilities, p=.
        row.values() => [1] * len(row)
    You write the same sentence every time. Draw each word: do not take the likeliest, and do not
    make a new generator.
        list(row)[_draw(row.values(), rng)] => max(row, key=row.get)
        , rng) => , np.random.default_rng(42))
    The words and their probabilities are out of step. Take both from the row in the same order.
        list(row) => sorted(row)
    Every word is drawn as if it were the first. The word just drawn is the next context.
        table[word] => table["<s>"]
    You write one word more than max_tokens allows.
        < max_tokens => <= max_tokens
    You stop one word short of max_tokens. <s> is not one of the words.
        < max_tokens => < max_tokens - 1
    You do not stop at max_tokens.
        len(words) < max_tokens => True
    The first word is lost. Append each word as you draw it.
        return words => return words[1:]
    That is one string. Return the list of words.
        return words => return " ".join(words)
    Each word is split into letters. Use append, not += or extend.
        return words => return list("".join(words))
        words.append => words.extend
    """,
    of=_generate_quickly,
)
