"""Newspaper sentences with their phrase trees, made binary."""

import re
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from lecture_lib._storage import Record
from lecture_lib.datasets.download.cache import load
from lecture_lib.datasets.splits import Splits, split_for
from lecture_lib.structure.binary_trees import Tree, read_brackets, write_brackets

_Labelled: TypeAlias = tuple[Tree, list[str | None]]


def phrase_trees() -> Splits:
    """The sentences of ``parts_of_speech()``, in the same splits, each as a binary ``tree``.

    ``labels`` follows ``structure.subtrees(tree)``: a word's part of speech, or a phrase's
    category, such as ``NP``. Three or more children are joined from the right, and the nodes that
    this adds have the label None. A node with one child gives way to that child. Empty elements
    and function tags (``-SBJ``) are left out, and a bracket is written ``-LRB-`` or ``-RRB-``.
    """
    rows = [
        (read_brackets(text), labels, name, split_for(name, validation=0.1, test=0.2))
        for name, text, labels in load("phrase_trees")["sentences"]
    ]
    return Splits.of(pd.DataFrame(rows, columns=["tree", "labels", "document", "split"]))


def parse(folder: Path) -> Record:
    """Read each tree, closing a node at each closing bracket."""
    sentences = []
    for path in sorted((folder / "treebank" / "combined").glob("*.mrg")):
        opened: list[tuple[str, list[_Labelled]]] = [("", [])]
        text = path.read_text(encoding="latin-1")
        for label, word, closing in re.findall(r"\(([^\s()]*)(?: ([^\s()]+)\))?|(\))", text):
            if closing:
                label, parts = opened.pop()
                if parts:
                    opened[-1][1].append(_joined(re.split("[-=|]", label)[0], parts))
            elif not word:
                opened.append((label, []))
            elif label != "-NONE-":
                opened[-1][1].append((word.replace("\\", ""), [label]))
        sentences += [[path.stem, write_brackets(tree), labels] for tree, labels in opened[0][1]]
    if not sentences:
        raise ValueError("treebank/combined holds no trees")
    return {"sentences": sentences}


def _joined(category: str, parts: list[_Labelled]) -> _Labelled:
    tree, labels = parts[-1]
    for left, left_labels in reversed(parts[:-1]):
        tree, labels = (left, tree), [*left_labels, *labels, None]
    return tree, [*labels[:-1], category] if len(parts) > 1 else labels
