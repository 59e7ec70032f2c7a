"""Word vectors as GloVe, word2vec and fastText write them in text: a word, then its numbers."""

import gzip
import io
import os
import re
import zlib
from array import array
from collections.abc import Iterable
from itertools import takewhile

import numpy as np

from lecture_lib._checks import brief, check_count
from lecture_lib._storage import as_path
from lecture_lib.embeddings import WordVectors
from lecture_lib.files._contents import ZIP, Source, check_file
from lecture_lib.files._notices import Notify, counted, listed, quoted, warn

_HEADER = re.compile(rb"\s*(\d{1,12})\s+([1-9]\d{0,5})\s*")  # word2vec's: words, numbers for each


def read_vectors(
    path: Source, *, limit: int | None = None, encoding: str | None = None, on_notice: Notify = warn
) -> WordVectors:
    r"""The vectors in a text file, gzipped or not, which is read line by line and may be any size.

    ``limit`` stops after that many words; these files put the commonest first. A word may hold
    spaces. One that comes twice keeps its first vector, with a notice.

    >>> read_vectors(b"owl 3 4\nhawk 4 3\nrain 0 -1\n", limit=2)
    WordVectors(2 words, 2 numbers each)
    """
    if limit is not None:
        check_count(limit, "limit")
    name, raw = _open(path)
    try:
        with raw:
            file = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
            if (opening := file.peek(4)).startswith(ZIP):
                raise ValueError(f"{name} is a zip archive. Unpack it, and name a file from it.")
            usual = "utf-16" if opening.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8"
            with io.TextIOWrapper(file, encoding or usual, "surrogateescape") as text:
                # As bytes, a line is split at ASCII spaces only: a no-break space can be a word.
                lines = (line.lstrip("\ufeff").encode(errors="surrogateescape") for line in text)
                words, numbers = _read(lines, name, limit, on_notice)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise ValueError(f"{name} is a damaged gzip archive. Copy it again.") from None
    except LookupError:
        raise ValueError(f"{encoding!r} is not an encoding. Try 'utf-8' or 'cp1252'.") from None
    table = np.frombuffer(numbers, dtype=np.float32).reshape(len(words), -1)
    if not (finite := np.isfinite(table).all(axis=1)).all():
        number = list(words.values())[finite.argmin()]
        raise ValueError(f"{name}, line {number}, holds NaN or an endless number. Delete the line.")
    return WordVectors(list(words), table)


def _read(
    lines: Iterable[bytes], name: str, limit: int | None, notify: Notify
) -> tuple[dict[str, int], "array[float]"]:
    """Each word with the number of its line, and all of their vectors end to end."""
    words, numbers, size, promised = dict[str, int](), array("f"), 0, 0
    repeated, unreadable = list[str](), list[int]()
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        if not size and (header := _HEADER.fullmatch(line)):
            promised, size = map(int, header.groups())
            continue
        size = size or max(1, len(list(takewhile(_is_number, line.split()[:0:-1]))))
        try:
            word, vector = _entry(line, size)
        except ValueError:
            raise ValueError(
                f"{name}, line {number} ({quoted(line.decode(errors='replace'))}), should be a "
                f"word and {counted(size, 'number')}, with spaces between them. "
                + ("Correct or delete it." if words else "Only text is read, not a binary .bin.")
            ) from None
        if not word:
            unreadable.append(number)
        elif words.setdefault(word, number) != number:
            repeated.append(word)
        else:
            numbers.fromlist(vector)
        if len(words) == limit:
            break
    if not words:
        raise ValueError(f"{name} has no lines of a word and its numbers.")
    if repeated:
        notify(f"Kept the first vector of each word that {name} repeats: {listed(repeated)}.")
    if unreadable:
        notify(
            f"Left out {counted(len(unreadable), 'line')} of {name} whose word is missing or "
            f"unreadable, from line {unreadable[0]} on. If it is not UTF-8, name its encoding."
        )
    if len(words) != limit and (found := len(words) + len(repeated) + len(unreadable)) < promised:
        notify(f"{name} promises {promised:,} words but has {found:,}. It may be cut short.")
    return words, numbers


def _entry(line: bytes, size: int) -> tuple[str, list[float]]:
    """The word, or "" if it cannot be read, and its vector. A ValueError if the line is neither."""
    fields = line.rsplit(None, size)
    word, *vector = [b"", *fields] if len(fields) == size and line[:1].isspace() else fields
    if len(vector) != size or any(map(_is_number, word.split()[1:][-1:])):
        raise ValueError("too few numbers, or too many")
    values = list(map(float, vector))
    try:
        return word.strip().decode(), values
    except UnicodeDecodeError:  # word2vec cuts a long word short, even in the middle of a letter
        return "", values


def _is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True


def _open(source: Source) -> tuple[str, io.BufferedReader]:
    if isinstance(source, bytes | bytearray | memoryview):
        return "The file", io.BufferedReader(io.BytesIO(source))
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"Pass a file's path or its bytes, not {brief(source)}.")
    check_file(path := as_path(source))
    return path.name, path.open("rb")
