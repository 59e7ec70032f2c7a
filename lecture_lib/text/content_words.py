"""The words of a text that carry its subject, in a form that lets variants match."""

from collections.abc import Iterable
from functools import lru_cache

_FUNCTION_WORDS = """
    a an the this that these those some any each every all both other such one
    i me my we us our you your he him his she her it its they them their
    who whom whose which what when where how why there here
    am is are was were be been being has have had do does did will would shall should can could
    may might must of in on at to for from by with as into onto about over under up down out off
    and or but if so than then also not no very more most
    's n't something someone especially usually
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())


@lru_cache(maxsize=2**16)
def stem(token: str) -> str:
    """Lower-case, drop a possessive and a plural s, and keep six letters. Numbers stay whole."""
    word = token.lower().removesuffix("'s")
    if any(map(str.isdigit, word)):
        return word
    return (word.removesuffix("s") if len(word) > 3 and not word.endswith("ss") else word)[:6]


def content_stems(tokens: Iterable[str]) -> set[str]:
    """Rough stems of the tokens, leaving out punctuation and English function words.

    >>> sorted(content_stems(["The", "rivers", "of", "America", ",", "an", "American", "river"]))
    ['americ', 'river']
    """
    if isinstance(tokens, str):
        raise TypeError("content_stems takes a list of tokens, not a string. Tokenize it first.")
    return {stem(t) for t in tokens if t[:1].isalnum() and t.lower() not in FUNCTION_WORDS}
