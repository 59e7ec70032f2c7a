"""A text on each line, after its label: ``LABEL text``, or fastText's ``__label__LABEL text``."""

import re
import sys
import unicodedata

import pandas as pd

from lecture_lib.files._contents import Source, decode, load, numbered_lines, tidy, without_fence
from lecture_lib.files._notices import Notify, listed, quoted, warn

_PREFIX = "__label__"
_MARKED = re.compile(rf"{_PREFIX}(?<!\S{_PREFIX})(\S+)\s*")
_HEADER = re.compile(r"(?i)(label|class|category)\s+(text|sentence)")


def read_labelled_lines(
    path: Source, *, encoding: str | None = None, on_notice: Notify = warn
) -> pd.DataFrame:
    r"""A table of ``text`` and ``label``, from a file with one text on each line.

    The label is the line's first word, or all before the first tab if every line has a tab.
    In fastText's format it is the word that starts with ``__label__``, wherever that stands.

    >>> read_labelled_lines(b"HUM Who was Galileo ?\nLOC Where is Pisa ?\n").to_dict("list")
    {'text': ['Who was Galileo ?', 'Where is Pisa ?'], 'label': ['HUM', 'LOC']}
    >>> read_labelled_lines(b"__label__spam Win a prize\n").to_dict("list")
    {'text': ['Win a prize'], 'label': ['spam']}
    """
    contents = load(path)
    name = contents.name
    whole = unicodedata.normalize("NFC", without_fence(decode(contents, encoding, on_notice)))
    del contents
    is_marked = bool(_MARKED.search(whole.lstrip()[:100_000].partition("\n")[0]))
    has_tabs = all("\t" in line for _, line in numbered_lines(whole) if line.strip())
    texts, labels = list[str](), list[str]()
    for number, line in numbered_lines(whole):
        if not (bare := tidy(line)):
            continue
        if not texts and _HEADER.fullmatch(bare):
            on_notice(f"Took line {number} of {name} ({quoted(bare)}) for a header.")
            continue
        if is_marked:
            found, text = _MARKED.findall(bare), _MARKED.sub("", bare)
        else:
            first, *rest = line.split("\t", 1) if has_tabs else bare.split(None, 1)
            found, text = [tidy(first)], "".join(rest)
        if problem := _problem(found, text := text.strip()):
            raise ValueError(f"{name}, line {number} ({quoted(line)}), {problem}")
        texts.append(text)
        labels.append(sys.intern(found[0]))
    if not texts:
        raise ValueError(f"{name} has no lines of a label and a text.")
    if len(texts) >= 20 and 2 * len(set(labels)) > len(texts):
        on_notice(
            f"Most lines of {name} have a label of their own ({listed(labels, most=3)}). If the "
            "label does not come first, or a comma follows it, use read_table."
        )
    return pd.DataFrame({"text": texts, "label": labels})


def _problem(labels: list[str], text: str) -> str | None:
    if not any(labels):
        return "has no label. Give it one, or join it to the line that it continues."
    if len(set(labels)) > 1:
        return f"has several labels ({listed(labels)}). A classifier here takes one: keep one."
    return None if text else "has no text after its label. Put a space or a tab between the two."
