from .beam_search import Beam as Beam
from .beam_search import beam_search as beam_search
from .translator import Translator as Translator
from .translator import Workings as Workings
from .word_by_word import WordByWord as WordByWord
