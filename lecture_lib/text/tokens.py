"""Splitting text into tokens."""

import re
from collections.abc import Collection, Container, Iterable
from typing import Any

import regex

from lecture_lib._checks import as_list, brief, check_count, check_not_table
from lecture_lib.text.cleaning import UNSPACED, clean

_ELIDED = "tis|twas|twere|twill|twould|twixt|gainst|em|t"
_RULES = r"""
      (?i: '(?:{elided})(?!{inside})                                       # elisions: 'tis
         | (?<!')(?:o|i|th)'(?=\s{start}) )                                # o' the
    | {start}{inside}* (?: (?: ' | (?<=\d)[.,](?=\d) ) {start}{inside}* )* # don't, 3.5, 1,000
    | \.\.\.+ | --+
    | {other}
"""
# In a script with no spaces between words, each character (with its marks) is a token.
LETTER = rf"[[\p{{L}}\p{{N}}]--{UNSPACED}]"
CHARACTER = r"(?:\p{Regional_Indicator}{1,2}\p{M}*|\X)"  # \X alone rereads a whole run of flags
_ANY_SCRIPT = regex.compile(
    _RULES.format(
        start=LETTER,
        inside=rf"[{LETTER}\p{{M}}\u200c\u200d]",
        other=rf"(?![\s\p{{Cc}}\p{{Cf}}]){CHARACTER}",
        elided=_ELIDED,
    ),
    regex.VERBOSE | regex.VERSION1,
)
# The same rules, several times faster, for the many texts that are plain ASCII.
_ASCII = re.compile(
    _RULES.format(start="[A-Za-z0-9]", inside="[A-Za-z0-9]", other="[!-~]", elided=_ELIDED),
    re.VERBOSE | re.ASCII,
)
# A quotation that ends in I, and not later, which would pass for the i' of "i' the morn".
_I_AND_MARK = re.compile(r"[Ii]['’]\s")
_QUOTED = r"(?:[^'‘]|(?<=\w)'(?=\w)){0,300}"
_QUOTED_I = re.compile(
    rf"((?<![\w'])['‘](?!(?i:{_ELIDED})\b)(?=\w){_QUOTED}?\b(?:I|i(?!' the\b)))'"
    rf"(?=\s)(?! faith|{_QUOTED}\S'(?!\w))"
)
_UNSPACED_WORD = regex.compile(r"(\p{Line_Break=Complex_Context}+)")


def tokenize(s: str, *, lower: bool = True) -> list[str]:
    """Words, numbers and punctuation marks, in any script.

    Combining marks stay with their letter and an emoji is one token. Scripts that are written
    without spaces, such as Chinese and Thai, are split into characters.

    >>> tokenize("It isn't bad: 3.5 stars, très bien!")
    ['it', "isn't", 'bad', ':', '3.5', 'stars', ',', 'très', 'bien', '!']
    """
    if not isinstance(s, str):
        raise TypeError(f"tokenize takes one string, but got {brief(s)}.")
    if ("'" in s or "’" in s) and _I_AND_MARK.search(s):
        s = _QUOTED_I.sub(r"\1 '", clean(s))
    s = clean(s, lower=lower)
    if s.isascii() and s.encode().replace(b" ", b"").isalnum():  # plain words need no rules
        return s.split()
    return (_ASCII if s.isascii() else _ANY_SCRIPT).findall(s)


def tokens_among(s: str, known: Container[str]) -> list[str]:
    """`tokenize`, but a Thai, Lao or Khmer word stays whole if a stored vocabulary has it so."""
    if not (known and isinstance(s, str)) or s.isascii() or not _UNSPACED_WORD.search(s):
        return tokenize(s)
    parts = enumerate(_UNSPACED_WORD.split(clean(s)))
    return [t for i, part in parts for t in ([part] if i % 2 and part in known else tokenize(part))]


def numbered_terms(terms: Collection[str], first: int = 0) -> dict[str, int]:
    """Each term's number. One stored with a ligature, say, is found by its clean spelling too."""
    numbers = {term: number for number, term in enumerate(terms, first)}
    return {clean(t, lower=True): n for t, n in numbers.items() if not t.isascii()} | numbers


def ngrams(tokens: Iterable[str], n: int) -> list[tuple[str, ...]]:
    """Every run of ``n`` neighbouring tokens.

    >>> ngrams(["not", "very", "good"], 2)
    [('not', 'very'), ('very', 'good')]
    """
    if isinstance(tokens, str):
        raise TypeError(f"Expected tokens, but got the string {brief(tokens)}. Tokenize it first.")
    check_count(n, "n")
    listed = tokens if type(tokens) is list else as_list(tokens, "tokens", of="tokens")
    if n > len(listed):
        return []
    return list(zip(*(listed[start:] for start in range(n)), strict=False))


_ABBREVIATIONS = """
    Mr Mrs Ms Dr Prof St Sen Gov Gen Rep Rev Lt Col Sgt Capt Jr Sr Corp Inc Co Ltd vs
    Jan Feb Aug Sept Oct Nov Dec Calif Fla Mass
"""
_DEGREES = r"(?:Ph|Ed|Sc|Th|Litt|Psy|LL)\.[BDM]|[BDM]\.(?:Sc|Ed|Phil|Eng|Litt|Tech|Mus|Arch|Com)"
TOKEN = regex.compile(
    rf"""
      (?:{_DEGREES})\b\.?
    | (?:\p{{L}}\.){{2,}} | (?:{"|".join(_ABBREVIATIONS.split())})\. | [A-HJ-Z]\.(?=\s+\p{{Lu}})
    | (?i: \w+(?=n't\b) | n't\b | (?<=[\w.])'(?:s|re|ve|ll|d|m)\b )
    | \w+ (?: (?: [-&/] | (?<=\d)[.,:](?=\d) | '(?!(?i:s|re|ve|ll|d|m)\b) ) \w+ )*
    | `` | '' | -- | \.\.\. | (?!\s){CHARACTER}
    """,
    regex.VERBOSE,
)


def treebank_tokens(s: str) -> list[str]:
    """Split a sentence much as the Penn Treebank does, which is what its taggers expect.

    >>> treebank_tokens("Dr. Lee's well-known firm doesn't pay $3.50.")
    ['Dr.', 'Lee', "'s", 'well-known', 'firm', 'does', "n't", 'pay', '$', '3.50', '.']
    """
    if not isinstance(s, str):
        raise TypeError(f"treebank_tokens takes one string, but got {brief(s)}.")
    opened = regex.sub(r'“|(?<![^\s(\[])"', "``", clean(s))
    return TOKEN.findall(regex.sub('[”"]', "''", opened))


def as_tokens(tokens: Any, name: str = "A sentence") -> list[str]:
    """One list of strings, perhaps empty."""
    if isinstance(tokens, str):
        raise TypeError(
            f"{name} must be a list of tokens, but is the string {brief(tokens)}. "
            "Split it with text.tokenize(s), or into characters with list(s)."
        )
    check_not_table(tokens, name, of="tokens")
    listed = as_list(tokens, name, of="tokens")
    for token in listed:
        if not isinstance(token, str):
            raise TypeError(f"Tokens must be strings, but {name} holds {brief(token)}.")
    return listed
