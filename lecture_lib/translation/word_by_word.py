"""Translation by dictionary: the baseline that knows nothing of a word's neighbours."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Self

from lecture_lib._checks import as_list, brief, check_same_length
from lecture_lib._formulas import formula
from lecture_lib._saving import Saveable
from lecture_lib.lm.vocabulary import Sentences
from lecture_lib.translation._sentences import as_pairs, as_sources, check_trained

Links = Sequence[tuple[int, int]]


def commonest_links(
    sources: list[list[str]], targets: list[list[str]], links: list[Links]
) -> dict[str, list[str]]:
    """For each source word, the target words that it was most often linked to: perhaps none."""
    seen: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for source, target, linked in zip(sources, targets, links, strict=True):
        becomes: list[list[str]] = [[] for _ in source]
        for j, i in sorted(linked):
            becomes[j].append(target[i])
        for word, words in zip(source, becomes, strict=True):
            seen[word][tuple(words)] += 1
    return {word: list(counts.most_common(1)[0][0]) for word, counts in seen.items()}


@formula(commonest_links)
class WordByWord(Saveable):
    """Replace each word by its commonest translation, in place. Copy a word that is new.

    Attributes:
        dictionary_: each source word's translation, as a list of words.

    >>> model = WordByWord().fit([["chat", "noir"]], [["black", "cat"]], [[(0, 1), (1, 0)]])
    >>> model.predict([["chat", "noir", "!"]])
    [['cat', 'black', '!']]
    """

    _KIND = "word-by-word translator"

    def fit(self, sources: Sentences, targets: Sentences, links: Iterable[Links]) -> Self:
        """``links`` has, for each pair, the (source place, target place) of words that match."""
        pairs, links = as_pairs(sources, targets), as_list(links, "links", of="lists of pairs")
        _check_links(*pairs, links)
        self.dictionary_ = commonest_links(*pairs, links)
        return self

    def predict(self, sources: Sentences) -> list[list[str]]:
        """Each sentence's translation."""
        check_trained(self, "dictionary_")
        return [
            [written for word in source for written in self.dictionary_.get(word, [word])]
            for source in as_sources(sources, self.dictionary_)
        ]

    def __repr__(self) -> str:
        return "WordByWord()"


def _check_links(sources: list[list[str]], targets: list[list[str]], links: list[Links]) -> None:
    check_same_length(sources=sources, links=links)
    for row, (source, target, linked) in enumerate(zip(sources, targets, links, strict=True)):
        n, m = len(source), len(target)
        try:
            fits = all(0 <= j < n and 0 <= i < m for j, i in linked)
        except (TypeError, ValueError):
            fits = False
        if not fits:
            raise ValueError(
                f"Item {row} of links must hold (source place, target place), counted from 0 and "
                f"below ({n}, {m}), but is {brief(linked)}."
            )
