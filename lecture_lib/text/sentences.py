"""Splitting someone's text into sentences."""

import re
from itertools import pairwise

import regex

from lecture_lib._checks import brief

_ENDED = regex.compile(r"[\p{Sentence_Terminal}…:][\p{Pe}\p{Pf}\"'_*]*$")
# sentencex 0.6, the only one with a wheel on some systems, does not cut here.
_AFTER_QUOTATION = regex.compile(r"(?<=\p{Ll}{2}\.[\"”])\s+(?=\p{Lu})")


def split_sentences(s: str, *, language: str = "en") -> list[str]:
    r"""The sentences of a text. Unless lines are wrapped prose, each is at least one.

    ``language`` is a two-letter code, which decides the abbreviations that end no sentence.

    >>> split_sentences('Dr. Lee said, "Go home." We left.\n\nbread\nmilk')
    ['Dr. Lee said, "Go home."', 'We left.', 'bread', 'milk']
    """
    import sentencex

    if not isinstance(s, str):
        raise TypeError(f"split_sentences takes one string, but got {brief(s)}.")
    pieces = []
    for paragraph in re.split(r"\n\s*\n", s.encode(errors="replace").decode()):
        lines = [line.strip() for line in paragraph.splitlines() if line.strip()]
        for part in [" ".join(lines)] if _is_wrapped(lines) else lines:
            for piece in sentencex.segment(language, part):
                pieces += _AFTER_QUOTATION.split(piece)
    return [piece.strip() for piece in pieces if piece.strip()]


def _is_wrapped(lines: list[str]) -> bool:
    """Whether these lines are prose, broken only because the next word did not fit."""
    if len(lines) < 2 or not _ENDED.search(lines[-1]):
        return False
    width = max(map(len, lines))
    open_ended = [(line, after) for line, after in pairwise(lines) if not _ENDED.search(line)]
    full = sum(len(line) + len(after.split()[0]) >= 0.75 * width for line, after in open_ended)
    running_on = sum(after[0].islower() for _, after in open_ended)
    has_stops = 12 * len(regex.findall(r"\p{Sentence_Terminal}", "".join(lines))) >= len(lines)
    return has_stops and max(full * (width >= 30), running_on) >= 0.8 * len(open_ended)
