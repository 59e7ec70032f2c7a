"""News stories with people's names marked."""

import html
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from lecture_lib._storage import Record
from lecture_lib.datasets.download.cache import load
from lecture_lib.datasets.parts_of_speech import as_row, split_by_document
from lecture_lib.datasets.splits import Splits
from lecture_lib.text.tokens import TOKEN

_CLOSERS = {"''", "'", ")"}


def person_names() -> Splits:
    """The IEER news stories, with each token tagged ``"PERSON"`` or ``"O"`` (other).

    The columns are those of ``parts_of_speech``. Stories are split whole, about 65/15/20. The
    corpus marks no sentences or tokens, so both are found by rule, without looking at the names.
    """
    return split_by_document(load("ieer"), validation=0.15)


def parse(folder: Path, kinds: Sequence[str] = ("PERSON",)) -> Record:
    """Read the body of each story, a paragraph at a time."""
    sentences = []
    for path in sorted((folder / "ieer").glob("*_*")):
        stories = path.read_text(encoding="latin-1")
        for name, body in re.findall(r"<DOCNO>(.*?)</DOCNO>.*?<TEXT>(.*?)</TEXT>", stories, re.S):
            prose = re.sub(r"<ANNOTATION>.*?</ANNOTATION>", "", body, flags=re.S)
            for paragraph in _paragraphs(prose, kinds):
                sentences += [as_row(name.strip(), part) for part in _sentences(paragraph)]
    return {"sentences": sentences}


def _paragraphs(marked: str, kinds: Sequence[str]) -> Iterator[list[tuple[str, str]]]:
    """Tokenise with the markup taken out, so that its position cannot give a name away."""
    text, tags, inside = "", [], "O"
    for piece in re.split(r"(<[^<>]*>)", marked):
        if piece.startswith("<"):
            opened = (kind for kind in kinds if f'type="{kind}"' in piece)
            inside = next(opened, "O" if piece == "<e_enamex>" else inside)
        else:
            plain = html.unescape(re.sub("&(LR|UR);", " ", piece))  # typesetters' codes
            text += plain
            tags += [inside] * len(plain)
    for paragraph in re.finditer(r"[^\t]+", text):
        yield [(token[0], tags[token.start()]) for token in TOKEN.finditer(text, *paragraph.span())]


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
