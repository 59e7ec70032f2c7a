from .arc_standard import ParserState as ParserState
from .arc_standard import oracle as oracle
from .linear_parser import LinearParser as LinearParser
from .neural_parser import NeuralParser as NeuralParser
