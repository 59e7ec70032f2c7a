"""SemCor's mentions of ambiguous nouns, each labelled with an entry of ``wordnet_nouns``."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd

from lecture_lib._storage import Record
from lecture_lib.datasets.download.cache import load
from lecture_lib.datasets.splits import Splits, lottery, split_for
from lecture_lib.datasets.wordnet_synonyms import wordnet_lines
from lecture_lib.text.linking import Mention

_MOST_LINKS = 30


def noun_senses() -> Splits:
    """Each SemCor noun that has two or more WordNet entries, with the one its annotators chose.

    The columns are ``mention`` (a ``text.Mention``, whose name is the annotators' lemma),
    ``label`` (an entry's id) and ``document``. Documents are split whole, about 80/10/10, and the
    rows come shuffled. Left out are the names that SemCor marks only as some person, group or
    location, and nouns that were given no sense or two.
    """
    record = load("senses")
    sentences = [tuple(line.split("\t")) for line in record["sentences"].split("\n")]
    splits = {document: split_for(document) for document in set(record["documents"])}
    rows = []
    for line in record["mentions"].split("\n"):
        number, position, lemma, label = line.split("\t")
        document = record["documents"][int(number)]
        mention = Mention(sentences[int(number)], int(position), lemma)
        rows.append((mention, label, document, splits[document]))
    return Splits.of(pd.DataFrame(rows, columns=["mention", "label", "document", "split"]))


def parse(folder: Path) -> Record:
    """Read both corpora into tab-separated lines, which load faster than nested lists."""
    wordnet = folder / "wordnet"
    senses = {f[0]: f[-int(f[2]) :] for f in map(str.split, wordnet_lines(wordnet / "index.noun"))}
    files = (line.split()[1] for line in wordnet_lines(wordnet / "lexnames"))
    kinds = [name.removeprefix("noun.").lower() for name in files]
    data = wordnet_lines(wordnet / "data.noun")
    number = {line[:8]: str(position) for position, line in enumerate(data)}
    ids, entries = {}, []
    for line in data:
        head, _, gloss = line.partition(" | ")
        offset, kind, _, n_names, *rest = head.split()
        names, pointers = rest[: 2 * int(n_names, 16) : 2], rest[2 * int(n_names, 16) + 1 :]
        first = names[0].lower()
        ids[offset] = f"{first}.n.{senses[first].index(offset) + 1:02d}"
        targets = zip(pointers[1::4], pointers[2::4], strict=True)
        links = [number[target] for target, part in targets if part == "n"][:_MOST_LINKS]
        spaced = "; ".join(names).replace("_", " ")
        entries.append([ids[offset], spaced, kinds[int(kind)], gloss.strip(), " ".join(links)])
    index = [
        [lemma.replace("_", " "), " ".join(number[offset] for offset in offsets)]
        for lemma, offsets in senses.items()
    ]
    by_key = {
        key: ids[offset]
        for key, offset, *_ in map(str.split, wordnet_lines(wordnet / "index.sense"))
        if "%1:" in key and len(senses[key.partition("%")[0]]) > 1
    }
    return {"entries": _table(entries), "index": _table(index), **_semcor(folder, by_key)}


def _semcor(folder: Path, entry_by_key: dict[str, str]) -> Record:
    sentences: list[list[str]] = []
    documents, mentions = [], []
    for path in sorted((folder / "semcor").glob("brown[12]/tagfiles/*.xml")):
        for sentence in ElementTree.parse(path).iter("s"):
            tokens: list[str] = []
            for token, lemma, label in _tokens(sentence, entry_by_key):
                if label:
                    mentions.append([str(len(sentences)), str(len(tokens)), lemma, label])
                tokens.append(token)
            sentences.append(tokens)
            documents.append(path.stem)
    mentions.sort(key=lambda row: lottery(" ".join(row)))
    return {"sentences": _table(sentences), "documents": documents, "mentions": _table(mentions)}


def _tokens(
    sentence: ElementTree.Element, entry_by_key: dict[str, str]
) -> Iterator[tuple[str, str, str]]:
    """Token, lemma and label. A phrase stays in one piece only if it is a mention."""
    for element in sentence:
        words, lemma = (element.text or "").replace("_", " ").split(), element.get("lemma", "")
        label = entry_by_key.get(f"{lemma}%{element.get('lexsn')}")
        if label and "pn" not in element.attrib:
            yield " ".join(words), lemma.replace("_", " "), label
        else:
            yield from ((word, "", "") for word in words)


def _table(rows: list[list[str]]) -> str:
    return "\n".join(map("\t".join, rows))
