"""What the class was set: a lesson's exercises or an assignment's steps, and the teacher's own."""

import functools
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lecture_lib._shipped_files import ASSIGNMENTS, NOTEBOOKS
from lecture_lib.course.grading.hand_ins import HandIn, cells_in, code_in
from lecture_lib.course.grading.written import Question, questions_in
from lecture_lib.course.notebook_files import find_notebook, read_notebook
from lecture_lib.exercises.assignments import steps
from lecture_lib.exercises.exercise import Exercise
from lecture_lib.exercises.registry import known
from lecture_lib.exercises.step import Step

_EXERCISE = re.compile(r"""^def my_(\w+)|^[^#\n]*\bcheck\(\s*(?:name\s*=\s*)?["'](\w+)["']""", re.M)
_LOADS = re.compile(r"^[^#\n]*\bexercises\.load\(", re.MULTILINE)
_TITLE = re.compile(r"^# (?:Assignment )?(\d\d?) · ", re.MULTILINE)


@dataclass(frozen=True)
class Assignment:
    """The exercises that every hand-in is marked on, and the code that came with them."""

    title: str
    exercises: dict[str, Exercise]
    given: tuple[str, ...]
    questions: Sequence[Question] = ()

    @property
    def points(self) -> dict[str, int]:
        """What each exercise is worth."""
        each = self.exercises.items()
        return {name: one.points if isinstance(one, Step) else 1 for name, one in each}


def what_was_set(
    hand_ins: Sequence[HandIn], lesson: str | None, own: dict[str, Exercise]
) -> Assignment:
    """The lesson that is named, or else the class's commonest, with the teacher's ``own``."""
    path = find_notebook(lesson) if lesson else _commonest_lesson(hand_ins, own)
    copies = [_code_of(path)] if lesson and path else [one.code for one in hand_ins]
    if not own and sum(any(map(_LOADS.search, code)) for code in copies) > len(copies) / 2:
        raise ValueError(
            "This lesson loads exercises from a file. Name that file with --checks, and the "
            "lesson's notebook with --lesson."
        )
    given, every = _code_of(path) if path else (), {**steps(), **known(), **own}
    names = [name for name in _exercises_in(given) if name in every]
    if lesson and not names:
        raise ValueError(f"{lesson} sets no exercise. Name another lesson.")
    title = " and ".join(
        filter(None, [path.stem if path else "", "your own checks" if own else ""])
    )
    questions = questions_in(cells_in(read_notebook(path).cells)) if path else ()
    return Assignment(title, {name: every[name] for name in (*names, *own)}, given, questions)


def with_stray_named(hand_in: HandIn, assignment: Assignment) -> HandIn:
    """If it is another notebook of the course, with nothing that was set, that is its problem."""
    code = "\n".join(hand_in.code)
    if hand_in.problem or any(name in code for name in assignment.exercises):
        return hand_in
    other = _original_of(hand_in, {})
    if not (other and assignment.exercises) or assignment.title.startswith(other.stem):
        return hand_in
    return replace(hand_in, problem=f"This is a copy of {other.stem}, which was not set.")


@functools.cache
def _originals() -> dict[Path, set[str]]:
    paths = sorted([*NOTEBOOKS.glob("*.ipynb"), *ASSIGNMENTS.glob("*.ipynb")])
    return {path: set(_exercises_in(_code_of(path))) for path in paths}


def _original_of(hand_in: HandIn, own: dict[str, Exercise]) -> Path | None:
    titles = _TITLE.findall("\n".join(hand_in.prose))[:1]
    tried = set(_exercises_in(hand_in.code)) - own.keys()
    likeness = {
        path: (path.name.partition("_")[0] in titles, len(names & tried))
        for path, names in _originals().items()
    }
    best = max(likeness, key=likeness.__getitem__)
    return best if any(likeness[best]) else None


def _commonest_lesson(hand_ins: Sequence[HandIn], own: dict[str, Exercise]) -> Path | None:
    originals = (_original_of(one, own) for one in hand_ins if not one.problem)
    votes = Counter(path for path in originals if path or own)
    leaders = [path for path, count in votes.items() if count == max(votes.values())]
    if len(leaders) > 1:
        tied = " and ".join(sorted(path.stem if path else "no lesson" for path in leaders))
        raise ValueError(f"As many hand-ins are of {tied}. Say which was set, as in --lesson 05.")
    return leaders[0] if leaders else None


def _code_of(path: Path) -> tuple[str, ...]:
    return code_in(read_notebook(path).cells)


def _exercises_in(code: Iterable[str]) -> list[str]:
    lines = (line[:300] for cell in code for line in cell.splitlines())
    found = (match[1] or match[2] for line in lines if (match := _EXERCISE.match(line)))
    return list(dict.fromkeys(found))
