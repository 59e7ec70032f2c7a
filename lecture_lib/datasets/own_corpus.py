"""A corpus of one's own text files, in the shape that the lessons on language models use."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from lecture_lib._checks import as_texts, check_choice
from lecture_lib._storage import PathLike, as_path
from lecture_lib.datasets.corpus import Corpus, Document, by_split
from lecture_lib.files.plain_text import read_text
from lecture_lib.text.numbering import frequent_words
from lecture_lib.text.sentences import split_sentences
from lecture_lib.text.tokens import tokenize

_TEN_PARTS = ("train",) * 8 + ("validation", "test")
_GUTENBERG_MARK = re.compile(r"^\*\*\* ?(?:START|END) OF TH\w+ PROJECT GUTENBERG.*", re.MULTILINE)


def own_corpus(
    paths: PathLike | Iterable[PathLike],
    *,
    validation: Iterable[str] = (),
    test: Iterable[str] = (),
    min_count: int = 3,
    language: str = "en",
    encoding: str | None = None,
) -> Corpus:
    """A text file, a folder of ``.txt`` files, or a list of either, shaped like `shakespeare`.

    The last two tenths of each file are held out, one for validation and one for the test. To hold
    out whole files instead, give their titles as ``validation`` and ``test``. A title is the
    file's name without its ending. A genre is its folder, or its title if all share a folder.
    A single file counts as two, its halves, so that there are always two genres to compare.
    """
    files = _find(paths)
    held_out = _held_out(list(files), validation=validation, test=test)
    texts = {title: _sentences(path, language, encoding) for title, path in files.items()}
    genres = {title: title.rpartition("/")[0] or title for title in texts}
    if len(texts) == 1:
        ((title, whole),) = texts.items()
        half = len(whole) // 2
        texts = {f"{title}, first half": whole[:half], f"{title}, second half": whole[half:]}
        genres = dict(zip(texts, ("first half", "second half"), strict=True))

    documents = {}
    for number, (title, whole) in enumerate(texts.items()):
        pieces = [(held_out.get(title, "train"), whole)] if held_out else list(_cut(whole, number))
        for split, piece in pieces:
            name = title if piece is pieces[0][1] else f"{title} ({split})"
            tokens = [tokenize(text) for text in piece]
            documents[name] = Document(name, genres[title], split, tokens, piece)
    parts = by_split(documents.values())
    if empty := [split for split, sentences in parts.items() if not sentences]:
        count = sum(map(len, parts.values()))
        raise ValueError(f"Of {count:,} sentences, none is left for {empty[0]}. Give more text.")
    vocabulary = list(frequent_words(parts["train"], min_count))
    return Corpus(**parts, documents=documents, vocabulary=vocabulary)


def _cut(texts: list[str], number: int) -> Iterator[tuple[str, list[str]]]:
    """Unbroken stretches, since neighbouring sentences would give each other away."""
    if tenth := len(texts) // 10:
        yield "train", texts[: -2 * tenth]
        yield "validation", texts[-2 * tenth : -tenth]
        yield "test", texts[-tenth:]
    else:  # too short to cut, so such files take turns
        yield _TEN_PARTS[number % 10], texts


def _sentences(path: Path, language: str, encoding: str | None) -> list[str]:
    text = read_text(path, encoding=encoding)
    if len(parts := _GUTENBERG_MARK.split(text)) == 3:  # the book lies between two licences
        text = parts[1]
    return [s for s in split_sentences(text, language=language) if any(map(str.isalpha, s))]


def _find(paths: PathLike | Iterable[PathLike]) -> dict[str, Path]:
    """Each file by its title: its path from the folder that holds them all, without the ending."""
    found: list[Path] = []
    for path in map(as_path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        inside = [
            file
            for file in sorted(path.rglob("*.[tT][xX][tT]"), key=Path.as_posix)
            if not any(part.startswith(".") for part in file.relative_to(path).parts)
        ]
        if path.is_dir() and not inside:
            raise ValueError(f"{path} holds no .txt file. List the files, if they end otherwise.")
        found += [file.parent.resolve() / file.name for file in inside or [path]]
    if not found:
        raise ValueError("The list of files is empty. Check the folder's name, and the pattern.")
    root = os.path.commonpath([file.parent for file in found])
    files: dict[str, Path] = {}
    for file in found:
        title = file.relative_to(root).with_suffix("").as_posix()
        if files.setdefault(title, file) != file:
            raise ValueError(f"{files[title]} and {file} would share a title. Rename one.")
    return files


def _held_out(titles: list[str], **named: Iterable[str]) -> dict[str, str]:
    splits: dict[str, str] = {}
    for split, chosen in named.items():
        for title in as_texts(chosen, split) if chosen else ():
            check_choice(title, f"A title in {split}", titles)
            if splits.setdefault(title, split) != split:
                raise ValueError(f"{title!r} is in both validation and test. Choose one.")
    if len(set(splits.values())) == 1:
        raise ValueError("Name files for both validation and test, or for neither.")
    return splits
