"""ARPA files, the text format in which n-gram toolkits exchange back-off models.

Each line holds log10 P(last word | the others), the words, and perhaps a log10 back-off weight.
By convention −99 stands for the log of 0.
"""

import gzip
import math
import re
import zlib
from array import array
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import IO

import numpy as np

from lecture_lib._checks import Bools, Floats, Ints, brief
from lecture_lib._storage import PathLike, as_path, check_replaceable, replacing
from lecture_lib.files._arpa_lines import LineSpeller
from lecture_lib.lm.backoff import BackoffModel
from lecture_lib.lm.base import LanguageModel, vocabulary_of
from lecture_lib.lm.counts import ABSENT, NGramIndex
from lecture_lib.lm.vocabulary import END, START, UNKNOWN, Vocabulary

_LOG_OF_ZERO = -99.0
_SIZE = re.compile(rb"ngram\s+(\d+)\s*=\s*(\d+)")
_LINES_AT_ONCE = 2000
_ROUNDING = 1e-5  # toolkits add in float32, which can leave the log of 1 just above 0


def write_arpa(model: LanguageModel, path: PathLike) -> None:
    """Write an n-gram model, with any smoothing, as UTF-8; gzipped if the name ends in ``.gz``."""
    vocabulary = vocabulary_of(model)
    if not isinstance(model, BackoffModel):
        raise TypeError(f"Only an n-gram model fits in an ARPA file, not a {type(model).__name__}.")
    for word in vocabulary:
        if word.encode().split() != [word.encode()]:
            raise ValueError(
                f"ARPA separates words with spaces, so it cannot hold the token {word!r}. "
                "Use model.save(path), or replace that token before fitting."
            )
    check_replaceable(path, "an ARPA file", _is_arpa)
    zipped = Path(path).suffix.lower() == ".gz"
    with (
        replacing(path) as scratch,
        scratch.open("wb") as raw,
        gzip.GzipFile("", "wb", 3, raw, mtime=0) if zipped else nullcontext(raw) as file,
    ):
        file.writelines(_pieces(model))


def read_arpa(path: PathLike) -> BackoffModel:
    """Read a UTF-8 ARPA file, gzipped or not. A fault is reported with its line number.

    The numbers are taken as they stand. If the file lists no ``<unk>``, unknown words get 0.
    """
    with as_path(path).open("rb") as raw:
        zipped = raw.peek(2).startswith(b"\x1f\x8b")
        reader = _Reader(path, gzip.GzipFile(fileobj=raw) if zipped else raw)
        try:
            return reader.model()
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise reader.fault("the gzipped data is damaged or cut short. Copy it again") from None


def _is_arpa(path: Path) -> bool:
    with path.open("rb") as raw:
        file = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
        return bool(re.search(rb"\\data\\\s+ngram\s+1\s*=", file.read(10_000)))


def _pieces(model: BackoffModel) -> Iterator[bytes]:
    index, speller = model.index_, LineSpeller([*model.vocabulary_, START])
    yield b"\\data\\\n"
    yield b"".join(b"ngram %d=%d\n" % (n, len(index.keys[n])) for n in range(1, model.order + 1))
    for n in range(1, model.order + 1):
        yield b"\n\\%d-grams:\n" % n
        ngrams = index.spelled_out(n)
        log_probs = _log10(model.probs_[n]).clip(max=0)  # rounding can leave a 1 just above 1
        for first in range(0, len(ngrams), _LINES_AT_ONCE):
            rows = slice(first, first + _LINES_AT_ONCE)
            log_backoffs = _log10(model.backoffs_[n][rows]) if n < model.order else None
            yield speller.lines(log_probs[rows], ngrams[rows], log_backoffs)
    yield b"\n\\end\\\n"


def _log10(values: Floats) -> Floats:
    logs: Floats = np.log10(values, out=np.full(len(values), _LOG_OF_ZERO), where=values > 0)
    return logs


def _from_log10(logs: "array[float]") -> Floats:
    values = np.array(logs)
    return np.where(values == _LOG_OF_ZERO, 0.0, 10.0**values)


class _Reader:
    """Reads a file from top to bottom. ``line`` is the current one, and empty at the end."""

    def __init__(self, path: PathLike, file: IO[bytes] | gzip.GzipFile) -> None:
        self.path, self.numbered = path, enumerate(file, start=1)
        self.line, self.number = b"", 1
        self.word_numbers: dict[bytes, int] = {}  # in the file's order

    def model(self) -> BackoffModel:
        sizes = self.sizes()
        index = NGramIndex([np.zeros(1, dtype=np.int64)])
        probs, backoffs = [np.ones(1)], [np.ones(1)]
        for n, size in enumerate(sizes, start=1):
            ngrams, prob, backoff, lines = self.section(n, size)
            if n == 1:
                vocabulary = self.vocabulary(lines[ngrams[:, 0].argsort(kind="stable")])
                ids = np.array([vocabulary.id(self.spelt(word)) for word in self.word_numbers])
                index.keys.append(np.arange(len(vocabulary) + 1))
            keys = self.keys(index, ids[ngrams], lines)
            if n > 1:
                index.keys.append(np.sort(keys))
            rows = index.keys[n].searchsorted(keys)
            probs.append(np.zeros(len(index.keys[n])))
            backoffs.append(np.ones(len(index.keys[n])))
            probs[n][rows], backoffs[n][rows] = prob, backoff
        self.expect(b"\\end\\")
        for _ in self.numbered:  # gzip checks its data only on reaching the end
            pass
        return BackoffModel(vocabulary, index, probs, backoffs[:-1])

    def sizes(self) -> list[int]:
        """How many n-grams of each length the header promises."""
        while self.advance().removeprefix(b"\xef\xbb\xbf") != b"\\data\\":
            if not self.line:
                raise self.fault("the file ended with no \\data\\ line, so it is not ARPA text")
        sizes: list[int] = []
        while (match := _SIZE.fullmatch(self.advance())) and int(match[1]) == len(sizes) + 1:
            sizes.append(int(match[2]))
        if not sizes or self.line.startswith(b"ngram"):
            raise self.unexpected(f"ngram {len(sizes) + 1}=COUNT")
        return sizes

    def section(self, n: int, size: int) -> tuple[Ints, Floats, Floats, Ints]:
        """Each n-gram's words, probability, back-off weight and line number."""
        self.expect(b"\\%d-grams:" % n)
        heading, known = self.number, self.word_numbers
        words, lines, log_probs, log_backoffs = array("q"), array("q"), array("d"), array("d")
        while self.advance() and not self.line.startswith(b"\\"):
            fields = self.line.split()
            try:
                log_prob = float(fields[0])
                log_backoff = float(fields[-1]) if len(fields) == n + 2 else 0.0
            except ValueError:
                log_prob = log_backoff = math.nan
            if not (n < len(fields) <= n + 2 and log_prob <= _ROUNDING and log_backoff < 300):
                raise self.unexpected(
                    f"a log probability of at most 0, a {n}-gram and perhaps a back-off weight"
                )
            if n == 1:
                known.setdefault(fields[1], len(known))
            try:
                words.extend(map(known.__getitem__, fields[1 : n + 1]))
            except KeyError as error:
                raise self.fault(f"{_shown(error.args[0])} is not among the 1-grams") from None
            lines.append(self.number)
            log_probs.append(min(log_prob, 0))
            log_backoffs.append(log_backoff)
        if len(lines) != size:
            problem = f"the header promises {size} {n}-grams, but {len(lines)} follow"
            raise self.fault(problem, heading)
        ngrams = np.array(words).reshape(-1, n)
        return ngrams, _from_log10(log_probs), _from_log10(log_backoffs), np.array(lines)

    def vocabulary(self, lines: Ints) -> Vocabulary:
        if END.encode() not in self.word_numbers:
            raise self.fault(f"the 1-grams ended without {END}, so no sentence could end")
        words = []
        for word, line in zip(self.word_numbers, lines.tolist(), strict=False):
            try:
                words.append(self.spelt(word))
            except UnicodeDecodeError:
                raise self.fault("this word is not UTF-8. Convert the file first", line) from None
        return Vocabulary(words)

    def spelt(self, word: bytes) -> str:
        """Some toolkits write ``<UNK>``."""
        is_unknown = word == b"<UNK>" and UNKNOWN.encode() not in self.word_numbers
        return UNKNOWN if is_unknown else word.decode()

    def keys(self, index: NGramIndex, ngrams: Ints, lines: Ints) -> Ints:
        contexts = np.zeros(len(ngrams), dtype=np.int64)
        for n, words in enumerate(ngrams.T[:-1], start=1):
            contexts = index.extend(n, contexts, words)
        self.refuse(contexts == ABSENT, lines, "this n-gram's context is not listed above it")
        keys: Ints = contexts * index.base + ngrams[:, -1]
        repeated = np.ones(len(keys), dtype=bool)
        repeated[np.unique(keys, return_index=True)[1]] = False
        self.refuse(repeated, lines, "this n-gram is listed twice")
        return keys

    def advance(self) -> bytes:
        """Move to the next line that is not blank."""
        for number, line in self.numbered:
            self.number, self.line = number, line.strip()
            if self.line:
                return self.line
        self.line = b""
        return self.line

    def expect(self, marker: bytes) -> None:
        if self.line != marker:
            raise self.unexpected(marker.decode())

    def refuse(self, faulty: Bools, lines: Ints, problem: str) -> None:
        if faulty.any():
            raise self.fault(problem, int(lines[faulty][0]))

    def unexpected(self, wanted: str) -> ValueError:
        found = _shown(self.line) if self.line else "the end of the file"
        return self.fault(f"expected {wanted}, but found {found}")

    def fault(self, problem: str, line: int | None = None) -> ValueError:
        return ValueError(f"{self.path}, line {line or self.number}: {problem}.")


def _shown(text: bytes) -> str:
    return brief(text.decode(errors="replace"))
