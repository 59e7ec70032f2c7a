from .bag_of_words import BagOfWords as BagOfWords
from .tokens import ngrams as ngrams
from .tokens import tokenize as tokenize
