"""WordNet's synonyms, as METEOR uses them."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from lecture_lib._checks import brief
from lecture_lib._storage import Record
from lecture_lib.datasets.download.cache import load

# WordNet lists base forms only. These are its rules for finding them: ending → replacement.
_ENDINGS = {
    "noun": "s→ ses→s ves→f xes→x zes→z ches→ch shes→sh men→man ies→y",
    "verb": "s→ ies→y es→e es→ ed→e ed→ ing→e ing→",
    "adj": "er→ est→ er→e est→e",
    "adv": "",
}
_RULES = {part: [rule.split("→") for rule in rules.split()] for part, rules in _ENDINGS.items()}


def wordnet_synonyms() -> Callable[[str], set[str]]:
    """A function from a word to the set of words that share any sense with it, itself included.

    It gives what NLTK's METEOR looks up: an inflected word is traced to its base forms
    ("geese" finds "goose"), phrases are left out, and names keep their capitals.
    """
    return _Thesaurus(load("wordnet"))


class _Thesaurus:
    def __init__(self, record: Record) -> None:
        self._entries, self._irregular = record["synonyms"], record["irregular"]

    def __call__(self, word: str) -> set[str]:
        if not isinstance(word, str):
            raise TypeError(f"Synonyms are looked up one word at a time, but got {brief(word)}.")
        return {word}.union(*(listed.split() for _, listed in self._look_up(word)))

    def base_forms(self, word: str) -> set[str]:
        """The word, and the entries that it may be a form of."""
        return {word, *(form for form, _ in self._look_up(word))}

    def _look_up(self, word: str) -> Iterator[tuple[str, str]]:
        word = word.lower()
        for part, entries in self._entries.items():
            regular = [word.removesuffix(a) + b for a, b in _RULES[part] if word.endswith(a)]
            forms = [word, *self._irregular[part].get(word, regular)]
            yield from ((form, entries[form]) for form in forms if form in entries)


def parse(folder: Path) -> Record:
    """For each part of speech: every entry's one-word synonyms, and the irregular forms."""
    record: Record = {"synonyms": {}, "irregular": {}}
    for part in _RULES:
        entries: dict[str, set[str]] = {}
        for line in wordnet_lines(folder / "wordnet" / f"data.{part}"):
            _, _, _, count, *fields = line.split()
            # An adjective may end in a note on where it stands, as in "galore(ip)".
            words = [re.sub(r"\(\w+\)$", "", word) for word in fields[: 2 * int(count, 16) : 2]]
            for word in words:
                entries.setdefault(word.lower(), set()).update(w for w in words if "_" not in w)
        record["synonyms"][part] = {key: " ".join(sorted(w)) for key, w in entries.items() if w}
        exceptions = map(str.split, wordnet_lines(folder / "wordnet" / f"{part}.exc"))
        record["irregular"][part] = {form: bases for form, *bases in exceptions}
    return record


def wordnet_lines(path: Path) -> list[str]:
    """The lines of a WordNet file, without the indented licence at its top."""
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line[:1].strip()]
