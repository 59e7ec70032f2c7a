"""The recursive network of Socher et al. (2011): one composition function, applied up a tree."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from lecture_lib import nn
from lecture_lib._checks import (
    Array,
    Floats,
    Ints,
    Seed,
    as_list,
    brief,
    check_count,
    check_number,
    check_same_length,
)
from lecture_lib._formulas import formula
from lecture_lib._saving import SaveableNetwork
from lecture_lib._storage import Record
from lecture_lib.nn.layer import random_weights, restore, zeros
from lecture_lib.optim import Adam, Step
from lecture_lib.probability import softmax
from lecture_lib.structure.binary_trees import Tree, children, leaves, subtrees

NodeLabels: TypeAlias = Iterable[Sequence[str | None]]

_NONE = -1  # a pair's word, a word's children, and the class of a node with no label
_TREES_AT_ONCE = 64


class Forest(NamedTuple):
    """Several trees, whose nodes are numbered by height: all the words first."""

    words: Ints  # each word's row of E
    levels: list[Ints]  # for each height, a row (left child, right child) for each node
    places: Ints  # the nodes' numbers, tree by tree and in the order of `subtrees`


class RecursiveNetwork(nn.Layer):
    """A word's h is its embedding, a pair's is tanh([left, right]W + b), and z = hU + c."""

    def forward(self, forest: Forest) -> nn.Tensor:
        return self.dropout(self.vectors(forest)) @ self.U + self.c

    def vectors(self, forest: Forest) -> nn.Tensor:
        h = self.dropout(self.E[forest.words])
        for pairs in forest.levels:  # the nodes of one height, in every tree, at once
            side_by_side = h[pairs].reshape(len(pairs), -1)
            h = nn.concatenate([h, nn.tanh(side_by_side @ self.W + self.b)])
        return h[forest.places]

    def __init__(self, n_words: int, n_classes: int, size: int, dropout: float, rng: Seed) -> None:
        self.E = random_weights((n_words, size), 0.1, rng)
        self.W, self.b = random_weights((2 * size, size), (2 * size) ** -0.5, rng), zeros(size)
        self.U, self.c = random_weights((size, n_classes), size**-0.5, rng), zeros(n_classes)
        self.dropout = nn.Dropout(dropout, seed=rng)


@formula(RecursiveNetwork)
class TreeNetwork(SaveableNetwork):
    """Give every node of a binary tree a vector, made from its children's, and a label.

    A tree is a word or a pair of trees, and its nodes are listed in the order of ``subtrees``.
    Capitals are ignored.

    Args:
        size: the length of every node's vector.
        min_count: rarer words share one embedding, which also serves for words never seen. If
            training met no such word, an unknown word is refused.
        dropout: the share zeroed in training, of the embeddings and of what the softmax reads.

    Attributes:
        words_: each word's row of ``E``. The shared row comes after these.
        classes_: the labels, sorted.

    >>> trees = [("not", "good"), ("not", "bad")]
    >>> model = TreeNetwork().fit(trees, [[None, "+", "-"], [None, "-", "+"]], epochs=50)
    >>> model.predict([("not", "bad")])[0][1:]
    ['-', '+']
    """

    words_: dict[str, int]
    classes_: list[str]
    reads_unknown_: bool
    training_: dict[str, Any]

    def __init__(
        self, *, size: int = 16, min_count: int = 1, dropout: float = 0.0, seed: int = 0
    ) -> None:
        check_count(size, "size")
        check_count(min_count, "min_count")
        check_number(dropout, "dropout", least=0, below=1)
        check_count(seed, "seed", least=0)
        self.size, self.min_count, self.dropout, self.seed = size, min_count, dropout, seed

    def __repr__(self) -> str:
        return (
            f"TreeNetwork(size={self.size}, min_count={self.min_count}, dropout={self.dropout}, "
            f"seed={self.seed})"
        )

    def fit(
        self,
        trees: Iterable[Tree],
        labels: NodeLabels,
        *,
        validation: tuple[Iterable[Tree], NodeLabels] | None = None,
        epochs: int = 10,
        batch_size: int = 32,
        learning_rate: float = 0.01,
        weight_decay: float = 0.0,
        on_step: Callable[[Step], object] | None = None,
    ) -> Self:
        """Minimise the mean cross-entropy of the labelled nodes, with AdamW, from a fresh start.

        ``labels`` has a list for each tree, with a string or None for each node. ``batch_size``
        counts trees. With ``validation``, the best epoch's weights are kept.
        """
        check_count(epochs, "epochs")
        check_count(batch_size, "batch_size")
        optimizer = Adam(learning_rate, weight_decay=weight_decay)
        trees, rows = _labelled(trees, labels)
        counts = Counter(word.lower() for tree in trees for word in leaves(tree))
        known = sorted(word for word, count in counts.items() if count >= self.min_count)
        words, has_rare = {word: row for row, word in enumerate(known)}, len(known) < len(counts)
        classes = sorted({label for row in rows for label in row if label is not None})

        def examples(trees: list[Tree], rows: list[list[str | None]]) -> list[tuple[Ints, Ints]]:
            tables = (_table(tree, words, has_rare) for tree in trees)
            return list(zip(tables, _targets(rows, classes), strict=True))

        if validation is not None and (not isinstance(validation, tuple) or len(validation) != 2):
            raise TypeError(f"validation must be (trees, labels), but got {brief(validation)}.")
        training = examples(trees, rows)
        held_out = [] if validation is None else examples(*_labelled(*validation))
        rng = np.random.default_rng(self.seed)
        network = RecursiveNetwork(len(words) + 1, len(classes), self.size, self.dropout, rng)

        def loss(batch: Sequence[tuple[Ints, Ints]]) -> nn.Tensor:
            tables, targets = zip(*batch, strict=True)
            y = np.concatenate(targets)
            return nn.cross_entropy(network(_forest(tables))[y != _NONE], y[y != _NONE])

        def shuffled() -> list[Sequence[tuple[Ints, Ints]]]:
            return _batches([training[i] for i in rng.permutation(len(training))], batch_size)

        def validate() -> float:
            batches = _batches(held_out, _TREES_AT_ONCE)
            nodes = [sum(np.sum(y != _NONE) for _, y in batch) for batch in batches]
            return float(np.average([float(loss(batch)) for batch in batches], weights=nodes))

        self.words_, self.classes_, self.reads_unknown_ = words, classes, has_rare
        self._network = network
        self.training_ = {
            "epochs": epochs,
            "batch_size": batch_size,
            "learning_rate": learning_rate,
            "weight_decay": weight_decay,
        }
        nn.train(
            network,
            loss,
            shuffled,
            optimizer=optimizer,
            epochs=epochs,
            clip=1.0,
            cooldown=0.5,
            validate=validate if held_out else None,
            on_step=on_step,
        )
        return self

    @property
    def network(self) -> RecursiveNetwork:
        """The trained network, whose parameters are ``E``, ``W``, ``b``, ``U`` and ``c``."""
        if not hasattr(self, "_network"):
            raise ValueError("This TreeNetwork is not trained. Call fit first.")
        return self._network

    def vectors(self, trees: Iterable[Tree]) -> list[Array]:
        """For each tree, a row h for each node."""
        return self._by_tree(self.network.vectors, trees)

    def predict_proba(self, trees: Iterable[Tree]) -> list[Floats]:
        """For each tree, P(label | node): a row for each node, and a column for each class."""
        return [softmax(z) for z in self._by_tree(self.network, trees)]

    def predict(self, trees: Iterable[Tree]) -> list[list[str]]:
        """For each tree, the likeliest label of each node. The last is the whole tree's."""
        scores = self._by_tree(self.network, trees)
        return [[self.classes_[best] for best in z.argmax(axis=1)] for z in scores]

    @nn.no_gradient()
    def _by_tree(self, run: Callable[[Forest], nn.Tensor], trees: Iterable[Tree]) -> list[Array]:
        tables = [_table(tree, self.words_, self.reads_unknown_) for tree in _as_trees(trees)]
        rows = [run(_forest(batch)).value for batch in _batches(tables, _TREES_AT_ONCE)]
        return np.split(np.vstack(rows), np.cumsum([len(table) for table in tables])[:-1])

    def _record(self) -> Record:
        weights = {name: held.value for name, held in self.network.parameters().items()}
        return super()._record() | weights

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        model = super()._from_record(record)
        sizes = len(model.words_) + 1, len(model.classes_), model.size
        model._network = RecursiveNetwork(*sizes, model.dropout, 0)
        restore(model._network, record)
        return model


def _table(tree: Tree, words: dict[str, int], reads_unknown: bool) -> Ints:
    """A row for each node: its height, its word's number, and its two children's rows."""
    rows: list[tuple[int, ...]] = []
    for node, below in zip(subtrees(tree), children(tree), strict=True):
        if not isinstance(node, str):
            rows.append((1 + max(rows[below[0]][0], rows[below[1]][0]), _NONE, *below))
        elif reads_unknown or node.lower() in words:
            rows.append((0, words.get(node.lower(), len(words)), _NONE, _NONE))
        else:
            raise ValueError(
                f"The model does not know the word {brief(node)}, and met no rare words in "
                "training. To give it an embedding for such words, raise min_count."
            )
    return np.array(rows)


def _forest(tables: Sequence[Ints]) -> Forest:
    nodes, sizes = np.vstack(tables), [len(table) for table in tables]
    below = nodes[:, 2:] + np.repeat(np.cumsum(sizes) - sizes, sizes)[:, None]
    order = np.argsort(nodes[:, 0], kind="stable")
    places = np.argsort(order)
    words, *levels = np.split(order, np.cumsum(np.bincount(nodes[:, 0]))[:-1])
    return Forest(nodes[words, 1], [places[below[level]] for level in levels], places)


def _batches(items: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _as_trees(trees: Iterable[Tree]) -> list[Tree]:
    if isinstance(trees, tuple):
        raise TypeError("trees must be a list of trees, but a tuple is one tree. Put it in a list.")
    if not (listed := as_list(trees, "trees", of="trees")):
        raise ValueError("trees is empty. Pass at least one tree.")
    return listed


def _labelled(
    trees: Iterable[Tree], labels: NodeLabels
) -> tuple[list[Tree], list[list[str | None]]]:
    trees, lists = _as_trees(trees), as_list(labels, "labels", of="lists")
    rows = [as_list(row, "A tree's labels", of="strings, one for each node") for row in lists]
    check_same_length(trees=trees, labels=rows)
    for number, (tree, row) in enumerate(zip(trees, rows, strict=True)):
        if len(row) != (nodes := len(subtrees(tree))):
            raise ValueError(
                f"Tree {number} has {nodes} nodes and {len(row)} labels. Give one for each of "
                "subtrees(tree), with None for a node that has no label."
            )
        if not all(isinstance(label, str | None) for label in row):
            raise TypeError(f"A label is a string or None, but tree {number} has {brief(row)}.")
        if all(label is None for label in row):
            raise ValueError(f"Tree {number} has no label at any node. Leave it out.")
    return trees, rows


def _targets(rows: list[list[str | None]], classes: list[str]) -> list[Ints]:
    numbers = {None: _NONE} | {label: number for number, label in enumerate(classes)}
    if new := sorted(map(str, {label for row in rows for label in row} - numbers.keys())):
        raise ValueError(f"The validation labels {brief(new)} are not among those of training.")
    return [np.array([numbers[label] for label in row]) for row in rows]
