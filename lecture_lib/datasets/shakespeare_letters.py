"""Shakespeare's sentences as numbered characters, few enough for a model in plain Python."""

import re
from dataclasses import dataclass, field

from lecture_lib.datasets.shakespeare import shakespeare

_ALPHABET = "¶ abcdefghijklmnopqrstuvwxyz',.?!"
_NUMBERS = {character: number for number, character in enumerate(_ALPHABET)}
_ONE_IN = 25


@dataclass(frozen=True, eq=False)
class Letters:
    """Sentences as lists of places in ``alphabet``. Place 0 is kept for a sentence's end."""

    train: list[list[int]] = field(repr=False)
    validation: list[list[int]] = field(repr=False)
    test: list[list[int]] = field(repr=False)
    alphabet: str = _ALPHABET

    @staticmethod
    def encode(text: str) -> list[int]:
        """In lower case, with a comma for ``;`` and ``:``, and a space for other strangers.

        >>> Letters.encode("Ab--c; a")
        [2, 3, 1, 4, 29, 1, 2]
        """
        plain = re.sub("[^a-z',.?!]+", " ", re.sub("[;:]", ",", text.lower()))
        return [_NUMBERS[character] for character in plain]

    def decode(self, numbers: list[int]) -> str:
        """The characters that these numbers stand for."""
        return "".join(self.alphabet[number] for number in numbers)


def shakespeare_letters() -> Letters:
    """One sentence in 25 of the training plays, and all those of the held-out plays."""
    plays = shakespeare().plays.values()

    def sentences(split: str, one_in: int = 1) -> list[list[int]]:
        texts = [text for play in plays if play.split == split for text in play.texts]
        return [Letters.encode(text) for text in texts[::one_in]]

    return Letters(sentences("train", _ONE_IN), sentences("validation"), sentences("test"))
