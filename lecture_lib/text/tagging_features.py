"""What a tagger sees of one position in a sentence."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from lecture_lib._checks import check_choice, check_count
from lecture_lib.text.cleaning import clean
from lecture_lib.text.tokens import as_tokens


@lru_cache(maxsize=2**15)
def word_shape(word: str) -> str:
    """Capitals as X, small letters as x, digits as d, with each run written once.

    >>> [word_shape(word) for word in ["Paris", "IBM", "3.50", "well-known"]]
    ['Xx', 'X', 'd.d', 'x-x']
    """
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c
        for c in clean(word)
        if not unicodedata.category(c).startswith("M")  # an accent or a vowel sign
    )
    return "".join(kind for kind, _ in groupby(kinds))


def _at(tokens: Sequence[str], i: int) -> str:
    return "<s>" if i < 0 else "</s>" if i >= len(tokens) else tokens[i]


def _shape_at(tokens: Sequence[str], i: int) -> str:
    return word_shape(tokens[i]) if 0 <= i < len(tokens) else _at(tokens, i)


TEMPLATES: dict[str, Callable[[Sequence[str], int], list[str]]] = {
    "word": lambda t, i: [f"word={t[i].lower()}"],
    "previous": lambda t, i: [f"previous={_at(t, i - 1).lower()}"],
    "next": lambda t, i: [f"next={_at(t, i + 1).lower()}"],
    "suffix": lambda t, i: [f"suffix={t[i][-n:].lower()}" for n in (1, 2, 3) if n < len(t[i])],
    "shape": lambda t, i: [f"shape={word_shape(t[i])}"],
    "shapes": lambda t, i: [
        f"shapes={_shape_at(t, i - 1)} [{word_shape(t[i])}] {_shape_at(t, i + 1)}"
    ],
    "window": lambda t, i: [
        f"two back={_at(t, i - 2).lower()}",
        f"two on={_at(t, i + 2).lower()}",
    ],
}
USUAL = ("word", "previous", "next", "suffix", "shape")


def position_features(
    tokens: Sequence[str], position: int, *, templates: Iterable[str] = USUAL
) -> list[str]:
    """The names of the features that fire at one position. ``"bias"`` always does.

    Args:
        templates: any of ``"word"``, ``"previous"``, ``"next"`` (lower-cased); ``"suffix"`` (the
            last one, two and three letters); ``"shape"``; ``"shapes"`` (of the word and its two
            neighbours, together); ``"window"`` (the words two places away).

    >>> position_features(["Ice", "blocks"], 1, templates=["word", "previous", "next"])
    ['bias', 'word=blocks', 'previous=ice', 'next=</s>']
    """
    tokens = as_tokens(tokens)
    check_count(position, "position", least=0)
    if position >= len(tokens):
        raise ValueError(f"position is {position}, but there are only {len(tokens)} tokens.")
    return fired([*map(clean, tokens)], position, as_templates(templates, TEMPLATES))


def fired(tokens: Sequence[str], position: int, templates: Sequence[str]) -> list[str]:
    """``position_features`` without its checks."""
    names = ["bias"]
    for template in templates:
        names += TEMPLATES[template](tokens, position)
    return names


def as_templates(templates: Iterable[str], known: Iterable[str]) -> tuple[str, ...]:
    """Names of feature templates, each known and listed once."""
    if isinstance(templates, str):
        raise TypeError(f"templates must be a list of names, such as [{templates!r}].")
    chosen = tuple(dict.fromkeys(templates))
    for template in chosen:
        check_choice(template, "A template", list(known))
    return chosen
