"""From a path or an upload to bytes, and from bytes to text."""

import codecs
import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from lecture_lib._checks import brief
from lecture_lib._storage import PathLike, as_path
from lecture_lib.files import _limits
from lecture_lib.files._notices import Notify, quoted

Source: TypeAlias = PathLike | bytes | bytearray | memoryview

ZIP = b"PK\x03\x04"

_NOT_TEXT = {
    ZIP: "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x1f\x8b": "a gzip archive",
    b"PAR1\x15": "a Parquet file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_SAMPLE = 200_000
_CURE = 'Save it as UTF-8 (in a spreadsheet, "CSV UTF-8"), or name its encoding'


@dataclass(frozen=True)
class Contents:
    """A file's bytes, and what to call it in a message."""

    name: str
    data: bytes


def load(source: Source) -> Contents:
    """The contents of a file or an upload that is neither empty nor too large."""
    if isinstance(source, bytes | bytearray | memoryview):
        name, data = "The file", bytes(source)
    elif isinstance(source, str | os.PathLike):
        path = as_path(source)
        name, data = path.name, _read(path)
    else:
        raise TypeError(f"Pass a file's path or its bytes, not {brief(source)}.")
    _limits.check_size(name, len(data), _limits.FILE_BYTES, "bytes")
    if not data:
        raise ValueError(f"{name} is empty. Save or export it again.")
    return Contents(name, data)


def decode(contents: Contents, encoding: str | None, notify: Notify) -> str:
    """The text, with no byte-order mark and with ``\\n`` at the end of each line."""
    name, data = contents.name, contents.data
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise ValueError(f"{name} is {kind}. Save its contents as plain text, CSV or .xlsx.")
    encoding = _marked_encoding(data) or encoding or _unmarked_utf16(data)
    try:
        text = data.decode(encoding or "utf-8")
    except LookupError:
        raise ValueError(f"{encoding!r} is not an encoding. Try 'utf-8' or 'cp1252'.") from None
    except UnicodeDecodeError as error:
        if encoding or _is_mostly_utf8(data):
            line = data[: error.start].decode(error.encoding, "replace").count("\n") + 1
            raise ValueError(
                f"{name}, line {line}, is not valid {encoding or 'utf-8'}: the file is damaged, or "
                f"mixes two encodings. {_CURE}."
            ) from None
        text = _western_text(contents, error.start, notify)
    start = text[:_SAMPLE]
    if len(re.findall("[\x01-\x08\x0e-\x19]", start)) > 2 + len(start) / 50:
        raise ValueError(f"{name} does not hold text. Save it as plain text, CSV or .xlsx.")
    text = one_line_end(text.lstrip("\ufeff").removesuffix("\x1a"))
    if not text.strip("\x00 \t\n"):
        raise ValueError(f"{name} is empty. Save or export it again.")
    return text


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


def _read(path: Path) -> bytes:
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder. Name a file inside it.")
    if not path.exists():
        where = "" if path.is_absolute() else f" in {Path.cwd()}"
        raise FileNotFoundError(f"There is no file {path}{where}. Check its name and folder.")
    _limits.check_size(path.name, path.stat().st_size, _limits.FILE_BYTES, "bytes")
    if path.is_file():
        return path.read_bytes()
    with path.open("rb") as file:
        return file.read(_limits.FILE_BYTES + 1)  # a pipe has no size to check first


def _marked_encoding(data: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS.items() if data.startswith(mark)), None)


def _unmarked_utf16(data: bytes) -> str | None:
    """In UTF-16 every space, digit and Latin letter has a zero byte, always on the same side."""
    start = data[:_SAMPLE]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(len(start) / 30, 10 * min(even, odd), 2):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _is_mostly_utf8(data: bytes) -> bool:
    """Text in another encoding almost never holds valid UTF-8 characters by chance."""
    text = data.decode("utf-8", "replace")
    invalid = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - invalid >= invalid


def _western_text(contents: Contents, first: int, notify: Notify) -> str:
    """Windows-1252, if accents are dotted about as in western languages and not in long runs."""
    sample = contents.data[max(first - 20, 0) : first + _SAMPLE]
    runs = [len(run) for run in re.findall(rb"[\x80-\xff]+", sample)]
    text = contents.data.decode("cp1252", "replace")
    if "\ufffd" in text or sum(run for run in runs if run >= 4) > 0.3 * sum(runs):
        from charset_normalizer import from_bytes

        guess = from_bytes(sample).best()
        hint = f", which may be {guess.encoding}" if guess else ""
        raise ValueError(f"{contents.name} is in neither UTF-8 nor Windows-1252. {_CURE}{hint}.")
    word = re.findall(r"\w*[^\x00-\x7f]\w*", text[max(first - 20, 0) : first + 20])[0]
    notify(
        f"{contents.name} is not UTF-8, so it was read as Windows-1252. If "
        f"{quoted(word)} looks wrong, save it as UTF-8."
    )
    return text
