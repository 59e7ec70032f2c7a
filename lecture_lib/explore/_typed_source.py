"""Between a text box and a translator."""

import re

from lecture_lib._checks import brief
from lecture_lib.text import clean
from lecture_lib.translation import Translator
from lecture_lib.translation._sentences import check_trained


def typed_source(model: Translator, typed: str, most: int) -> tuple[list[str], str]:
    """Tokens as in ``datasets.comtrans``, and a note of any that are cut or unknown.

    There are none if the model knows none.
    """
    tokens = re.findall(r"\w+(?:-\w+)*'?|\S", clean(typed, lower=True))
    new = [word for word in tokens[:most] if word not in model.source_vocabulary_]
    if len(new) == len(tokens[:most]):
        return [], "Type a sentence with a word that the model knows."
    named = ", ".join(f"“{word}”" for word in dict.fromkeys(new))
    cut = f"Only the first {most} tokens are read. " * (len(tokens) > most)
    return tokens[:most], cut + f"It does not know {named}, and reads <unk> instead." * bool(new)


def check_translator(model: object) -> None:
    """Refuse anything but a trained network."""
    if not isinstance(model, Translator):
        raise TypeError(f"This explorer needs a translation.Translator, but got {brief(model)}.")
    check_trained(model, "network_")
