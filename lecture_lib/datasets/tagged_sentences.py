"""Newspaper sentences with a tag on every token: parts of speech, and people's names."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from lecture_lib._storage import Record
from lecture_lib.datasets.cache import load
from lecture_lib.datasets.splits import Splits, split_for
from lecture_lib.text.tagging_features import TOKEN

__all__ = ["parts_of_speech", "person_names"]

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}"}
_CLOSERS = {"''", "'", ")"}


def parts_of_speech() -> Splits:
    """The Penn Treebank sample: Wall Street Journal sentences with their gold tags.

    The columns are ``tokens`` and ``tags``, lists of equal length, and ``document``. Articles are
    split whole, about 70/10/20. The parser's empty elements (``-NONE-``) are left out.
    """
    return _splits(load("treebank"), validation=0.1)


def person_names() -> Splits:
    """The IEER news stories, with each token tagged ``"PERSON"`` or ``"O"`` (other).

    The columns are those of ``parts_of_speech``. Stories are split whole, about 65/15/20. The
    corpus marks no sentences or tokens, so both are found by rule, without looking at the names.
    """
    return _splits(load("ieer"), validation=0.15)


def _splits(record: Record, *, validation: float) -> Splits:
    rows = [
        (words.split(" "), tags.split(" "), name, split_for(name, validation=validation, test=0.2))
        for name, words, tags in record["sentences"]
    ]
    return Splits.of(pd.DataFrame(rows, columns=["tokens", "tags", "document", "split"]))


def parse_treebank(folder: Path) -> Record:
    """Read the leaves of each tree."""
    sentences = []
    for path in sorted((folder / "treebank" / "combined").glob("*.mrg")):
        for tree in re.split(r"^\(", path.read_text(encoding="latin-1"), flags=re.MULTILINE):
            leaves = [
                (_BRACKETS.get(word, word.replace("\\", "")), tag)
                for tag, word in re.findall(r"\(([^\s()]+) ([^\s()]+)\)", tree)
                if tag != "-NONE-"
            ]
            if leaves:
                sentences.append(_row(path.stem, leaves))
    return {"sentences": sentences}


def parse_ieer(folder: Path) -> Record:
    """Read the body of each story, a paragraph at a time."""
    sentences = []
    for path in sorted((folder / "ieer").glob("*_*")):
        stories = path.read_text(encoding="latin-1")
        for name, body in re.findall(r"<DOCNO>(.*?)</DOCNO>.*?<TEXT>(.*?)</TEXT>", stories, re.S):
            prose = re.sub(r"<ANNOTATION>.*?</ANNOTATION>", "", body, flags=re.S)
            for paragraph in _paragraphs(prose):
                sentences += [_row(name.strip(), part) for part in _sentences(paragraph)]
    return {"sentences": sentences}


def _paragraphs(marked: str) -> Iterator[list[tuple[str, str]]]:
    """Tokenise with the markup taken out, so that its position cannot give a name away."""
    text, person, inside = "", [], False
    for piece in re.split(r"(<[^<>]*>)", marked):
        if piece.startswith("<"):
            inside = 'type="PERSON"' in piece or (inside and piece != "<e_enamex>")
        else:
            plain = html.unescape(re.sub("&(LR|UR);", " ", piece))  # typesetters' codes
            text += plain
            person += [inside] * len(plain)
    for paragraph in re.finditer(r"[^\t]+", text):
        yield [
            (token[0], "PERSON" if person[token.start()] else "O")
            for token in TOKEN.finditer(text, *paragraph.span())
        ]


def _sentences(tagged: list[tuple[str, str]]) -> Iterator[list[tuple[str, str]]]:
    start, ended = 0, False
    for position, (word, _) in enumerate(tagged):
        if ended and word not in _CLOSERS:
            if not word[0].islower():
                yield tagged[start:position]
                start = position
            ended = False
        ended = ended or word in {".", "?", "!"}
    if tagged:
        yield tagged[start:]


def _row(document: str, tagged: list[tuple[str, str]]) -> list[str]:
    return [document, *map(" ".join, zip(*tagged, strict=True))]
