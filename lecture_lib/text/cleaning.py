"""The one step that every tokeniser takes first, so that text which looks the same is the same."""

import unicodedata

import regex

UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Line_Break=Complex_Context}]"
"""The scripts that put no spaces between words: Chinese, Japanese, Thai, Lao, Khmer, Burmese."""

# Soft hyphens, word joiners, byte-order marks, and the marks that set the direction of writing.
_INVISIBLE = regex.compile(r"[\u00ad\u034f\u2060-\u2064\ufeff\p{Bidi_Control}]")
# Ligatures, Arabic's positional forms, and letters and digits that are wide, narrow or "fancy".
_OTHER_SHAPES = regex.compile(
    r"[ĳĲ\ufb00-\ufdf9\ufe70-\ufefc０-９Ａ-Ｚａ-ｚ\uff66-\uff9f\U0001d400-\U0001d7ff]+"
)
_KEYBOARD = str.maketrans("’ʼ\u2010\u2011", "''--")


def clean(s: str, *, lower: bool = False, marks: bool = True) -> str:
    """Text without invisible characters or ligatures, and with accents joined to their letters.

    With ``marks``, typeset apostrophes and hyphens become those of a keyboard.

    >>> clean("İzmir’s ﬁnal coop", lower=True)
    "izmir's final coop"
    """
    if s.isascii():
        return s.lower() if lower else s
    s = _INVISIBLE.sub("", s).replace("\N{ZERO WIDTH SPACE}", " ")
    s = _OTHER_SHAPES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), s)
    if lower:  # Python leaves the dot of İ behind, on top of the i's own
        s = s.lower().replace("i\N{COMBINING DOT ABOVE}", "i")
    return unicodedata.normalize("NFC", s.translate(_KEYBOARD) if marks else s)
