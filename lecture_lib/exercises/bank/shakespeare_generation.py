"""Drawing a word, cutting off the unlikely ones, and writing a whole sentence."""

from collections import Counter
from typing import Any

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.exercises.bank import Cases, exercise, mistake
from lecture_lib.exercises.exercise import Case, Function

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
    return tuple(plain) if isinstance(plain, list) else plain


def _about_as_often(actual: Any, expected: Any) -> bool:
    outcomes = actual.keys() | expected.keys()
    gaps = (abs(actual.get(outcome, 0) - expected.get(outcome, 0)) for outcome in outcomes)
    return bool(actual.keys() <= expected.keys() and max(gaps) < _TOLERANCE)


def _distributions(rng: np.random.Generator) -> Cases:
    # Chosen so that the right answer and the mistakes all differ by more than the tolerance.
    yield np.array([0.26, 0.74]), 0.25, rng
    yield np.array([0.76, 0.0, 0.24]), 4.0, rng
    yield np.array([0.3, 0.0, 0.7]), 1.0, rng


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


@mistake("You always take the likeliest word. That is greedy decoding: draw instead.")
def _(probs: Floats, temperature: float, rng: np.random.Generator) -> int:
    return int(probs.argmax())


@mistake(
    "The temperature has no effect. Dividing probabilities by it cancels out: it is a power, "
    "probs ** (1 / temperature)."
)
def _(probs: Floats, temperature: float, rng: np.random.Generator) -> int:
    return sample_next(probs, 1, rng)


@mistake("Your temperature works backwards. The power is 1 / temperature.")
def _(probs: Floats, temperature: float, rng: np.random.Generator) -> int:
    return sample_next(probs, 1 / temperature, rng)


@mistake("You take a softmax of the probabilities. It needs their logs.")
def _(probs: Floats, temperature: float, rng: np.random.Generator) -> int:
    return sample_next(np.exp(probs), temperature, rng)


def _nuclei(rng: np.random.Generator) -> Cases:
    yield np.array([0.3, 0.6, 0.1]), 0.8
    yield np.array([0.2, 0.8]), 0.5
    yield np.array([0.2, 0.45, 0.05, 0.3]), 0.7
    for size in range(4, 12):
        weights = rng.choice(np.arange(1, 40), size, replace=False)  # no ties
        yield weights / weights.sum(), float(rng.choice([0.5501, 0.7001, 0.8501]))


@exercise(_nuclei)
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


@mistake("You stop one word short. The word that takes the total past p is kept too.")
def _(probs: Floats, p: float) -> Floats:
    kept: Floats = probs * (probs > probs[top_p(probs, p) > 0].min())
    return kept / float(kept.sum())


@mistake("What you keep no longer sums to 1. Divide by its total.")
def _(probs: Floats, p: float) -> Floats:
    return probs * (top_p(probs, p) > 0)


@mistake("Your result is sorted. Each probability must stay at its own word's position.")
def _(probs: Floats, p: float) -> Floats:
    return top_p(np.sort(probs)[::-1], p)


@mistake("You add the words up in the order given. Begin with the likeliest.")
def _(probs: Floats, p: float) -> Floats:
    kept: Floats = probs * (np.cumsum(probs) - probs < p)
    return kept / float(kept.sum())


def _tables(rng: np.random.Generator) -> Cases:
    yield {"<s>": {"ho": 0.75, "ay": 0.25}, "ho": {"</s>": 1.0}, "ay": {"</s>": 1.0}}, 5, rng
    yield {"<s>": {"la": 1.0}, "la": {"la": 0.75, "</s>": 0.25}}, 2, rng
    after_my = {"lord": 0.75, "</s>": 0.25}
    yield {"<s>": {"my": 0.7, "lord": 0.3}, "my": after_my, "lord": {"</s>": 1.0}}, 4, rng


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


@mistake("</s> ends the sentence but is not one of its words. Stop before appending it.")
def _(table: Table, max_tokens: int, rng: np.random.Generator) -> list[str]:
    return [*generate(table, max_tokens, rng), "</s>"][:max_tokens]


@mistake("<s> is the first context but is not one of the words. Leave it out.")
def _(table: Table, max_tokens: int, rng: np.random.Generator) -> list[str]:
    return ["<s>", *generate(table, max_tokens, rng)]


@mistake("Every possible word is equally likely in your draws. Pass the probabilities, p=.")
def _(table: Table, max_tokens: int, rng: np.random.Generator) -> list[str]:
    even = {word: dict.fromkeys(row, 1 / len(row)) for word, row in table.items()}
    return generate(even, max_tokens, rng)


@mistake("You always take the likeliest word, so there is only one sentence. Draw instead.")
def _(table: Table, max_tokens: int, rng: np.random.Generator) -> list[str]:
    greedy = {word: {max(row, key=row.__getitem__): 1.0} for word, row in table.items()}
    return generate(greedy, max_tokens, rng)


@mistake("You write one word more than max_tokens allows.")
def _(table: Table, max_tokens: int, rng: np.random.Generator) -> list[str]:
    return generate(table, max_tokens + 1, rng)
