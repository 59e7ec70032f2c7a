"""WordNet's nouns as a knowledge base. Its files are read with those of ``noun_senses``."""

from lecture_lib._storage import Record
from lecture_lib.datasets.download.cache import load
from lecture_lib.text.linking import Entry, KnowledgeBase

_PLURALS = [("s", ""), ("es", ""), ("ies", "y"), ("men", "man")]


def wordnet_nouns() -> KnowledgeBase:
    """WordNet 3.0's noun entries, from "bank" to "George Washington", with NLTK's ids.

    Candidates come in WordNet's order, which is by frequency in SemCor. A regular plural that has
    no entry of its own finds its singular's.
    """
    return _WordNet(load("senses"))


class _WordNet(KnowledgeBase):
    """Builds an entry only when it is asked for, which keeps loading quick."""

    def __init__(self, record: Record) -> None:
        super().__init__([])
        self._lines: list[str] = record["entries"].split("\n")
        self._index = dict(line.split("\t") for line in record["index"].split("\n"))

    def __len__(self) -> int:
        return len(self._lines)

    def candidates(self, name: str) -> list[Entry]:
        name = name.lower()
        if name not in self._by_name:
            forms = [name, *(name.removesuffix(s) + e for s, e in _PLURALS if name.endswith(s))]
            numbers = next((self._index[form] for form in forms if form in self._index), "")
            self._by_name[name] = [self._entry(int(number)) for number in numbers.split()]
        return super().candidates(name)

    def _entry(self, number: int) -> Entry:
        key, names, kind, gloss, links = self._lines[number].split("\t")
        related = "; ".join(self._lines[int(link)].split("\t")[1] for link in links.split())
        return Entry(key, tuple(names.split("; ")), kind, gloss, related)
