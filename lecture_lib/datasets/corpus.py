"""Text for a language model: documents, their sentences by split, and a vocabulary."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, eq=False)
class Document:
    """One text: ``sentences`` as lower-case tokens, and the same ``texts`` as they are written."""

    title: str
    genre: str
    split: str
    sentences: list[list[str]] = field(repr=False)
    texts: list[str] = field(repr=False)


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """The documents by title, their sentences by split, and the vocabulary that models share.

    ``vocabulary`` is the words seen often enough in ``train``. The sentences keep their rarer
    words; a model given this vocabulary reads those as ``<unk>``.
    """

    train: list[list[str]]
    validation: list[list[str]]
    test: list[list[str]]
    documents: Mapping[str, Document]
    vocabulary: list[str]

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}({len(self.documents):,} documents; sentences: "
            f"{len(self.train):,} train, {len(self.validation):,} validation, "
            f"{len(self.test):,} test; vocabulary: {len(self.vocabulary):,})"
        )


def by_split(documents: Iterable[Document]) -> dict[str, list[list[str]]]:
    """The sentences of each split, in the documents' order."""
    parts: dict[str, list[list[str]]] = {"train": [], "validation": [], "test": []}
    for document in documents:
        parts[document.split] += document.sentences
    return parts
