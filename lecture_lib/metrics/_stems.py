"""Porter's stemmer for English, from NLTK, which is imported only when first needed."""

from functools import lru_cache


@lru_cache(maxsize=2**16)
def porter_stem(word: str) -> str:
    """The word without its endings.

    >>> porter_stem("walked"), porter_stem("walks")
    ('walk', 'walk')
    """
    from nltk.stem.porter import PorterStemmer

    return str(PorterStemmer().stem(word))
