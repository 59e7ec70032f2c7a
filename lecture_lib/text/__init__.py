"""From strings to tokens, and from tokens to feature vectors."""

from lecture_lib.text.bag_of_words import BagOfWords
from lecture_lib.text.tokens import ngrams, tokenize

__all__ = ["BagOfWords", "ngrams", "tokenize"]
