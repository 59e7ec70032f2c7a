from .base import LanguageModel as LanguageModel
from .vocabulary import END as END
from .vocabulary import START as START
from .vocabulary import UNKNOWN as UNKNOWN
from .vocabulary import Vocabulary as Vocabulary
