"""Texts kept as a folder for each class and a file for each text."""

import os
import unicodedata
from pathlib import Path

import pandas as pd

from lecture_lib._checks import brief
from lecture_lib._storage import PathLike, as_path
from lecture_lib.files._contents import Contents, decode, detect, encoding_notice, load
from lecture_lib.files._notices import Notify, counted, listed, quoted, warn

_SYSTEM_FILES = ("__macosx", "__pycache__", "desktop.ini", "icon\r", "thumbs.db")
_ASCII = bytes(range(128))


def read_folder(
    path: PathLike, *, encoding: str | None = None, on_notice: Notify = warn
) -> pd.DataFrame:
    """A table of ``text``, ``label`` and ``file``, from files such as ``path/spam/001.txt``.

    The label is the name of the file's folder. Rows are sorted by label and then by file, so
    shuffle before you split. Hidden and system files are skipped, and so is a README beside the
    folders. Any other file beside them, and any file with no text, is left out with a notice.
    """
    root = _as_folder(path)
    files = {f"{file.parent.name}/{file.name}": file for file in _class_files(root, on_notice)}
    found = {name: _bytes_of(file) for name, file in files.items()}
    if empty := [name for name, data in found.items() if not data]:
        on_notice(f"Left out {counted(len(empty), 'empty file')}: {listed(empty)}.")
    found = {name: data for name, data in found.items() if data}
    if not found:
        raise ValueError(f"The folders in {root} hold no texts. Put a file for each text in them.")
    used: dict[str, str | None] = dict.fromkeys(found, encoding) if encoding else _encodings(found)
    texts = {
        name: _joined(decode(Contents(name, found.pop(name)), used[name], on_notice))
        for name in used
    }
    if not encoding:
        _report_guesses(texts, used, on_notice)
    labels = [_joined(files[name].parent.name) for name in texts]
    return pd.DataFrame({"text": list(texts.values()), "label": labels, "file": list(texts)})


def _class_files(root: Path, notify: Notify) -> list[Path]:
    entries = _visible(root)
    folders = [entry for entry in entries if entry.is_dir()]
    if not folders:
        raise ValueError(
            f"{root} has no folders in it. Name the one that holds a folder for each class."
        )
    files = [file for folder in folders for file in _visible(folder)]
    if deeper := next(filter(Path.is_dir, files), None):
        raise ValueError(
            f"{quoted(deeper.parent.name)} holds the folder {quoted(deeper.name)}, but a class "
            f"holds only files. If that folder is a class, read {deeper.parent}; if not, move it."
        )
    loose = [entry.name for entry in entries if not entry.is_dir()]
    if loose := [name for name in loose if not name.casefold().startswith("readme")]:
        notify(f"Left out {counted(len(loose), 'file')} in no class's folder: {listed(loose)}.")
    if unused := sorted({folder.name for folder in folders} - {f.parent.name for f in files}):
        notify(f"Left out {counted(len(unused), 'empty folder')}: {listed(unused)}.")
    return files


def _visible(folder: Path) -> list[Path]:
    """What a person put in a folder, in the same order on every system."""
    return [
        folder / name
        for name in sorted((entry.name for entry in folder.iterdir()), key=_joined)
        if not (name.startswith((".", "~$")) or name.endswith("~"))
        and name.casefold() not in _SYSTEM_FILES
    ]


def _bytes_of(file: Path) -> bytes:
    """Nothing, if the file holds only white space and a byte-order mark."""
    data = load(file).data if file.stat().st_size else b""
    return data if data.lstrip(b"\xef\xbb\xbf\xff\xfe").strip(b"\x00 \t\r\n") else b""


def _encodings(found: dict[str, bytes]) -> dict[str, str | None]:
    """Each file's encoding. A few accents say too little, so such files are judged together."""
    used = {
        name: "ascii" if data.isascii() and b"\x00" not in data else detect(data)
        for name, data in found.items()
    }
    accented = [
        name
        for name, data in found.items()
        if _is_guess(used[name]) and len(data.translate(None, _ASCII)) < len(data) / 3
    ]
    if accented:
        used |= dict.fromkeys(accented, detect(b"\n".join(found[name] for name in accented)))
    return used


def _report_guesses(texts: dict[str, str], used: dict[str, str | None], notify: Notify) -> None:
    for guess in sorted({str(one) for one in used.values() if _is_guess(one)}):
        names = [name for name in texts if used[name] == guess]
        sample = "\n".join(texts[name] for name in names[:200])
        notify(encoding_notice(f"The text of {listed(names, most=2)}", guess, sample))


def _is_guess(encoding: str | None) -> bool:
    return encoding is not None and not encoding.lower().startswith(("ascii", "utf"))


def _joined(text: str) -> str:
    """With each accent joined to its letter, which macOS keeps apart in names."""
    return unicodedata.normalize("NFC", text)


def _as_folder(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"Pass a folder's path, not {brief(path)}.")
    root = as_path(path)
    if root.is_file():
        raise NotADirectoryError(f"{root} is a file. Name a folder, or unpack it if it is zipped.")
    if not root.is_dir():
        where = "" if root.is_absolute() else f" in {Path.cwd()}"
        raise FileNotFoundError(f"There is no folder {root}{where}. Check its name.")
    return root
