"""Tagged text with a token on each line and a blank line after each sentence: CoNLL's formats."""

import re
import sys
import unicodedata
from array import array
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from lecture_lib._checks import as_texts
from lecture_lib.files._contents import Source, decode, load, numbered_lines, without_fence
from lecture_lib.files._notices import Notify, counted, listed, quoted, warn

_CONLL_U = ("id", "token", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_BETWEEN = {3: ["pos"], 4: ["pos", "chunk"]}  # as in the shared tasks of 2000 to 2003
_ID = re.compile(r"[0-9]{1,9}([-.][0-9]+)?")
_METADATA = re.compile(r"# *(newdoc\b|newpar\b)|# +[\w.-]+ += |#(begin|end) document")
_NEW_DOCUMENT = re.compile(r"-DOCSTART-|# *newdoc\b|#begin document")
_HEADER = re.compile(r"(?i)(token|word|form)s?\s(.*\s)?(tag|label|ner|pos)s?")


def read_conll(
    path: Source | list[Source],
    *,
    columns: Sequence[str] | None = None,
    encoding: str | None = None,
    on_notice: Notify = warn,
) -> pd.DataFrame:
    r"""A row for each token, with the number of its ``sentence``, counting from 0.

    ``columns`` names the file's columns, one of them "token". By default the first is ``token``
    and the last ``tag``, with ``pos`` and ``chunk`` between them in a file of three or four.
    CoNLL-U has its standard names, with ``token`` for FORM; its ranges (1-2) and empty nodes (1.1)
    are left out. ``-DOCSTART-``, ``# newdoc`` or a list of files adds a ``document`` number.

    >>> table = read_conll(b"Ada B-PER\nwrote O\n\nWhy O\n")
    >>> table.to_dict("list")
    {'sentence': [0, 0, 1], 'token': ['Ada', 'wrote', 'Why'], 'tag': ['B-PER', 'O', 'O']}
    >>> table.groupby("sentence").token.agg(list).tolist()
    [['Ada', 'wrote'], ['Why']]
    """
    names = None if columns is None else _as_names(columns)
    tokens = _Tokens(on_notice)
    for source in path if isinstance(path, list) else [path]:
        tokens.read(*_named_text(source, encoding, on_notice))
    if not tokens.cells:
        raise ValueError("The list of files is empty. Check the folder and the pattern.")
    cells = np.array(tokens.cells, dtype=object).reshape(-1, tokens.width)
    tokens.cells.clear()
    is_numbered = tokens.width > 2 and _are_ids(cells[:, 0])
    names = names or _default_names(tokens.width, is_numbered)
    if len(names) != tokens.width:
        raise ValueError(
            f"columns has {counted(len(names), 'name')}, but {tokens.first} has "
            f"{counted(tokens.width, 'column')}: {listed(cells[0].tolist())}. Name each."
        )
    table = pd.DataFrame(dict(zip(names, cells.T, strict=True)))
    table.insert(0, "sentence", _numbers(tokens.sentences, len(table)))
    if tokens.has_documents or isinstance(path, list):
        table.insert(0, "document", _numbers(tokens.documents, len(table)))
    if is_numbered and names[0] != "token":
        table = table[[cell.isdecimal() for cell in cells[:, 0]]].reset_index(drop=True)
    for name in {"id", "head"}.intersection(names):
        if all(cell.isdecimal() and len(cell) < 10 for cell in table[name].unique()):
            table[name] = table[name].astype(np.int64)
    return table


class _Tokens:
    """The cells of every token in one list, and the rows at which sentences and documents begin."""

    def __init__(self, notify: Notify) -> None:
        self.notify, self.cells = notify, list[str]()
        self.sentences, self.documents = array("q"), array("q")
        self.width, self.first, self.has_documents = 0, "", False

    def read(self, name: str, text: str) -> None:
        number, line = _first_token(name, text)
        has_tabs = "\t" in line.strip()
        split = _at_tabs if has_tabs else _at_spaces
        if not self.width:
            self.width, self.first = len(split(line)), f"{name}, line {number},"
        if header := number * bool(_HEADER.fullmatch(line.strip())):
            self.notify(f"Took line {number} of {name} ({quoted(line)}) for a header.")
        is_numbered = self.width >= len(_CONLL_U) and _are_ids(split(line)[:1])
        self.documents.append(start := self.rows())
        inside, doubtful = False, {}
        for number, line in numbered_lines(text):
            fields = split(line)
            if not fields or number == header:
                inside = False
                continue
            if fields[0][0] in "#-":
                if _NEW_DOCUMENT.match(line.lstrip()):
                    self.documents.append(self.rows())
                    self.has_documents, inside = True, False
                    continue
                if fields[0][0] == "#":
                    if is_numbered or self.is_comment(line.strip(), fields, inside):
                        continue
                    if not inside and fields[0] == "#":
                        doubtful[self.rows()] = number
            if len(fields) != self.width:
                raise ValueError(
                    f"{name}, line {number} ({quoted(line)}), has "
                    f"{counted(len(fields), 'column')}, but {self.first} has {self.width}. Give "
                    f"each token every column, with {'tabs' if has_tabs else 'spaces'} between."
                )
            if is_numbered and not _ID.fullmatch(fields[0]):
                raise ValueError(f"{name}, line {number} ({quoted(line)}), must start with an ID.")
            if not inside:
                self.sentences.append(self.rows())
                inside = True
            self.cells += map(sys.intern, fields)
        if self.rows() == start:
            raise ValueError(f"{name} has no tokens.")
        self.report_doubts(name, doubtful, start)

    def rows(self) -> int:
        return len(self.cells) // self.width

    def is_comment(self, line: str, fields: list[str], inside: bool) -> bool:
        """Comments stand between sentences, and do not look like the token # or a hashtag."""
        misfits = len(fields) != self.width and not re.fullmatch(r"#\w+", line)
        return not inside and (misfits or bool(_METADATA.match(line)))

    def report_doubts(self, name: str, doubtful: dict[int, int], start: int) -> None:
        """A comment may fit the columns, but its last word will hardly be a tag."""
        if not doubtful:
            return
        last = self.cells[(start + 1) * self.width - 1 :: self.width]
        tags = {tag for row, tag in enumerate(last, start) if row not in doubtful}
        if odd := [number for row, number in doubtful.items() if last[row - start] not in tags]:
            self.notify(
                f"Read line {odd[0]} of {name} as the token '#'. If it is a comment, delete it"
                + (f", and {len(odd) - 1:,} more like it." if odd[1:] else ".")
            )


def _named_text(source: Source, encoding: str | None, notify: Notify) -> tuple[str, str]:
    contents = load(source)
    text = without_fence(decode(contents, encoding, notify))
    return contents.name, unicodedata.normalize("NFC", text)


def _first_token(name: str, text: str) -> tuple[int, str]:
    """The first line that can only be a token. It settles the columns, and what parts them."""
    for number, line in numbered_lines(text):
        if line.strip() and not line.lstrip().startswith(("#", "-DOCSTART-")):
            return number, line
    raise ValueError(f"{name} has no tokens, only comments.")


def _at_tabs(line: str) -> list[str]:
    cells = [cell.strip(" ") for cell in line.split("\t")] if " " in line else line.split("\t")
    return [cell for cell in cells if cell] if "" in cells else cells


def _at_spaces(line: str) -> list[str]:
    """A no-break space belongs to its token, as in French numbers."""
    return line.split() if line.isascii() or line.isspace() else re.findall(r"[^ \t]+", line)


def _are_ids(cells: Iterable[str]) -> bool:
    return all(map(_ID.fullmatch, cells))


def _numbers(starts: Sequence[int], rows: int) -> np.ndarray:
    """For each row, which of the stretches that begin at ``starts`` it is in."""
    lengths = np.diff(np.unique(np.append(starts, rows)))
    return np.repeat(np.arange(len(lengths)), lengths)


def _default_names(width: int, is_numbered: bool) -> list[str]:
    if is_numbered and width == len(_CONLL_U):
        return list(_CONLL_U)
    first = ["id", "token"] if is_numbered else ["token"]
    between = [f"column{place}" for place in range(len(first) + 1, width)]
    return [*first, *(between if is_numbered else _BETWEEN.get(width, between)), "tag"][:width]


def _as_names(columns: Sequence[str]) -> list[str]:
    names = as_texts(columns, "columns")
    if "token" not in names or len({*names, "sentence", "document"}) < len(names) + 2:
        raise ValueError(
            f"columns must include 'token', and cannot repeat a name or use 'sentence' or "
            f"'document', but got {listed(names)}."
        )
    return names
