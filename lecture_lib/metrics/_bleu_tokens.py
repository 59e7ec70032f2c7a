"""The "13a" tokenisation, which makes a BLEU score comparable with published ones.

The rules are those of NIST's mteval-v13a script, and sacreBLEU's default. They keep case.
Scripts that are written without spaces are first cut into characters, as in sacreBLEU's "zh".
"""

import re
from functools import lru_cache

import regex

from lecture_lib.text.cleaning import UNSPACED, clean

_MARKUP = {"<skipped>": "", "-\n": "", "&quot;": '"', "&amp;": "&", "&lt;": "<", "&gt;": ">"}
_SYMBOLS = str.maketrans({symbol: f" {symbol} " for symbol in '!"#$%&()*+/:;<=>?@[\\]^_`{|}~'})
# Full stops and commas are split off unless they stand between digits; a dash, only after one.
_NUMBER_RULES = [
    (re.compile(r"([^0-9])([.,])"), r"\1 \2 "),
    (re.compile(r"([.,])([^0-9])"), r" \1 \2"),
    (re.compile(r"([0-9])(-)"), r"\1 \2 "),
]


_UNSPACED = regex.compile(UNSPACED)
_SPACED_WORD = regex.compile(rf"[\p{{L}}--{UNSPACED}]+", regex.VERSION1)
_CHARACTER = regex.compile(rf"({UNSPACED}\p{{M}}*|[\u2001-\u2a6d\u3000-\u303f\uff00-\uffef])")


def is_unspaced(text: str) -> bool:
    """Whether a text is mostly in a script that is written without spaces."""
    return not text.isascii() and len(_UNSPACED.findall(text)) > len(_SPACED_WORD.findall(text))


def bleu_tokens(text: str, *, characters: bool = False) -> list[str]:
    """The tokens that BLEU counts.

    >>> bleu_tokens("It's $3.50, isn't it?")
    ["It's", '$', '3.50', ',', "isn't", 'it', '?']
    """
    text = clean(text, marks=False).rstrip()  # sacreBLEU tells ’ from '
    if characters:
        text = _CHARACTER.sub(r" \1 ", text)
    for markup, plain in _MARKUP.items():
        text = text.replace(markup, plain)
    tokens = []
    for word in text.split():
        if word.isalnum():
            tokens.append(word)
        else:
            tokens += _split_punctuation(word)
    return tokens


@lru_cache(maxsize=2**16)
def _split_punctuation(word: str) -> tuple[str, ...]:
    word = f" {word.translate(_SYMBOLS)} "
    for pattern, spaced in _NUMBER_RULES:
        word = pattern.sub(spaced, word)
    return tuple(word.split())
