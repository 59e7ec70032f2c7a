from .binary_trees import leaves as leaves
from .binary_trees import read_brackets as read_brackets
from .binary_trees import subtrees as subtrees
from .binary_trees import write_brackets as write_brackets
from .tree_network import TreeNetwork as TreeNetwork
