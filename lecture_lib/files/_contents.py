"""From a path or an upload to bytes, and from bytes to text."""

import gzip
import io
import os
import re
import unicodedata
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeAlias

import chardet

from lecture_lib._checks import brief
from lecture_lib._storage import PathLike, as_path
from lecture_lib.files import _limits
from lecture_lib.files._notices import Notify, listed

Source: TypeAlias = PathLike | bytes | bytearray | memoryview

ZIP = b"PK\x03\x04"

# What editors and spreadsheets save in. Offering rarer encodings makes short files misread.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1257))),
    *("gb18030", "big5hkscs", "euc_jp", "koi8-r"),
)
_RTF = b"{\\rtf"  # text, but not the text that its writer saw


class Contents(NamedTuple):
    """A file's bytes, and what to call it in a message."""

    name: str
    data: bytes


def load(source: Source) -> Contents:
    """The contents of a file or an upload, ungzipped, that is neither empty nor too large."""
    if isinstance(source, bytes | bytearray | memoryview):
        name, data = "The file", bytes(source)
    elif isinstance(source, str | os.PathLike):
        path = as_path(source)
        name, data = path.name, _read(path)
    else:
        raise TypeError(f"Pass a file's path or its bytes, not {brief(source)}.")
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(_limits.FILE_BYTES + 1)
        except (EOFError, OSError, zlib.error):
            raise ValueError(f"{name} is a damaged gzip archive. Copy it again.") from None
    _limits.check_size(name, len(data), _limits.FILE_BYTES, "bytes")
    if not data:
        raise ValueError(f"{name} is empty. Save or export it again.")
    return Contents(name, data)


def decode(contents: Contents, encoding: str | None, notify: Notify) -> str:
    """The text, with no byte-order mark and with ``\\n`` at the end of each line."""
    name, data = contents.name, contents.data.removesuffix(b"\x1a")  # DOS's end of file
    used = encoding or detect(data)
    if used is None or data.startswith(_RTF):
        raise ValueError(
            f"{name} does not hold text: it may be a PDF, a picture, or an office document that "
            "is old or password-protected. Save it as plain text, CSV or .xlsx."
        )
    try:
        text = one_line_end(data.decode(used).lstrip("\ufeff"))
    except LookupError:
        raise ValueError(f"{used!r} is not an encoding. Try 'utf-8' or 'cp1252'.") from None
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(used, "replace").count("\n") + 1
        raise ValueError(f"{name}, line {line}, is not valid {used}. Save it as UTF-8.") from None
    if not (encoding or text.isascii() or used.lower().startswith("utf")):
        notify(encoding_notice(name, used, text))
    if not text.strip("\x00 \t\n"):
        raise ValueError(f"{name} is empty. Save or export it again.")
    return text


def detect(data: bytes) -> str | None:
    """The likeliest encoding, or None if the bytes are not text."""
    return chardet.detect(
        data, max_bytes=len(data) + 1, prefer_superset=True, include_encodings=_ENCODINGS
    ).get("encoding")


def encoding_notice(name: str, used: str, text: str) -> str:
    """Say which encoding was guessed, with words that show whether the guess was right."""
    found = islice(re.finditer(r"\w{0,20}([^\x00-\x7f])\w{0,20}", text), 200)
    words = {word[1]: word[0] for word in found}.values()  # one for each unusual letter
    return (
        f"{name} is not UTF-8, so it was read as {used}. If any of {listed(words)} looks "
        "wrong, save it as UTF-8, or name its encoding."
    )


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its number from 1, without holding them all at once."""
    blocks = (block[0] for block in re.finditer(r"(?s:.{1,65536})[^\n]*\n?", text))
    lines = (line for block in blocks for line in block.removesuffix("\n").split("\n"))
    return enumerate(lines, start=1)


def one_line_end(text: str) -> str:
    """Windows and old Mac line ends as ``\\n``."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def tidy(cell: str) -> str:
    """A cell without the invisible padding round it, and with each accent joined to its letter."""
    cell = cell.strip().strip("\x00\ufeff\u200b").strip()
    return cell if cell.isascii() else unicodedata.normalize("NFC", cell)


def without_fence(text: str) -> str:
    """Blank the ``` lines round something copied from a chat. Other lines keep their numbers."""
    opening = re.match(r"\s*```\w*[ \t]*(?=\n)", text)
    if opening and text.rstrip().endswith("\n```"):
        return "\n" * opening[0].count("\n") + text.rstrip()[opening.end() : -3]
    return text


def check_file(path: Path) -> None:
    """Refuse a folder, or a path that leads nowhere."""
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder. Name a file inside it.")
    if not path.exists():
        where = "" if path.is_absolute() else f" in {Path.cwd()}"
        raise FileNotFoundError(f"There is no file {path}{where}. Check its name and folder.")


def _read(path: Path) -> bytes:
    check_file(path)
    _limits.check_size(path.name, path.stat().st_size, _limits.FILE_BYTES, "bytes")
    if path.is_file():
        return path.read_bytes()
    with path.open("rb") as file:
        return file.read(_limits.FILE_BYTES + 1)  # a pipe has no size to check first
