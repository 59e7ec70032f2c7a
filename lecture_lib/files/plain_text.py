"""Plain text, in whichever encoding an editor saved it."""

import unicodedata

from lecture_lib.files._contents import Source, decode, load
from lecture_lib.files._notices import Notify, warn


def read_text(path: Source, *, encoding: str | None = None, on_notice: Notify = warn) -> str:
    r"""The text of a file or an upload, with ``\n`` line ends and accents joined to their letters.

    Unless ``encoding`` names it, it is detected, with a notice if it is not a form of Unicode.

    >>> read_text("déjà\r\nvu".encode("utf-16"))
    'déjà\nvu'
    """
    return unicodedata.normalize("NFC", decode(load(path), encoding, on_notice))
