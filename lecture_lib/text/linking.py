"""Mentions, the entries they might refer to, and features of how well the two fit."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lecture_lib._checks import brief
from lecture_lib.text.cleaning import clean
from lecture_lib.text.content_words import content_stems
from lecture_lib.text.tagging_features import as_templates
from lecture_lib.text.tokens import tokenize, treebank_tokens

# Each template, and a pattern that its features' names match before any later template's.
_NAMING = {
    "rank": "^rank=",
    "overlap": "^words shared",
    "capital": "^capitals",
    "kind": " & kind=[^&]*$",
    "memory": "",
}
TEMPLATES = tuple(_NAMING)
_RANKS_TOLD_APART = 6


class Mention(NamedTuple):
    """The token at ``position`` in a sentence, which is to be looked up as ``name``."""

    tokens: Sequence[str]
    position: int
    name: str

    @classmethod
    def marked(cls, text: str) -> "Mention":
        """The mention that ``text`` has in square brackets.

        >>> Mention.marked("In [New York] now")
        Mention(tokens=('In', 'New York', 'now'), position=1, name='New York')
        """
        if not isinstance(text, str):
            raise TypeError(f"Mention.marked takes one string, but got {brief(text)}.")
        before, _, rest = text.partition("[")
        name, closed, after = (part.strip() for part in rest.partition("]"))
        if not (name and closed) or "[" in rest:
            raise ValueError("Put square brackets round one word or name, as in: the river [bank].")
        left = treebank_tokens(before)
        # The leading x lets a possessive that follows the mention stay in one piece.
        right = treebank_tokens(f"x{after}")[1:] if after[:2] == "'s" else treebank_tokens(after)
        return cls((*left, name, *right), len(left), name)

    @property
    def context(self) -> set[str]:
        """The content stems of the sentence, without the mention's own."""
        return content_stems(self.tokens) - content_stems(self.tokens[self.position].split())

    def __str__(self) -> str:
        return " ".join(f"[{t}]" if i == self.position else t for i, t in enumerate(self.tokens))


@dataclass(frozen=True)
class Entry:
    """One thing that a mention can refer to.

    Attributes:
        id: unique in its knowledge base.
        names: what it is called, with their usual capitals.
        kind: a broad type, such as ``"person"``.
        related: the names of the entries that it links to.
    """

    id: str
    names: tuple[str, ...]
    kind: str
    description: str
    related: str = ""

    @cached_property
    def stems(self) -> set[str]:
        """The content stems of its names and description."""
        return content_stems(tokenize(" ".join([*self.names, self.description])))

    @cached_property
    def related_stems(self) -> set[str]:
        """The content stems that only its links supply."""
        return content_stems(tokenize(self.related)) - self.stems


class KnowledgeBase:
    """Entries found by name. List the best-known bearer of a name first.

    >>> planet = Entry("planet", ("Mercury",), "place", "the planet nearest the Sun")
    >>> [entry.id for entry in KnowledgeBase([planet]).candidates("mercury")]
    ['planet']
    """

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = list(entries)
        if len({entry.id for entry in self._entries}) < len(self._entries):
            raise ValueError("Two entries have the same id. Give each its own.")
        self._by_name: dict[str, list[Entry]] = {}
        for entry in self._entries:
            if isinstance(entry.names, str):
                raise TypeError(f"names must be a tuple of names, such as ({entry.names!r},).")
            for name in dict.fromkeys(clean(name, lower=True) for name in entry.names):
                self._by_name.setdefault(name, []).append(entry)

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        return f"KnowledgeBase({len(self):,} entries)"

    def candidates(self, name: str) -> list[Entry]:
        """The entries that go by this name, whatever its capitals; none if it is unknown."""
        return list(self._by_name.get(clean(name, lower=True), []))


def candidate_features(
    mention: Mention, candidates: Sequence[Entry], *, templates: Iterable[str] = TEMPLATES
) -> Mapping[str, dict[str, float]]:
    """f(x, y) for each candidate y, by its id: one example for ``classify.JointModel``.

    Args:
        templates: any of ``"rank"``, the candidate's place in the list; ``"overlap"``, the words
            that the sentence shares with its description and with its links; ``"capital"``,
            whether the mention and the entry agree on being a name; ``"kind"``, its type paired
            with the word on either side; ``"memory"``, the entry itself, paired with the
            mention's spelling and with each neighbour. Only the last is tied to one entry.

    >>> river = Entry("shore", ("bank",), "place", "the land beside a river")
    >>> candidate_features(Mention.marked("a river [bank]"), [river], templates=["rank", "overlap"])
    {'shore': {'rank=1': 1.0, 'words shared with description': 1, 'words shared with links': 0}}
    """
    return features_of(mention, candidates, as_templates(templates, TEMPLATES))


def features_of(
    mention: Mention, candidates: Sequence[Entry], templates: Sequence[str]
) -> dict[str, dict[str, float]]:
    """``candidate_features`` for templates that have been checked."""
    tokens, i, _ = mention
    word, context = tokens[i], mention.context if "overlap" in templates else set()
    sides = (
        f"previous={tokens[i - 1].lower() if i else '<s>'}",
        f"next={tokens[i + 1].lower() if i + 1 < len(tokens) else '</s>'}",
    )
    example = {}
    for rank, entry in enumerate(candidates, start=1):
        features: dict[str, float] = {}
        if "rank" in templates:
            features[f"rank={rank}" if rank <= _RANKS_TOLD_APART else "rank=later"] = 1.0
        if "overlap" in templates:
            features["words shared with description"] = len(context & entry.stems)
            features["words shared with links"] = len(context & entry.related_stems)
        if "capital" in templates and i > 0:  # a first word has a capital whatever it means
            features["capitals agree"] = float(word[:1].isupper() == entry.names[0][:1].isupper())
        if "kind" in templates:
            features |= {f"{side} & kind={entry.kind}": 1.0 for side in sides}
        if "memory" in templates:
            features |= {f"{clue} & y={entry.id}": 1.0 for clue in (f"word={word}", *sides)}
        example[entry.id] = features
    return example


def template_of(feature: str) -> str:
    """The template that ``candidate_features`` made a feature from.

    >>> template_of("rank=1"), template_of("next=of & kind=place"), template_of("next=of & y=a")
    ('rank', 'kind', 'memory')
    """
    return next(name for name, pattern in _NAMING.items() if re.search(pattern, feature))
