"""What the metrics that compare a hypothesis with a reference have in common."""

from functools import lru_cache

from lecture_lib._checks import brief


def check_pair(hypothesis: object, reference: object) -> None:
    """Refuse anything but one string on each side."""
    for name, text in {"hypothesis": hypothesis, "reference": reference}.items():
        if not isinstance(text, str):
            raise TypeError(
                f"{name} must be one string, but got {brief(text)}. Join tokens with spaces, "
                "and score several texts one pair at a time."
            )


def share(part: float, whole: float) -> float:
    """``part / whole``, where 0/0 is 0: an empty text earns nothing."""
    return part / whole if whole else 0.0


def harmonic_mean(precision: float, recall: float) -> float:
    """F1, or 0 unless both are positive."""
    return 2 * precision * recall / (precision + recall) if min(precision, recall) > 0 else 0.0


@lru_cache(maxsize=2**16)
def porter_stem(word: str) -> str:
    """The word without its English endings, by NLTK, which is slow to import.

    >>> porter_stem("walked"), porter_stem("walks")
    ('walk', 'walk')
    """
    from nltk.stem.porter import PorterStemmer

    return str(PorterStemmer().stem(word))
