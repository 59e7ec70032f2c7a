"""Writing the verdicts out: a row an exercise, a row a student, and a page for each student."""

import re
import sys
from collections import Counter
from collections.abc import Mapping
from io import StringIO
from pathlib import Path, PurePosixPath

import pandas as pd

from lecture_lib._storage import replacing
from lecture_lib.course.grading.verdicts import NOT_ATTEMPTED, Verdict
from lecture_lib.files.reports import Report
from lecture_lib.files.spreadsheets import write_table

_DETAIL = ["file", "exercise", "passed", "diagnosis"]


class Results:
    """Every file is whole after each hand-in, so a run that is stopped keeps what it has done.

    With no ``output``, the row of each exercise is printed. ``worth`` is each one's points.
    """

    def __init__(
        self, worth: Mapping[str, int], output: Path | None, marks: Path | None, pages: Path | None
    ) -> None:
        self._output, self._marks, self._pages = output, marks, pages
        self._columns = ["file", "points", "out_of", *worth]
        self._worth = worth
        self._graded: list[tuple[str, list[Verdict]]] = []
        self._page_names: Counter[str] = Counter()
        self._write_tables()  # find out now, and not after an hour, if they cannot be written
        if pages:
            pages.mkdir(exist_ok=True)
        if not output:
            print(*_DETAIL, sep=",", flush=True)

    def add(self, file: str, verdicts: list[Verdict]) -> None:
        """Record one hand-in."""
        self._graded.append((file, verdicts))
        self._write_tables()
        if self._pages:
            with replacing(self._pages / self._page_name(file)) as scratch:
                scratch.write_bytes(_page(file, verdicts, self._worth).encode(errors="replace"))
        if not self._output:
            write_table(_details([(file, verdicts)]), text := StringIO())
            sys.stdout.write(text.getvalue().partition("\n")[2])
            sys.stdout.flush()

    def summary(self) -> str:
        """How many passed, and the ten commonest mistakes."""
        every = [verdict for _, verdicts in self._graded for verdict in verdicts]
        tried = [one for one in every if one.diagnosis != NOT_ATTEMPTED]
        mistakes = Counter((one.exercise, one.diagnosis) for one in tried if not one.passed)
        blank = f" Not attempted: {len(every) - len(tried)}." * (len(tried) < len(every))
        lines = [f"Passed: {len(tried) - mistakes.total()} of {len(every)}.{blank}"]
        lines += ["The commonest mistakes:"] * bool(mistakes)
        for (exercise, diagnosis), count in mistakes.most_common(10):
            lines.append(f"{count:>4}  {exercise or '(whole file)'}: {diagnosis}")
        return "\n".join(lines)

    def _write_tables(self) -> None:
        if self._output:
            write_table(_details(self._graded), self._output, overwrite=True)
        if self._marks:
            points = [(file, [v.points for v in vs if v.exercise]) for file, vs in self._graded]
            rows = [[file, sum(each), sum(self._worth.values()), *each] for file, each in points]
            write_table(pd.DataFrame(rows, columns=self._columns), self._marks, overwrite=True)

    def _page_name(self, file: str) -> str:
        """Platforms put the student's name on the folder, and every file in it is called alike."""
        path = PurePosixPath(file.replace("\\", "/"))
        name = re.sub(r"[^\w-]+", "_", f"{path.parent.name} {path.stem}").strip("_")[:60] or "page"
        self._page_names[name.casefold()] += 1
        count = self._page_names[name.casefold()]
        return f"{name}.html" if count == 1 else f"{name}.{count}.html"


def _details(graded: list[tuple[str, list[Verdict]]]) -> pd.DataFrame:
    rows = [[file, v.exercise, v.passed, v.diagnosis] for file, vs in graded for v in vs]
    return pd.DataFrame(rows, columns=_DETAIL)


def _page(file: str, verdicts: list[Verdict], worth: Mapping[str, int]) -> str:
    sections: dict[str, list[object]] = {}
    for one in verdicts:
        parts: list[object] = [*filter(None, [one.diagnosis or "Right on every case.", one.note])]
        if rows := re.findall(r"^(\S.*?)  +(.*)", one.details, re.MULTILINE):
            parts.append(pd.Series(dict(rows), name="a case that fails"))
        most = worth.get(one.exercise, 1)
        earned = f": {one.points} of {most}" * (most > 1)
        sections[f"{'✓' if one.passed else '✗'} {one.exercise}{earned}"] = parts
    points = sum(one.points for one in verdicts)
    name = "/".join(file.replace("\\", "/").split("/")[-2:])
    return Report(f"{name}: {points} of {sum(worth.values())}", sections).html()
