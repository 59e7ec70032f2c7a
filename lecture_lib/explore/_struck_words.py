"""A sentence whose words can be struck out with a click, and put back with another."""

import re
from collections.abc import Callable
from typing import TypeAlias

from markupsafe import Markup

from lecture_lib.explore.engine import handles, readouts
from lecture_lib.plots import palette

Struck: TypeAlias = tuple[tuple[int, str], ...]
"""Places with their words, so that retyping the sentence strikes no other word."""
HINT = "Click a word to strike it out"

_WORD = re.compile(r"\S*\[[^\]]*\]\S*|\S+")
_CROSSED = Markup('<span style="text-decoration:line-through;opacity:0.55">{}</span>')


def kept(sentence: str, struck: Struck) -> str:
    """The sentence without those words.

    >>> kept("a big dog", ((1, "big"), (2, "cat")))
    'a dog'
    """
    return " ".join(
        word for n, word in enumerate(_WORD.findall(sentence)) if (n, word) not in struck
    )


def strikable(
    sentence: str, struck: Struck, words: handles.Words, control: str, lit: Callable[[str], bool]
) -> Markup:
    """Each word sets ``control``, but for a name in brackets. ``lit`` picks those to highlight."""
    places = list(enumerate(_WORD.findall(sentence)))
    now, parts = set(struck) & set(places), []
    for place in places:
        word, toggled = place[1], tuple(sorted(now ^ {place}))
        if place in now:
            parts.append(words.mark(_CROSSED.format(word), **{control: toggled}))
        elif "[" in word:
            parts.append(readouts.bold(word))
        else:
            tinted = readouts.tinted(word, palette.MARK, lit(word))
            parts.append(words.mark(tinted, **{control: toggled}))
    return Markup('<span style="font-size:1.15em">{}</span>').format(Markup(" ").join(parts))
