"""The "13a" tokenisation, which makes a BLEU score comparable with published ones.

The rules are those of NIST's mteval-v13a script, and sacreBLEU's default. They keep case, and
do not segment scripts that are written without spaces.
"""

import re
from functools import lru_cache

_MARKUP = {"<skipped>": "", "-\n": "", "&quot;": '"', "&amp;": "&", "&lt;": "<", "&gt;": ">"}
_SYMBOLS = str.maketrans({symbol: f" {symbol} " for symbol in '!"#$%&()*+/:;<=>?@[\\]^_`{|}~'})
# Full stops and commas are split off unless they stand between digits; a dash, only after one.
_NUMBER_RULES = [
    (re.compile(r"([^0-9])([.,])"), r"\1 \2 "),
    (re.compile(r"([.,])([^0-9])"), r" \1 \2"),
    (re.compile(r"([0-9])(-)"), r"\1 \2 "),
]


def bleu_tokens(text: str) -> list[str]:
    """The tokens that BLEU counts.

    >>> bleu_tokens("It's $3.50, isn't it?")
    ["It's", '$', '3.50', ',', "isn't", 'it', '?']
    """
    text = text.rstrip()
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
