"""Splitting text into tokens."""

import re
import unicodedata
from collections.abc import Sequence

import regex

from lecture_lib._checks import brief, check_count

__all__ = ["ngrams", "tokenize"]

_RULES = r"""
      (?i: '(?:tis|twas|twere|twill|twould|twixt|gainst|em|t)(?!{inside})  # elisions: 'tis
         | (?<!')(?:o|i|th)'(?=\s{start}) )                                # o' the
    | {start}{inside}* (?: (?: ' | (?<=\d)[.,](?=\d) ) {start}{inside}* )* # don't, 3.5, 1,000
    | \.\.\.+ | --+
    | {other}
"""
# Chinese and Japanese put no spaces between words, so there each character is a token.
_LETTER = r"[[\p{L}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}ー]]"
_ANY_SCRIPT = regex.compile(
    _RULES.format(
        start=_LETTER,
        inside=rf"[{_LETTER}\p{{M}}\u200c\u200d]",
        other=r"(?![\s\p{Cc}\p{Cf}])\X",
    ),
    regex.VERBOSE | regex.VERSION1,
)
# The same rules, several times faster, for the many texts that are plain ASCII.
_ASCII = re.compile(
    _RULES.format(start="[A-Za-z0-9]", inside="[A-Za-z0-9]", other="[!-~]"), re.VERBOSE | re.ASCII
)


def tokenize(s: str, *, lower: bool = True) -> list[str]:
    """Words, numbers and punctuation marks, in any script.

    Combining marks stay with their letter and an emoji is one token. Chinese and Japanese are
    split into characters; Thai, Lao and Khmer are split only where they have spaces.

    >>> tokenize("It isn't bad: 3.5 stars, très bien!")
    ['it', "isn't", 'bad', ':', '3.5', 'stars', ',', 'très', 'bien', '!']
    """
    if not isinstance(s, str):
        raise TypeError(f"tokenize takes one string, but got {brief(s)}.")
    if lower:
        s = s.lower()
    if s.isascii():
        only_words = s.encode().replace(b" ", b"").isalnum()  # cleaned text needs no rules
        return s.split() if only_words else _ASCII.findall(s)
    plain = s.replace("’", "'").replace("\N{SOFT HYPHEN}", "")
    return _ANY_SCRIPT.findall(unicodedata.normalize("NFC", plain))


def ngrams(tokens: Sequence[str], n: int) -> list[tuple[str, ...]]:
    """Every run of ``n`` neighbouring tokens.

    >>> ngrams(["not", "very", "good"], 2)
    [('not', 'very'), ('very', 'good')]
    """
    if isinstance(tokens, str):
        raise TypeError(f"Expected tokens, but got the string {brief(tokens)}. Tokenize it first.")
    check_count(n, "n")
    return list(zip(*(tokens[start:] for start in range(n)), strict=False))
